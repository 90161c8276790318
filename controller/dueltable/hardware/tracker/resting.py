"""Decides when the pieces have come to rest, and takes note of where they are."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from dueltable.hardware.camera.patterns import Array
from dueltable.hardware.tracker import changes, circles
from dueltable.hardware.tracker.scene import Scene
from dueltable.hardware.tracker.terrain import Terrain
from dueltable.hardware.tracker.view import DETAIL_PX, View
from dueltable.referee.motion.contacts import MOVED, Flick, flick_of
from dueltable.referee.motion.movers import (
    CARRIED,
    PATIENCE_SECONDS,
    REST_SECONDS,
    SMALL,
    Mover,
    awaits_a_hand,
    movers_of,
)
from dueltable.referee.motion.tracks import STILL, Blob, Follower, Track
from dueltable.referee.vision.geometry import unit

_TRY_SECONDS, _LONGEST_MOTION_SECONDS = 0.06, 30.0
_LOST_SECONDS = 5.0
"""A piece that nothing covers, and that is not seen for so long, has gone."""
_EDGE_OF_A_TABLE = 14
"""Where the outline is not known, the ground's colour changes by so much at it."""
_FLYING = 20
"""In discs a second. A piece that vanishes at this speed has not stopped nearby."""
_NOT_ROUND = 0.3
"""The chance that what slid was no piece, if it has no round edge at rest."""


class Rest(NamedTuple):
    """The pieces have come to rest."""

    flick: Flick | None
    began: float
    rested: float


class Frame(NamedTuple):
    """One frame, and what has been made of it."""

    whole: Array
    now: Array
    """The working picture."""
    t: float
    covers: Sequence[Array]
    """The outlines of all that is large enough to hide a piece."""


def disc_near(
    view: View, frame: Array, near: complex, within: float = 0.2, score: float = 0.4
) -> complex | None:
    close_up = changes.as_log(view.close_up(frame, near, 1.5 + 2 * within))
    found = circles.central_circle(close_up, DETAIL_PX, within * DETAIL_PX)
    return near + found.centre / DETAIL_PX if found.score > score else None


