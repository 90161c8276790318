"""Keeps a warning on screen about presses that were lost, or came too late to count."""

from dueltable.table.state import DroppedPresses, TableState

SHOWN_SECONDS = 20.0
"""Play that goes on sooner than this may be by someone who has not yet looked up."""
_MOST_NAMED = 8


def note(state: TableState, button: str | None = None) -> None:
    earlier = state.dropped.buttons if state.dropped else ()
    named = (*earlier, button.upper()) if button else earlier
    state.dropped = DroppedPresses(state.now, named[:_MOST_NAMED])


def step_made(state: TableState) -> None:
    if state.dropped and state.now - state.dropped.at >= SHOWN_SECONDS:
        state.dropped = None


def warnings(state: TableState) -> list[str]:
    if state.dropped is None:
        return []
    which = f" ({', '.join(state.dropped.buttons)})" if state.dropped.buttons else ""
    return [f"Presses were delayed or lost, and did not count{which}. Check the score."]
