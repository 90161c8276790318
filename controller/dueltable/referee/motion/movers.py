"""Joins tracks to the pieces that they came from, across the gaps that a hand makes."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median

from dueltable.referee.motion.tracks import FASTEST, STILL, Resting, Sample, Track, assign, unlike
from dueltable.referee.vision.geometry import cross, dot, unit

_UNJOINED = 30.0
_ENTERING_TRAVEL = 2.5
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

    @property
    def samples(self) -> list[Sample]:
        return [sample for track in self.tracks for sample in track.samples]

    @property
    def size(self) -> float:
        return self.origin.size if self.origin else 1

    @property
    def slid(self) -> bool:
        """Whether it moved by itself, as no piece does that a hand carries."""
        travel, samples = sum(track.free_travel for track in self.tracks), self.samples
        if self.origin is None:
            glimpsed = self.end is None and len(samples) < 6 and all(s.blob.free for s in samples)
            return _is_a_piece(samples) and travel > _ENTERING_TRAVEL and not glimpsed
        at_start = [s for s in samples if abs(s.at - self.origin.at) < STILL]
        left_at = max([self.origin.seen_at, *(sample.t for sample in at_start)])
        first = next((s for s in samples if s.t > left_at and s.blob.free), None)
        if first and first.t - left_at < 0.11 and not any(s.blob.free for s in at_start):
            travel += abs(first.at - self.origin.at)
        return travel > _SLIDE


def _is_a_piece(samples: Sequence[Sample]) -> bool:
    """And not a part of a hand or of a cue, which changes its shape and keeps touching the rest."""
    free = [sample for sample in samples if sample.blob.free]
    if len(free) < max(3, 0.6 * len(samples)):
        return False
    steps = [abs(b.at - a.at) for a, b in pairwise(free)]
    blur = median(sample.blob.length - sample.blob.size for sample in free)
    size = median(sample.blob.size for sample in free)
    changes = median(unlike(a.blob.colour, b.blob.colour) for a, b in pairwise(free))
    return 0.6 < size < 1.5 and blur < 0.45 + 1.2 * median(steps) and changes < 2


def movers_of(
    tracks: Sequence[Track], missing: Mapping[int, Resting], vacant: Sequence[int], now: float
) -> list[Mover]:
    """`vacant` are those of the missing pieces whose places are seen to be empty."""
    pieces = list(missing)
    lost = [track for track in tracks if track.last.t < now]
    costs = [
        [_from_rest(missing[p], track) + 7 * (p not in vacant) for p in pieces]
        + [_from_track(earlier, track) for earlier in lost]
        for track in tracks
    ]
    # A glimpse must not take the place of a long track.
    for own, track in zip(costs, tracks, strict=True):
        own[:] = [cost + 6 / len(track.samples) for cost in own]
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


def _from_rest(piece: Resting, track: Track) -> float:
    first = track.samples[0]
    way, seconds = first.at - piece.at, max(first.t - piece.seen_at, 0.01)
    cost = unlike(piece.colour, track.colour) + min(
        (3 * math.log(first.blob.size / piece.size)) ** 2, 4
    )
    if abs(way) > FASTEST * seconds + 1:
        return math.inf
    if (velocity := _heading(track.samples)) and abs(way) > 0.5:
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
    cost = 5 + unlike(earlier.colour, track.colour) + 6 * (gone / reach) ** 2
    if velocity and gone > 0.5:
        aside = cross(unit(velocity), first.at - last.at) / (0.2 + 0.1 * gone)
        cost += min(aside**2 + 8 * (dot(velocity, first.at - last.at) < 0), 8)
    edge = not (last.blob.free or first.blob.free) or seconds > 0.5
    return cost + 2 * math.log1p(gone) + 8 * (edge and bool(_heading(track.samples)))
