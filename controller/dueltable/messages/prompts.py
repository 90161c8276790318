"""A question for the players, with its answers laid onto a panel's buttons."""

from typing import Annotated, Any

from pydantic import Field

from dueltable.messages.base import Count, Model, Omitted, Seat, one_of
from dueltable.messages.readings import BUTTONS
from dueltable.messages.wire import Json

_COMMAND_KEYS: Any = {
    "properties": {"do": {"type": "string"}, "prompt": {"type": "integer", "minimum": 0}},
    "required": ["do", "prompt"],
}


class Choice(Model):
    button: Annotated[str, one_of(*BUTTONS)] = ""
    label: str = ""
    command: Json = Field(default_factory=dict, json_schema_extra=_COMMAND_KEYS)
    """Add an `id`, and publish it on `command`."""
    detail: Omitted[str] = ""

    def __hash__(self) -> int:
        return hash((self.button, self.label, self.detail))


class Page(Model):
    """A prompt before it has an id. Its commands do not name it yet."""

    seat: Seat | None = None
    """Null if it is for the whole table."""
    kind: Annotated[str, one_of("play", "ruling")] = "play"
    text: str = ""
    detail: str = ""
    back: str | None = None
    """What the back button does."""
    choices: tuple[Choice, ...] = ()
    further: Omitted[tuple[Choice, ...]] = ()
    """While phones are seated, the choices on the later pages, to which button 6 leads."""
    aside: Omitted[bool] = False
    """It is for a seat's own panel."""
    secret: Omitted[bool] = False
    optional: Omitted[bool] = False
    """The match does not wait for it."""
    anyone: Omitted[bool] = False
    """Any seat may answer it."""
    follow_up: Omitted[bool] = False
    """It is a later page of a half-made choice."""
    to_read: Omitted[bool] = False
    """Its `detail` is a page of text, with a paragraph on each line."""

    @property
    def is_question(self) -> bool:
        """Whether it is the referee that asks."""
        return self.kind == "ruling"

    def choice_on(self, button: str) -> Choice | None:
        return next((choice for choice in self.choices if choice.button == button), None)

    def with_id(self, prompt_id: int) -> "Prompt":
        def named(choices: tuple[Choice, ...]) -> list[Json]:
            return [vars(c) | {"command": c.command | {"prompt": prompt_id}} for c in choices]

        lists = {"choices": named(self.choices), "further": named(self.further)}
        return Prompt.model_validate(vars(self) | lists | {"id": prompt_id})


class Prompt(Page):
    id: Count = 0
    """Never used again."""
