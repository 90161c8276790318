"""Traces one hypothesis of a flick backwards from where the pieces came to rest, noting features.

A sliding piece's speed goes as the root of the way that it has left to go. So each collision can
be checked against the conservation of momentum, whatever the table's friction.
"""

import math
from bisect import bisect
from collections.abc import Collection, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from dueltable.referee.vision.displacements import Displacements
from dueltable.referee.vision.geometry import (
    SPRING,
    Bounce,
    Box,
    cross,
    degrees_between,
    distance_to_leg,
    dot,
    exit_from,
    unit,
)
from dueltable.referee.vision.positions import STILL_MM

_PASSED_ON = (1 + SPRING) / 2
"""The share of the closing speed that a struck piece takes."""


class ContactTree(NamedTuple):
    """What one piece did, with a branch for each piece that it struck."""

    piece: str
    struck: tuple["ContactTree", ...] = ()
    """In order."""
    block: str | None = None
    early: bool = False
    """It met the block before it struck anything."""

    def flattened(self) -> list["ContactTree"]:
        return [self, *(each for branch in self.struck for each in branch.flattened())]


class Route(NamedTuple):
    places: tuple[complex, ...]
    """From its start, as far as they are known."""
    heading: complex | None
    speed: float | None
    """At its start, as the root of a distance. With this, `heading` is exact and not a guess."""
    features: tuple[str, ...]
    misfit: float
    """A rough measure of how badly it fits, by which hopeless hypotheses are dropped."""
    on_block: float | None = None
    """Its closing speed there."""


def band(name: str, value: float, edges: tuple[float, ...]) -> str:
    return _bands(name, edges)[bisect(edges, value)]


@cache
def _bands(name: str, edges: tuple[float, ...]) -> list[str]:
    return [*(f"{name} under {edge:g}" for edge in edges), f"{name} over {edges[-1]:g}"]


class Tracer:
    """For one observation, and one set of pieces that moved in it."""

    def __init__(
        self, displacements: Displacements, movers: Collection[str], boxes: dict[str, Box]
    ) -> None:
        self.displacements, self.boxes = displacements, boxes
        self.size = complex(*displacements.size)
        self.starts = {
            p: complex(*at)
            for p, at in displacements.before.items()
            if p not in displacements.unsure
        }
        self._still = [
            complex(*at) for piece, at in displacements.after.items() if piece not in movers
        ]
        self._routes: dict[ContactTree, Route] = {}
        self._legs: dict[tuple[complex, complex, str | None], tuple[float, float]] = {}

    def route(self, branch: ContactTree) -> Route:
        if branch not in self._routes:
            self._routes[branch] = _Tracing(self, branch).route()
        return self._routes[branch]

    def is_grazed(self, branch: ContactTree) -> bool:
        shift = self.displacements.shift(branch.piece)
        return shift is not None and shift < STILL_MM and not (branch.struck or branch.block)

    def clearances(self, start: complex, end: complex, block: str | None) -> tuple[float, float]:
        """From the blocks other than that one, and from the pieces that stayed put."""
        if (key := (start, end, block)) not in self._legs:
            boxes = (box for name, box in self.boxes.items() if name != block)
            self._legs[key] = (
                min((box.clearance(start, end) for box in boxes), default=math.inf),
                min((distance_to_leg(at, start, end) for at in self._still), default=math.inf)
                - self.displacements.disc_mm,
            )
        return self._legs[key]


