"""Renders frames: light and blur in linear light, then gamma, noise and JPEG.

The bare table is developed once, and a frame develops again only what its props touch.
"""

from collections.abc import Sequence
from random import Random

import cv2
import numpy as np

from dueltable.hardware.camera.patterns import Array
from dueltable.hardware.camera.stickers import (
    BOARD_SQUARE_MM,
    CORNER_MM,
    corner_centres,
    stickers_of,
)
from dueltable.sim.camera import surfaces
from dueltable.sim.camera.objects import Box, Painter
from dueltable.sim.camera.optics import Optics, rotation
from dueltable.sim.camera.scene import Glare, ImageQuality, Scene
from dueltable.table_file.model import Camera, TableFile

_NOISE_SLACK = 64
_MOST_GAIN = 4.0
_WHOLE = (slice(0, None), slice(0, None))


def lighting(
    optics: Optics, extent: Array, quality: ImageQuality, window: float, lamp: Array
) -> tuple[Array, Array]:
    """At each pixel, the light from a window in that direction, and a lamp's sheen."""
    coarse = optics.ground()
    along = (coarse / extent - 0.5) @ (np.cos(window), np.sin(window))
    vignette = 1 / (optics.rays() ** 2).sum(axis=-1)
    light = quality.dimmest ** np.clip(along + 0.5, 0, 1.2) * vignette
    sheen = quality.sheen * np.exp(-((coarse - lamp) ** 2).sum(axis=-1) / (2 * 180**2))
    return optics.spread(light), optics.spread(sheen)


