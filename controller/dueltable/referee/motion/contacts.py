"""Puts a flick together: what set each piece going, and what turned it."""

import math
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import combinations, pairwise, product
from typing import NamedTuple

from dueltable.referee.motion.movers import Mover
from dueltable.referee.motion.paths import AT_A_CONTACT, Point, path_of, place_at, turns_in
from dueltable.referee.motion.strikes import UNEXPLAINED, Clearance, Strike, Strikes, reach
from dueltable.referee.motion.tracks import meeting
from dueltable.referee.vision.geometry import degrees_between, distance_to_leg, dot, unit

MOVED = 0.07
"""Two sightings of a piece at rest seldom differ by more."""
_SURE = 0.9
_PLAIN, _LIKELY, _EVEN, _UNLIKELY = 1.0, 0.8, 0.5, 0.2
_JITTER = 0.16
"""The blob of a piece at rest wanders by so much."""
_MOST_MOVERS = 12
_CARRIED_IN_VIEW = 3.5
_FURTHEST_APART = 8
"""Of two pieces that meet before the next frame."""

Paths = Mapping[Mover, list[Point]]


class Contact(NamedTuple):
    t: float
    one: Mover
    other: Mover | None
    """None is terrain."""
    at: complex
    """The centre of `one`."""
    chance: float = _PLAIN
    error: float = 3 * AT_A_CONTACT


class Flick(NamedTuple):
    first: Mover
    paths: Paths
    """The ends of each leg, for every piece that moved."""
    contacts: list[Contact]
    """In order. A contact that is only possible is here too, with its chance."""
    trust: float
    """The chance that nothing else happened."""

    @property
    def began(self) -> float:
        return min(path[0].t for path in self.paths.values())

    @property
    def ended(self) -> float:
        return max(path[-1].t for path in self.paths.values())

    @property
    def sure(self) -> bool:
        return is_clear(self.trust, (((c.one, c.other), c.chance) for c in self.contacts))


def is_clear(trust: float, contacts: Iterable[tuple[Iterable[Hashable], float]]) -> bool:
    """Which pieces met what, however often they did. Each contact is a pair and its chance."""
    chances: dict[frozenset[Hashable], float] = {}
    for pair, chance in contacts:
        key = frozenset(pair)
        chances[key] = max(chances.get(key, 0), chance)
    return trust * math.prod(max(c, 1 - c) for c in chances.values()) >= _SURE


def flick_of(
    movers: Sequence[Mover], unmoved: Sequence[Mover], clearance: Clearance, step: float
) -> Flick | None:
    """None if hands did it all. `unmoved` lay beside a path. `step` is the time between frames."""
    sliding = [mover for mover in movers if mover.slid]
    if not sliding or (len(sliding) == 1 and _was_put_down(sliding[0])):
        return None
    if any(mover.origin for mover in sliding):
        # What passes by itself, far from the pieces that moved, is somebody's finger or sleeve.
        sliding = [m for m in sliding if m.origin or m.end is not None or m.came_near(sliding)]
    shifted = [mover for mover in movers if mover.shift > MOVED]
    all_moved = list(dict.fromkeys((*sliding, *shifted)))
    paths = {mover: path_of(mover) for mover in all_moved[:_MOST_MOVERS]}
    trees = Strikes(paths, sliding[:_MOST_MOVERS], clearance, step).trees()
    cost, first, strikes = trees[0]
    paths = {m: paths[m] for m in (first, *paths) if m is first or m in strikes or m in sliding}
    for mover, path in paths.items():
        if mover in sliding:
            continue
        # It hardly moved, so its time is known only from the others.
        times = (s.point.t for struck, s in strikes.items() if mover in (struck, s.striker))
        t = min(times, default=path[0].t)
        paths[mover] = [
            path[0]._replace(t=t - step / 2 * (mover is first)),
            path[-1]._replace(t=t + step),
        ]
    contacts = [
        Contact(
            s.point.t, s.striker, struck, s.point.at, _chance_of(s, paths[struck]), s.point.error
        )
        for struck, s in strikes.items()
    ]
    for one, other in combinations(paths, 2):
        contacts += _in_motion(one, other, paths, contacts, step)
    trust = (
        1 / sum(math.exp(min(cost - tree.cost, 0) / 2) for tree in trees) if cost < math.inf else 0
    )
    legs = {
        mover: _cut_at_contacts(mover, paths[mover], contacts, strikes.get(mover))
        for mover in paths
    }
    for mover, parts in legs.items():
        hits = list(_on_terrain(mover, parts, strikes, clearance))
        turns = [Point(hit.t, hit.at) for hit in hits if hit.chance > _EVEN]
        paths[mover] = sorted(
            [parts[0][0], *(part[-1] for part in parts), *turns], key=lambda p: p.t
        )
        contacts += hits
        unexplained = mover is not first and mover not in strikes
        in_the_clear = mover.end is not None or any(sample.blob.free for sample in mover.samples)
        unseen = mover.origin is None or not in_the_clear
        trust *= (1 - mover.doubt) * _EVEN ** (mover.hidden + unexplained + unseen)
    contacts += [*_with_hidden_pieces(movers, paths), *_brushed(unmoved, paths)]
    trust *= len(all_moved) <= _MOST_MOVERS
    return Flick(first, paths, sorted(contacts, key=lambda contact: contact.t), trust)


