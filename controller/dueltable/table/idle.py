"""A table that its players have left goes back to the lobby's first page, for the next to find."""

from dueltable.table.state import TableState

IDLE_SECONDS = 90.0


def is_unattended(state: TableState) -> bool:
    return state.idle and not (state.unfinished or state.offer or state.players_menu)


def time_passes(state: TableState) -> None:
    if state.unfinished or state.offer or state.menu.page or not state.prompts:
        return
    left_open = state.paths or state.correcting or state.players_menu
    if (left_open or not state.idle) and state.now - state.prompts[0].since > IDLE_SECONDS:
        state.idle, state.paths, state.correcting, state.players_menu = True, {}, False, None
