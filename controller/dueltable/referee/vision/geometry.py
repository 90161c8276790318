"""Discs sliding among blocks. A place or a direction is a complex number, in millimetres."""

import cmath
import math
from typing import Literal, NamedTuple

from dueltable.messages.observations import Block

SPRING = 0.75
"""The share of its closing speed that a piece keeps in a bounce. Features allow for much error."""
_OVERLAP = 2.0
"""How far into a block a piece may seem to lie."""


def unit(way: complex) -> complex:
    return way / abs(way) if way else 1


def dot(one: complex, other: complex) -> float:
    return one.real * other.real + one.imag * other.imag


def cross(one: complex, other: complex) -> float:
    return one.real * other.imag - one.imag * other.real


def degrees_between(one: complex, other: complex) -> float:
    return abs(math.degrees(math.atan2(cross(one, other), dot(one, other))))


def distance_to_leg(place: complex, start: complex, end: complex) -> float:
    way, off = end - start, place - start
    along = (off / way).real if way else 0
    return abs(off if along <= 0 else off - way if along >= 1 else off - way * along)


def exit_from(size: complex, start: complex, way: complex) -> complex:
    """Where a piece that slides that way leaves the table."""
    room = [
        ((far if step > 0 else 0) - at) / step
        for at, step, far in ((start.real, way.real, size.real), (start.imag, way.imag, size.imag))
        if step
    ]
    return start + way * max(min(room, default=0), 0)


class Bounce(NamedTuple):
    place: complex
    """Of the piece's centre."""
    normal: complex
    off: Literal["face", "corner", "nothing"]
    """`nothing`: no single bounce off this block joins the two places."""


class Box:
    """A block, as the centre of a piece of that radius meets it."""

    def __init__(self, block: Block, radius: float) -> None:
        self.centre = complex(block.x, block.y)
        self._turn = cmath.rect(1, math.radians(block.angle))
        self._x, self._y, self._radius = block.length / 2, block.width / 2, radius
        self._corners = [complex(self._x * a, self._y * b) for a in (-1, 1) for b in (-1, 1)]
        self._reach = abs(self._corners[0]) + radius

    def clearance(self, start: complex, end: complex, at_most: float = 20) -> float:
        """The gap left by a piece that slides from one to the other. Below 0 it cuts through."""
        if distance_to_leg(self.centre, start, end) > self._reach + at_most:
            return at_most
        start, end = self._own(start), self._own(end)
        if self._is_cut(start, end):
            return -self._radius
        gaps = [abs(place - self._nearest(place)) for place in (start, end)]
        gaps += [distance_to_leg(corner, start, end) for corner in self._corners]
        return min(min(gaps) - self._radius, at_most)

    def facing(self, place: complex) -> Bounce:
        """Where a piece from there would meet it soonest."""
        own = self._own(place)
        nearest = self._nearest(own)
        return self._on_table(nearest, unit(own - nearest), "face")

    def bounce(self, start: complex, end: complex) -> Bounce:
        one, other = self._own(start), self._own(end)
        faces = ((1, self._x, self._y), (-1, self._x, self._y))
        for normal, depth, half in (*faces, (1j, self._y, self._x), (-1j, self._y, self._x)):
            come, go = one / normal, other / normal
            near, far = (place.real - depth - self._radius for place in (come, go))
            if min(near, far) > -_OVERLAP:
                near, far = max(near, 0.1), max(far, 0.1) / SPRING
                along = come.imag + (go.imag - come.imag) * near / (near + far)
                if abs(along) <= half + _OVERLAP:
                    return self._on_table(complex(depth, along) * normal, normal, "face")
        for corner in self._corners:
            normal = unit(unit(one - corner) + unit(other - corner))
            place = corner + normal * self._radius
            outward = min(
                normal.real * math.copysign(1, corner.real),
                normal.imag * math.copysign(1, corner.imag),
            )
            if outward > -0.25 and min(dot(one - place, normal), dot(other - place, normal)) > -4:
                return self._on_table(corner, normal, "corner")
        return self.facing((start + end) / 2)._replace(off="nothing")

    def _own(self, place: complex) -> complex:
        return (place - self.centre) / self._turn

    def _nearest(self, own: complex) -> complex:
        return complex(min(max(own.real, -self._x), self._x), min(max(own.imag, -self._y), self._y))

    def _on_table(
        self, touch: complex, normal: complex, off: Literal["face", "corner", "nothing"]
    ) -> Bounce:
        place = self.centre + (touch + normal * self._radius) * self._turn
        return Bounce(place, normal * self._turn, off)

    def _is_cut(self, start: complex, end: complex) -> bool:
        way, first, last = end - start, 0.0, 1.0
        for at, step, half in ((start.real, way.real, self._x), (start.imag, way.imag, self._y)):
            if step:
                enters, leaves = sorted(((-half - at) / step, (half - at) / step))
                first, last = max(first, enters), min(last, leaves)
            elif abs(at) > half:
                return False
        return first <= last