class Renderer:
    def __init__(
        self, table: TableFile, quality: ImageQuality, rng: Random, top: int | None = None
    ) -> None:
        camera = table.camera or Camera()
        self._table, self._quality, self._rng = table, quality, rng
        self._extent = np.array([table.table.width_mm, table.table.depth_mm])
        self._top = surfaces.TABLETOPS[rng.randrange(4) if top is None else top]
        self._lamp = self._extent * (rng.uniform(0.2, 0.8), rng.uniform(0.2, 0.8))
        self._window = rng.uniform(0, 2 * np.pi)
        self._seed = rng.getrandbits(32)
        size = (camera.width_px, camera.height_px)
        shape = (size[1] + _NOISE_SLACK, size[0] + _NOISE_SLACK, 3)
        noise = np.random.default_rng(self._seed).standard_normal(shape, np.float32)
        self._noise = cv2.convertScaleAbs(noise, alpha=16, beta=128)
        self._hang(Optics.hung(self._extent, camera.above_mm, size, quality, rng))

    def bump(self, degrees: float = 0.5) -> None:
        """Knock the camera. Half a degree shifts the picture by about 14 mm."""
        self._hang(self.optics.bumped(degrees))

    def _hang(self, optics: Optics) -> None:
        self.optics, quality, coarse = optics, self._quality, optics.ground()
        self._places = optics.spread(coarse)
        grain = np.random.default_rng(self._seed)
        self._bare = surfaces.tabletop(self._places, self._extent, self._top, grain)
        painter = Painter(self._bare, optics, self._table)
        for sticker, centre in zip(
            stickers_of("corner"), corner_centres(*self._extent), strict=True
        ):
            painter.sticker(sticker, CORNER_MM, centre, 0, 0)
        self._canvas = self._bare.copy()
        self._light, self._sheen = lighting(optics, self._extent, quality, self._window, self._lamp)
        self._developed = self._develop(self._bare, _WHOLE, ())

    def render(self, scene: Scene) -> Array:
        """One frame, in blue, green and red. No two have the same noise."""
        if scene.covered:
            return self._record(np.full_like(self._developed, 6), 1)
        painter = Painter(self._canvas, self.optics, self._table)
        frame = self._developed.copy()
        try:
            for piece in scene.pieces:
                painter.piece(piece)
            for block in scene.terrain:
                painter.block(block)
            for hand in scene.hands:
                painter.hand(hand)
            for place, radius in scene.glare:
                painter.touch(self.optics.project(np.add(place, 2.6 * radius * _CROSS)), 0)
            for box in _outermost(painter.touched):
                self._redevelop(frame, box, scene)
        finally:
            for box in painter.touched:
                self._canvas[box] = self._bare[box]
        return self._record(frame, scene.light)

    def render_board(
        self, pixel: Array, distance: float, degrees: tuple[float, float, float]
    ) -> Array:
        """The lens board, held with its middle at that pixel, turned about x, y and z."""
        optics, turn = self.optics, rotation(*degrees)
        middle = np.array([*(pixel - optics.centre) / optics.focal, 1]) * distance
        on_board = optics.rays() @ np.linalg.inv(np.column_stack([*turn.T[:2], middle])).T
        board = surfaces.lens_board()
        texels = on_board[..., :2] / on_board[..., 2:] * surfaces.BOARD_TEXELS / BOARD_SQUARE_MM
        x, y = cv2.split(optics.spread(texels + np.array(board.shape[1::-1]) / 2))
        shade, cover = cv2.split(cv2.remap(board, x, y, cv2.INTER_LINEAR))
        left, top, width, height = cv2.boundingRect((cover > 0).astype(np.uint8))
        box = (slice(top, top + height), slice(left, left + width))
        self._canvas[box] = self._bare[box] * (1 - cover[box][..., None]) + shade[box][..., None]
        frame = self._developed.copy()
        self._redevelop(frame, box, Scene())
        self._canvas[box] = self._bare[box]
        return self._record(frame, 1)

    def _redevelop(self, frame: Array, box: Box, scene: Scene) -> None:
        reach = int(3 * self._quality.blur) + 1
        kept, wide = _grown(box, reach), _grown(box, 2 * reach)
        top, left = kept[0].start - wide[0].start, kept[1].start - wide[1].start
        height, width = frame[kept].shape[:2]
        patch = self._develop(self._canvas, wide, scene.glare)
        frame[kept] = patch[top : top + height, left : left + width]

    def _develop(self, canvas: Array, box: Box, glares: Sequence[Glare]) -> Array:
        haze = self._sheen[box]
        for place, radius in glares:
            x, y = cv2.split(self._places[box])
            haze = haze + 2.7 * np.exp(-((x - place[0]) ** 2 + (y - place[1]) ** 2) / radius**2)
        lit = canvas[box] * cv2.merge([self._light[box]] * 3) + cv2.merge([haze] * 3)
        return cv2.convertScaleAbs(
            cv2.sqrt(cv2.GaussianBlur(lit, (0, 0), self._quality.blur)), alpha=255
        )

    def _record(self, frame: Array, light: float) -> Array:
        rng, gain = self._rng, min(1 / max(light, 1e-3), _MOST_GAIN)
        top, left = rng.randrange(_NOISE_SLACK), rng.randrange(_NOISE_SLACK)
        noise = self._noise[top : top + frame.shape[0], left : left + frame.shape[1]]
        strength = self._quality.noise * gain**0.5 / 16
        exposure = (light * gain) ** 0.5 * rng.uniform(0.985, 1.015)
        noisy = cv2.addWeighted(frame, exposure, noise, strength, -128 * strength)
        _, jpeg = cv2.imencode(".jpg", noisy, [cv2.IMWRITE_JPEG_QUALITY, self._quality.jpeg])
        return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))


_CROSS = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])


def _grown(box: Box, by: int) -> Box:
    rows, columns = (slice(max(side.start - by, 0), side.stop + by) for side in box)
    return rows, columns


def _outermost(boxes: list[Box]) -> list[Box]:
    by_edges = {(-r.start, -c.start, r.stop, c.stop): (r, c) for r, c in boxes}
    edges = np.array(list(by_edges)).reshape(-1, 4)
    holders = (edges[:, None] <= edges).all(axis=-1).sum(axis=1)
    return [box for box, count in zip(by_edges.values(), holders, strict=True) if count == 1]
