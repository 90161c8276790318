"""How each sticker should look through a slightly soft lens, sampled on rings."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from dueltable.hardware.camera.stickers import BLACK_RING, LABEL, RINGS, Sticker, catalogue

Array = NDArray[Any]

TURNS = 72
RADII = np.array([0.46, 0.55, 0.66, 0.775, 0.87])
BLACK_ROW, CODE_ROWS = 0, [2, 4]
_ANGLES = np.arange(TURNS) * 2 * np.pi / TURNS
SPOTS = (RADII[:, None, None] * np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], -1)).reshape(-1, 2)
"""Where a sticker of radius 1 is sampled, ring by ring."""
COARSE_SPOTS = SPOTS.reshape(len(RADII), TURNS, 2)[[BLACK_ROW, *CODE_ROWS], ::3].reshape(-1, 2)
"""Enough of the black ring, and then of the code, to tell a sticker from a speck."""

_HARMONICS = np.arange(2, 13)
"""Slower changes round a ring are light and shade; faster ones are lost in the blur."""
_WAVES = np.hstack([wave(np.outer(_ANGLES, _HARMONICS)) for wave in (np.cos, np.sin)])
_PIXELS, _REACH, _SOFTNESS = 97, 1.2, 0.085


def _spectra(samples: Array) -> Array:
    """Of the code rings, scaled so that neither brightness nor contrast matters."""
    rings = samples.reshape(-1, len(RADII), TURNS)[:, CODE_ROWS]
    waves = (rings.reshape(-1, TURNS) @ _WAVES).reshape(len(rings), -1).astype(np.float32)
    return np.asarray(waves / (np.linalg.norm(waves, axis=1, keepdims=True) + 1e-6))


class Patterns:
    def __init__(self, stickers: Sequence[Sticker]) -> None:
        self.stickers = stickers
        self.bases = np.stack([_basis(sticker.code) for sticker in stickers])
        """A sticker, how it changes as it shifts, turns and grows, and what light adds to it."""
        self.solvers = np.linalg.pinv(self.bases)
        rings = self.bases[:, :, 0].reshape(len(stickers), len(RADII), TURNS)
        turned = np.stack([np.roll(rings, turn, axis=-1) for turn in range(TURNS)], axis=1)
        self._spectra = np.ascontiguousarray(_spectra(turned).T)

    def likeness(self, samples: Array) -> Array:
        """The correlation of each sticker seen with each one known, at every turn."""
        return np.asarray(_spectra(samples) @ self._spectra).reshape(len(samples), -1, TURNS)


@cache
def patterns() -> Patterns:
    return Patterns(catalogue())


@cache
def _plan() -> tuple[Array, Array]:
    """The shade of each pixel that is no cell, and the bit of each that is one."""
    y, x = np.mgrid[-_REACH : _REACH : _PIXELS * 1j, -_REACH : _REACH : _PIXELS * 1j]
    radius, turn = np.hypot(x, y), np.arctan2(y + 1e-9, x) / (2 * np.pi) % 1
    bit, first = np.full(radius.shape, -1), 0
    for inner, outer, cells in RINGS:
        ring = (radius >= inner) & (radius < outer)
        bit[ring] = first + (turn[ring] * cells).astype(int)
        first += cells
    return np.select([radius < LABEL, radius < BLACK_RING], [0.9, 0.0], 0.6), bit


def _basis(code: int) -> Array:
    shade, bit = _plan()
    step = 2 * _REACH / (_PIXELS - 1)
    sharp = np.where(bit < 0, shade, 1 - (code >> np.maximum(bit, 0) & 1)).astype(np.float32)
    soft = cv2.GaussianBlur(sharp, (0, 0), _SOFTNESS / step)
    down, across = np.gradient(soft, step)
    where = ((SPOTS + _REACH) / step).astype(np.float32)[None]
    value, dx, dy = (
        cv2.remap(layer, where[..., 0], where[..., 1], cv2.INTER_LINEAR)[0]
        for layer in (soft, across, down)
    )
    x, y = SPOTS.T
    moves = [-dx, -dy, y * dx - x * dy, -x * dx - y * dy]
    # Light spills into black, which would otherwise pass for a change of size.
    light = [np.ones_like(x), x, y, value * (1 - value)]
    return np.stack([value, *moves, *light], axis=-1).astype(np.float32)
