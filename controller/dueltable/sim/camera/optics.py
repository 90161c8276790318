"""The true camera, which the vision code never sees. Its lens has flaws that no fit allows for."""

from dataclasses import dataclass, replace
from random import Random
from typing import Self

import cv2
import numpy as np
from numpy.typing import ArrayLike

from dueltable.hardware.camera.patterns import Array
from dueltable.hardware.camera.pose import Size
from dueltable.sim.camera.scene import ImageQuality

_MARGIN_MM = 30
_COARSE = 8


def rotation(x: float, y: float, z: float) -> Array:
    return np.asarray(cv2.Rodrigues(np.radians([x, y, z]))[0])


@dataclass(frozen=True, eq=False)
class Optics:
    size: Size
    focal: float
    centre: Array
    bend: Array
    """OpenCV's k1, k2, p1, p2 and k3."""
    position: Array
    """East, south and down."""
    turn: Array

    @classmethod
    def hung(
        cls, table: Array, above: float, size: Size, quality: ImageQuality, rng: Random
    ) -> Self:
        """Aimed at the middle of the table, which just fits in the frame."""
        way = rng.uniform(0, 2 * np.pi)
        tilt = rotation(quality.tilt * np.cos(way), quality.tilt * np.sin(way), 0)
        position = np.array([*table / 2, 0]) - tilt[2] * above / tilt[2, 2]
        k1, askew = quality.barrel, [rng.uniform(-3e-4, 3e-4) for _ in range(2)]
        centre = np.array([side * rng.uniform(0.492, 0.508) for side in size])
        bend = np.array([k1, -0.3 * k1, *askew, 0.03 * k1])
        unit = cls(
            size, 1, np.zeros(2), bend, position, rotation(0, 0, rng.uniform(-1.5, 1.5)) @ tilt
        )
        edge = np.array([(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)]) * (table / 2 + _MARGIN_MM)
        seen = unit.project(edge + table / 2)
        low, high = seen.min(axis=0), seen.max(axis=0)
        focal = min(*((size - centre) / high), *(centre / -low))
        return replace(unit, focal=focal, centre=centre)

    def bumped(self, degrees: float) -> Self:
        return replace(self, turn=rotation(0, degrees, degrees / 2) @ self.turn)

    def project(self, places: ArrayLike, height: ArrayLike = 0) -> Array:
        flat = np.asarray(places, float)
        down = -np.broadcast_to(np.asarray(height, float), flat.shape[:-1])
        seen = (np.concatenate([flat, down[..., None]], axis=-1) - self.position) @ self.turn.T
        return np.asarray(self._bent(seen[..., :2] / seen[..., 2:]) * self.focal + self.centre)

    def rays(self) -> Array:
        """The direction that each of a coarse grid of pixels looks in, from the lens."""
        steps = [
            (np.arange(count) + 0.5) * side / count - 0.5
            for side in self.size
            for count in [side // _COARSE]
        ]
        bent = rays = (np.stack(np.meshgrid(*steps), axis=-1) - self.centre) / self.focal
        for _ in range(25):
            rays = rays + bent - self._bent(rays)
        return np.concatenate([rays, np.ones_like(rays[..., :1])], axis=-1)

    def ground(self) -> Array:
        """The place on the tabletop that each of those pixels sees."""
        rays = self.rays() @ self.turn
        return np.asarray(self.position[:2] - rays[..., :2] * self.position[2] / rays[..., 2:])

    def spread(self, coarse: Array) -> Array:
        """From that grid to every pixel."""
        return cv2.resize(coarse.astype(np.float32), self.size)

    def _bent(self, rays: Array) -> Array:
        k1, k2, p1, p2, k3 = self.bend
        x, y = rays[..., 0], rays[..., 1]
        r2 = np.minimum(x * x + y * y, 2)
        radial = 1 + r2 * (k1 + r2 * (k2 + r2 * k3))
        across = x * radial + 2 * p1 * x * y + p2 * (r2 + 2 * x * x)
        down = y * radial + p1 * (r2 + 2 * y * y) + 2 * p2 * x * y
        return np.stack([across, down], axis=-1)
