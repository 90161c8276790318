"""A match called on time goes on to the end of its round of turns, and ends as it then stands."""

from dataclasses import replace

from dueltable.errors import Refusal
from dueltable.games.protocol import Event
from dueltable.table.state import Step

WARNING = "Time! The match ends with this round of turns."


def call(head: Step) -> tuple[Step, list[Event]]:
    game = head.match.game
    if game.result(head.game_state):
        raise Refusal("match-over", "The match is already over.")
    if head.last_round is not None:
        raise Refusal("time-called", "Time has already been called.")
    return replace(head, last_round=game.round(head.game_state)), [Event("time", "Time is called")]
