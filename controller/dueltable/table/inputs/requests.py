"""A seat's corrections. Most wait for one other person to agree."""

import re

from dueltable.errors import Refusal
from dueltable.games.protocol import Event
from dueltable.messages.wire import Json
from dueltable.table.context import Context
from dueltable.table.inputs import commands
from dueltable.table.match import timeline
from dueltable.table.state import Request

_ASKS = {
    "undo": "to undo",
    "redo": "to redo",
    "abandon": "to abandon the match",
    "amend": "to amend a flick",
    "adjust": "for a correction",
}
VERBS = tuple(_ASKS)
_ALREADY_DONE = re.compile(r"^(Undone|Redone|Corrected|Correction): ")


def ask(ctx: Context, seat: str, command: Json) -> None:
    state, (match, _) = ctx.state, ctx.current()
    waiting = state.request
    if waiting and waiting.seat != seat:
        if waiting.command != command:
            raise Refusal("question-open", f"{waiting.text}. Answer that first.")
        commands.carry_out(ctx, {"do": "agree"})
        return
    state.request = None
    if match.people == (seat,) or (command["do"] == "undo" and _latest_is_own(ctx, seat)):
        commands.carry_out(ctx, command)
        return
    # Tried on a copy, so that a correction that cannot be made is refused before anyone is asked.
    trial = Context(ctx.config, state.copy(), ctx.sources)
    commands.carry_out(trial, command)
    text = f"{match.name_of(seat)} asks {_ASKS.get(command['do'], _ASKS['adjust'])}"
    state.request = Request(seat, command, text, _in_words(command, trial))
    ctx.events.append(Event("question"))


def _latest_is_own(ctx: Context, seat: str) -> bool:
    state, head = ctx.state, ctx.current()[1]
    if state.amendment or state.flicks.has_unplayed_presses:
        return False
    presses = head.evidence.presses if head.evidence else ()
    return timeline.is_own(head, seat) and all(press.by == ctx.pressed_by for press in presses)


def _in_words(command: Json, trial: Context) -> str:
    """Only the first thing that would happen, since what follows could give away a card."""
    if command["do"] == "abandon":
        return "It stays in the history, with no winner"
    if command["do"] == "amend" and trial.steps and not command.get("remove"):
        return f"It would be: {(trial.steps[0].ruling or {}).get('text')}"
    if command["do"] == "amend":
        return "A flick never happened"
    words = next((event.text for event in trial.events if event.text), "")
    return _ALREADY_DONE.sub("", words).replace("Undone past", "It goes back past")
