"""Which buttons are live, going by the public state alone, so that no LED betrays a secret."""

from collections.abc import Iterable

from dueltable.messages.prompts import Prompt
from dueltable.messages.state import State
from dueltable.table_file.model import Panel

_WHILE_CHOOSING_IN_SECRET = {"move", "back"}


def lit_inputs(panels: Iterable[Panel], state: State) -> set[int]:
    lit = set()
    for panel in panels:
        live = _live_buttons(panel, state)
        lit |= {number for button, number in panel.buttons.items() if button in live}
    return lit


def _live_buttons(panel: Panel, state: State) -> set[str]:
    bots = {player.seat for player in state.players if player.bot}
    if (panel.seat or state.at_panel) in {each.seat for each in state.waiting} - bots:
        return _WHILE_CHOOSING_IN_SECRET
    prompt = _prompt_for(panel, state.prompts)
    if prompt is None:
        return set()
    live = {choice.button for choice in prompt.choices}
    return live if prompt.back is None else live | {"back"}


def _prompt_for(panel: Panel, prompts: tuple[Prompt, ...]) -> Prompt | None:
    if panel.seat is None:
        return next((prompt for prompt in prompts if not prompt.aside), None)
    own = (prompt for prompt in prompts if prompt.seat == panel.seat)
    shared = (p for p in prompts if p.seat is None or p.anyone or p.is_question)
    return next(own, None) or next(shared, None)
