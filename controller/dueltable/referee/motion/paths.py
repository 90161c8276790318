"""A piece's path as straight legs, and the turns between them."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from dueltable.referee.motion.movers import Mover
from dueltable.referee.motion.tracks import STILL
from dueltable.referee.vision.geometry import cross, degrees_between, distance_to_leg, dot, unit

AT_REST, IN_MOTION, AT_A_CONTACT = 0.025, 0.03, 0.11
"""How far off each kind of place usually is."""
_CURVE = 0.012
"""Of a leg's length. A lens, a tilt or a spin bends it by so much."""
_MOST_POINTS = 48
_USUAL_SLOWING = 80.0


class Point(NamedTuple):
    t: float
    at: complex
    error: float = IN_MOTION


class Turn(NamedTuple):
    point: Point
    degrees: float
    otherwise: Sequence[complex]
    """Where else it may have been, if it came before the leg's first frame or after its last."""


def path_of(mover: Mover) -> list[Point]:
    """From the moment at which it left its place to the one at which it stopped."""
    samples, origin, end = mover.samples, mover.origin, mover.end
    # Its shadow pulls the middle of a blob aside, by as much in motion as at rest.
    aside = end - samples[-1].at if end is not None and samples and samples[-1].blob.free else 0
    plain = samples[-1].blob.length if aside else 1
    points = [
        Point(
            s.t,
            s.at + aside,
            IN_MOTION + 0.1 * abs(s.blob.length - plain) + 0.08 * (not s.blob.free),
        )
        for s in samples
    ]
    if origin:
        moved = next(
            (n for n, p in enumerate(points) if abs(p.at - origin.at) > STILL), len(points)
        )
        began = max([origin.seen_at, *(point.t for point in points[: min(moved, len(points) - 1)])])
        points = points[moved:]
        if not points:
            return [Point(began, at, AT_REST) for at in (origin.at, end or origin.at)]
        points.insert(0, Point(_onset(origin.at, began, points), origin.at, AT_REST))
    if end is not None:
        moving = [n for n, point in enumerate(points) if abs(point.at - end) > STILL / 2]
        stop = min(moving[-1] + 1 if moving else 1, len(points) - 1)
        points[stop:] = [Point(points[stop].t, end, AT_REST)]
    return _thinned(points)


def _onset(origin: complex, seen_at: float, points: Sequence[Point]) -> float:
    """When it set off. Its first speed tells that, since a hand may have hidden it for long."""
    first = points[0]
    later = next((point for point in points if abs(point.at - first.at) > 0.4), points[-1])
    if later.at == first.at:
        return seen_at
    speed = abs(later.at - first.at) / (later.t - first.t)
    return max(first.t - abs(first.at - origin) / speed, min(seen_at, first.t - 1e-3))


def _thinned(points: list[Point]) -> list[Point]:
    """Slow motion gives many frames that say nothing new."""
    length = sum(abs(b.at - a.at) for a, b in pairwise(points))
    gap, kept = max(length / _MOST_POINTS, 1.5 * STILL) if len(points) > 30 else 0, points[:1]
    for point, later in pairwise(points[1:]):
        # The end of a pause is kept too.
        pause = later.t - kept[-1].t > 0.3 and abs(later.at - kept[-1].at) >= gap
        if pause or abs(point.at - kept[-1].at) >= gap:
            kept.append(point)
    return [*kept, *points[1:][-1:]]


def place_at(path: Sequence[Point], t: float) -> complex:
    after = bisect_left(path, t, key=lambda point: point.t)
    if after in (0, len(path)):
        return path[min(after, len(path) - 1)].at
    start, end = path[after - 1], path[after]
    return start.at + (end.at - start.at) * (t - start.t) / (end.t - start.t)


def first_heading(path: Sequence[Point]) -> complex:
    """The direction of its first leg, from as much of it as is straight."""
    reach = 1
    while reach + 1 < len(path) and abs(path[reach].at - path[0].at) < 3:
        if _furthest_off(path[: reach + 2])[0] > 1:
            break
        reach += 1
    return unit(path[reach].at - path[0].at)


def slowing_of(paths: Iterable[Sequence[Point]]) -> float:
    """How fast the table slows a piece, from how the pieces stopped."""
    found = []
    for path in paths:
        for index in range(len(path) - 3, 1, -1):
            before, here, after = path[index - 1 : index + 2]
            if path[-1].error == AT_REST and (left := abs(path[-1].at - here.at)) > 1:
                found.append((abs(after.at - before.at) / (after.t - before.t)) ** 2 / (2 * left))
                break
    return median(found) if found else _USUAL_SLOWING


