"""The scorekeeper's commands. Any seated player may send them about anyone."""

from typing import Annotated

from pydantic import Field

from dueltable.games.common.commands import Command, PlayerCommand
from dueltable.games.common.scorekeeper.state import MOST


class Damage(PlayerCommand):
    amount: Annotated[int, Field(ge=1, le=MOST)] = 1


class Point(PlayerCommand):
    """That player won the round."""


class Stop(Command):
    """No further round can be played."""

    loser: str | None = None


class First(PlayerCommand):
    """That player takes the first turn of every round."""


class Steal(PlayerCommand):
    """The attacker beat that player."""


class Cheer(PlayerCommand):
    """That fighter earned a token from the centre."""


class Pay(PlayerCommand):
    """That player pays a token to the centre."""


class Next(Command):
    """Ends the beat, round, combat or market."""

    active: str | None = None
    """Needed only when it decides a duel."""


class AdjustScore(Command):
    player: str | None = None
    life: Annotated[int, Field(ge=-MOST, le=MOST)] | None = None
    score: Annotated[int, Field(ge=0, le=MOST)] | None = None
    round: Annotated[int, Field(ge=1, le=MOST)] | None = None
    attacker: str | None = None
