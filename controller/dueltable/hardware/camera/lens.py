"""Measures a lens from views of the printed chessboard."""

import itertools
from typing import NamedTuple

import cv2
import numpy as np

from dueltable.errors import DuelTableError
from dueltable.hardware.camera.patterns import Array
from dueltable.hardware.camera.pose import Size
from dueltable.hardware.camera.stickers import BOARD_SQUARE_MM, BOARD_SQUARES
from dueltable.table_file.model import Lens

VIEWS, SLANTED_VIEWS, ZONES = 14, 4, 3
_CROSSINGS = (BOARD_SQUARES[0] - 1, BOARD_SQUARES[1] - 1)
_GRID = np.mgrid[: _CROSSINGS[0], : _CROSSINGS[1], :1].T.reshape(-1, 3).astype(np.float32)
_SEARCH_WIDTH = 960
_STEADY, _NEW = 0.003, 0.04
"""How far the board may move between two frames, and must between two views, in frame widths."""
_SLANT, _LEAST_TIP = 0.06, 0.35
"""How much two opposite sides differ, and the sine of the angle that the board is tipped by."""
_OUTLIER = 3
_WORST_ERROR = 0.0006
"""In frame widths: about a pixel at 1080p."""


class Measured(NamedTuple):
    lens: Lens
    error_px: float


def find_board(grey: Array) -> Array | None:
    shrink = min(_SEARCH_WIDTH / grey.shape[1], 1)
    small = cv2.resize(grey, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
    flags = cv2.CALIB_CB_ADAPTIVE_THRESH | cv2.CALIB_CB_FAST_CHECK
    found, rough = cv2.findChessboardCorners(small, _CROSSINGS, flags=flags)
    if not found:
        # Slower, but not put off by uneven light.
        found, rough = cv2.findChessboardCornersSB(small, _CROSSINGS)
    if not found:
        return None
    points = ((rough.reshape(-1, 2) + 0.5) / shrink - 0.5).astype(np.float32)
    reach = max(int(np.hypot(*np.diff(points, axis=0).T).min() / 3), 2)
    until = (cv2.TERM_CRITERIA_EPS | cv2.TERM_CRITERIA_COUNT, 30, 0.01)
    return np.asarray(cv2.cornerSubPix(grey, points, (reach, reach), (-1, -1), until)).reshape(
        -1, 2
    )


class Views:
    """Keeps views that are steady and new, until they cover where the table is in the frame."""

    def __init__(self, size: Size, table_outline: Array, rough_focal: float) -> None:
        self.kept: list[Array] = []
        self.board: Array | None = None
        self._size, self._focal = size, rough_focal
        self._low = np.maximum(table_outline.min(axis=0), 0)
        self._zone = (np.minimum(table_outline.max(axis=0), size) - self._low) / ZONES

    def add_frame(self, grey: Array) -> None:
        before, self.board = self.board, find_board(grey)
        if self.board is None or before is None or self._apart(self.board, before) > _STEADY:
            return
        if all(self._apart(self.board, view) > _NEW for view in self.kept):
            self.kept.append(self.board)

    def _apart(self, one: Array, other: Array) -> float:
        """The board reads the same from either end."""
        gaps = (np.hypot(*(one - way).T).max() for way in (other, other[::-1]))
        return float(min(gaps)) / self._size[0]

    @property
    def bare_zones(self) -> list[tuple[Array, Array]]:
        """The corners of each part of the frame where the board has not yet been."""
        seen = {tuple((view.mean(axis=0) - self._low) // self._zone) for view in self.kept}
        starts = [self._low + self._zone * z for z in np.ndindex(ZONES, ZONES) if z not in seen]
        return [(start, start + self._zone) for start in starts]

    @property
    def wanted(self) -> str | None:
        """What to do next, until there is enough."""
        if zones := len(self.bare_zones):
            return f"Hold the lens board still in each marked part of the picture: {zones} to go."
        if (slanted := sum(_is_slanted(view, self._focal) for view in self.kept)) < SLANTED_VIEWS:
            more = SLANTED_VIEWS - slanted
            return f"Tip the board by about 30°, each time another way: {more} to go."
        if len(self.kept) < VIEWS:
            return f"Hold the board still in new places: {VIEWS - len(self.kept)} to go."
        return None

    def measure(self) -> Measured:
        width, height = self._size
        errors = self._fit(self.kept)[3]
        # A view that was smeared or misread would pull every figure aside.
        sound = errors <= _OUTLIER * np.median(errors)
        error, matrix, bend, _ = self._fit(list(itertools.compress(self.kept, sound)))
        (focal, _, x), (_, _, y), _ = matrix.round(2).tolist()
        k1, k2 = bend.ravel()[:2].round(5).tolist()
        plausible = 0 < x < width and 0 < y < height and abs(k1) < 10 and abs(k2) < 100
        if not (error < _WORST_ERROR * width and plausible and 50 < focal < 100_000):
            raise DuelTableError(
                f"The views of the lens board disagree by {error:.1f} pixels, so nothing was "
                "changed. Glue the board to something flat, turn autofocus off, and try again."
            )
        lens = Lens(
            width_px=width,
            height_px=height,
            focal_px=focal,
            centre_x_px=x,
            centre_y_px=y,
            k1=k1,
            k2=k2,
        )
        return Measured(lens, round(error, 2))

    def _fit(self, views: list[Array]) -> tuple[float, Array, Array, Array]:
        """The error, the camera's matrix, its distortion, and each view's error."""
        flags = cv2.CALIB_ZERO_TANGENT_DIST | cv2.CALIB_FIX_K3 | cv2.CALIB_FIX_ASPECT_RATIO
        grids = [_GRID * BOARD_SQUARE_MM] * len(views)
        fit = cv2.calibrateCameraExtended(
            grids, views, self._size, np.eye(3), np.zeros(5), flags=flags
        )
        return fit[0], fit[1], fit[2], fit[7].ravel()


def _is_slanted(view: Array, focal: float) -> bool:
    """Whether one side of the board looks longer than the side opposite."""
    grid = view.reshape(_CROSSINGS[1], _CROSSINGS[0], 2)
    corners = grid[[0, 0, -1, -1], [0, -1, -1, 0]]
    sides = np.hypot(*(corners - np.roll(corners, 1, axis=0)).T)
    slants = np.abs(np.log(sides[:2] / sides[2:]))
    # Through a long lens the board is far off, where the same tip shows much less.
    tips = slants * focal / sides[1::-1]
    return bool(slants.max() > _SLANT or tips.max() > _LEAST_TIP)
