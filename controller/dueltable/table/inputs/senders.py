"""Takes a command from the bus: checks that it is not stale, and that its sender may send it."""

from dataclasses import replace

from pydantic import BaseModel, ConfigDict

from dueltable.errors import Refusal, quote
from dueltable.games.common.seats import player_at
from dueltable.messages.wire import Json
from dueltable.table import pages
from dueltable.table.context import Context
from dueltable.table.flicks.entries import ADDS_SECONDS
from dueltable.table.inputs import commands, requests
from dueltable.table.match.start import mode_of
from dueltable.table.prompts.corrections import CLOSE
from dueltable.table.prompts.open_prompts import may_answer
from dueltable.table.state import SEAT_MENU, OpenPrompt, Report
from dueltable.validation import parse

_ENVELOPE = ("id", "match", "if_seq", "prompt", "seat")
_FOR_ANY_SEAT = ("hit", "touch", "concede", "agree", "refuse")


class Envelope(BaseModel):
    model_config = ConfigDict(strict=True)

    do: str
    match: str | None = None
    if_seq: int | None = None
    prompt: int | None = None
    seat: str | None = None


def handle(ctx: Context, message: Json) -> None:
    """Raises Refusal, after which the work must be thrown away."""
    envelope = parse(Envelope, message, "command")
    command = {key: value for key, value in message.items() if key not in _ENVELOPE}
    seat, prompt = envelope.seat, _checked_prompt(ctx, envelope)
    ctx.seat, ctx.pressed_by = seat, f"seat {seat}" if seat else ""
    on_offer = (*prompt.page.choices, *prompt.page.further) if prompt else ()
    offered = next((choice.command for choice in on_offer if choice.command == command), None)
    in_a_menu = prompt is not None and prompt.key.startswith(SEAT_MENU)
    if in_a_menu and command == CLOSE:
        offered = CLOSE
    if prompt and command == {"do": "back"} and not offered and prompt.key in ctx.state.paths:
        _leave_page(ctx, prompt)
    elif prompt and offered and in_a_menu and offered["do"] != "choose":
        _leave_menu(ctx, prompt, offered)
    elif seat and _repeats_another_seat(ctx, seat, command):
        ctx.notice("Another player has just entered that, so it counted once.")
    elif prompt and offered:
        commands.pick(ctx, prompt, offered)
    elif seat is not None:
        _from_a_seat(ctx, seat, command)
    elif envelope.do == "corrections":
        raise Refusal(
            "bad-command", '"corrections" opens a seat\'s own menu, so it needs a "seat".'
        )
    else:
        commands.carry_out(ctx, command)


def _checked_prompt(ctx: Context, envelope: Envelope) -> OpenPrompt | None:
    state, seat = ctx.state, envelope.seat
    if state.closing:
        raise Refusal("shutting-down", "The table is shutting down.")
    if envelope.match is not None and envelope.match != (state.match and state.match.id):
        raise Refusal("stale", f"Match {quote(envelope.match)} is not the one on the table.")
    if envelope.if_seq not in (None, state.seq):
        message = f"The table has moved on: seq is {state.seq}, not {envelope.if_seq}."
        raise Refusal("stale", message)
    if envelope.prompt is None:
        return None
    prompt = next((p for p in state.prompts if p.id == envelope.prompt), None)
    if seat is not None and not may_answer(ctx, seat, envelope.prompt, prompt):
        raise Refusal("not-your-seat", f"That prompt is not for seat {quote(seat)}.")
    if prompt is None:
        raise Refusal("prompt-closed", f"Prompt {envelope.prompt} is not open.")
    return prompt


def _from_a_seat(ctx: Context, seat: str, command: Json) -> None:
    verb, state = command["do"], ctx.state
    if verb == "back":
        begun = (p for p in state.prompts if p.key in state.paths)
        if (prompt := next((p for p in begun if may_answer(ctx, seat, p.id, p)), None)) is None:
            raise Refusal("not-your-seat", f"Seat {quote(seat)} has no half-made choice to leave.")
        commands.go_back(ctx, prompt.key)
        return
    if verb not in (*commands.TABLE_VERBS, "adjust"):
        commands.carry_out(ctx, command | {"seat": seat})
        return
    if verb not in (*_FOR_ANY_SEAT, *requests.VERBS, "corrections"):
        raise Refusal("not-your-seat", f"Only the operator may send {quote(verb)}.")
    player_at(ctx.current()[0].setup.seats, seat)
    if verb in _FOR_ANY_SEAT:
        commands.carry_out(ctx, command | {"seat": seat})
    elif verb == "corrections":
        state.correcting_seats = tuple(sorted({*state.correcting_seats, seat}))
    else:
        requests.ask(ctx, seat, command)


def _leave_page(ctx: Context, prompt: OpenPrompt) -> None:
    state = ctx.state
    way = pages.before_any_paging(state.places[prompt.key])
    state.paths = {**state.paths, prompt.key: replace(state.paths[prompt.key], buttons=way)}


def _leave_menu(ctx: Context, menu: OpenPrompt, command: Json) -> None:
    state, seat = ctx.state, menu.key.removeprefix(SEAT_MENU)
    state.correcting_seats = tuple(other for other in state.correcting_seats if other != seat)
    if command["do"] == "concede":
        commands.carry_out(ctx, command)
    elif command["do"] != "back":
        requests.ask(ctx, seat, command)


def _repeats_another_seat(ctx: Context, seat: str, command: Json) -> bool:
    """A scorekeeper asks everyone, so two players may both report what they both saw."""
    state, match = ctx.state, ctx.state.match
    if match is None or command["do"] in (*commands.TABLE_VERBS, "adjust"):
        return False
    if not mode_of(match.game, match.setup.mode).score_only:
        return False
    recent = [report for report in state.reports if state.now - report.at < ADDS_SECONDS]
    if any(report.seat != seat and report.command == command for report in recent):
        return True
    state.reports = (*recent, Report(seat, command, state.now))
    return False
