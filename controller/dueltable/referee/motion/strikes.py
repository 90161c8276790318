"""Which piece set each resting one going.

A struck piece leaves along the line of centres, which says where its striker was. Several contacts
can fall between two frames, and then only the conservation of momentum tells their order.
"""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import islice, pairwise, product
from typing import NamedTuple

from dueltable.referee.motion.movers import Mover
from dueltable.referee.motion.paths import (
    AT_A_CONTACT,
    Point,
    first_heading,
    slowing_of,
    velocity_from,
)
from dueltable.referee.motion.tracks import meeting
from dueltable.referee.vision.geometry import distance_to_leg, dot, unit

Clearance = Callable[[complex], float]
"""How far a place is from the nearest terrain."""

UNEXPLAINED = 25.0
_HIDDEN_BOUNCE, _NO_MOMENTUM = 5.0, 10.0
_FOR_EACH_DISC_FROM_A_HAND = 2.0
_MOST_TREES, _MOST_STRIKERS = 400, 3


class Strike(NamedTuple):
    cost: float
    striker: Mover
    point: Point
    """Of the striker's centre."""
    gap: int
    """It came after this point of the striker's path."""
    bounced: bool = False
    """The struck piece met terrain before it was next seen."""
    unbalanced: bool = False
    """The striker did not go on as it should have, so it may have met terrain too."""


class Tree(NamedTuple):
    """One account of a flick: the piece that was flicked, and what struck each of the others."""

    cost: float
    first: Mover
    strikes: dict[Mover, Strike]


def reach(one: Mover, other: Mover) -> float:
    return (one.size + other.size) / 2


def _cost_of_a_nudge(mover: Mover) -> float:
    by_a_hand = mover.origin and mover.origin.from_a_hand < 0.5 and _hardly_moved(mover)
    return 3 if by_a_hand else UNEXPLAINED / 2


def _hardly_moved(mover: Mover) -> bool:
    return mover.origin is not None and abs((mover.end or math.inf) - mover.origin.at) < 0.22