class RestFinder:
    def __init__(self, view: View, scene: Scene, terrain: Terrain, numbers: Iterator[int]) -> None:
        self.follower = Follower()
        self._view, self._scene, self._terrain = view, scene, terrain
        self._numbers = numbers
        self._tried_at = 0.0

    def check(self, frame: Frame, step: float, *, at_once: bool = False) -> Rest | None:
        scene, follower, t = self._scene, self.follower, frame.t
        missing = scene.missing
        if not (follower.tracks or missing) or (
            0 < t - self._tried_at < _TRY_SECONDS and not at_once
        ):
            return None
        self._tried_at = t
        vacant = [
            number
            for number, piece in missing.items()
            # Where no hand is, what covers a piece's place is another piece.
            if scene.presence[number] == "vacant" or self._view.distance(piece.at, frame.covers) > 2
        ]
        movers = movers_of(follower.tracks, missing, vacant, t)
        sliding = [mover for mover in movers if mover.slid]
        # What flickers beside a hand must not keep the table from resting.
        pieces = [
            mover for mover in movers if mover in sliding or mover.piece in vacant or mover.is_plain
        ]
        tracks = [track for mover in pieces for track in mover.tracks]
        wanted = [track for m in pieces if m.origin or m in sliding for track in m.tracks]
        follower.drop(e for e in follower.tracks if t - e.last.t > 0.4 and e not in wanted)
        rested = max(
            [scene.altered_at, t - PATIENCE_SECONDS - 1, *(track.moved_at for track in tracks)]
        )
        began = min(
            (mover.samples[0].t for mover in sliding or pieces if mover.samples), default=rested
        )
        moving = t - rested < REST_SECONDS or any(_creeps(track, t) for track in tracks)
        at_once |= moving and bool(sliding) and t - began > _LONGEST_MOTION_SECONDS
        if moving and not at_once:
            return None
        for mover in movers:
            mover.hidden = self._is_hidden(mover, frame)
        # A hand of the table's colour shows only by the places that it covers.
        hand_in_view = bool(frame.covers) or len(vacant) < len(missing)
        if not at_once and awaits_a_hand(movers, sliding, t, hand_in_view=hand_in_view):
            return None
        for mover in movers:
            self._place(mover, frame, in_a_flick=bool(sliding))
        beside = list(self._beside(frame, sliding))
        movers += [mover for mover in beside if mover.shift > MOVED]
        flick = flick_of(
            movers, [m for m in beside if m.shift <= MOVED], self._terrain.clearance, step
        )
        altered = self._keep(movers, flick, frame)
        if flick:
            follower.drop(track for mover in flick.paths for track in mover.tracks)
        began = flick.began if flick else max(began, rested - _LONGEST_MOTION_SECONDS)
        return Rest(flick, min(began, rested), rested) if flick or altered else None

    def _is_hidden(self, mover: Mover, frame: Frame) -> bool:
        def is_covered(at: complex, within: float = 0.25) -> bool:
            return self._view.distance(at, frame.covers) < within

        covered = mover.piece is not None and self._scene.presence[mover.piece] == "covered"
        if not mover.tracks:
            near = 3 if mover.slid else 1 if covered else -math.inf
            return mover.origin is not None and is_covered(mover.origin.at, near)
        if mover.end is not None:
            # Until its place is seen to be empty, what slid may have been a finger.
            origin = mover.origin.at if mover.origin else mover.end
            return covered and abs(mover.end - origin) > 1 and is_covered(origin)
        last, velocity = mover.tracks[-1].last, mover.tracks[-1].velocity or 0j
        # Unseen is not fallen: it must have been about to cross an edge.
        near = 1.5 + abs(velocity) * 0.1
        tabletop = self._ground_at(last.at - unit(velocity))
        for halves in range(int(2 * near) + 1):
            at = last.at + unit(velocity) * halves / 2
            unlike = np.abs(self._ground_at(at) - tabletop).max() > _EDGE_OF_A_TABLE
            if not self._view.is_on_the_table(at) or (unlike and self._view.table is None):
                return False
        ahead = (last.at + velocity * part / 40 for part in range(12))
        return (
            abs(velocity) < _FLYING or self._view.table is not None or any(map(is_covered, ahead))
        )

    def _ground_at(self, at: complex) -> Array:
        box, _ = self._scene.zone(at, 0.1)
        return np.asarray(self._scene.ground[box].mean(axis=(0, 1)))

    def _beside(self, frame: Frame, sliding: Sequence[Mover]) -> Iterator[Mover]:
        """Pieces beside a path, which may have moved too little for the working picture to show."""
        for number, piece in self._scene.pieces.items():
            mover = Mover(number, piece)
            if (
                self._scene.presence[number] == "present"
                and piece.size == 1
                and mover.lay_near(sliding)
            ):
                mover.end = disc_near(self._view, frame.whole, piece.at)
                if mover.end is not None:
                    yield mover

    def _place(self, mover: Mover, frame: Frame, *, in_a_flick: bool) -> None:
        """Find its end exactly, or find that no piece can be seen there."""
        if mover.end is None:
            unclear = mover.origin and not (mover.tracks or mover.hidden) and mover.size == 1
            if mover.origin and unclear and frame.t - mover.origin.seen_at > 2 * REST_SECONDS:
                # It has been turned or shifted a little, or it never was a piece.
                mover.end = disc_near(self._view, frame.whole, mover.origin.at, 0.4)
            return
        track, slid = mover.tracks[-1], mover.slid
        blob, still_for = track.last.blob, track.last.t - track.moved_at
        is_new, settled = mover.origin is None and not slid, still_for > 2 * REST_SECONDS
        # Nothing that a hand may still be holding is taken for a new piece.
        held = is_new and self._view.distance(blob.at, frame.covers) < 0.2
        if not slid and (held or still_for < 0.6 * REST_SECONDS or not (blob.free or in_a_flick)):
            mover.end, mover.hidden = None, True
            return
        if mover.size < SMALL:
            return
        # A disc of the table's own colour shows only its picture, so its edge is sought first.
        least = circles.ROUND if is_new and not (settled and blob.size > SMALL) else 0.35
        too_large = is_new and (blob.length > 1.6 or blob.size > 1.4)
        if is_new and self._was_there(blob.at):
            mover.end = None
        elif not too_large and (exact := disc_near(self._view, frame.whole, blob.at, 0.35, least)):
            mover.end, mover.size = exact, 1
        elif is_new and settled and self._is_a_small_piece(blob, frame):
            mover.size = blob.size
        elif slid and blob.free:
            mover.doubt = max(mover.doubt, _NOT_ROUND)
        else:
            mover.end, mover.hidden = None, not blob.free

    def _was_there(self, at: complex) -> bool:
        """It is a speck on a known piece, or on something round that is part of the ground."""
        if any(
            abs(piece.at - at) < piece.size / 2 + 0.15
            for piece in self._scene.pieces.values()
            if piece not in self._scene.missing.values()
        ):
            return True
        px = self._view.disc_px
        return circles.circle_at(self._scene.ground, at * px, px, 0.35).score > 0.4

    def _is_a_small_piece(self, blob: Blob, frame: Frame) -> bool:
        if not (blob.alone and blob.size < SMALL and blob.length < 1.4 * blob.size):
            return False
        box, _ = self._scene.zone(blob.at, 0.3)
        now, ground = (each[box].std(axis=(0, 1)).sum() for each in (frame.now, self._scene.ground))
        # Or it is the ground, from which something has gone.
        return bool(now > ground) and self._terrain.clearance(blob.at) > 0.1

    def _keep(self, movers: Sequence[Mover], flick: Flick | None, frame: Frame) -> bool:
        """Whether any piece has come, gone or moved."""
        scene, altered = self._scene, False
        flicked = flick.paths if flick else {}
        for mover in movers:
            if mover.piece is None or mover.origin is None:
                continue
            lost = not mover.hidden and frame.t - mover.origin.seen_at > _LOST_SECONDS
            gone = lost or mover in flicked or scene.presence[mover.piece] == "vacant"
            if gone or mover.end is not None:
                scene.remove(mover.piece)
                altered |= mover.end is None or abs(mover.end - mover.origin.at) > MOVED
        for mover in movers:
            if mover.piece is None and mover in flicked:
                mover.piece = next(self._numbers)
            if mover.end is None:
                continue
            carried = (
                mover.origin and mover not in flicked and abs(mover.end - mover.origin.at) > CARRIED
            )
            # Under a new number, the table has to know it by its picture, or ask.
            number = mover.piece if not (carried or mover.doubt > _NOT_ROUND) else None
            altered |= number is None
            since = mover.origin.since if mover.origin and number else frame.t
            scene.add(
                number or next(self._numbers),
                mover.end,
                mover.size,
                frame.now,
                frame.t,
                since,
            )
            self.follower.drop(mover.tracks)
        return altered


def _creeps(track: Track, t: float) -> bool:
    """In slow motion, a piece that still slides takes many frames to get anywhere."""
    earlier = next((each for each in reversed(track.samples) if t - each.t >= REST_SECONDS), None)
    last = track.last
    return bool(
        earlier and last.t == t and last.blob.free and abs(last.at - earlier.at) > STILL / 2
    )
