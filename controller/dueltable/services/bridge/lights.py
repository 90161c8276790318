"""Which buttons are live, going by the public state alone, so that no LED betrays a secret."""

from collections.abc import Iterable

from pydantic import BaseModel, ValidationError

from dueltable.table_file.model import Panel

_WHILE_CHOOSING_IN_SECRET = {"move", "back"}


class _Choice(BaseModel):
    button: str | None = None


class _Prompt(BaseModel):
    seat: str | None = None
    kind: str = "play"
    aside: bool = False
    anyone: bool = False
    back: str | None = None
    choices: list[_Choice] = []


class _Waiting(BaseModel):
    seat: str


class _Player(BaseModel):
    seat: str
    bot: bool = False


class Asked(BaseModel):
    prompts: list[_Prompt] = []
    waiting: list[_Waiting] = []
    players: list[_Player] = []
    at_panel: str | None = None

    @property
    def choosing_in_secret(self) -> set[str]:
        return {each.seat for each in self.waiting} - {p.seat for p in self.players if p.bot}


def asked_in(state: bytes) -> Asked:
    """Nothing, if the state has been cleared or makes no sense."""
    try:
        return Asked.model_validate_json(state)
    except ValidationError:
        return Asked()


def lit_inputs(panels: Iterable[Panel], asked: Asked) -> set[int]:
    lit = set()
    for panel in panels:
        live = _live_buttons(panel, asked)
        lit |= {number for button, number in panel.buttons.items() if button in live}
    return lit


def _live_buttons(panel: Panel, asked: Asked) -> set[str]:
    if (panel.seat or asked.at_panel) in asked.choosing_in_secret:
        return _WHILE_CHOOSING_IN_SECRET
    prompt = _prompt_for(panel, asked.prompts)
    if prompt is None:
        return set()
    live = {choice.button for choice in prompt.choices if choice.button}
    return live if prompt.back is None else live | {"back"}


def _prompt_for(panel: Panel, prompts: list[_Prompt]) -> _Prompt | None:
    if panel.seat is None:
        return next((prompt for prompt in prompts if not prompt.aside), None)
    own = (prompt for prompt in prompts if prompt.seat == panel.seat)
    shared = (p for p in prompts if p.seat is None or p.anyone or p.kind == "ruling")
    return next(own, None) or next(shared, None)
