"""The shapes of the commands that Duel takes. Each names its player."""

from typing import Annotated, Literal

from pydantic import Field

from dueltable.games.common.commands import CommandReader, PlayerCommand
from dueltable.games.duel.card_set import LIMITS

MOST_SCORE = 9999


class PickSheet(PlayerCommand):
    name: str


class PickWeighting(PlayerCommand):
    weighting: Literal["back", "centre", "front"]


class PickPath(PlayerCommand):
    path: int


class Move(PlayerCommand):
    legs: list[int]
    facing: str | None = None


class Stance(PlayerCommand):
    change: Literal["none", "left", "right", "back", "centre", "front"]


class Roll(PlayerCommand):
    dice: Annotated[list[Annotated[int, Field(ge=1, le=6)]], Field(min_length=1)]


class Adjust(PlayerCommand):
    life: Annotated[int, Field(ge=0, le=LIMITS["wounds"][1])] | None = None
    score: Annotated[int, Field(ge=0, le=MOST_SCORE)] | None = None
    initiative: Annotated[int, Field(ge=1, le=LIMITS["initiative"][1])] | None = None
    attack: Annotated[int, Field(ge=1, le=LIMITS["attack"][1])] | None = None


MODELS: dict[str, type[PlayerCommand]] = {
    "sheet": PickSheet,
    "weighting": PickWeighting,
    "path": PickPath,
    "move": Move,
    "stance": Stance,
    "roll": Roll,
    "adjust": Adjust,
}
read_command = CommandReader("Duel", MODELS).read
