"""What the organiser may do to the event. Each action gives its line for the log, or a Refusal."""

from collections.abc import Mapping

from dueltable.errors import Refusal, quote, suggest
from dueltable.messages.wire import Json
from dueltable.services.hub.actions import matches, people, tournaments, undo
from dueltable.services.hub.actions.base import Action
from dueltable.services.hub.event_state import EventState
from dueltable.validation import parse

ACTIONS: dict[str, type[Action]] = {
    "add-players": people.AddPlayers,
    "rename": people.Rename,
    "seed": people.Seed,
    "drop": people.Drop,
    "drop-all": people.DropAll,
    "walk-up": people.WalkUp,
    "begin": tournaments.Begin,
    "stop": tournaments.Stop,
    "pause": tournaments.Pause,
    "close-table": tournaments.CloseTable,
    "dismiss": tournaments.Dismiss,
    "enter": matches.Enter,
    "no-show": matches.NoShow,
    "accept": matches.Accept,
    "clear": matches.Clear,
    "replay": matches.Replay,
    "replay-after": matches.ReplayAfter,
    "move": matches.Move,
    "cancel": matches.Cancel,
    "extend": matches.Extend,
    "undo": undo.Undo,
}


def act(event: EventState, body: Json, unavailable: Mapping[str, str] | None = None) -> str:
    """After a Refusal, the event state must be thrown away."""
    verb = str(body.get("do"))
    if verb not in ACTIONS:
        raise Refusal("bad-action", f"There is no action {quote(verb)}. {suggest(verb, ACTIONS)}")
    action, before = parse(ACTIONS[verb], body, verb, "bad-action"), event.copy()
    action.check_tables(unavailable or {})
    text = action.apply(event)
    if not isinstance(action, undo.Undo):
        undo.record(event, before, text)
    return text
