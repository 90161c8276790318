"""Between pixels and table millimetres, through the lens, the tilt and a thing's height."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import ArrayLike

from dueltable.hardware.camera.patterns import Array
from dueltable.hardware.camera.stickers import corner_centres
from dueltable.table_file.model import Camera, Lens, TableSection

Size = tuple[int, int]


class Intrinsics(NamedTuple):
    focal: float
    centre: tuple[float, float]
    k1: float = 0
    k2: float = 0

    def rays(self, pixels: ArrayLike) -> Array:
        bent = straight = (np.asarray(pixels, float) - self.centre) / self.focal
        for _ in range(8):
            straight = bent / self._stretch(straight)
        return np.asarray(straight)

    def pixels(self, rays: Array) -> Array:
        return np.asarray(rays * self._stretch(rays) * self.focal + self.centre)

    def _stretch(self, rays: Array) -> Array:
        square = rays[..., :1] ** 2 + rays[..., 1:] ** 2
        return np.asarray(np.maximum(1 + square * (self.k1 + square * self.k2), 0.3))


def intrinsics_of(lens: Lens | None, size: Size) -> Intrinsics | None:
    """None unless the lens was measured on frames of this shape."""
    if lens is None or abs(size[0] * lens.height_px / (size[1] * lens.width_px) - 1) > 0.01:
        return None
    scale = size[0] / lens.width_px
    centre = ((lens.centre_x_px + 0.5) * scale - 0.5, (lens.centre_y_px + 0.5) * scale - 0.5)
    return Intrinsics(lens.focal_px * scale, centre, lens.k1, lens.k2)


class Pose:
    """Where the camera hangs, from the pixels of the four corner stickers."""

    def __init__(self, table: TableSection, camera: Camera, size: Size, corners: Array) -> None:
        self.size, self.corners = size, corners
        self.width, self.depth = table.width_mm, table.depth_mm
        self.centres = np.array(corner_centres(self.width, self.depth))
        measured = intrinsics_of(camera.lens, size)
        self.lens_measured = measured is not None
        self._solve(measured or Intrinsics(size[0], ((size[0] - 1) / 2, (size[1] - 1) / 2)))
        if measured is None:
            # From straight above, a long lens far off looks like a short one near by.
            for _ in range(4):
                longer = np.clip(camera.above_mm / abs(self.above), 0.3, 3)
                self._solve(self._intrinsics._replace(focal=self._intrinsics.focal * longer))

    def _solve(self, intrinsics: Intrinsics) -> None:
        self._intrinsics = intrinsics
        self._to_rays = cv2.getPerspectiveTransform(
            self.centres.astype(np.float32), intrinsics.rays(self.corners).astype(np.float32)
        )
        self._to_table = np.linalg.pinv(self._to_rays)
        east, south, origin = self._to_rays.T
        lengths = np.linalg.norm([east, south], axis=1) + 1e-12
        self.stretch = float(lengths[0] / lengths[1])
        """1, if the corners make a rectangle of the table file's shape."""
        east, south = east / lengths[0], south / lengths[1]
        left, _, right = np.linalg.svd(np.column_stack([east, south, np.cross(east, south)]))
        turn = left @ right
        position = -turn.T @ origin / lengths.mean()
        self.below, self.above = position[:2], float(-position[2]) or 1.0
        """The point under the lens, and its height: negative if the picture is mirrored."""
        self.tilt = float(np.degrees(np.arccos(min(abs(turn[2, 2]), 1))))

    def to_table(self, pixels: ArrayLike, height: float = 0) -> Array:
        return self.raised(_through(self._to_table, self._intrinsics.rays(pixels)), 0, height)

    def to_pixels(self, places: ArrayLike, height: float = 0) -> Array:
        return self._intrinsics.pixels(_through(self._to_rays, self.raised(places, height, 0)))

    def raised(self, places: ArrayLike, height: float, new_height: float) -> Array:
        """The places at another height that the camera sees on the same pixels."""
        share = (self.above - new_height) / (self.above - height)
        return np.asarray(self.below + (np.asarray(places, float) - self.below) * share)

    def axes(self, pixels: Array, height: float = 0) -> Array:
        """How a millimetre east and one south look at each pixel."""
        places = self.to_table(pixels, height)
        here = self.to_pixels(places, height)
        steps = [self.to_pixels(places + step, height) - here for step in np.eye(2)]
        return np.stack(steps, axis=-1)

    @property
    def focal(self) -> float:
        """In pixels. Until the lens is measured, it follows from `above_mm`."""
        return self._intrinsics.focal

    @property
    def px_per_mm(self) -> float:
        """Where the table is seen worst, and along the worse axis."""
        return float(np.linalg.svd(self.axes(self.corners), compute_uv=False).min())

    def outline(self, margin: float = 0) -> Array:
        """The table's edge in pixels, in enough points to follow the lens's curve."""
        low, right, bottom = -margin, self.width + margin, self.depth + margin
        ends = np.array([(low, low), (right, low), (right, bottom), (low, bottom), (low, low)])
        sides = [np.linspace(ends[n], ends[n + 1], 8, endpoint=False) for n in range(4)]
        return self.to_pixels(np.concatenate(sides))


def crop(frame: Array, points: Array) -> tuple[Array, tuple[int, int]]:
    """The part of the frame that holds the points, and where it starts."""
    limit = frame.shape[1::-1]
    (left, top), (right, bottom) = (
        np.clip(edge, 0, limit).astype(int) for edge in (points.min(0), points.max(0) + 2)
    )
    return frame[top:bottom, left:right], (int(left), int(top))


def _through(homography: Array, points: Array) -> Array:
    mapped = points @ homography[:, :2].T + homography[:, 2]
    return np.asarray(mapped[..., :2] / mapped[..., 2:])
