"""Which seats play on phones, so that no panel puts their hands on the screen."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from dueltable.games.protocol import Choice, Event
from dueltable.messages.errors import Refusal, quote
from dueltable.messages.validation import parse
from dueltable.messages.wire import Json
from dueltable.table import seating
from dueltable.table.work import Work

Seat = Annotated[str, Field(pattern="^[A-Z]$")]


class Phones(BaseModel):
    model_config = ConfigDict(strict=True)

    seats: Annotated[list[Seat], Field(max_length=26)]


class UseSharedPanel(BaseModel):
    model_config = ConfigDict(strict=True)

    player: Seat


def set_phones(work: Work, command: Json) -> None:
    state, seats = work.state, tuple(sorted(set(parse(Phones, command, "phones").seats)))
    joined = set(seats) - set(state.phones)
    state.phones = seats
    state.shared_seats = tuple(seat for seat in state.shared_seats if seat not in joined)
    if state.peek and state.peek.seat in joined:
        state.peek = None


def use_shared_panel(work: Work, command: Json) -> None:
    """For a flat battery or a broken panel. Everyone is told, since it opens that seat's hand."""
    state, seat = work.state, parse(UseSharedPanel, command, "use-shared-panel").player
    if seat not in work.current()[0].people:
        raise Refusal("bad-command", f"No person plays seat {quote(seat)} in this match.")
    state.shared_seats = tuple(sorted({*state.shared_seats, seat}))
    state.correcting = False
    work.events.append(Event("notice", f"Seat {seat} now plays at the shared panel."))


def warnings(work: Work) -> list[str]:
    state = work.state
    seats = [seat for seat in state.shared_seats if seating.has_secrets(state, seat)]
    return [f"The shared panel can show seat {seat}'s hand." for seat in seats]


def shared_panel_choices(work: Work) -> list[Choice]:
    match = work.current()[0]
    return [
        Choice(f"{player.name} plays at this panel", {"do": "use-shared-panel", "player": seat})
        for seat, player in zip(match.setup.seats, match.setup.players, strict=True)
        if not seating.uses_shared_panel(work, seat) and seating.has_secrets(work.state, seat)
    ]
