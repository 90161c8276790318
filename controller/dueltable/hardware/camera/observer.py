"""From a stream of frames to an observation each time the table comes to rest."""

import math

import numpy as np

from dueltable.hardware.camera.patterns import Array
from dueltable.hardware.camera.quality import CameraQuality, quality_of
from dueltable.hardware.camera.scene import SceneReader
from dueltable.hardware.camera.stillness import Stillness
from dueltable.messages.observations import Condition, Hidden, Observation
from dueltable.table_file.model import Camera, TableFile

RETRY_SECONDS = 1.0
"""Between frames read of a table that will not keep still, or that cannot be seen."""
_MOVED_MM = 1.5
_MOST_PATCHES = 16


class Observer:
    def __init__(self, table: TableFile, reader: SceneReader | None = None) -> None:
        self.reader = reader or SceneReader(table)
        self._table = table
        self._still = (table.camera or Camera()).still_ms / 1000
        self._stillness = Stillness()
        self._last: Observation | None = None
        self._provisional: Observation | None = None
        self._began: float | None = None
        self._moved_at = self._read_at = -math.inf

    @property
    def stirring(self) -> bool:
        return self._began is not None and self.condition == "ok"

    @property
    def condition(self) -> Condition | None:
        return self._last.condition if self._last else None

    @property
    def problem(self) -> str | None:
        return self.reader.problem

    def quality(self) -> CameraQuality | None:
        return quality_of(self._table, self.reader.pose) if self.reader.pose else None

    def feed(self, frame: Array, t: float) -> Observation | None:
        pose = self.reader.pose
        outline = pose.outline() if pose else None
        if self._stillness.moved(self.reader.unmirrored(frame), t, outline):
            self._moved_at = t
            if self._began is None:
                self._began = self._read_at = t
        at_rest = t - self._moved_at >= self._still - 1e-6
        overdue = t - self._read_at >= RETRY_SECONDS
        if at_rest and self._began is not None:
            observation = self._read_frame(frame, t, self._moved_at)
            self._began = self._provisional = None
            return self._report(observation, always=observation.condition == "ok")
        if overdue and self._began is not None:
            return self._read_past_hands(frame, t)
        if overdue and self.condition != "ok":
            return self._report(self._read_frame(frame, t, t))
        return None

    def lost(self, t: float) -> Observation | None:
        """No frames are coming."""
        self._stillness, self._began, self._provisional = Stillness(), None, None
        return self._report(Observation(condition="unplugged", began=t, rested=t))

    def _read_frame(self, frame: Array, t: float, rested: float) -> Observation:
        self._read_at = t
        began = rested if self._began is None else min(self._began, rested)
        return self.reader.read(frame, began, rested)

    def _report(self, observation: Observation, *, always: bool = False) -> Observation | None:
        if not always and observation.condition == self.condition:
            return None
        self._last = observation
        return observation

    def _read_past_hands(self, frame: Array, t: float) -> Observation | None:
        """A hand that hovers or drums must not hold up the news of pieces that have stopped."""
        observation, pose = self._read_frame(frame, t, t - self._still), self.reader.pose
        if observation.condition != "ok" or pose is None:
            return self._report(observation)
        before, self._provisional = self._provisional, observation
        moving = self._stillness.patches(t - self._still)
        patches = [pose.to_table(patch).round() for patch in moving]
        hands = [region for region in observation.hidden if region.cause == "hand"]
        only_hands = len(patches) <= _MOST_PATCHES and all(_touches(p, hands) for p in patches)
        # Motion that has moved no piece between two frames is a shadow or a reflection.
        steady = before is not None and not _has_changed(before, observation)
        if not (only_hands or steady):
            return None
        moving_regions = [
            Hidden(cause="hand", outline=p.tolist()) for p in patches if 3 <= len(p) <= 64
        ]
        pieces = [
            p
            for p in observation.pieces
            if steady or not any(a.holds(p.x, p.y) for a in moving_regions)
        ]
        hidden = (*observation.hidden, *moving_regions[:_MOST_PATCHES])
        observation = observation.model_copy(update={"pieces": tuple(pieces), "hidden": hidden})
        if self._last and self.condition == "ok" and not _has_changed(self._last, observation):
            return None
        self._began = t
        return self._report(observation, always=True)


def _touches(patch: Array, hands: list[Hidden]) -> bool:
    points = [*patch.tolist(), np.mean(patch, axis=0).tolist()]
    return any(hand.holds(x, y) for hand in hands for x, y in points)


def _has_changed(before: Observation, after: Observation) -> bool:
    """Whether a piece has moved, come or gone, and not merely been hidden."""
    for piece in after.pieces:
        was = before.piece(piece.id)
        if was is None or math.dist((was.x, was.y), (piece.x, piece.y)) > _MOVED_MM:
            return True
    return any(not after.piece(was.id) and not after.hides(was.x, was.y) for was in before.pieces)