def _was_put_down(mover: Mover) -> bool:
    """A hand that is hard to tell from the table can make a carried piece seem to slide."""
    if mover.origin or mover.end is None:
        return False
    return abs(mover.end - mover.samples[0].at) < _CARRIED_IN_VIEW


def _chance_of(strike: Strike, path: Sequence[Point]) -> float:
    if len(path) == 2 and abs(path[1].at - path[0].at) < 1.6 * MOVED:
        return _LIKELY if strike.cost < 4 else _UNLIKELY
    return _PLAIN if strike.cost < 0.9 * UNEXPLAINED else _LIKELY


def _course(points: Sequence[Point]) -> complex | None:
    """The velocity over the first few of them."""
    if len(points) < 2:
        return None
    far = next((each for each in points[1:4] if abs(each.at - points[0].at) > 0.5), points[:4][-1])
    return (far.at - points[0].at) / (far.t - points[0].t or 1)


def _before(mover: Mover, path: Sequence[Point], t: float) -> tuple[complex, complex] | None:
    """Its place and velocity at that time, from what was seen until then."""
    if t >= path[-1].t and mover.end is not None:
        return mover.end, 0
    seen = [point for point in path if point.t <= t][::-1]
    velocity = _course(seen)
    return None if velocity is None else (seen[0].at + velocity * (t - seen[0].t), velocity)


def _in_motion(
    one: Mover, other: Mover, paths: Paths, known: Sequence[Contact], step: float
) -> Iterator[Contact]:
    """Two that had both been set going meet, if their courses did and both then changed."""
    pair, apart = (one, other), reach(one, other)
    since = max(paths[mover][0].t for mover in pair)
    met = [contact.t for contact in known if {contact.one, contact.other} == {one, other}]
    times = sorted({point.t for mover in pair for point in paths[mover] if point.t >= since})
    for t, later in pairwise(times):
        if abs(place_at(paths[one], t) - place_at(paths[other], t)) > _FURTHEST_APART:
            continue
        first, second = (_before(mover, paths[mover], t) for mover in pair)
        if not (first and second) or any(t - 2 * step < each < later + step for each in met):
            continue
        (here, come), (there, other_come) = first, second
        closing = come - other_come
        wait = meeting(there - here, closing, apart + 0.1 + 0.1 * abs(closing) * step)
        if wait is None or wait > later - t + 0.2 * step:
            continue
        when = t + min(wait, later - t - 0.2 * step)
        places = here + come * wait, there + other_come * wait
        normal, pushes = unit(places[1] - places[0]), []
        for mover, place, was, sign in zip(pair, places, (come, other_come), (-1, 1), strict=True):
            after = [point for point in paths[mover] if point.t > when + 0.3 * step]
            now = _course(after if len(after) > 1 else [Point(when, place), *after])
            if now is not None or mover.end is not None:
                pushes.append(sign * dot((now or 0) - was, normal))
        least = 0.1 * max(abs(closing), abs(come), abs(other_come))
        if pushes and max(pushes) > 2 * least and min(pushes) > least / 2:
            met.append(when)
            yield Contact(when, one, other, places[0], _PLAIN if len(pushes) == 2 else _LIKELY)
        elif abs(place_at(paths[one], later) - place_at(paths[other], later)) < apart + 0.02:
            met.append(when)
            yield Contact(when, one, other, places[0], _UNLIKELY)


