"""From a stream of frames to each flick, and to where the pieces then lie."""

import math
from collections.abc import Sequence
from itertools import count

import cv2

from dueltable.hardware.camera.patterns import Array
from dueltable.hardware.tracker import changes, circles
from dueltable.hardware.tracker.blobs import Region, foreground_of
from dueltable.hardware.tracker.resting import Frame, Rest, RestFinder, disc_near
from dueltable.hardware.tracker.scene import Scene
from dueltable.hardware.tracker.steadying import Steadier
from dueltable.hardware.tracker.terrain import Terrain
from dueltable.hardware.tracker.view import View
from dueltable.referee.motion.movers import PATIENCE_SECONDS, SMALL
from dueltable.referee.motion.tracks import STILL, Blob

BLIND_SECONDS = 0.5
_GONE_SECONDS, _THING_SECONDS, _ARM_SECONDS = 0.1, 0.7, 8.0
"""How long a region must keep still to become part of the ground."""
_LIGHT_SECONDS = 0.4
_SMALLEST, _FAINTEST_SMALL = 0.28, 22


class Tracker:
    def __init__(self, view: View, first: Array, t: float) -> None:
        self.view = view
        self.hands: list[Array] = []
        self.step = 1 / 30
        """The usual time between frames."""
        self._numbers = count(1)
        self.start_again(first, t)

    def start_again(self, frame: Array, t: float) -> None:
        """The picture is no longer of the table as it was, so every piece is a new one."""
        view, working = self.view, self.view.working(frame)
        now = changes.as_log(working)
        self._steadier, self._last = Steadier(view, working), Frame(frame, now, t, ())
        self.scene = Scene(view, now)
        rough = (each.centre / view.disc_px for each in circles.all_circles(now, view.disc_px))
        exact = (disc_near(view, frame, at) for at in rough if view.is_on_the_table(at))
        places = [at for at in exact if at]
        self.scene.paint_out(places)
        for at in places:
            self.scene.add(next(self._numbers), at, 1, now, t)
        self.terrain = Terrain(view, self.scene.ground, self._steadier.least)
        self._rests = RestFinder(view, self.scene, self.terrain, self._numbers)
        self._still_since: dict[Sequence[int], float] = {}
        self._lit_at = t

    @property
    def seen_at(self) -> float:
        """When a frame last showed the table."""
        return self._last.t

    @property
    def moving(self) -> bool:
        tracks = self._rests.follower.tracks
        return any(
            self.seen_at - each.moved_at < BLIND_SECONDS and each.has_moved for each in tracks
        )

    def feed(self, frame: Array, t: float) -> Rest | None:
        scene, view = self.scene, self.view
        if (now := self._steadier.steadied(frame, scene.expected)) is None:
            return None
        least = self._steadier.least
        changed = changes.changed(now, scene.expected, least)
        if self._is_another_scene(now, changed) or self._is_repeated(now, t):
            return None
        self.step += (min(t - self.seen_at, 0.2) - self.step) / 16
        if scene.check_pieces(now, changed, self._last.covers, t):
            changed = changes.changed(now, scene.expected, least)
        blobs, regions, self.hands = foreground_of(
            now, scene.expected, changed, least, view.disc_px
        )
        covers = [
            *self.hands,
            *(each.contour for each in regions if each.is_large and each.at_border),
        ]
        self._last = Frame(frame, now, t, covers)
        blobs = [b for b in blobs if _may_be_a_piece(b) and view.is_on_the_table(b.at)]
        self._rests.follower.update(t, blobs, list(scene.missing.values()))
        self._find_unnoticed(now, t)
        if rest := self._rests.check(self._last, self.step):
            return rest
        if t - self._lit_at > _LIGHT_SECONDS:
            self._lit_at = t
            scene.follow_the_light(now, changed)
        altered = self._absorb(regions, now, t) and self.terrain.update(scene.ground, least)
        return Rest(None, t, t) if altered and not self.moving else None

    def finish(self) -> Rest | None:
        """No more of this scene will be seen."""
        return self._rests.check(self._last, self.step, at_once=True)

    def _is_another_scene(self, now: Array, changed: Array) -> bool:
        if cv2.countNonZero(changed) < changed.size / 2:
            return False
        strong = changes.not_shadow(
            now[::4, ::4], self.scene.expected[::4, ::4], self._steadier.least
        )
        return bool(cv2.countNonZero(strong) > strong.size / 2)

    def _is_repeated(self, now: Array, t: float) -> bool:
        """Some cameras fill up their frame rate with copies, in which a fast disc seems to stop."""
        fast = any(
            abs(each.velocity or 0) * self.step > 0.3
            or (each.seen == 1 and each.last.blob.length > 1.5)
            for each in self._rests.follower.tracks
            if each.last.t == self.seen_at
        )
        if t - self.seen_at > 2.5 * self.step or not fast:
            return False
        return cv2.countNonZero(changes.changed(now, self._last.now, 2 * self._steadier.least)) < 4

    def _find_unnoticed(self, now: Array, t: float) -> None:
        """What looks like a new piece may be the ground from which an unnoticed one has gone."""
        px, follower = self.view.disc_px, self._rests.follower
        for track in follower.tracks:
            recent = track.samples[-3:]
            if track.checked or len(recent) < 3 or abs(recent[0].at - recent[-1].at) > STILL / 2:
                continue
            track.checked, at = True, track.last.at
            if track.last.blob.size < 0.7 or any(
                abs(p.at - at) < 0.7 for p in self.scene.pieces.values()
            ):
                continue
            was, is_now = (
                circles.circle_at(p, at * px, px, 0.2) for p in (self.scene.expected, now)
            )
            if was.score > max(is_now.score + 0.15, 0.36):
                came = next(each.t for each in track.samples if abs(each.at - at) < 0.6)
                self.scene.uncover(next(self._numbers), at + was.centre / px, now, came - self.step)
                track.samples = [sample for sample in track.samples if sample.t < came]
        follower.drop(track for track in follower.tracks if not track.samples)

    def _absorb(self, regions: Sequence[Region], now: Array, t: float) -> bool:
        """Whatever keeps still and is no piece, such as terrain that has been put down."""
        earlier, self._still_since, absorbed = self._still_since, {}, False
        for contour, is_large, at_border in regions:
            box = cv2.boundingRect(contour)
            box = next((old for old in earlier if math.dist(old, box) < 3), box)
            self._still_since[box] = since = earlier.get(box, t)
            if t - since < (_GONE_SECONDS if is_large else _THING_SECONDS):
                continue
            waited = t - since > (_ARM_SECONDS if at_border else _THING_SECONDS)
            awaited = any(
                self.view.distance(each.last.at, [contour]) < 0
                for each in self._rests.follower.tracks
                if each.has_moved and t - each.moved_at < PATIENCE_SECONDS + 1
            )
            if (waited and not awaited) or (
                is_large and changes.stands_out(self.scene.ground, now, contour)
            ):
                self.scene.absorb(contour, now)
                self._still_since[box], absorbed = t, True
        return absorbed


def _may_be_a_piece(blob: Blob) -> bool:
    """A video's compression leaves faint specks on everything that has detail."""
    plain = max(map(abs, blob.colour)) > _FAINTEST_SMALL
    return blob.size > (_SMALLEST if plain else SMALL)
