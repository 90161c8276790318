"""From a stream of frames to each flick, and to where the pieces then lie."""

from collections.abc import Sequence
from itertools import count, pairwise
from typing import NamedTuple

import cv2
import numpy as np

from dueltable.hardware.camera.patterns import Array
from dueltable.hardware.tracker import changes, circles
from dueltable.hardware.tracker.blobs import Foreground, foreground_of
from dueltable.hardware.tracker.scene import Scene, Terrain
from dueltable.hardware.tracker.steadying import Steadier
from dueltable.hardware.tracker.view import DETAIL_PX, View
from dueltable.referee.motion.contacts import MOVED, Flick, flick_of
from dueltable.referee.motion.movers import Mover, movers_of
from dueltable.referee.motion.tracks import STILL, Follower, Track
from dueltable.referee.vision.geometry import distance_to_leg, unit

REST_SECONDS = 0.15
PATIENCE_SECONDS = 2.0
"""For a hand to uncover a piece that a flick has moved."""
BLIND_SECONDS = 0.5
SMALL = 0.7
"""Of a disc's width. The red disc and the cubes are less."""
_LONGEST_MOTION_SECONDS = 30.0
_THING_SECONDS, _ARM_SECONDS = 0.7, 8.0
"""How long a thing must keep still to become part of the ground."""
_LIGHT_SECONDS = 0.4
_NOT_ROUND = 0.3


class Rest(NamedTuple):
    """The pieces have come to rest."""

    flick: Flick | None
    began: float
    rested: float


