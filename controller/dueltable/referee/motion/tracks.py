"""Follows what moves from frame to frame. It does not yet say which piece each track is."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dueltable.referee.vision.geometry import distance_to_leg, dot, unit

Colour = tuple[float, float, float]
"""How a thing differs from the table beneath it."""

FASTEST = 160.0
"""Discs a second."""
STILL = 0.12
"""A blob that stays within this has not moved."""
_LOST_SECONDS = 0.35
_NEW_TRACK = 26.0
"""Costs are about twice the negative logarithm of a chance."""
_BOUNCE = 8.0
_MOST_SAMPLES = 2000


class Blob(NamedTuple):
    """Something in one frame that may be a piece."""

    at: complex
    colour: Colour
    size: float = 1
    """Its width."""
    length: float = 1
    """More than its width, if its motion blurs it."""
    free: bool = True
    """No hand touches it, and it is wholly in the picture."""
    alone: bool = True
    """It is outside every hand's shadow, in which parts of the hand itself can stand out."""


class Sample(NamedTuple):
    t: float
    blob: Blob

    @property
    def at(self) -> complex:
        return self.blob.at


class Resting(NamedTuple):
    """A piece where it last lay still."""

    at: complex
    colour: Colour
    size: float = 1
    seen_at: float = 0
    """When it was last seen there."""
    from_a_hand: float = math.inf
    """How far off the nearest hand was as it left."""
    emptied_at: float = math.inf
    """When its place was first seen to be empty."""
    since: float = -math.inf
    """When it was first seen on the table."""


def unlike(one: Colour, other: Colour) -> float:
    """A cost. Blur mixes a piece with the table, which fades its colour and keeps the hue."""
    strong, faint = sorted((one, other), key=lambda colour: -math.hypot(*colour))
    square = sum(part * part for part in strong) or 1
    share = min(max(sum(a * b for a, b in zip(strong, faint, strict=True)) / square, 0.5), 1)
    apart = math.dist([share * part for part in strong], faint)
    # The cost has a limit, since a disc may flip and show another colour.
    return min((apart / (5 + 0.1 * math.sqrt(square))) ** 2, 9)


@dataclass(eq=False)
class Track:
    samples: list[Sample]
    colour: Colour
    size: float
    """Of the smallest piece that it may be."""
    moved_at: float
    anchor: complex
    """Where it was at `moved_at`."""
    seen: int = 0
    clear: int = 0
    """In how many frames it was seen, and in how many of those it was whole and free."""
    checked: bool = False
    """Whether its place has been searched for a piece that was never noticed, and has left."""

    @property
    def last(self) -> Sample:
        return self.samples[-1]

    @property
    def velocity(self) -> complex | None:
        if len(self.samples) < 2:
            return None
        before = self.samples[-2]
        return (self.last.at - before.at) / (self.last.t - before.t)

    @property
    def has_moved(self) -> bool:
        return self.clear > 0 and self.moved_at > self.samples[0].t

    def add(self, sample: Sample) -> None:
        if abs(sample.at - self.anchor) > STILL:
            self.anchor, self.moved_at = sample.at, sample.t
        if sample.t - self.moved_at > 1 and not self.has_moved:
            # What has always been still needs no history.
            del self.samples[:-3]
        if len(self.samples) >= _MOST_SAMPLES:
            del self.samples[1::2]
        self.samples.append(sample)
        self.seen += 1
        self.clear += sample.blob.free and sample.blob.size > 0.6 * self.size
        if sample.blob.free:
            blue, green, red = (
                0.6 * old + 0.4 * new
                for old, new in zip(self.colour, sample.blob.colour, strict=True)
            )
            self.colour = blue, green, red


def free_travel(samples: Iterable[Sample]) -> float:
    """How far it went by itself. A blob that only trembles goes nowhere."""
    travel, last = 0.0, None
    for sample in samples:
        if sample.blob.free and (last is None or abs(sample.at - last) > 2 * STILL):
            travel, last = travel + abs(sample.at - (last or sample.at)), sample.at
    return travel


class Follower:
    def __init__(self) -> None:
        self.tracks: list[Track] = []

    def update(self, t: float, blobs: Sequence[Blob], missing: Sequence[Resting]) -> None:
        """`missing` are the pieces that cannot be seen where they lay."""
        live = [track for track in self.tracks if t - track.last.t <= _LOST_SECONDS]
        struck = [piece for piece in missing if not any(_began_at(each, piece) for each in live)]
        expected = _expected(live, struck, t)
        blobs = [blob for blob in blobs if not _is_two_pieces(blob, live, struck, t)]
        costs = [[_cost(track, expected[track], blob, t) for blob in blobs] for track in live]
        pairs = assign(costs, _NEW_TRACK)
        for row, column in pairs.items():
            live[row].add(Sample(t, blobs[column]))
        for column, blob in enumerate(blobs):
            if column not in pairs.values() and (
                (blob.free and blob.alone) or _is_one_of(blob, missing)
            ):
                # It may be a small piece only if one of those has left its place.
                small = [piece.size for piece in missing if abs(piece.at - blob.at) < FASTEST / 20]
                self.tracks.append(Track([], blob.colour, min([1, *small]), t, blob.at))
                self.tracks[-1].add(Sample(t, blob))
        self.drop(track for track in live if _is_too_long_for_a_disc(track))

    def drop(self, tracks: Iterable[Track]) -> None:
        gone = set(tracks)
        self.tracks = [track for track in self.tracks if track not in gone]


