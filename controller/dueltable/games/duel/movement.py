"""Walking a path: where it leads, what stops it, and how the fighter may then face."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from dueltable.games.duel.card_set import Path
from dueltable.games.duel.hexes import Hex, Position, distance, neighbour


class Route(NamedTuple):
    legs: tuple[int, ...]
    """The hexes asked for on each leg."""
    trail: tuple[Hex, ...]
    """The hexes stood on, from the start to the end."""
    facings: tuple[int, ...]
    stopped_by: Literal["edge", "opponent"] | None = None

    @property
    def end(self) -> Hex:
        return self.trail[-1]

    @property
    def walked(self) -> list[int]:
        """The hexes covered on each leg that was begun."""
        left, lengths = len(self.trail) - 1, []
        for asked in self.legs:
            if left > 0:
                lengths.append(min(asked, left))
            left -= asked
        return lengths


def walk(
    start: Position, path: Path, legs: Sequence[int], opponent: Hex | None, radius: int
) -> Route:
    """Only a step off the board or into the opponent stops a move, and it stops all of it."""
    trail, last_heading = [start.hex], start.facing
    for turn, hexes in zip(path.legs, legs, strict=True):
        heading = (start.facing + turn) % 6
        for _ in range(hexes):
            step = neighbour(trail[-1], heading)
            if step == opponent:
                return Route(tuple(legs), tuple(trail), (last_heading,), "opponent")
            if distance(step) > radius:
                return Route(tuple(legs), tuple(trail), (last_heading,), "edge")
            trail.append(step)
            last_heading = heading
    return Route(tuple(legs), tuple(trail), tuple((start.facing + t) % 6 for t in path.facings))


@lru_cache(maxsize=128)
def routes(
    start: Position, path: Path, initiative: int, opponent: Hex | None, radius: int
) -> tuple[Route, ...]:
    """One for each different outcome. A forced stop that adds none is left out."""
    found: dict[tuple[Hex, tuple[int, ...]], Route] = {}
    for legs in _lengths(len(path.legs), initiative):
        route = walk(start, path, legs, opponent, radius)
        found.setdefault((route.end, route.facings), route)
    free = {(r.end, facing) for r in found.values() if not r.stopped_by for facing in r.facings}
    return tuple(r for r in found.values() if not r.stopped_by or (r.end, *r.facings) not in free)


def _lengths(legs: int, most: int) -> Iterator[tuple[int, ...]]:
    if not legs:
        yield ()
        return
    for first in range(1, most - legs + 2):
        for rest in _lengths(legs - 1, most - first):
            yield first, *rest
