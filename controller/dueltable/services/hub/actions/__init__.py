"""What the organiser may do to the event. Each action gives its line for the log, or a Refusal."""

from dueltable.errors import Refusal, quote, suggest
from dueltable.messages.wire import Json
from dueltable.services.hub.actions import matches, people, tournaments
from dueltable.services.hub.actions.base import Action
from dueltable.services.hub.event_state import EventState
from dueltable.validation import parse

ACTIONS: dict[str, type[Action]] = {
    "add-players": people.AddPlayers,
    "rename": people.Rename,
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
    "move": matches.Move,
    "cancel": matches.Cancel,
    "extend": matches.Extend,
}


def act(event: EventState, body: Json) -> str:
    """After a Refusal, the event state must be thrown away."""
    verb = str(body.get("do"))
    if verb not in ACTIONS:
        raise Refusal("bad-action", f"There is no action {quote(verb)}. {suggest(verb, ACTIONS)}")
    return parse(ACTIONS[verb], body, verb, "bad-action").apply(event)
