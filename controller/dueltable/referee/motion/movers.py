"""Joins tracks to the pieces that they came from, across the gaps that a hand makes."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median

from dueltable.referee.motion.tracks import (
    FASTEST,
    STILL,
    Resting,
    Sample,
    Track,
    assign,
    free_travel,
    unlike,
)
from dueltable.referee.vision.geometry import cross, degrees_between, distance_to_leg, dot, unit

REST_SECONDS = 0.15
"""Pieces that keep still for so long have come to rest."""
PATIENCE_SECONDS = 2.0
"""How long a hand is given to uncover a piece that a flick has moved."""
SMALL = 0.7
"""Of a disc's width. The red disc and the cubes are less."""
CARRIED = 1.5
"""A piece that a hand has moved further may have been swapped for another."""
_UNJOINED = 30.0
_ENTERING_TRAVEL = 2.0
_SETTLED_SECONDS = 0.25
_SLOWEST_FLICK = 10.0
_SLIDE = 0.6
"""A piece that goes less far by itself may have been nudged."""


@dataclass(eq=False)
class Mover:
    """One piece, from one rest to the next."""

    piece: int | None
    origin: Resting | None
    """None if it came into view already moving."""
    tracks: list[Track] = field(default_factory=list)
    end: complex | None = None
    """None if it has left the table, or is hidden."""
    hidden: bool = False
    doubt: float = 0
    """The chance that it is another piece."""
    size: float = 1

    def __post_init__(self) -> None:
        self.size = self.origin.size if self.origin else 1

    @property
    def samples(self) -> list[Sample]:
        since = self.origin.seen_at if self.origin else -math.inf
        return [sample for track in self.tracks for sample in track.samples if sample.t > since]

    @property
    def shift(self) -> float:
        """From its place before to its place after, if it has both."""
        return abs(self.end - self.origin.at) if self.origin and self.end is not None else 0

    @property
    def is_plain(self) -> bool:
        """It looks like a disc, whatever it has done."""
        return any(track.clear > max(2, 0.7 * track.seen) for track in self.tracks)

    def lay_near(self, others: Sequence["Mover"]) -> bool:
        """Whether any of them may have touched it."""
        if self.origin is None:
            return False
        for other in others:
            places = [*([other.origin.at] if other.origin else []), *(s.at for s in other.samples)]
            gaps = (
                distance_to_leg(self.origin.at, a, b) - abs(b - a) / 2 for a, b in pairwise(places)
            )
            if min(gaps, default=math.inf) < 1.2:
                return True
        return False

    def came_near(self, others: Sequence["Mover"]) -> bool:
        own = {sample.t: sample.at for sample in self.samples}
        theirs = (sample for other in others if other is not self for sample in other.samples)
        close = any(abs(own.get(t, math.inf) - blob.at) < 3 for t, blob in theirs)
        return close or any(other.lay_near([self]) for other in others)

    @property
    def slid(self) -> bool:
        """Whether it moved by itself, as no piece does that a hand carries."""
        samples = self.samples
        travel = free_travel(samples)
        # What has lain there for only a moment may be the tip of a finger.
        if self.origin is None or self.origin.seen_at - self.origin.since < _SETTLED_SECONDS:
            glimpsed = self.end is None and len(samples) < 6 and all(s.blob.free for s in samples)
            return _is_a_piece(samples) and travel > _ENTERING_TRAVEL and not glimpsed
        at_start = [s for s in samples if abs(s.at - self.origin.at) < STILL]
        left_at = max([self.origin.seen_at, *(sample.t for sample in at_start)])
        first = next((s for s in samples if s.t > left_at and s.blob.free), None)
        if first and first.t - left_at < 0.11 and not any(s.blob.free for s in at_start):
            travel += abs(first.at - self.origin.at)
        moving = [s for s in samples if s.t > left_at]
        if not any(abs(s.at - self.origin.at) > _SLIDE * 0.8 for s in moving):
            # A hand that lifts a piece hides it first, so one that is suddenly gone has flown.
            return self.end is None and self.origin.emptied_at - self.origin.seen_at < 0.08
        return travel > _SLIDE or _shot_off(self.origin, left_at, moving)


