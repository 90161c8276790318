"""The shapes of the commands that BattleCON takes."""

from typing import Annotated

from pydantic import Field

from dueltable.games.battlecon.state import FULL_LIFE
from dueltable.games.common.commands import CommandReader, PlayerCommand


class Pick(PlayerCommand):
    fighter: str | None = None
    """Without one, the table draws a fighter."""


class Lock(PlayerCommand):
    style: str
    base: str


class Overdrive(PlayerCommand):
    pass


class Ante(PlayerCommand):
    tokens: Annotated[int, Field(ge=0, le=99)] = 1
    """0 passes."""


class Move(PlayerCommand):
    space: int | None = None
    opponent: int | None = None
    way: Annotated[int, Field(ge=1)] = 1
    """Tells apart orders of effects that end on the same spaces."""


class Adjust(PlayerCommand):
    life: Annotated[int, Field(ge=0, le=FULL_LIFE)] | None = None
    score: Annotated[int, Field(ge=0)] | None = None


MODELS: dict[str, type[PlayerCommand]] = {
    shape.__name__.lower(): shape for shape in (Pick, Lock, Overdrive, Ante, Move, Adjust)
}
read_command = CommandReader("BattleCON", MODELS).read
