"""Whether anything on the table is moving, from small grey copies of the frames."""

import cv2
import numpy as np

from dueltable.hardware.camera.light import change_by_row
from dueltable.hardware.camera.patterns import Array

_HEIGHT = 270
_LEAST_CHANGE, _NOISES = 9.0, 9.0
"""A change counts from this many levels, and from this many times the usual one."""
_SURE_CHANGE = 36.0
"""Or a cover, which changes everything, would pass for noise."""
_LEAST_CELLS = 3
"""Side by side. Noise comes in single cells."""
_FLICKER = (0.6, 1.65)
_BURNT_OUT = 245


class Stillness:
    """Each frame is held against the last that showed motion, so a slow creep adds up."""

    def __init__(self) -> None:
        self._anchor: Array | None = None
        self._moved_at = np.zeros(0)
        self._shrink = 1

    def moved(self, frame: Array, t: float, outline: Array | None) -> bool:
        """Only inside the outline, since people about the table never keep still."""
        self._shrink = shrink = max(round(frame.shape[0] / _HEIGHT), 1)
        grey = cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)
        small = cv2.resize(grey, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
        now, anchor = small.astype(np.float32), self._anchor
        if anchor is None or anchor.shape != now.shape:
            self._anchor, self._moved_at = now, np.full(now.shape, -np.inf)
            return True
        across = np.s_[:, ::4] if outline is None else np.s_[:, _columns(outline / shrink, now)]
        light = change_by_row(np.log((now[across] + 1) / (anchor[across] + 1))[..., None])
        expected = np.minimum(anchor * np.clip(np.exp(light), *_FLICKER), 255)
        # What was burnt out may have been any amount brighter.
        change = np.where(anchor < _BURNT_OUT, np.abs(now - expected), expected - now)
        least = np.clip(_NOISES * np.median(change[::6, ::6]), _LEAST_CHANGE, _SURE_CHANGE)
        changed = (change > least).astype(np.uint8)
        moving = cv2.boxFilter(changed, -1, (3, 3), normalize=False) >= _LEAST_CELLS
        if outline is not None:
            table = np.zeros(now.shape, np.uint8)
            cv2.fillPoly(table, [(outline / shrink).astype(np.int32)], 1)
            moving &= table > 0
        if not moving.any():
            return False
        self._anchor, self._moved_at[moving] = now, t
        return True

    def patches(self, since: float) -> list[Array]:
        """The convex outline, in the frame's pixels, of each patch that has moved since then."""
        cells = cv2.dilate((self._moved_at >= since).astype(np.uint8), np.ones((7, 7), np.uint8))
        contours, _ = cv2.findContours(cells, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        hulls = (cv2.approxPolyDP(cv2.convexHull(contour), 1, True) for contour in contours)
        return [(hull[:, 0] + 0.5) * self._shrink for hull in hulls]


def _columns(outline: Array, picture: Array) -> Array:
    """A sample of those that cross the table."""
    spaced = np.linspace(outline[:, 0].min(), outline[:, 0].max(), 64)
    return np.asarray(np.clip(spaced, 0, picture.shape[1] - 1), int)
