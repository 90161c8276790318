"""The shapes of the commands that Duel takes. Each names its player."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from dueltable.games.common.commands import CommandReader
from dueltable.games.duel.kit import LIMITS

MOST_SCORE = 9999


class Command(BaseModel):
    model_config = ConfigDict(strict=True)

    seat: str | None = None
    player: str


class PickSheet(Command):
    name: str


class PickWeighting(Command):
    weighting: Literal["back", "centre", "front"]


class PickPath(Command):
    path: int


class Move(Command):
    legs: list[int]
    facing: str | None = None


class Stance(Command):
    change: Literal["none", "left", "right", "back", "centre", "front"]


class Roll(Command):
    dice: Annotated[list[Annotated[int, Field(ge=1, le=6)]], Field(min_length=1)]


class Adjust(Command):
    life: Annotated[int, Field(ge=0, le=LIMITS["wounds"][1])] | None = None
    score: Annotated[int, Field(ge=0, le=MOST_SCORE)] | None = None
    initiative: Annotated[int, Field(ge=1, le=LIMITS["initiative"][1])] | None = None
    attack: Annotated[int, Field(ge=1, le=LIMITS["attack"][1])] | None = None


MODELS: dict[str, type[Command]] = {
    "sheet": PickSheet,
    "weighting": PickWeighting,
    "path": PickPath,
    "move": Move,
    "stance": Stance,
    "roll": Roll,
    "adjust": Adjust,
}
read_command = CommandReader("Duel", MODELS).read
