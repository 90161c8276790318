"""The daemon's state, as far as the overlay draws it.

A value of the wrong shape counts as absent, so a game with other ideas about a key still shows.
"""

from functools import cached_property
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    field_validator,
    model_validator,
)

LONGEST_TEXT = 600
LONGEST_NAME_IN_A_SENTENCE = 18

Text = Annotated[str, AfterValidator(lambda text: text[:LONGEST_TEXT])]
Count = Annotated[int, Field(ge=0, lt=10**6)]


class Lenient(BaseModel):
    model_config = ConfigDict(frozen=True)

    @field_validator("*", mode="wrap")
    @classmethod
    def _or_default(
        cls, value: object, validate: ValidatorFunctionWrapHandler, info: ValidationInfo
    ) -> Any:
        try:
            return validate(value)
        except ValidationError:
            field = cls.model_fields[info.field_name or ""]
            if field.is_required():
                raise
            return field.default


class Disc(Lenient):
    id: Text = "?"
    name: Text = ""
    life: Count = 0
    max_life: Count = 0
    moves: Count = 0
    attacks: Count = 0
    ready: bool = False
    status: Text = "table"

    @property
    def defeated(self) -> bool:
        return self.status == "defeated"

    @property
    def card_name(self) -> str:
        return "" if self.name == self.id else self.name


class Player(Lenient):
    seat: Text = "?"
    name: Text = ""
    score: Annotated[int, Field(gt=-(10**12), lt=10**12)] = 0
    out: bool = False
    bot: bool = False
    summary: Text = ""
    discs: Annotated[tuple[Disc, ...], Field(max_length=64)] = ()

    @property
    def life(self) -> int:
        return sum(disc.life for disc in self.discs if not disc.defeated)

    @property
    def discs_left(self) -> int:
        return sum(not disc.defeated for disc in self.discs)


class Turn(Lenient):
    seat: Text | None = None
    disc: Text | None = None
    moves: Count = 0
    attacks: Count = 0
    declared: Text | None = None


class Choice(Lenient):
    button: Text = ""
    label: Text = ""
    detail: Text = ""


class Prompt(Lenient):
    id: int = 0
    seat: Text | None = None
    kind: Text = "play"
    text: Text = ""
    detail: Text = ""
    back: Text | None = None
    aside: bool = False
    optional: bool = False
    follow_up: bool = False
    choices: tuple[Choice, ...] = ()

    @property
    def is_question(self) -> bool:
        return self.kind == "ruling"


class Waiting(Lenient):
    seat: Text = "?"
    text: Text = ""


class Card(Lenient):
    name: Text = ""
    text: Text = ""


class Pile(Lenient):
    title: Text = ""
    cards: tuple[Card, ...] = ()


class Ruling(Lenient):
    text: Text = ""
    reason: Text = ""
    by: Text = ""


class Moment(Lenient):
    kind: Text = ""
    text: Text = ""


class Reveal(Lenient):
    moments: Annotated[tuple[Moment, ...], Field(max_length=64)] = ()
    told: Count = 0
    """How many moments the match has had in all. Those that a new state adds are played out."""


Part = TypeVar("Part", bound=Lenient)


_LAST_READ: dict[type, tuple[object, object]] = {}
"""Each frame of an animation reads the same state again."""


class View(Lenient):
    raw: dict[str, Any] = {}
    """The state as it came, from which a game's scene reads its own keys."""
    seq: int
    epoch: Text | None = None
    match: Text | None = None
    game: Text | None = None
    title: Text = ""
    phase: Text = ""
    over: bool = False
    abandoned: bool = False
    winners: tuple[Text, ...] = ()
    turn: Turn = Turn()
    players: Annotated[tuple[Player, ...], Field(max_length=64)] = ()
    prompts: tuple[Prompt, ...] = ()
    second_thoughts: tuple[Prompt, ...] = ()
    log: tuple[Text, ...] = ()
    instructions: tuple[Text, ...] = ()
    """What to do with the pieces. The scene shows them, so a prompt need not repeat them."""
    ruling: Ruling | None = None
    reveal: Reveal = Reveal()
    tier: Text = ""
    warnings: tuple[Text, ...] = ()
    can_undo: bool = False
    paused: bool = False
    waiting: tuple[Waiting, ...] = ()
    at_panel: Annotated[str, Field(pattern="^[A-Z]$")] | None = None
    peeking_from: Text = ""
    phones: tuple[Text, ...] = ()
    peeking: Annotated[str, Field(pattern="^[A-Z]$")] | None = None
    secrets: Annotated[tuple[Pile, ...], Field(max_length=16)] = ()

    @model_validator(mode="before")
    @classmethod
    def _keep_raw(cls, state: Any) -> Any:
        return state | {"raw": state} if isinstance(state, dict) else state

    def read(self, model: type[Part]) -> Part:
        """The state through a scene's own model, whose every field has a default."""
        raw, part = _LAST_READ.get(model, (None, None))
        if raw is not self.raw or not isinstance(part, model):
            part = model.model_validate(self.raw)
            _LAST_READ[model] = self.raw, part
        return part

    @cached_property
    def table_prompts(self) -> list[Prompt]:
        """Those that are not for one seat's own panel, with long names shortened."""
        return [self.shortened(prompt) for prompt in self.prompts if not prompt.aside]

    @property
    def prompt(self) -> Prompt | None:
        return next(iter(self.table_prompts), None)

    @property
    def keeps_score(self) -> bool:
        return any(player.score for player in self.players)

    def with_short_names(self, sentence: str) -> str:
        """A long name would push the rest of a sentence off the screen."""
        for name in sorted((player.name for player in self.players), key=len, reverse=True):
            if len(name) > LONGEST_NAME_IN_A_SENTENCE:
                short = name[: LONGEST_NAME_IN_A_SENTENCE - 1].rstrip()
                sentence = sentence.replace(name, f"{short}…")
        return sentence

    def name_of(self, seat: str) -> str:
        names = (player.name for player in self.players if player.seat == seat)
        return self.with_short_names(next(names, f"Seat {seat}"))

    def shortened(self, prompt: Prompt) -> Prompt:
        short = self.with_short_names
        choices = tuple(c.model_copy(update={"label": short(c.label)}) for c in prompt.choices)
        detail = prompt.detail.removeprefix(". ".join(self.instructions)).removeprefix(". ")
        words = {"text": short(prompt.text), "detail": short(detail), "choices": choices}
        return prompt.model_copy(update=words)


class Event(Lenient):
    kind: Text
    text: Text = ""
    seat: Text = ""
    disc: Text = ""
    amount: Count = 0


class Health(Lenient):
    online: bool
    problem: Text | None = None
    warnings: tuple[Text, ...] = ()
