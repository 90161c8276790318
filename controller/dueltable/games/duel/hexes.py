"""The board: hexes in axial coordinates around (0, 0), with a point at the top.

A heading counts sixths of a turn clockwise from east, and a turn counts them from a facing.
"""

from typing import NamedTuple

Hex = tuple[int, int]

COMPASS = ("east", "south-east", "south-west", "west", "north-west", "north-east")
TURNS = ("ahead", "ahead-right", "back-right", "back", "back-left", "ahead-left")
FACES = ("front", "front side", "rear side", "rear")
ARC = 2
"""The first two of FACES make up the arc: the front, and the side on either hand."""

STEPS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
_HEADINGS = {step: heading for heading, step in enumerate(STEPS)}


class Position(NamedTuple):
    hex: Hex
    facing: int

    def turned(self, turn: int) -> "Position":
        return Position(self.hex, (self.facing + turn) % 6)


def neighbour(start: Hex, heading: int) -> Hex:
    q, r = STEPS[heading % 6]
    return start[0] + q, start[1] + r


def distance(one: Hex, other: Hex = (0, 0)) -> int:
    q, r = one[0] - other[0], one[1] - other[1]
    return max(abs(q), abs(r), abs(q + r))


def face_touched(place: Position, other: Hex) -> int | None:
    """Which of FACES that hex touches. None unless it is adjacent."""
    heading = _HEADINGS.get((other[0] - place.hex[0], other[1] - place.hex[1]))
    return None if heading is None else sixths(heading - place.facing)


def sixths(turn: int) -> int:
    """The size of a turn, whichever way round is shorter."""
    return min(turn % 6, -turn % 6)


def way_to(place: Position, goal: Hex) -> list[tuple[int, int]]:
    """A shortest way to another hex, as one or two (turn, hexes), the longer first."""
    q, r = goal[0] - place.hex[0], goal[1] - place.hex[1]
    for heading, (q1, r1) in enumerate(STEPS):
        q2, r2 = STEPS[(heading + 1) % 6]
        along, across = q * r2 - r * q2, r * q1 - q * r1
        if along > 0 and across >= 0:
            turn = heading - place.facing
            legs = [(turn % 6, along), ((turn + 1) % 6, across)]
            return sorted((leg for leg in legs if leg[1]), key=lambda leg: -leg[1])
    return []


def room(start: Hex, heading: int, radius: int) -> int:
    """Hexes between here and the edge."""
    hexes = 0
    while distance(start := neighbour(start, heading)) <= radius:
        hexes += 1
    return hexes
