"""Commands from an event's hub. They and their answers cross the venue's network, so they have
topics of their own, and can neither touch a secret nor learn one."""

from dueltable.errors import Refusal, quote
from dueltable.messages.wire import Json
from dueltable.table.state import TableState

COMMANDS, RESULTS = "hub/command", "hub/result"

_ALLOWED = ("offer", "withdraw", "time", "undo", "redo", "adjust", "abandon")


def objection(state: TableState, command: Json) -> Refusal | None:
    if command.get("if_seq") is None:
        return Refusal("bad-command", 'A command from the hub needs "if_seq".')
    if command["if_seq"] != state.seq:
        return Refusal("stale", f"The table has moved on: seq is {state.seq}.")
    if "seat" not in command and "prompt" not in command and command.get("do") in _ALLOWED:
        return None
    if not _answers_the_referee(state, command):
        return Refusal("not-allowed", f"The hub may not send that {quote(command.get('do'))}.")
    return None


def _answers_the_referee(state: TableState, command: Json) -> bool:
    bare = {key: value for key, value in command.items() if key not in ("id", "if_seq", "match")}
    return any(
        bare == choice.command | {"prompt": prompt.id}
        for prompt in state.prompts
        if prompt.page.is_question and not prompt.secret
        for choice in prompt.page.choices
    )


def fit_to_send(reply: Json) -> Json:
    """The words of a crash could hold anything."""
    if reply["ok"] or reply["error"]["code"] != "internal":
        return reply
    return reply | {"error": {"code": "internal", "message": "The table failed. See its log."}}