def velocity_from(path: Sequence[Point], gap: int, place: complex, slowing: float) -> complex:
    """Its velocity as it left `place`, which lies between `path[gap]` and the next point."""
    seen = path[gap + 1]
    if gap + 3 >= len(path) and path[-1].error == AT_REST:
        way = path[-1].at - place
        return unit(way) * math.sqrt(2 * slowing * abs(way))
    if gap + 2 >= len(path):
        return (seen.at - path[gap].at) / max(seen.t - path[gap].t, 1e-3)
    later = path[gap + 2]
    speed = abs(later.at - seen.at) / (later.t - seen.t)
    middle = (seen.at + later.at) / 2
    return unit(later.at - place) * math.sqrt(speed**2 + 2 * slowing * abs(middle - place))


def _furthest_off(leg: Sequence[Point]) -> tuple[float, int]:
    """The point that is furthest from the straight leg. Above 1, that is more than error."""
    start, end = leg[0], leg[-1]
    length, worst = abs(end.at - start.at), (0.0, 0)
    furthest = 0.0
    for index, point in enumerate(leg[1:-1], 1):
        along = dot(point.at - start.at, unit(end.at - start.at))
        share = min(max(along / length, 0), 1) if length else 0
        ends = (1 - share) * start.error + share * end.error
        allowed = 2.2 * (point.error**2 + ends**2) ** 0.5 + _CURVE * length * 4 * share * (
            1 - share
        )
        furthest = max(furthest, along)
        off = max(distance_to_leg(point.at, start.at, end.at), (furthest - along) / 2)
        worst = max(worst, (off / allowed, index))
    return worst


def turns_in(leg: Sequence[Point]) -> list[Turn]:
    corners = _corners(leg, 0, len(leg) - 1)
    bounds, turns = [0, *corners, len(leg) - 1], []
    index = 1
    while index < len(bounds) - 1:
        # A turn between two frames shows as a corner at each.
        twin = index + 2 < len(bounds) and bounds[index + 1] == bounds[index] + 1
        first, last = bounds[index], bounds[index + twin]
        turns.append(_turn(leg, bounds[index - 1], first, last, bounds[index + twin + 1]))
        index += 1 + twin
    return turns


def _corners(leg: Sequence[Point], start: int, end: int) -> list[int]:
    if _furthest_off(leg[start : end + 1])[0] <= 1:
        return []
    inner = range(start + 1, end)
    split = max(inner, key=lambda n: distance_to_leg(leg[n].at, leg[start].at, leg[end].at))
    if distance_to_leg(leg[split].at, leg[start].at, leg[end].at) < 2 * IN_MOTION:
        split = start + _furthest_off(leg[start : end + 1])[1]
    return [*_corners(leg, start, split), split, *_corners(leg, split, end)]


def _turn(leg: Sequence[Point], start: int, first: int, last: int, end: int) -> Turn:
    """Where the line before it meets the line after it."""
    if first == last:
        # That frame came either just before the turn or just after it.
        first, last = first - (first - start > 1), last + (end - last > 1)
    before, after = leg[first], leg[last]
    come, go = unit(before.at - leg[start].at), unit(leg[end].at - after.at)
    middle = leg[(first + last + 1) // 2] if last - first != 1 else before
    steps = [
        abs(b.at - a.at)
        for a, b in zip(leg[first - 1 : last + 1], leg[first : last + 2], strict=False)
    ]
    point = Point(middle.t, middle.at, 0.1 + max(steps) / 2)
    if abs(cross(come, go)) > 0.25:
        ahead = cross(after.at - before.at, go) / cross(come, go)
        at = before.at + come * ahead
        if abs(at - middle.at) <= max(steps) + 0.2:
            share = abs(ahead) / (abs(ahead) + abs(after.at - at) or 1)
            point = Point(before.t + (after.t - before.t) * share, at, 0.15)
    back, on = abs(before.at - leg[start].at), abs(leg[end].at - after.at)
    otherwise = [
        before.at - go * back * part for part in (0.5, 0.8, 1.1, 1.5, 2) if first == start + 1
    ]
    otherwise += [after.at + come * on * part for part in (0.5, 1) if last == end - 1]
    return Turn(point, degrees_between(come, go), otherwise)
