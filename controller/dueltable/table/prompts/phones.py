"""Which seats play on phones, so that no panel puts their hands on the screen."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from dueltable.errors import Refusal, quote
from dueltable.games.protocol import Choice, Event
from dueltable.messages.wire import Json
from dueltable.table.context import Context
from dueltable.table.prompts import seating
from dueltable.validation import parse

Seat = Annotated[str, Field(pattern="^[A-Z]$")]


class Phones(BaseModel):
    model_config = ConfigDict(strict=True)

    seats: Annotated[list[Seat], Field(max_length=26)]


class UseSharedPanel(BaseModel):
    model_config = ConfigDict(strict=True)

    player: Seat


def set_phones(ctx: Context, command: Json) -> None:
    state, seats = ctx.state, tuple(sorted(set(parse(Phones, command, "phones").seats)))
    joined = set(seats) - set(state.phones)
    state.phones = seats
    state.shared_seats = tuple(seat for seat in state.shared_seats if seat not in joined)
    if state.peek and state.peek.seat in joined:
        state.peek = None
    if joined and state.request and not state.unfinished:
        # Those who were asked may have gone home, and the request would hide the lobby for ever.
        state.request = None
        ctx.events.append(Event("request", "A seat was taken, so the request has lapsed."))


def use_shared_panel(ctx: Context, command: Json) -> None:
    """For a flat battery or a broken panel. Everyone is told, since it opens that seat's hand."""
    state, seat = ctx.state, parse(UseSharedPanel, command, "use-shared-panel").player
    if seat not in ctx.current()[0].people:
        raise Refusal("bad-command", f"No person plays seat {quote(seat)} in this match.")
    state.shared_seats = tuple(sorted({*state.shared_seats, seat}))
    state.correcting = False
    ctx.events.append(Event("notice", f"Seat {seat} now plays at the shared panel."))


def warnings(ctx: Context) -> list[str]:
    state = ctx.state
    seats = [seat for seat in state.shared_seats if seating.has_secrets(state, seat)]
    return [f"The shared panel can show seat {seat}'s hand." for seat in seats]


def shared_panel_choices(ctx: Context) -> list[Choice]:
    match = ctx.current()[0]
    return [
        Choice(f"{player.name} plays at this panel", {"do": "use-shared-panel", "player": seat})
        for seat, player in zip(match.setup.seats, match.setup.players, strict=True)
        if not seating.uses_shared_panel(ctx, seat) and seating.has_secrets(ctx.state, seat)
    ]