def _is_too_long_for_a_disc(track: Track) -> bool:
    """Only motion makes a disc look long, so this is a block or the like."""
    recent = track.samples[-4:]
    return len(recent) > 3 and all(
        each.blob.length > 1.8 and abs(each.at - track.last.at) < 0.3 for each in recent
    )


def _is_two_pieces(
    blob: Blob, tracks: Sequence[Track], struck: Sequence[Resting], t: float
) -> bool:
    """Two pieces that touch can make one blob, whose middle is neither's."""
    if blob.length < 1.7:
        return False
    near = [
        track
        for track in tracks
        if track.velocity is not None
        and t - track.last.t < 0.1
        and distance_to_leg(
            blob.at, track.last.at, track.last.at + track.velocity * (t - track.last.t)
        )
        < 1
    ]
    count = len(near) + sum(abs(piece.at - blob.at) < 1.6 for piece in struck)
    longest = max((track.last.blob.length for track in near), default=1.1)
    return count > 1 and blob.length > 0.6 + longest


def _is_one_of(blob: Blob, pieces: Sequence[Resting]) -> bool:
    """A blob at a hand is usually part of the hand, so it must be closer and more alike."""
    near = (
        p
        for p in pieces
        if abs(blob.at - p.at) < (12 if blob.free else 3) and blob.size > 0.6 * p.size
    )
    return any(unlike(blob.colour, piece.colour) < 2 + 2 * blob.free for piece in near)


def _began_at(track: Track, piece: Resting) -> bool:
    return abs(track.samples[0].at - piece.at) < 0.5


def _expected(
    tracks: Sequence[Track], struck: Sequence[Resting], t: float
) -> dict[Track, list[complex]]:
    """Where each should be. One that meets a piece gives it its speed, and cannot pass through."""
    expected = {}
    for track in tracks:
        here, velocity, seconds = track.last.at, track.velocity or 0j, t - track.last.t
        others = [(piece.at, 0j) for piece in struck]
        others += [
            (
                each.last.at + (each.velocity or 0) * (track.last.t - each.last.t),
                each.velocity or 0j,
            )
            for each in tracks
            if each is not track
        ]
        meetings = [
            (when, at + speed * when, speed)
            for at, speed in others
            if (when := meeting(at - here, velocity - speed, 1)) is not None and when < seconds
        ]
        expected[track] = [here + velocity * seconds]
        if meetings:
            when, at, speed = min(meetings, key=lambda each: each[0])
            normal = unit(at - here - velocity * when)
            closing = dot(velocity - speed, normal)
            turned = expected[track][0] - 0.9 * closing * normal * (seconds - when)
            head_on = closing > 0.6 * abs(velocity - speed)
            expected[track] = [turned] if head_on else [turned, *expected[track]]
    return expected


def meeting(offset: complex, velocity: complex, reach: float) -> float | None:
    """When a piece comes within reach of one that lies at that offset."""
    if not velocity or (ahead := dot(offset, unit(velocity))) <= 0:
        return None
    room = reach**2 - (abs(offset) ** 2 - ahead**2)
    return max(ahead - math.sqrt(room), 0) / abs(velocity) if room > 0 else None


def _cost(track: Track, expected: Sequence[complex], blob: Blob, t: float) -> float:
    seconds, velocity = t - track.last.t, track.velocity
    gone, colour = abs(blob.at - track.last.at), unlike(track.colour, blob.colour)
    colour += min((3 * math.log(blob.size / track.last.blob.size)) ** 2, 4)
    if velocity is None:
        reach = min(FASTEST * seconds, 6) + 0.5
        found = 3 + 4 * math.log1p(gone) if gone < reach else math.inf
        return found + colour + (0 if blob.free or gone < 0.5 else 10)
    step = abs(velocity) * seconds
    off = min(abs(blob.at - place) for place in expected)
    straight = (off / (0.15 + 0.2 * step)) ** 2 + 2 * math.log1p(step)
    if not blob.free:
        return straight + 2 * colour + 4
    colour *= 1 if blob.alone else 2
    # It may have bounced, or been struck, and a camera's frames do not come evenly.
    bounced = _BOUNCE + 2 * math.log1p(step) + (gone / (0.5 + 0.7 * step)) ** 2 + off / (1 + step)
    return min(straight, bounced) + colour


def assign(costs: Sequence[Sequence[float]], limit: float) -> dict[int, int]:
    """A column for each row, cheaply in all. A pair that costs more than `limit` stays apart.

    It takes the cheapest pairs first and then tries swaps, which is enough for a few pieces.
    """
    pairs: dict[int, int] = {}
    ranked = ((cost, r, c) for r, row in enumerate(costs) for c, cost in enumerate(row))
    for _, row, column in sorted(each for each in ranked if each[0] < limit):
        if row not in pairs and column not in pairs.values():
            pairs[row] = column

    def cost(row: int, column: int | None) -> float:
        return limit if column is None else min(costs[row][column], limit)

    for one in list(pairs):
        for other in range(len(costs)):
            first, second = pairs.get(one), pairs.get(other)
            if first is None or other == one:
                continue
            spare = [c for c in range(len(costs[one])) if c not in pairs.values()]
            if second is None:
                second = min(spare, key=costs[one].__getitem__, default=None)
            was = cost(one, first) + cost(other, pairs.get(other))
            if cost(one, second) + cost(other, first) < was:
                pairs[other] = first
                del pairs[one]
                if second is not None:
                    pairs[one] = second
    return {row: column for row, column in pairs.items() if costs[row][column] < limit}
