"""The pictures on the pieces, as the shares of red, green and blue light that they reflect."""

import math
from cmath import rect
from colorsys import hsv_to_rgb
from functools import cache
from random import Random
from typing import NamedTuple

from dueltable.games.flicking import CRATE, SHOT

Colour = tuple[float, float, float]

TABLETOPS: tuple[Colour, ...] = (
    (0.58, 0.42, 0.22),
    (0.17, 0.09, 0.04),
    (0.04, 0.17, 0.05),
    (0.65, 0.64, 0.62),
)
"""Pine, walnut, green laminate and white laminate."""
WOOD: Colour = (0.6, 0.48, 0.3)
_PLAIN: dict[str, Colour] = {
    "ball": (0.03, 0.03, 0.03),
    SHOT: (0.55, 0.03, 0.03),
    CRATE: (0.25, 0.13, 0.05),
}
_SPOTS = 9
_PICTURE = 0.88
"""A bare rim lies beyond this share of the radius."""
LOOK_ALIKES = {"A2": "A1", "B3": "A3"}
"""Each of these has the other's picture, but for one detail."""


class Patch(NamedTuple):
    """A round patch of colour, in radii from the middle."""

    x: float
    y: float
    radius: float
    colour: Colour


def _ink(rng: Random) -> Colour:
    red, green, blue = hsv_to_rgb(rng.random(), rng.uniform(0.1, 0.9), rng.uniform(0.25, 0.95))
    return red**2, green**2, blue**2


def _patch(rng: Random, smallest: float, largest: float) -> Patch:
    radius, way = rng.uniform(smallest, largest), rng.uniform(0, math.tau)
    out = rng.uniform(0, _PICTURE - radius)
    return Patch(out * math.cos(way), out * math.sin(way), radius, _ink(rng))


@cache
def face_of(picture: str, flipped: bool, box: int) -> tuple[Patch, ...]:
    """Later patches cover earlier ones. Each `box` has its own set of pictures."""
    if plain := _PLAIN.get(picture.partition("-")[0]):
        return (Patch(0, 0, 2, plain),)
    back, rng = Patch(0, 0, 2, WOOD), Random(f"{box} {picture}")
    if flipped:
        return (back,)
    if picture in LOOK_ALIKES:
        return (*face_of(LOOK_ALIKES[picture], False, box)[:-1], _patch(rng, 0.15, 0.25))
    figure = [_patch(rng, 0.3, 0.55) for _ in range(2)]
    details = [_patch(rng, 0.15, 0.25) for _ in range(3)]
    return (back, Patch(0, 0, _PICTURE, _ink(rng)), *figure, *details)


def mean_colour(face: tuple[Patch, ...], at: complex, radius: float) -> Colour:
    spots = [at + rect(radius * math.sqrt((n + 0.5) / _SPOTS), 2.4 * n) for n in range(_SPOTS)]
    colours = [
        next(p.colour for p in reversed(face) if abs(spot - complex(p.x, p.y)) <= p.radius)
        for spot in spots
    ]
    red, green, blue = (sum(parts) / _SPOTS for parts in zip(*colours, strict=True))
    return red, green, blue
