"""Acts out what the players do, so that the camera sees no piece move without a cause."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from random import Random

from pymunk import Vec2d

from dueltable.sim.arena import RADIUS, Arena, size_of
from dueltable.sim.motion import Motion
from dueltable.sim.webcam.clips import Clip, Hand, Lying, Moment

_REACH_SECONDS, _AIM_SECONDS = (0.35, 0.7), (0.3, 1.2)
_FOLLOW_THROUGH_SECONDS, _LINGER_SECONDS, _LINGERS = (0.05, 0.35), (1, 2.5), 0.25
_SNAP_SECONDS, _STRETCH_MM, _FINGER_MM = 0.03, 30, 8
_CARRIED_MM, _OUT_OF_SIGHT_MM = 60, 550
_FULL_STROKE = 1200
_FALL_SECONDS = 0.12
_FLIPS, _FLIPS_ABOVE = 0.1, 800
"""The share of impacts, above that speed in mm/s, that turn a disc over."""
_SPIN = 0.01
"""At most, in radians for each millimetre slid."""
_SLID_MM = 40
"""A piece that goes further by hand is lifted."""


class Hands:
    """Each method gives clips that follow on from the last, and must be played to its end."""

    def __init__(self, rng: Random) -> None:
        self.now = Moment({})
        self.pictures: Mapping[str, str] = {}
        """The character on each disc. Any other piece has a picture of its own."""
        self._rng = rng

    def wait(self, seconds: float) -> Iterator[Clip]:
        now = self.now
        yield Clip(seconds, lambda _: now)

    def cover(self, seconds: float) -> Iterator[Clip]:
        """Something is held before the lens."""
        covered = self.now._replace(covered=True)
        yield Clip(seconds, lambda _: covered)

    def lay(self, arena: Arena) -> None:
        """All is there already when the camera starts."""
        pieces = {piece: self._face_up(piece, at) for piece, at in arena.positions.items()}
        self.now = Moment(pieces, tuple(arena.blocks))

    def arrange(self, arena: Arena, places: Mapping[str, Vec2d]) -> Iterator[Clip]:
        """Make the table as the arena has it, one thing at a time."""
        for piece in [piece for piece in self.now.pieces if piece not in places]:
            yield from self._take(arena, piece)
        yield from self._set_terrain(arena)
        for piece, at in places.items():
            was = self.now.pieces.get(piece)
            if was and was.at != at and was.at.get_distance(at) < _SLID_MM:
                yield from self._push(arena, piece, at)
            elif was is None or was.at != at:
                if was:
                    yield from self._take(arena, piece)
                yield from self._reach(arena, at)
                self._put(piece, self._face_up(piece, at))
                yield from self.wait(0.15)
        yield from self.leave(arena)

    def aim(self, arena: Arena, disc: str, motion: Motion) -> Iterator[Clip]:
        """The hand brushes whatever lay elsewhere before the flick, and settles behind the disc."""
        start = motion.frames[0][1]
        for piece, place in start.items():
            if self.now.pieces[piece].at != place:
                yield from self._push(arena, piece, place)
        way = (motion.frames[1][1][disc] - start[disc]).normalized()
        back = (-way).rotated(self._rng.uniform(-0.5, 0.5))
        gap = size_of(disc)[0] + _FINGER_MM + self._rng.uniform(0, 6)
        yield from self._reach(arena, start[disc] - way * gap, back)
        now, hand, phase = self.now, self._hand, self._rng.uniform(0, math.tau)
        seconds = self._rng.uniform(*_AIM_SECONDS)

        def at(t: float) -> Moment:
            sway = 0.06 * math.sin(math.pi * min(t / seconds, 1)) * math.sin(5 * t + phase)
            return now._replace(hand=hand._replace(back=hand.back.rotated(sway)))

        yield Clip(seconds, at)

    def flick(self, arena: Arena, motion: Motion) -> Iterator[Clip]:
        """After `aim`. Its first clip begins as the disc does."""
        rng, before, hand = self._rng, self.now, self._hand
        slides = _Slides(before.pieces, motion, rng)
        stays = rng.uniform(
            *(_LINGER_SECONDS if rng.random() < _LINGERS else _FOLLOW_THROUGH_SECONDS)
        )
        (_, start), (t1, later) = motion.frames[:2]
        # A gentle flick is a short stroke, which does not overtake the disc.
        force = min(max(start[p].get_distance(later[p]) for p in start) / t1 / _FULL_STROKE, 1)
        ahead = hand._replace(tip=hand.tip - hand.back * rng.uniform(0, 25) * force, lift=20)
        gone, leaving = _outside(arena, ahead), rng.uniform(*_REACH_SECONDS)

        def at(t: float) -> Moment:
            if t < stays:
                shown = _between(hand, ahead, t / min(stays, 0.15))
            else:
                shown = _between(ahead, gone, (t - stays) / leaving)
            shown = shown._replace(stretch=_STRETCH_MM * force * min(t / _SNAP_SECONDS, 1))
            return Moment(slides.at(t), before.blocks, shown if t < stays + leaving else None)

        seconds = max(motion.duration + _FALL_SECONDS, stays + leaving)
        self.now = at(seconds + 1)
        yield Clip(seconds, at)

    def leave(self, arena: Arena) -> Iterator[Clip]:
        if self.now.hand:
            yield self._glide(_outside(arena, self.now.hand), self._rng.uniform(*_REACH_SECONDS))
            self.now = self.now._replace(hand=None)

    @property
    def _hand(self) -> Hand:
        assert self.now.hand is not None
        return self.now.hand

    def _face_up(self, piece: str, at: Vec2d) -> Lying:
        return Lying(at, self.pictures.get(piece, piece), False, self._rng.uniform(0, math.tau))

    def _put(self, piece: str, lying: Lying | None) -> None:
        others = {name: each for name, each in self.now.pieces.items() if name != piece}
        self.now = self.now._replace(pieces=others | ({piece: lying} if lying else {}))

    def _take(self, arena: Arena, piece: str) -> Iterator[Clip]:
        yield from self._reach(arena, self.now.pieces[piece].at)
        yield from self.wait(0.15)
        self._put(piece, None)

    def _set_terrain(self, arena: Arena) -> Iterator[Clip]:
        for index in range(max(len(arena.blocks), len(self.now.blocks))):
            blocks: list[Sequence[Vec2d]] = [*self.now.blocks, ()]
            wanted = arena.blocks[index] if index < len(arena.blocks) else ()
            for corners, after in ((blocks[index], ()), (wanted, wanted)):
                if corners and blocks[index] != wanted:
                    yield from self._reach(arena, sum(corners, Vec2d.zero()) / len(corners))
                    blocks[index] = after
                    self.now = self.now._replace(blocks=tuple(blocks))
            self.now = self.now._replace(blocks=tuple(blocks[: max(len(blocks) - 1, index + 1)]))
        self.now = self.now._replace(blocks=tuple(arena.blocks))

    def _push(self, arena: Arena, piece: str, to: Vec2d) -> Iterator[Clip]:
        was = self.now.pieces[piece]
        way = to - was.at
        yield from self._reach(arena, was.at - way.normalized() * (size_of(piece)[0] + _FINGER_MM))
        now, hand, seconds = self.now, self._hand, 0.15 + way.length / 150

        def at(t: float) -> Moment:
            part = way * _eased(t / seconds)
            pieces = {**now.pieces, piece: was._replace(at=was.at + part)}
            return Moment(pieces, now.blocks, hand._replace(tip=hand.tip + part))

        self.now = at(seconds)
        self._put(piece, was._replace(at=to))
        yield Clip(seconds, at)

    def _reach(self, arena: Arena, tip: Vec2d, back: Vec2d | None = None) -> Iterator[Clip]:
        hand = self.now.hand
        if back is None:
            outwards = (tip - arena.middle).angle + self._rng.uniform(-0.6, 0.6)
            back = hand.back if hand else Vec2d(1, 0).rotated(outwards)
        there = Hand(tip, back, owner=hand.owner if hand else self._rng.randrange(60))
        self.now = self.now._replace(hand=hand or _outside(arena, there))
        yield self._glide(there, self._rng.uniform(*_REACH_SECONDS))

    def _glide(self, to: Hand, seconds: float) -> Clip:
        now, hand = self.now, self._hand
        self.now = now._replace(hand=to)
        return Clip(seconds, lambda t: now._replace(hand=_between(hand, to, t / seconds)))


class _Slides:
    """The pieces during a flick. They spin, may flip at a hard impact, and fall out of sight."""

    def __init__(self, before: Mapping[str, Lying], motion: Motion, rng: Random) -> None:
        self._before, self._frames = before, motion.frames
        self._times = [t for t, _ in motion.frames]
        last = motion.frames[-1][1]
        self._spins = {p: rng.uniform(-_SPIN, _SPIN) for p in before if last.get(p) != before[p].at}
        self._flips = [
            (impact.t, piece)
            for impact in motion.impacts
            for piece in (impact.disc, impact.other)
            if impact.speed > _FLIPS_ABOVE and rng.random() < _FLIPS
        ]
        self._falls: dict[str, tuple[float, Vec2d, Vec2d]] = {}
        for fall in motion.falls:
            seen = [(t, places[fall.disc]) for t, places in motion.frames if fall.disc in places]
            (t0, was), (t1, at) = seen[-2:]
            self._falls[fall.disc] = (t1, at, (at - was) / (t1 - t0))

    def at(self, t: float) -> dict[str, Lying]:
        index = min(bisect_right(self._times, t), len(self._times) - 1)
        (t0, early), (t1, late) = self._frames[index - 1 : index + 1]
        pieces = dict(self._before)
        for piece, spin in self._spins.items():
            was, fall = pieces.pop(piece), self._falls.get(piece)
            if fall and t >= fall[0] + _FALL_SECONDS:
                continue
            if fall and t >= fall[0]:
                at = fall[1] + fall[2] * (t - fall[0])
            elif t >= t1:
                at = late[piece]
            else:
                at = early[piece] + (late[piece] - early[piece]) * ((t - t0) / (t1 - t0))
            turns = sum(when <= t and piece == which for when, which in self._flips)
            flipped = was.flipped != bool(turns % 2) and size_of(piece)[0] == RADIUS
            pieces[piece] = Lying(
                at, was.picture, flipped, was.angle + spin * at.get_distance(was.at)
            )
        return pieces


def _eased(part: float) -> float:
    part = min(max(part, 0), 1)
    return part * part * (3 - 2 * part)


def _between(one: Hand, other: Hand, part: float) -> Hand:
    part = _eased(part)
    arc = _CARRIED_MM * math.sin(math.pi * part) * min(one.tip.get_distance(other.tip) / 300, 1)
    return other._replace(
        tip=one.tip.interpolate_to(other.tip, part),
        back=one.back.rotated(one.back.get_angle_between(other.back) * part),
        lift=one.lift + (other.lift - one.lift) * part + arc,
    )


def _outside(arena: Arena, hand: Hand) -> Hand:
    tip = hand.tip
    while arena.room(tip) > -_OUT_OF_SIGHT_MM:
        tip += hand.back * 50
    return hand._replace(tip=tip, lift=_CARRIED_MM)