class Tracker:
    def __init__(self, view: View, first: Array, t: float, *, small_pieces: bool = False) -> None:
        self.view, self._small_pieces = view, small_pieces
        self.hands: list[Array] = []
        self.seen_at = t
        """When a frame last showed the table."""
        self.step = 1 / 30
        """The usual time between frames."""
        self._numbers = count(1)
        self._begin(first, t)

    def _begin(self, frame: Array, t: float) -> None:
        working = self.view.working(frame)
        self._last = now = changes.as_log(working)
        self._steadier, self._follower = Steadier(self.view, working), Follower()
        self.scene = Scene(self.view, now)
        found = (c.centre / self.view.disc_px for c in circles.all_circles(now, self.view.disc_px))
        places = [
            at
            for near in found
            if self._is_on_the_table(near) and (at := self._disc_near(frame, near))
        ]
        self.scene.paint_out(places)
        for at in places:
            self.scene.add(next(self._numbers), at, 1, now, t)
        self.terrain = Terrain(self.view, self.scene.ground, self._steadier.least)
        self._still_since: dict[tuple[int, ...], float] = {}
        self._lit_at = self._tried_at = self.seen_at = t

    @property
    def moving(self) -> bool:
        return any(track.free_travel for track in self._follower.tracks)

    def feed(self, frame: Array, t: float) -> Rest | None:
        scene, px = self.scene, self.view.disc_px
        now = self._steadier.steadied(frame, scene.expected)
        least = self._steadier.least
        changed = None if now is None else changes.changed(now, scene.expected, least)
        if now is None or changed is None or self._is_another_scene(now, changed):
            return None
        repeated = (
            self.moving
            and t - self.seen_at < 2.5 * self.step
            and _is_repeated(now, self._last, least)
        )
        if repeated and any(
            track.moved_at == self.seen_at and abs(track.velocity or 0) * self.step > 0.3
            for track in self._follower.tracks
        ):
            return None
        self.step += (min(t - self.seen_at, 0.2) - self.step) / 8
        self._last, self.seen_at = now, t
        if scene.check_pieces(now, changed, self.hands, t):
            changed = changes.changed(now, scene.expected, least)
        found = foreground_of(now, scene.expected, changed, least, px)
        self.hands = found.hands
        smallest = 0.25 if self._small_pieces else 0.45
        blobs = [b for b in found.blobs if b.size > smallest and self._is_on_the_table(b.at)]
        self._follower.update(t, blobs, list(scene.missing.values()))
        self._find_unnoticed(now, t)
        rest = self._come_to_rest(frame, now, t)
        if not (rest or self.moving):
            rest = self._absorb(found, now, t)
            if t - self._lit_at > _LIGHT_SECONDS:
                self._lit_at = t
                scene.follow_the_light(now, changed)
        return rest

    def finish(self, frame: Array) -> Rest | None:
        """The video has ended."""
        return self._come_to_rest(frame, self._last, self.seen_at, at_once=True)

    def start_again(self, frame: Array, t: float) -> None:
        """The picture is no longer of the table as it was, so every piece is a new one."""
        self._begin(frame, t)

    def _is_another_scene(self, now: Array, changed: Array) -> bool:
        if cv2.countNonZero(changed) < changed.size / 2:
            return False
        sparse = np.s_[::4, ::4]
        strong = changes.not_shadow(now[sparse], self.scene.expected[sparse], self._steadier.least)
        return bool(cv2.countNonZero(strong) > strong.size / 2)

    def _is_on_the_table(self, at: complex) -> bool:
        x, y = self.view.pixel(at)
        return self.view.table is None or bool(self.view.table[y, x])

    def _disc_near(self, frame: Array, near: complex, within: float = 0.2) -> complex | None:
        close_up = changes.as_log(self.view.close_up(frame, near, 1.5 + 2 * within))
        score, centre = circles.central_circle(close_up, DETAIL_PX, within * DETAIL_PX)
        return near + centre / DETAIL_PX if score > circles.ROUND - 0.1 else None

    def _find_unnoticed(self, now: Array, t: float) -> None:
        """What looks like a new piece may be the ground from which an unnoticed one has gone."""
        px = self.view.disc_px
        for track in self._follower.tracks:
            recent = track.samples[-3:]
            if track.checked or len(recent) < 3 or abs(recent[0].at - recent[-1].at) > STILL / 2:
                continue
            track.checked, at = True, track.last.at
            side, centre = int(1.9 * px) | 1, (at.real * px, at.imag * px)
            was, is_now = (
                circles.central_circle(cv2.getRectSubPix(each, (side, side), centre), px, px / 5)
                for each in (self.scene.expected, now)
            )
            if was.score > max(is_now.score + 0.12, 0.3):
                came = next(s.t for s in track.samples if abs(s.at - at) < 0.6)
                self.scene.uncover(next(self._numbers), at + was.centre / px, now, came - self.step)
                track.samples = [sample for sample in track.samples if sample.t < came]
        self._follower.drop(track for track in self._follower.tracks if not track.samples)

    def _come_to_rest(
        self, frame: Array, now: Array, t: float, *, at_once: bool = False
    ) -> Rest | None:
        scene, follower = self.scene, self._follower
        missing = scene.missing
        follower.drop(
            each for each in follower.tracks if t - each.last.t > 0.4 and not self._may_matter(each)
        )
        vacant = [number for number in missing if scene.presence[number] == "vacant"]
        if not (follower.tracks or vacant):
            return None
        times = [track.moved_at for track in follower.tracks if self._may_matter(track)]
        rested = max([*times, scene.altered_at])
        began = min((track.samples[0].t for track in follower.tracks), default=rested)
        at_once |= self.moving and t - began > _LONGEST_MOTION_SECONDS
        if not at_once and (
            t - rested < REST_SECONDS or t - self._tried_at < REST_SECONDS / 2 or self._creeps(t)
        ):
            return None
        self._tried_at = t
        movers = movers_of(follower.tracks, missing, vacant, t)
        for mover in movers:
            mover.hidden = mover.end is None and self._may_be_under_a_hand(mover)
        sliding = [mover for mover in movers if mover.slid]
        for mover in sliding:
            # Until its place is seen to be empty, what slid may have been a finger.
            mover.hidden |= (
                mover.piece in missing
                and mover.piece not in vacant
                and self._is_under_a_hand(missing[mover.piece].at)
            )
        needed = [m for m in movers if m.hidden and (m.slid or _is_near(m, sliding))]
        if needed and not at_once and t - rested < PATIENCE_SECONDS:
            return None
        movers += self._grazed(frame, sliding) if sliding else []
        for mover in movers:
            self._place(mover, frame, in_a_flick=bool(sliding))
        flick = flick_of(movers, self.terrain.clearance, self.step)
        altered = self._keep(movers, now, t)
        if flick:
            follower.drop(follower.tracks)
        return Rest(flick, flick.began if flick else began, rested) if flick or altered else None

    def _may_matter(self, track: Track) -> bool:
        """A speck that flickers beside a hand must not keep the table from resting."""
        free = [sample for sample in track.samples if sample.blob.free]
        if (len(free) > 2 or track.last.t == self.seen_at) and any(
            s.blob.size > SMALL for s in free
        ):
            return True
        return bool(free) and any(
            abs(free[0].at - p.at) < 8
            for n, p in self.scene.missing.items()
            if self.scene.presence[n] == "vacant"
        )

    def _creeps(self, t: float) -> bool:
        """In slow motion, a piece that still slides takes many frames to get anywhere."""
        for track in self._follower.tracks:
            earlier = next((s for s in reversed(track.samples) if t - s.t >= REST_SECONDS), None)
            if (
                earlier
                and track.last.t == t
                and track.last.blob.free
                and abs(track.last.at - earlier.at) > STILL / 2
            ):
                return True
        return False

    def _may_be_under_a_hand(self, mover: Mover) -> bool:
        if not mover.tracks:
            return mover.piece is not None and self.scene.presence[mover.piece] == "covered"
        last = mover.tracks[-1]
        velocity = last.velocity or 0j
        ahead = min(abs(velocity) * 0.3, 12)
        for along in np.arange(0, ahead + 0.5, 0.5):
            at = last.last.at + unit(velocity) * along
            if not self._is_on_the_table(at):
                return False
            if self._is_under_a_hand(at):
                return True
        return False

    def _is_under_a_hand(self, at: complex) -> bool:
        return self.view.distance(at, self.hands) < 0.25

    def _grazed(self, frame: Array, sliding: Sequence[Mover]) -> list[Mover]:
        """Pieces beside a path that have moved too little for the working picture to show it."""
        found = []
        for number, piece in self.scene.pieces.items():
            mover = Mover(number, piece)
            if (
                self.scene.presence[number] == "present"
                and piece.size > SMALL
                and _is_near(mover, sliding)
            ):
                mover.end = self._disc_near(frame, piece.at)
                if mover.end is not None and abs(mover.end - piece.at) > MOVED:
                    found.append(mover)
        return found

    def _place(self, mover: Mover, frame: Array, *, in_a_flick: bool) -> None:
        """Find its end exactly, or find that there is no piece there."""
        if mover.end is None or not mover.tracks:
            return
        blob = mover.tracks[-1].last.blob
        small = mover.size < SMALL if mover.origin else blob.size < SMALL
        track = mover.tracks[-1]
        if not (blob.free or in_a_flick) or (
            not mover.slid and track.last.t - track.moved_at < REST_SECONDS * 0.6
        ):
            mover.end, mover.hidden = None, True
        elif small:
            solid = (
                self._small_pieces
                and blob.length < 1.4 * blob.size
                and self.terrain.clearance(blob.at) > 0.1
            )
            mover.end = blob.at if mover.origin or solid else None
        elif (exact := self._disc_near(frame, blob.at, 0.3)) is not None:
            mover.end = exact
        elif not (mover.slid and blob.free):
            mover.end, mover.hidden = None, not blob.free
        else:
            mover.doubt = max(mover.doubt, _NOT_ROUND)

    def _keep(self, movers: Sequence[Mover], now: Array, t: float) -> bool:
        """Whether any piece has come, gone or moved."""
        scene, altered = self.scene, False
        for mover in movers:
            number = mover.piece
            if number is not None and (
                mover.end is not None or scene.presence[number] == "vacant" or mover.slid
            ):
                scene.remove(number)
                stayed = (
                    mover.origin
                    and mover.end is not None
                    and abs(mover.end - mover.origin.at) < MOVED
                )
                altered |= not stayed
        for mover in movers:
            if mover.end is None:
                if mover.piece is None and mover.slid:
                    mover.piece = next(self._numbers)
                continue
            size = mover.tracks[-1].last.blob.size if mover.origin is None else mover.size
            carried = mover.origin and not mover.slid and abs(mover.end - mover.origin.at) > 1.5
            if mover.piece is None or (carried and not any(each.slid for each in movers)):
                mover.piece, altered = next(self._numbers), True
            scene.add(mover.piece, mover.end, 1 if size > SMALL else size, now, t)
            self._follower.drop(mover.tracks)
        return altered

    def _absorb(self, found: Foreground, now: Array, t: float) -> Rest | None:
        """Whatever keeps still and is no piece, such as terrain that has been put down."""
        earlier, self._still_since, absorbed = self._still_since, {}, False
        for contour, _, at_border in found.shapes:
            box = tuple(cv2.boundingRect(contour))
            same = (
                old
                for old in earlier
                if max(abs(a - b) for a, b in zip(old, box, strict=True)) <= 2
            )
            box = next(same, box)
            self._still_since[box] = since = earlier.get(box, t)
            if t - since < REST_SECONDS * 2:
                continue
            has_gone = changes.edge_strength(
                self.scene.ground, contour
            ) > 1.5 * changes.edge_strength(now, contour)
            if has_gone or t - since > (_ARM_SECONDS if at_border else _THING_SECONDS):
                self.scene.absorb(contour, now)
                absorbed = True
                self._still_since[box] = t
        if not absorbed:
            return None
        self.terrain.update(self.scene.ground, self._steadier.least)
        return Rest(None, t, t)


def _is_repeated(now: Array, last: Array, least: float) -> bool:
    """Some cameras fill up their frame rate with copies, in which a fast disc seems to stop."""
    return bool(cv2.countNonZero(changes.changed(now, last, 2 * least)) < 4)


def _is_near(mover: Mover, sliding: Sequence[Mover]) -> bool:
    if mover.origin is None:
        return False
    for other in sliding:
        places = [*([other.origin.at] if other.origin else []), *(s.at for s in other.samples)]
        legs = pairwise(places)
        if any(distance_to_leg(mover.origin.at, a, b) < 1.2 + abs(b - a) / 2 for a, b in legs):
            return True
    return False