class _Tracing:
    def __init__(self, tracer: Tracer, branch: ContactTree) -> None:
        self._tracer, self._part = tracer, branch
        self._box = tracer.boxes.get(branch.block or "")
        self._features: list[str] = []
        self._strain = 0.0
        self._on_block: float | None = None

    def route(self) -> Route:
        tracer, branch, box = self._tracer, self._part, self._box
        start = tracer.starts.get(branch.piece)
        rest = tracer.displacements.after.get(branch.piece)
        end = None if rest is None else complex(*rest)
        if branch.block and not box:
            self._features.append("the block is not in sight")
            return self._done([start, end], None, None)
        if start is None or any(each.piece not in tracer.starts for each in branch.struck):
            self._features.append("a start is unknown")
            if box and end is not None:
                self._note("only the end is known, from the block", self._gap(end), (5, 60, 200))
            return self._done([start, end], None, None)
        grazed = [each for each in branch.struck if tracer.is_grazed(each)]
        struck = [tracer.route(each) for each in branch.struck if each not in grazed]
        places = [start, *self._meetings(start, struck)]
        exact = [True, *(route.speed is not None for route in struck)]
        early = branch.early and bool(struck)
        bounce, at = None, 1 if early else len(places)
        if box:
            onward = places[at] if early else end
            bounce = self._bounce(box, places[at - 1], onward, exact[at - 1])
            places.insert(at, bounce.place)
            exact.insert(at, onward is not None and bounce.off != "nothing")
        if end is not None:
            places.append(end)
            exact.append(True)
        for leg in range(len(places) - 1):
            beside = branch.block if bounce and leg in (at - 1, at) else None
            self._leg(places[leg], places[leg + 1], beside, exact[leg] and exact[leg + 1])
        for each in grazed:
            self._graze(places, each.piece)

        velocity: complex | None = None if end is None else 0
        for index in range(len(places) - 1 - (end is not None), 0, -1):
            coming = unit(places[index] - places[index - 1])
            going = places[index + 1] - places[index] if index + 1 < len(places) else None
            leaving = _before_sliding(velocity, going)
            if bounce and index == at:
                velocity = self._off_block(bounce, coming, leaving)
            else:
                route = struck[index - 1 - bool(bounce and index > at)]
                velocity = self._collision(places[index], coming, leaving, going, route)
        if len(places) == 1:
            return self._done(places, None, None)
        launch = _before_sliding(velocity, places[1] - start)
        speed = abs(launch) if launch is not None and exact[1] else None
        return self._done(places, unit(places[1] - start), speed)

    def _done(
        self, places: Sequence[complex | None], heading: complex | None, speed: float | None
    ) -> Route:
        known = tuple(place for place in places if place is not None)
        return Route(known, heading, speed, tuple(self._features), self._strain, self._on_block)

    def _note(self, name: str, value: float, edges: tuple[float, ...]) -> None:
        self._features.append(band(name, value, edges))

    def _gap(self, place: complex) -> float:
        assert self._box is not None
        return abs(self._box.facing(place).place - place)

    def _meetings(self, start: complex, struck: Sequence[Route]) -> list[complex]:
        """Where this piece was as it struck each: right behind it."""
        places = []
        for route in struck:
            heading = route.heading or unit(route.places[0] - start)
            places.append(start := route.places[0] - heading * self._tracer.displacements.disc_mm)
        return places

    def _bounce(self, box: Box, start: complex, end: complex | None, exact: bool) -> Bounce:
        if end is None:
            bounce = box.facing(start)
            self._note("bounced and fell, with the block", abs(bounce.place - start), _FAR)
            return bounce
        bounce = box.bounce(start, end)
        self._features.append(f"{'a' if exact else 'a rough'} bounce off {bounce.off}")
        self._note("slid to the block", abs(bounce.place - start), _FAR)
        self._note("slid from the block", abs(end - bounce.place), (2, 8, *_FAR))
        self._strain += 3 * (bounce.off == "nothing")
        return bounce

    def _leg(self, start: complex, end: complex, block: str | None, exact: bool) -> None:
        from_blocks, from_pieces = self._tracer.clearances(start, end, block)
        leg = "a leg" if exact else "a rough leg"
        if from_blocks < 6:
            self._note(f"{leg} clears a block by", from_blocks, (-10, -2, 0, 1.5))
        if from_pieces < 2.5:
            self._note(f"{leg} clears a still piece by", from_pieces, (-10, -2, 0, 1))
        self._strain += (from_blocks < -4) + (from_pieces < -4)

    def _graze(self, places: Sequence[complex], piece: str) -> None:
        """It moved too little for its direction to be known, so only the near miss tells."""
        at, legs = self._tracer.starts[piece], list(pairwise(places))
        if not legs:
            self._features.append("grazed by a piece that is gone")
            return
        start, end = min(legs, key=lambda leg: distance_to_leg(at, *leg))
        gap = distance_to_leg(at, start, end) - self._tracer.displacements.disc_mm
        self._note("grazed, with a gap of", gap, (-4, 0.5, 1.5, 4))
        self._strain += gap > 4

    def _off_block(self, bounce: Bounce, coming: complex, going: complex | None) -> complex | None:
        if going is None or bounce.off == "nothing":
            return None
        away = going / bounce.normal
        self._on_block = abs(away.real) / SPRING
        return coming * math.hypot(self._on_block, away.imag)

    def _collision(
        self,
        place: complex,
        coming: complex,
        leaving: complex | None,
        going: complex | None,
        struck: Route,
    ) -> complex | None:
        """Its velocity just before it. `going` is the leg after, if that is known at all."""
        if struck.heading is None:
            self._note("struck and gone, with the edge", self._room(struck.places[0], coming), _FAR)
            self._ahead("the gone piece's line", struck.places[0], coming)
            if leaving is not None:
                turn = degrees_between(coming, leaving) if abs(leaving) > 4 else 0
                self._note("beside a gone piece, turned by", turn, (35, 65, 95))
                self._note("beside a gone piece, left with speed", abs(leaving), (6, 12, 18))
                self._strain += turn > 95
            return None
        cut = degrees_between(coming, struck.heading)
        if struck.speed is None:
            self._note("a rough cut", cut, (30, 55, 80, 105))
            self._strain += 2 * (cut > 105)
            if going is not None and abs(going) > 15 and cut > 20:
                parted = cross(coming, going) * cross(coming, struck.heading) < 0
                self._features.append("they part" if parted else "they go the same way")
            return None
        slight = "slight " * (struck.speed < 2.5)
        self._note(f"a {slight}cut", cut, (60, 80, 92, 110))
        self._strain += 3 * (cut > 110 and not slight)
        given = struck.heading * struck.speed
        if leaving is None:
            closing = struck.speed / _PASSED_ON / max(math.cos(math.radians(cut)), 0.1)
            self._unseen_after(place, coming * closing - given, going)
            return coming * closing
        arrived = leaving + given
        off_line = degrees_between(coming, arrived)
        # The striker keeps a known share of its speed along the line of centres.
        kept = dot(leaving, struck.heading) - struck.speed * (1 - _PASSED_ON) / _PASSED_ON
        self._note(f"{slight}momentum is off line by", off_line, (1.5, 4, 8, 16, 35))
        if not slight:
            self._note("follow-through is off by", kept / abs(arrived or 1), _FOLLOW_THROUGH)
        self._strain += min(off_line / 12, 3)
        return coming * abs(arrived)

    def _unseen_after(self, place: complex, leaving: complex, going: complex | None) -> None:
        """The struck piece tells which way this one must have gone."""
        if going is not None:
            self._note("its next stop is off line by", degrees_between(leaving, going), _WIDE)
            self._note("its speed for that stop", abs(leaving) ** 2 / (abs(going) + 5), _ENOUGH)
        else:
            room = self._room(place, leaving)
            self._note("its speed for the edge", abs(leaving) ** 2 / (room + 5), _ENOUGH)
            self._ahead("its line to the edge", place, leaving)

    def _room(self, start: complex, way: complex) -> float:
        return abs(exit_from(self._tracer.size, start, way) - start)

    def _ahead(self, name: str, start: complex, way: complex) -> None:
        edge = exit_from(self._tracer.size, start, way)
        clearance = self._tracer.clearances(start, edge, None)[0]
        self._note(f"{name} clears a block by", clearance, (-5, 19))


def _before_sliding(velocity: complex | None, leg: complex | None) -> complex | None:
    if velocity is None or leg is None:
        return None
    return unit(leg) * math.sqrt(abs(velocity) ** 2 + abs(leg))


_FAR = (40, 120, 250, 450)
_WIDE = (12, 25, 45, 80)
_ENOUGH = (0.3, 0.7, 1.2)
_FOLLOW_THROUGH = (-0.3, -0.12, 0.08, 0.2)
