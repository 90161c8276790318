"""A table's camera, when it tracks: from frames to an observation at each rest."""

import secrets

import cv2
import numpy as np

from dueltable.hardware.camera.light import is_blank
from dueltable.hardware.camera.patterns import Array
from dueltable.hardware.camera.quality import FEWEST_FRAMES, CameraQuality, tracking_quality
from dueltable.hardware.tracker import appearance
from dueltable.hardware.tracker.outline import corners_in, disc_px_of
from dueltable.hardware.tracker.resting import Rest
from dueltable.hardware.tracker.tracker import BLIND_SECONDS, Tracker
from dueltable.hardware.tracker.view import MARGIN, View
from dueltable.messages.observations import UNNAMED, Block, Condition, Hidden, Observation, Piece
from dueltable.referee.motion.summary import summary
from dueltable.table_file.model import Camera, TableFile

LEAST_PX = 9
"""Across a disc. With fewer, it cannot be followed."""
_RETRY_SECONDS = 1.0
_SLOWEST_STEP = 0.11
"""With frames further apart, too much can happen between two of them."""
_WITH_DROPPED_FRAMES = 0.6
_MOST_PIECES, _MOST_BLOCKS, _MOST_HANDS, _MOST_HIDDEN = 100, 32, 8, 64


class TrackingObserver:
    def __init__(self, table: TableFile) -> None:
        self.problem: str | None = None
        self.condition: Condition | None = None
        self.tracker: Tracker | None = None
        self.disc_px = 0.0
        self._table, self._camera = table, table.camera or Camera()
        self._prefix = ""
        self._reported: set[int] = set()
        self._frame_size = (0, 0)
        self._tried_at = self._fed_at = self._gap_at = -np.inf

    @property
    def stirring(self) -> bool:
        return self.condition == "ok" and self.tracker is not None and self.tracker.moving

    def quality(self) -> CameraQuality | None:
        return tracking_quality(self.disc_px, 1 / self.tracker.step) if self.tracker else None

    def feed(self, frame: Array, t: float) -> Observation | None:
        tracker = self.tracker
        if t - self._fed_at > _SLOWEST_STEP:
            self._gap_at = t
        self._fed_at = t
        if tracker is None or frame.shape[:2] != self._frame_size:
            return self._begin(frame, t)
        rest = tracker.feed(frame, t)
        if t - tracker.seen_at > BLIND_SECONDS:
            if (rest := tracker.finish()) and rest.flick:
                self._gap_at = t
                return self._observation(tracker, rest, frame)
            # The tracker is kept for a while, since a cover may come off the same scene.
            if t - tracker.seen_at > 4 * BLIND_SECONDS and not is_blank(frame[..., 1]):
                self.tracker = None
            return self._blind("covered", "uncover it, or put the light back on", t)
        if tracker.step > 1 / FEWEST_FRAMES:
            rate = f"{1 / tracker.step:.0f} frames a second"
            problem = f"only {rate} are followed: add light, or close other programs"
            return self._blind("covered", problem, t)
        if self.condition != "ok":
            self._gap_at, rest = t, rest or Rest(None, t, t)
        return rest and self._observation(tracker, rest, frame)

    def lost(self, t: float) -> Observation | None:
        """No frames are coming."""
        self.tracker = None
        return self._blind("unplugged", None, t)

    def _blind(self, condition: Condition, problem: str | None, t: float) -> Observation | None:
        was, self.condition, self.problem = self.condition, condition, problem
        return None if was == condition else Observation(condition=condition, began=t, rested=t)

    def _begin(self, frame: Array, t: float) -> Observation | None:
        if t - self._tried_at < _RETRY_SECONDS:
            return None
        self.tracker, self._tried_at, table = None, t, self._table.table
        if is_blank(frame[..., 1]):
            return self._blind("covered", "its picture is blank: uncover it, or put on a light", t)
        if (corners := corners_in(frame, self._table)) is None:
            return self._blind("covered", "it finds no table: run dueltable calibrate", t)
        size = table.width_mm, table.depth_mm
        self.disc_px = disc_px_of(corners, size, self._camera.disc_mm)
        if self.disc_px < LEAST_PX:
            return self._blind(
                "covered", f"a disc is only {self.disc_px:.0f} pixels wide: lower it", t
            )
        view = View.of_table(corners, size, self._camera.disc_mm, is_round=table.shape == "round")
        self.tracker = Tracker(view, frame, t)
        # The table must not take a new piece for one that had the same number before.
        self._prefix, self._reported = UNNAMED + secrets.token_urlsafe(3), set()
        self._frame_size, self._gap_at = frame.shape[:2], t
        return self._observation(self.tracker, Rest(None, t, t), frame)

    def in_mm(self, at: complex) -> complex:
        return (at - MARGIN * (1 + 1j)) * self._camera.disc_mm

    def _observation(self, tracker: Tracker, rest: Rest, frame: Array) -> Observation:
        self.condition, self.problem, whole = "ok", None, self._gap_at < rest.began
        flick = rest.flick and summary(rest.flick, lambda m: f"{self._prefix}{m.piece}", self.in_mm)
        if flick and not whole:
            flick = flick.model_copy(update={"trust": flick.trust * _WITH_DROPPED_FRAMES})
        if rest.flick:
            # Their pictures are sent again, in case two were taken for each other.
            self._reported -= {mover.piece for mover in rest.flick.paths}
        numbers = list(tracker.scene.pieces)[:_MOST_PIECES]
        pieces = [self._piece(tracker, number, frame) for number in numbers]
        hands = (
            self._outline(tracker, cv2.convexHull(hand)) for hand in tracker.hands[:_MOST_HANDS]
        )
        hidden = [Hidden(cause="hand", outline=hand) for hand in hands if len(hand) > 2]
        hidden += [Hidden(cause="unread", outline=_square(p.x, p.y)) for p in pieces if p.covered]
        return Observation(
            began=rest.began,
            rested=rest.rested,
            pieces=tuple(pieces),
            terrain=tuple(
                self._block(tracker, each) for each in tracker.terrain.outlines[:_MOST_BLOCKS]
            ),
            hidden=tuple(hidden[:_MOST_HIDDEN]),
            tracked=whole or flick is not None,
            flick=flick,
        )

    def _piece(self, tracker: Tracker, number: int, frame: Array) -> Piece:
        piece, view = tracker.scene.pieces[number], tracker.view
        at, covered = self.in_mm(piece.at), tracker.scene.presence[number] != "present"
        seen = Piece(
            id=f"{self._prefix}{number}", x=round(at.real, 1), y=round(at.imag, 1), covered=covered
        )
        if number in self._reported:
            return seen
        self._reported.add(number)
        if shape := appearance.shape_of(view, frame, piece):
            return seen.model_copy(update={"shape": shape})
        sticker = appearance.sticker_on(view, frame, piece.at, self._camera.disc_mm)
        return seen.model_copy(
            update={"look": appearance.look_of(view, frame, piece.at), "sticker": sticker}
        )

    def _outline(self, tracker: Tracker, contour: Array) -> tuple[tuple[float, float], ...]:
        tolerance = 0.8
        while len(points := cv2.approxPolyDP(contour, tolerance, True)[:, 0]) > 16:
            tolerance *= 1.5
        places = (self.in_mm(complex(x, y) / tracker.view.disc_px) for x, y in points)
        return tuple((round(at.real), round(at.imag)) for at in places)

    def _block(self, tracker: Tracker, contour: Array) -> Block:
        centre, sides, angle = cv2.minAreaRect(contour)
        at = self.in_mm(complex(*centre) / tracker.view.disc_px)
        length, width = (
            round((side + 1) / tracker.view.disc_px * self._camera.disc_mm) for side in sides
        )
        return Block(
            # By its place, so that one that is nudged is no hit.
            id=f"terrain-{at.real:.0f}-{at.imag:.0f}",
            x=round(at.real),
            y=round(at.imag),
            angle=round(angle) % 360,
            length=length,
            width=width,
            outline=self._outline(tracker, contour),
        )


def _square(x: float, y: float) -> tuple[tuple[float, float], ...]:
    return tuple((round(x) + dx, round(y) + dy) for dx, dy in ((-9, -9), (9, -9), (9, 9), (-9, 9)))