def _cut_at_contacts(
    mover: Mover, path: list[Point], contacts: Sequence[Contact], began_by: Strike | None
) -> list[list[Point]]:
    legs, rest = [], path
    for contact in sorted(contacts, key=lambda each: each.t):
        began_it = began_by and contact.other is mover and contact.at == began_by.point.at
        if mover not in (contact.one, contact.other) or began_it or contact.chance < _EVEN:
            continue
        at = contact.at if contact.one is mover else place_at(path, contact.t)
        point = Point(contact.t, at, contact.error)
        # In the frame of the contact, blur cuts the corner.
        clear = [p for p in rest[1:-1] if abs(p.t - contact.t) > 0.012 and abs(p.at - at) > 0.3]
        legs.append([rest[0], *(p for p in clear if p.t < contact.t), point])
        rest = [point, *(p for p in clear if p.t > contact.t), rest[-1]]
    return [*legs, rest]


def _on_terrain(
    mover: Mover,
    legs: Sequence[Sequence[Point]],
    strikes: Mapping[Mover, Strike],
    clearance: Clearance,
) -> Iterator[Contact]:
    """Every turn that no piece explains. A graze turns a disc by a lot, so few go unseen."""

    def touch(point: Point, chance: float) -> Contact:
        return Contact(point.t + 1e-3, mover, None, point.at, chance)

    def gap(point: Point) -> float:
        return clearance(point.at) - mover.size / 2

    found = []
    for leg in legs:
        for point, degrees, otherwise in turns_in(leg):
            if mover.end is not None and abs(point.at - mover.end) < _JITTER:
                continue
            near = gap(point) < point.error + 0.2
            near |= any(gap(point._replace(at=at)) < 0.15 for at in otherwise)
            short = min(abs(point.at - leg[0].at), abs(point.at - leg[-1].at)) < 0.6
            if near and degrees > 7:
                found.append(touch(point, _PLAIN))
            elif degrees > (14 if otherwise and not short else 25) and not (
                short and gap(point) > 1
            ):
                found.append(touch(point, _UNLIKELY if short or degrees < 40 else _LIKELY))
        for before, here, after in zip(leg, leg[1:], leg[2:], strict=False):
            # It was seen against the terrain, in the one frame between two other contacts.
            if gap(here) < 0.12 and _turns_sharply(before, here, after):
                found.append(touch(here, _PLAIN))
    yield from found
    if any(contact.chance == _PLAIN for contact in found):
        return
    start, end = legs[0][0], legs[-1][-1]
    if (strike := strikes.get(mover)) and strike.bounced:
        yield touch(start, _LIKELY)
    if mover.origin and strike is None and gap(start) < 0.12:
        # It may have been flicked at what it lay against.
        yield touch(start, _UNLIKELY)
    for own in (each for each in strikes.values() if each.striker is mover):
        if own.unbalanced or gap(own.point) < 0.05:
            yield touch(own.point, _LIKELY if own.unbalanced else _UNLIKELY)
    if mover.end is not None and gap(end) < 0.18 < gap(start):
        # A slow disc bounces back by less than the jitter.
        yield touch(end, _EVEN + 0.05 if gap(end) < 0.04 else _UNLIKELY)


def _turns_sharply(before: Point, here: Point, after: Point) -> bool:
    come, go = here.at - before.at, after.at - here.at
    return min(abs(come), abs(go)) > 2 * _JITTER and degrees_between(come, go) > 70


def _brushed(unmoved: Sequence[Mover], paths: Paths) -> Iterator[Contact]:
    """A slow or a fine touch moves a piece by less than can be measured."""
    for still, (mover, path) in product(unmoved, paths.items()):
        assert still.origin is not None
        at = still.origin.at
        apart = reach(mover, still) + (0.1 if still.shift > MOVED / 2 else 0.02)
        for start, end in pairwise(path):
            if abs(start.at - at) > apart > distance_to_leg(at, start.at, end.at):
                yield Contact(end.t, mover, still, end.at, _UNLIKELY)
                break


def _with_hidden_pieces(movers: Sequence[Mover], paths: Paths) -> Iterator[Contact]:
    for hidden in movers:
        if hidden in paths or hidden.origin is None or hidden.end is not None:
            continue
        if not (hidden.hidden or hidden.origin.seen_at > min(p[0].t for p in paths.values()) - 0.1):
            continue
        for mover, path in paths.items():
            for start, end in pairwise(path):
                if distance_to_leg(hidden.origin.at, start.at, end.at) < reach(mover, hidden) + 0.1:
                    yield Contact(end.t, mover, hidden, end.at, _UNLIKELY)
                    break
