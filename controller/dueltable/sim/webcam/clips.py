"""What lies on and over the table at each moment, which is all that a webcam has to go on."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from pymunk import Vec2d

FPS, SHUTTER = 30, 1 / 90
"""The shutter is open for so many seconds."""


class Lying(NamedTuple):
    at: Vec2d
    picture: str
    flipped: bool = False
    angle: float = 0
    """In radians."""


class Bone(NamedTuple):
    """A part of an arm. Each pair is for its near end and its far end."""

    ends: tuple[complex, complex]
    heights: tuple[float, float]
    radii: tuple[float, float]


_SKELETON = (
    ((0, 0, 10, 8), (85, 0, 40, 10)),
    ((45, 22, 20, 8), (90, 20, 43, 10)),
    ((55, 42, 20, 8), (95, 38, 41, 9)),
    ((72, 59, 20, 7), (102, 54, 37, 8)),
    ((30, -22, 12, 9), (130, -8, 30, 15)),
    ((112, 26, 43, 40), (175, 22, 53, 29)),
    ((175, 22, 53, 29), (230, 22, 70, 32)),
    ((230, 22, 70, 39), (430, 22, 130, 48)),
    ((430, 22, 130, 48), (1300, 22, 300, 58)),
)
"""Each end: how far behind the fingertip, how far aside, how high and how thick."""
SLEEVE = 2
"""The last so many bones are clothed."""


class Hand(NamedTuple):
    tip: Vec2d
    """Of the finger when it is curled."""
    back: Vec2d
    """A unit vector towards the elbow."""
    lift: float = 0
    stretch: float = 0
    """How far the finger has shot forward."""
    owner: int = 0

    def bones(self) -> list[Bone]:
        tip, back, bones = complex(*self.tip), complex(*self.back), []
        for index, (near, far) in enumerate(_SKELETON):
            behind = near[0] - (0 if index else self.stretch)
            ends = tip + back * complex(behind, near[1]), tip + back * complex(far[0], far[1])
            bones.append(Bone(ends, (near[2] + self.lift, far[2] + self.lift), (near[3], far[3])))
        return bones


class Moment(NamedTuple):
    pieces: Mapping[str, Lying]
    blocks: Sequence[Sequence[Vec2d]] = ()
    hand: Hand | None = None
    covered: bool = False


class Clip(NamedTuple):
    seconds: float
    at: Callable[[float], Moment]
    """Past the clip's end, it gives the last moment."""