def _shot_off(origin: Resting, left_at: float, samples: Sequence[Sample]) -> bool:
    """A finger stayed beside it, but it was fastest at first, which a pushed piece never is."""
    own = [s for s in samples if unlike(s.blob.colour, origin.colour) < 3]
    if len(own) < 2 or own[0].t - left_at > 0.11 or abs(own[-1].at - origin.at) < 1:
        return False
    ends = [(left_at, origin.at), *((s.t, s.at) for s in own)]
    speeds = [abs(b - a) / (later - t) for (t, a), (later, b) in pairwise(ends)]
    return max(speeds[:2]) > max(_SLOWEST_FLICK, 0.9 * max(speeds))


def _is_a_piece(samples: Sequence[Sample]) -> bool:
    """A part of a hand or of a cue differs from a piece in that it changes shape and wanders."""
    clear = [sample for sample in samples if sample.blob.free and sample.blob.alone]
    if len(clear) < max(3, 0.5 * len(samples)):
        return False
    steps = [b.at - a.at for a, b in pairwise(clear) if abs(b.at - a.at) > 0.03]
    straight = sum(degrees_between(*pair) < 25 for pair in pairwise(steps) if abs(pair[1]) > 0.2)
    turns = sum(degrees_between(*pair) >= 25 for pair in pairwise(steps) if abs(pair[1]) > 0.2)
    blur = median(sample.blob.length - sample.blob.size for sample in clear)
    size = median(sample.blob.size for sample in clear)
    changes = median(unlike(a.blob.colour, b.blob.colour) for a, b in pairwise(clear))
    sharp = blur < 0.4 + 1.2 * median(map(abs, steps or [0]))
    return (
        0.7 < size < 1.5 and sharp and changes < 2 and turns <= max(straight, 2 * (len(steps) < 5))
    )


def movers_of(
    tracks: Sequence[Track], missing: Mapping[int, Resting], vacant: Sequence[int], now: float
) -> list[Mover]:
    """`vacant` are those of the missing pieces whose places are seen to be empty."""
    pieces = list(missing)
    # One glimpse at a hand is a fingertip, which must not pass for the piece that has left.
    tracks = [track for track in tracks if track.seen > 1 or track.last.blob.free]
    lost = [track for track in tracks if track.last.t < now]
    costs = [
        [_from_rest(missing[piece], track, vacant=piece in vacant) for piece in pieces]
        + [_from_track(earlier, track) + _cost_of_being_a_piece(earlier) / 2 for earlier in lost]
        for track in tracks
    ]
    for own, track in zip(costs, tracks, strict=True):
        # A disc that is lying there has come from somewhere.
        doubt = _cost_of_being_a_piece(track) - 8 * (track.last.t == now and track.clear > 5)
        own[:] = [cost + doubt for cost in own]
    pairs = assign(costs, _UNJOINED)
    movers = {piece: Mover(piece, origin) for piece, origin in missing.items()}
    owners: dict[Track, Mover] = {}
    for row, track in sorted(enumerate(tracks), key=lambda each: each[1].samples[0].t):
        column = pairs.get(row)
        if column is None:
            owner = Mover(None, None)
        else:
            owner = (
                movers[pieces[column]]
                if column < len(pieces)
                else owners[lost[column - len(pieces)]]
            )
            owner.doubt = max(owner.doubt, _chance_of_a_swap(costs, pairs, row))
        owner.tracks.append(track)
        owner.end = track.last.at if track.last.t == now else None
        owners[track] = owner
    return list(dict.fromkeys((*movers.values(), *owners.values())))


