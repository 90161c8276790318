"""The shapes of the commands that Disc Duelers takes."""

from typing import Annotated, Literal

from pydantic import Field

from dueltable.games.common.commands import Command, CommandReader
from dueltable.games.disc_duelers.cards import MAX_LIFE

MAX_SCORE = 9999

Kind = Literal["move", "attack", "ranged"]
Pair = Annotated[list[str], Field(min_length=2, max_length=2)]


class Pick(Command):
    by: str
    card: str


class Begin(Command):
    pass


class Activate(Command):
    disc: str


class Repair(Command):
    disc: str


class Declare(Command):
    kind: Kind


class Flick(Command):
    kind: Kind | None = None
    contacts: list[Pair] = Field(default_factory=list)
    fell: list[str] = Field(default_factory=list)
    stuck: list[str] = Field(default_factory=list)
    toppled: list[str] = Field(default_factory=list)
    """Discs that terrain fell onto."""
    traps: list[Pair] = Field(default_factory=list)
    """Each a disc, and the trap that it touched."""
    extra: bool = False
    """It uses up no action, and so may be made with none left."""
    goal: str | None = None
    """The seat for which it counts."""
    side: str | None = None
    """Where the ball came to rest: a seat, "line" or "out"."""
    foul: bool = False
    """The flick touched the ball once more, after it had crossed the line."""
    gates: list[str] = Field(default_factory=list)
    """A disc for each gate that it passed, in the order of crossing."""


class Use(Command):
    item: str | None = None
    power: int | None = None


class ApplyEffect(Command):
    disc: str
    effect: Annotated[str, Field(max_length=400)]


class Answer(Command):
    choice: str | list[str]
    player: str | None = None
    """Whose question it answers. Any that are only offered before it keep their defaults."""


class Tally(Command):
    disc: str


class Stuck(Command):
    disc: str


class OpenCrate(Command):
    disc: str


class Gate(Command):
    disc: str


class Goal(Command):
    player: str


class EndTurn(Command):
    pass


class Adjust(Command):
    disc: str | None = None
    life: Annotated[int, Field(ge=0, le=MAX_LIFE)] | None = None
    gates: Annotated[int, Field(ge=0)] | None = None
    player: str | None = None
    score: Annotated[int, Field(ge=-MAX_SCORE, le=MAX_SCORE)] | None = None


MODELS: dict[str, type[Command]] = {
    "draft": Pick,
    "begin": Begin,
    "activate": Activate,
    "repair": Repair,
    "declare": Declare,
    "flick": Flick,
    "use": Use,
    "effect": ApplyEffect,
    "answer": Answer,
    "tally": Tally,
    "stuck": Stuck,
    "open-crate": OpenCrate,
    "gate": Gate,
    "goal": Goal,
    "end-turn": EndTurn,
    "adjust": Adjust,
}
read_command = CommandReader("Disc Duelers", MODELS).read
