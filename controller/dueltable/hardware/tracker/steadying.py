"""Takes out of each frame what the camera did: exposure, the bands of mains lighting, and shake."""

import cv2
import numpy as np

from dueltable.hardware.camera.patterns import Array
from dueltable.hardware.tracker import changes
from dueltable.hardware.tracker.view import View

_LEAST_CHANGE, _NOISES = 8.0, 5.5
_MOST_GAIN = 4.0
_SHAKEN = 0.3
"""The share of the picture's sharpest corners that must change for the camera to have moved."""
_COLUMNS = 48


class Steadier:
    def __init__(self, view: View, first: Array) -> None:
        self._view = view
        self.least = _LEAST_CHANGE
        """The least change that is not noise."""
        self._gains = np.ones(3)
        grey = cv2.cvtColor(changes.as_log(first), cv2.COLOR_BGR2GRAY)
        corners = cv2.goodFeaturesToTrack(grey, 80, 0.02, view.disc_px)
        self._corners = np.zeros((0, 2), np.float32) if corners is None else corners[:, 0]
        self._sparse = np.s_[2 :: max(view.size[1] // 36, 1), 2 :: max(view.size[0] // _COLUMNS, 1)]

    def steadied(self, frame: Array, expected: Array) -> Array | None:
        """As logarithms, in the light of `expected`. None if it is far darker or brighter."""
        now = self._lit(self._view.working(frame), expected)
        if now is not None and (shift := self._shift(now, expected)) is not None:
            self._view.follow(shift)
            now = self._lit(self._view.working(frame), expected)
        return now

    def _lit(self, picture: Array, expected: Array) -> Array | None:
        seen = picture[self._sparse].reshape(-1, 3) + 2.0
        usual = changes.as_linear(expected[self._sparse].reshape(-1, 3)) + 2
        self._gains = np.median(usual / seen, axis=0)
        if not 1 / _MOST_GAIN < self._gains.mean() < _MOST_GAIN:
            return None
        now = self._without_bands(changes.as_log(picture, self._gains), expected)
        noise = np.minimum(cv2.absdiff(now[self._sparse], expected[self._sparse]), 4).mean()
        self.least += (min(max(_NOISES * noise, _LEAST_CHANGE), 24) - self.least) / 4
        return now

    def _without_bands(self, now: Array, expected: Array) -> Array:
        columns = np.s_[::4, self._sparse[1], 1]
        by_row = np.median(now[columns].astype(np.float32) - expected[columns], axis=1)
        if np.abs(by_row).mean() < 1.5:
            return now
        offsets = cv2.resize(cv2.medianBlur(by_row.reshape(-1, 1), 5), (1, now.shape[0]))
        bands = np.repeat(np.rint(offsets).astype(np.int16), now.shape[1] * 3, axis=1)
        return cv2.subtract(now, bands.reshape(now.shape), dtype=cv2.CV_8U)

    def _shift(self, now: Array, expected: Array) -> Array | None:
        corners = self._corners
        x, y = corners.astype(int).T
        differ = np.abs(now[y, x].astype(int) - expected[y, x]).max(axis=1, initial=0) > self.least
        if len(corners) < 8 or differ.mean() < _SHAKEN:
            return None
        before, after = (cv2.cvtColor(each, cv2.COLOR_BGR2GRAY) for each in (expected, now))
        found, tracked, _ = cv2.calcOpticalFlowPyrLK(
            before, after, corners, corners.copy(), maxLevel=4
        )
        kept = tracked[:, 0] > 0
        if kept.sum() < 8:
            return None
        shift, agree = cv2.estimateAffinePartial2D(
            corners[kept], found[kept], ransacReprojThreshold=0.8
        )
        if shift is None or agree.sum() < max(8, len(corners) / 3):
            return None
        travel = np.abs(corners @ shift[:, :2].T + shift[:, 2] - corners).max()
        return np.vstack([shift, (0, 0, 1)]) if travel > 0.15 else None
