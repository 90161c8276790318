"""A game's public view of a step, which the lessons, the journal and the state all ask for."""

from dueltable.memo import last_result
from dueltable.messages.wire import Json
from dueltable.table.state import Step


@last_result
def public_view(step: Step) -> Json:
    """Callers share it, so none may change it."""
    return step.match.game.view(step.game_state, None)
