"""A match called on time goes on to the end of its round of turns, and ends as it then stands."""

from collections.abc import Sequence

from dueltable.errors import Refusal
from dueltable.games.protocol import Event, Result
from dueltable.messages.wire import Json
from dueltable.phrases import series
from dueltable.table.state import MatchInfo, Step

WARNING = "Time! The match ends with this round of turns."


def result_of(match: MatchInfo, step: Step) -> Result | None:
    if match.ran_out(step.last_round, step.game_state):
        return match.game.standing(step.game_state)
    return match.game.result(step.game_state)


def apply(match: MatchInfo, head: Step, command: Json) -> tuple[object, Sequence[Event]]:
    """The game's own `apply`, which knows nothing of the clock, with the clock's part added."""
    game, over = match.game, match.ran_out(head.last_round, head.game_state)
    if over and command["do"] != "adjust":
        raise Refusal("match-over", "The match ended on time. Undo, or start another.")
    if command["do"] == "time":
        if game.result(head.game_state):
            raise Refusal("match-over", "The match is already over.")
        if head.last_round is not None:
            raise Refusal("time-called", "Time has already been called.")
        return head.game_state, [Event("time", "Time is called")]
    game_state, events = game.apply(head.game_state, command)
    if match.ran_out(head.last_round, game_state):
        winners = game.standing(game_state).winners
        names = dict(zip(match.setup.seats, match.setup.players, strict=True))
        leaders = series(names[seat].name for seat in winners)
        words = f"{leaders} win{'s' * (len(winners) == 1)} on time" if winners else "A draw on time"
        events = [*events, Event("over", words, {"winners": list(winners)})]
    return game_state, events


def last_round(match: MatchInfo | None, parent: Step | None, command: Json) -> int | None:
    """For the step that this command makes."""
    if match and parent and command["do"] == "time":
        return match.game.round(parent.game_state)
    return parent.last_round if parent else None
