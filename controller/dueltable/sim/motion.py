"""What the arena records of a flick: impacts, falls and the lines that were crossed."""

from dataclasses import dataclass, field
from typing import NamedTuple

from pymunk import Vec2d

from dueltable.games.flicking import TERRAIN
from dueltable.messages.wire import Json


class Impact(NamedTuple):
    t: float
    disc: str
    other: str | int
    """A disc's id, or a block's index."""
    speed: float


class Fall(NamedTuple):
    t: float
    disc: str
    side: int
    along: float
    """From 0 to 1 along that side."""


class Line(NamedTuple):
    """A goal, a gate or the centre line."""

    start: Vec2d
    end: Vec2d

    def side_of(self, point: Vec2d) -> float:
        """Above 0 once past it."""
        return (self.end - self.start).cross(point - self.start)

    def is_crossed(self, before: Vec2d, after: Vec2d) -> bool:
        path = Line(before, after)
        straddles = (self.side_of(before) > 0) != (self.side_of(after) > 0)
        return straddles and (path.side_of(self.start) > 0) != (path.side_of(self.end) > 0)


class Crossing(NamedTuple):
    t: float
    disc: str
    line: int
    forward: bool


@dataclass
class Motion:
    """All that truly happened in one flick."""

    duration: float = 0
    impacts: list[Impact] = field(default_factory=list)
    falls: list[Fall] = field(default_factory=list)
    crossings: list[Crossing] = field(default_factory=list)
    frames: list[tuple[float, dict[str, Vec2d]]] = field(default_factory=list)

    def as_flick(self, kind: str) -> Json:
        contacts = [
            [i.disc, i.other if isinstance(i.other, str) else TERRAIN] for i in self.impacts
        ]
        return {
            "do": "flick",
            "kind": kind,
            "contacts": contacts,
            "fell": [f.disc for f in self.falls],
        }