def awaits_a_hand(
    movers: Sequence[Mover], sliding: Sequence[Mover], now: float, *, hand_in_view: bool
) -> bool:
    """Whether a hand may yet uncover a piece of this flick.

    With no hand, waiting shows nothing more, and the next flick could be taken for part of this.
    """
    stopped = max((track.moved_at for mover in sliding for track in mover.tracks), default=now)
    return (
        hand_in_view
        and now - stopped < PATIENCE_SECONDS
        and any(m.hidden and m.origin and (m in sliding or m.lay_near(sliding)) for m in movers)
    )


def _chance_of_a_swap(
    costs: Sequence[Sequence[float]], pairs: Mapping[int, int], row: int
) -> float:
    own = pairs[row]
    margins = [
        costs[row][column] + costs[other][own] - costs[row][own] - costs[other][column]
        for other, column in pairs.items()
        if other != row
    ]
    return 1 / (1 + math.exp(min(min(margins, default=math.inf), 60) / 2))


def _heading(samples: Sequence[Sample]) -> complex | None:
    """Its velocity as it came into view."""
    later = next((s for s in samples if abs(s.at - samples[0].at) > 0.4), None)
    return later and (later.at - samples[0].at) / (later.t - samples[0].t)


def _cost_of_being_a_piece(track: Track) -> float:
    """A cost, so that a glimpse of a finger does not take the place of a disc."""
    return 12 * (1 - track.clear / track.seen) + 6 / track.seen


def _from_rest(piece: Resting, track: Track, *, vacant: bool) -> float:
    samples = [sample for sample in track.samples if sample.t > piece.seen_at]
    if not samples:
        return math.inf
    first, size = samples[0], samples[len(samples) // 2].blob.size
    way, seconds = first.at - piece.at, max(first.t - piece.seen_at, 0.01)
    cost = unlike(piece.colour, track.colour) + min((3 * math.log(size / piece.size)) ** 2, 6)
    cost += 10 * (not vacant and abs(way) > 0.7) + 4 * (first.t - track.samples[0].t > 0.1)
    if abs(way) > FASTEST * seconds + 1:
        return math.inf
    if (velocity := _heading(samples)) and abs(way) > 0.5:
        # It has mostly come straight from there, and no faster than it is going.
        aside, behind = cross(unit(velocity), way), dot(unit(velocity), way)
        straight = (aside / (0.15 + 0.08 * abs(way))) ** 2 + 6 * (behind < 0)
        hurry = max(abs(way) / (abs(velocity) * seconds * 1.5 + 0.5) - 1, 0)
        cost += min(straight, 6) + min(3 * hurry, 6)
    return cost + 3 * math.log1p(abs(way) ** 2) / 2 + 0.3 * abs(way)


def _from_track(earlier: Track, track: Track) -> float:
    first, last = track.samples[0], earlier.last
    seconds, gone = first.t - last.t, abs(first.at - last.at)
    if seconds <= 0:
        return math.inf
    velocity = earlier.velocity
    speed = FASTEST / 3 if velocity is None else abs(velocity)
    # It slows as it slides, so it gets no further than half a second would take it.
    reach = 1 + 1.3 * speed * min(seconds, 0.5)
    cost = 5 * (seconds > 0.15) + unlike(earlier.colour, track.colour) + 6 * (gone / reach) ** 2
    if velocity and gone > 0.5:
        aside = cross(unit(velocity), first.at - last.at) / (0.2 + 0.1 * gone)
        cost += min(aside**2 + 8 * (dot(velocity, first.at - last.at) < 0), 8)
    if seconds > 0.6 and gone > 3 and abs(unit(first.at - last.at) - unit(velocity or 0)) > 0.3:
        return math.inf  # It fell, and has been put back.
    edge = seconds > 0.5 or (seconds > 0.15 and not (last.blob.free or first.blob.free))
    return cost + 2 * math.log1p(gone) + 8 * (edge and bool(_heading(track.samples)))