class Strikes:
    def __init__(
        self,
        paths: Mapping[Mover, list[Point]],
        sliding: Collection[Mover],
        clearance: Clearance,
        step: float,
    ) -> None:
        self._paths, self._sliding, self._clearance, self._step = paths, sliding, clearance, step
        self._slowing = slowing_of(paths.values())
        self._known: dict[tuple[Mover, Mover, complex], Strike] = {}

    def trees(self) -> list[Tree]:
        """The cheapest first."""
        paths = self._paths
        began = min(paths[mover][0].t for mover in self._sliding)
        firsts = [
            m for m in paths if paths[m][0].t < began + 2.5 * self._step or m not in self._sliding
        ]
        strikers = {mover: self._may_have_struck(mover) for mover in paths if mover.origin}
        found = []
        for first in firsts:
            struck = [mover for mover in strikers if mover is not first]
            for causes in islice(
                product(*(strikers[m] for m in struck)), _MOST_TREES // len(firsts)
            ):
                if tree := self._tree(first, dict(zip(struck, causes, strict=True))):
                    found.append(tree)
        lone = Tree(math.inf, min(self._sliding, key=lambda mover: paths[mover][0].t), {})
        return sorted(found, key=lambda tree: tree.cost) or [lone]

    def _may_have_struck(self, struck: Mover) -> list[Mover | None]:
        """None is a hand."""
        start, found = self._paths[struck][0], []
        for striker, path in self._paths.items():
            gaps = [
                distance_to_leg(start.at, a.at, b.at)
                - abs(b.at - a.at) / 2
                - reach(striker, struck)
                for a, b in pairwise(path)
                if struck not in self._sliding
                or len(path) == 2
                or a.t - 2 * self._step < start.t < b.t + 2 * self._step
            ]
            if striker is not struck and gaps and min(gaps) < 1:
                found.append((min(gaps), striker))
        found.sort(key=lambda each: each[0])
        return [*(striker for _, striker in found[:_MOST_STRIKERS]), None]

    def _tree(self, first: Mover, causes: Mapping[Mover, Mover | None]) -> Tree | None:
        strikes: dict[Mover, Strike] = {}
        roots = [mover for mover in self._paths if causes.get(mover) is None]
        for root in roots:
            self._launch(root, causes, strikes)
        if len(strikes) + len(roots) < len(self._paths):
            return None  # Some of them struck one another in a circle.
        # A hand may have nudged one that did not slide, but such a piece strikes nothing.
        idle = [root for root in roots if root not in self._sliding]
        if any((root in causes.values()) != (root is first) for root in idle):
            return None
        loose = [root for root in roots if root is not first and root.origin]
        cost = sum(_cost_of_a_nudge(root) if root in idle else UNEXPLAINED for root in loose)
        cost += _FOR_EACH_DISC_FROM_A_HAND * min(first.origin.from_a_hand if first.origin else 0, 3)
        cost += _HIDDEN_BOUNCE * _hardly_moved(first)
        return Tree(cost + sum(strike.cost for strike in strikes.values()), first, strikes)

    def _launch(
        self, mover: Mover, causes: Mapping[Mover, Mover | None], strikes: dict[Mover, Strike]
    ) -> complex:
        """Its velocity as it began. This adds its strikes, and theirs."""
        path = self._paths[mover]
        given: dict[int, list[tuple[Mover, complex]]] = {}
        for struck in (each for each, cause in causes.items() if cause is mover):
            velocity = self._launch(struck, causes, strikes)
            strikes[struck] = self._strike(mover, struck, unit(velocity))
            momentum = velocity * (struck.size / mover.size) ** 2
            given.setdefault(strikes[struck].gap, []).append((struck, momentum))
        launch = first_heading(path) * abs(velocity_from(path, 0, path[0].at, self._slowing))
        for gap, parts in given.items():
            places = [strikes[struck].point.at for struck, _ in parts]
            nearest, last = (f(places, key=lambda at: abs(at - path[gap].at)) for f in (min, max))
            before = velocity_from(path, gap, last, self._slowing) + sum(each for _, each in parts)
            come = nearest - path[gap].at
            if gap == 0:
                launch = before
                off = distance_to_leg(come, 0, unit(before) * 20) / (0.15 + 0.12 * abs(come))
            else:
                seen = (path[gap].at - path[gap - 1].at) / max(path[gap].t - path[gap - 1].t, 1e-3)
                off = abs(unit(before) - unit(seen)) / 0.15 if gap - 1 not in given else 0
            cost, struck = min(off**2, _NO_MOMENTUM), parts[0][0]
            strike = strikes[struck]
            near = self._clearance(last) - mover.size / 2 < abs(path[gap + 1].at - last) + 0.15
            strikes[struck] = strike._replace(
                cost=strike.cost + (min(cost, _HIDDEN_BOUNCE) if near else cost),
                unbalanced=near and cost == _NO_MOMENTUM and not strike.bounced,
            )
        return launch

    def _strike(self, striker: Mover, struck: Mover, heading: complex) -> Strike:
        if known := self._known.get(key := (striker, struck, heading)):
            return known
        path, own, apart = self._paths[striker], self._paths[struck], reach(striker, struck)
        start, travel = own[0], abs(own[-1].at - own[0].at) if len(own) == 2 else 3
        t = start.t if struck in self._sliding and len(own) > 2 else None
        error = AT_A_CONTACT + min(0.05 / max(travel, 0.01), 0.6)
        ways = [self._passing(striker, start.at - apart * heading, error, t)]
        if self._clearance(start.at) - struck.size / 2 < abs(own[1].at - start.at) + 0.1:
            for index, (a, b) in enumerate(pairwise(path)):
                way = a.at - path[index - 1].at if index else b.at - a.at
                if (share := meeting(start.at - a.at, way, apart + 0.05)) is None or share > 1.3:
                    continue
                strike = self._passing(striker, place := a.at + way * share, 0.2, t)
                ahead = self._clearance(start.at + unit(start.at - place) * 0.3)
                if ahead < self._clearance(start.at):
                    ways.append(strike._replace(cost=strike.cost + _HIDDEN_BOUNCE, bounced=True))
        self._known[key] = best = min(ways, key=lambda way: way.cost)
        return best

    def _passing(self, striker: Mover, place: complex, error: float, t: float | None) -> Strike:
        """The cost of its having gone through that place at about that time."""
        path = self._paths[striker]
        ways = (self._in_gap(path, gap, place, error, t) for gap in range(len(path) - 1))
        cost, when, gap = min(ways)
        return Strike(cost, striker, Point(when, place, error), gap)

    def _in_gap(
        self, path: Sequence[Point], gap: int, place: complex, error: float, t: float | None
    ) -> tuple[float, float, int]:
        start, end = path[gap], path[gap + 1]
        come, go, seconds = abs(place - start.at), abs(end.at - place), end.t - start.t
        if gap:
            # It kept its direction and speed until then, or else turned twice between two frames.
            velocity = (start.at - path[gap - 1].at) / max(start.t - path[gap - 1].t, 1e-3)
            furthest = velocity * seconds * 1.2
            cost = (
                distance_to_leg(place, start.at, start.at + furthest) / (error + 0.07 * come)
            ) ** 2
            when = start.t + min(come / (abs(velocity) or 1), seconds)
            if come + go < max(abs(furthest), abs(end.at - start.at)) + 2 * error:
                cost = min(cost, _HIDDEN_BOUNCE + (come + go - abs(end.at - start.at)) * 3)
        else:
            # A piece that strikes another goes on forwards or sideways, never back.
            back = max(-dot(unit(place - start.at), end.at - place), 0) if come > error else 0
            cost = min((back / (2 * error)) ** 2, _NO_MOMENTUM) + max(come - 4, 0) ** 2 + come / 2
            when = start.t + seconds * come / (come + 2 * go or 1)
        if t is not None and len(path) > 2:
            late = max(start.t - t, t - end.t, 0)
            cost += (late / (0.7 * self._step + 0.15 * min(seconds, 0.1))) ** 2
            when = min(max(t, start.t), end.t)
        return cost, t if t is not None and len(path) == 2 else when, gap
