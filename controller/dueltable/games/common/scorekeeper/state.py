"""A match whose score alone is kept, as a value."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from dueltable.games.chance import Chance
from dueltable.games.common.working_copy import WorkingCopy
from dueltable.games.setup import SEATS

MOST = 99
"""Of life, points, tokens or rounds."""


class Lineup(NamedTuple):
    names: tuple[str, ...]
    options: Mapping[str, int]

    @property
    def seats(self) -> list[str]:
        return list(SEATS[: len(self.names)])


class Combat(NamedTuple):
    """It is reckoned afresh at each press, so that their order does not matter."""

    before: tuple[int, ...]
    """Everyone's tokens as it began."""
    defender: int | None = None
    claims: tuple[str, ...] = ()
    counted: tuple[str, ...] = ()
    """The claims that a correction has already put into `before`."""


class Match(NamedTuple):
    lineup: Lineup
    chance: Chance
    scores: tuple[int, ...]
    lives: tuple[int, ...] = ()
    round: int = 1
    rounds_played: int = 0
    """In all of its duels. No correction changes it, since a match called on time goes by it."""
    duel: int = 1
    over: bool = False
    loser: int | None = None
    """Who lost a tie-break, or could not play on."""
    first: int | None = None
    attacker: int | None = None
    combat: Combat | None = None
    withdrawn: tuple[int, ...] = ()
    """The players who have conceded."""

    @property
    def still_in(self) -> list[int]:
        return [who for who in range(len(self.scores)) if who not in self.withdrawn]


Work = WorkingCopy[Match]


def changed(values: Sequence[int], who: int, by: int) -> tuple[int, ...]:
    return tuple(value + by * (index == who) for index, value in enumerate(values))
