"""The part of a frame that the tracker works on, at a dozen pixels to a disc."""

import math
from collections.abc import Iterable
from typing import Self

import cv2
import numpy as np

from dueltable.hardware.camera.patterns import Array

WORKING_PX = 12
MARGIN = 3
"""In discs, round a table. An arm crosses it, and a cup does not."""
DETAIL_PX = 28
"""A disc's width in a close-up."""


def moved(x: float, y: float, scale: float = 1) -> Array:
    return np.array([[scale, 0, x], [0, scale, y], [0, 0, 1]], float)


def through(homography: Array, points: Array) -> Array:
    return np.asarray(
        cv2.perspectiveTransform(np.asarray(points, float).reshape(-1, 1, 2), homography)
    )[:, 0]


class View:
    """A place is a complex number, in discs from the working picture's first pixel."""

    def __init__(self, to_frame: Array, size: tuple[int, int], disc_px: float, shrink: int) -> None:
        self.size, self.disc_px, self._shrink = size, disc_px, shrink
        self._to_frame = to_frame
        self.table: Array | None = None
        """A mask of the tabletop, if its outline is known."""

    @classmethod
    def of_video(cls, width: int, height: int, disc_px: float) -> Self:
        shrink = max(int(disc_px / (WORKING_PX - 1)), 1)
        size = width // shrink, height // shrink
        return cls(
            moved((shrink - 1) / 2, (shrink - 1) / 2, shrink), size, disc_px / shrink, shrink
        )

    @classmethod
    def of_table(
        cls, corners: Array, size_mm: tuple[float, float], disc_mm: float, *, is_round: bool
    ) -> Self:
        """Seen from straight above, with a margin. `corners` are in a frame's pixels, from NW."""
        margin, (width, depth) = (
            MARGIN * WORKING_PX,
            (side / disc_mm * WORKING_PX for side in size_mm),
        )
        square = np.array([(0, 0), (width, 0), (width, depth), (0, depth)]) + margin
        to_frame = cv2.getPerspectiveTransform(
            square.astype(np.float32), corners.astype(np.float32)
        )
        scale = np.sqrt(cv2.contourArea(corners.astype(np.float32)) / (width * depth))
        size = round(width + 2 * margin), round(depth + 2 * margin)
        view = cls(to_frame, size, WORKING_PX, max(int(scale * 1.1), 1))
        # A disc may overhang the edge, and the outline is never exact.
        view.table, spare = np.zeros(size[::-1], np.uint8), WORKING_PX // 3
        if is_round:
            cv2.circle(
                view.table, (size[0] // 2, size[1] // 2), round(width / 2) + spare, 255, cv2.FILLED
            )
        else:
            view.table[margin - spare : spare - margin, margin - spare : spare - margin] = 255
        return view

    def working(self, frame: Array) -> Array:
        shrink = self._shrink
        if shrink > 1:
            height, width = (side // shrink for side in frame.shape[:2])
            whole = frame[: height * shrink, : width * shrink]
            frame = cv2.resize(whole, (width, height), interpolation=cv2.INTER_AREA)
        to_small = np.linalg.inv(moved((shrink - 1) / 2, (shrink - 1) / 2, shrink)) @ self._to_frame
        if frame.shape[1::-1] == self.size and np.allclose(to_small, np.eye(3)):
            return frame
        return _warped(frame, to_small, self.size)

    def close_up(self, frame: Array, at: complex, discs: float) -> Array:
        """A square that many discs wide, with that place at its centre."""
        side = int(discs * DETAIL_PX) | 1
        over = max(round(self.disc_px * self._shrink / DETAIL_PX), 1)
        scale, centre = self.disc_px / DETAIL_PX / over, at * self.disc_px
        corner = centre - (side * over - 1) / 2 * scale * (1 + 1j)
        to_frame = self._to_frame @ moved(corner.real, corner.imag, scale)
        picture = _warped(frame, to_frame, (side * over, side * over))
        return cv2.resize(picture, (side, side), interpolation=cv2.INTER_AREA)

    def follow(self, shift: Array) -> None:
        """The camera has moved, so that what was at each pixel is now where `shift` takes it."""
        self._to_frame = self._to_frame @ shift

    def in_frame(self, at: complex) -> tuple[float, float]:
        x, y = through(self._to_frame, np.array([at.real, at.imag]) * self.disc_px)[0]
        return float(x), float(y)

    def distance(self, at: complex, contours: Iterable[Array]) -> float:
        """To the nearest of them, in discs. It is below 0 inside one."""
        point = at.real * self.disc_px, at.imag * self.disc_px
        nearest = max(
            (cv2.pointPolygonTest(each, point, True) for each in contours), default=-math.inf
        )
        return -nearest / self.disc_px

    def is_on_the_table(self, at: complex) -> bool:
        x, y = self.pixel(at)
        inside = abs(at * self.disc_px - complex(x, y)) < 1
        return inside and (self.table is None or bool(self.table[y, x]))

    def pixel(self, at: complex) -> tuple[int, int]:
        """The nearest one in the working picture."""
        x, y = round(at.real * self.disc_px), round(at.imag * self.disc_px)
        return min(max(x, 0), self.size[0] - 1), min(max(y, 0), self.size[1] - 1)


def _warped(picture: Array, to_picture: Array, size: tuple[int, int]) -> Array:
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(
        picture, to_picture, size, flags=flags, borderMode=cv2.BORDER_REPLICATE
    )
