"""Finds and reads the stickers in a grey picture.

A wrong id is worse than none, so a sticker is read only if it is much like one code and much
unlike every other, lies at the size expected, and is the only one of its code in view.
"""

import math
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

import cv2
import numpy as np

from dueltable.hardware.camera import patterns as known
from dueltable.hardware.camera.patterns import SPOTS, TURNS, Array
from dueltable.hardware.camera.stickers import BLACK_RING, LABEL, Sticker

LEAST_LIKENESS, LEAST_LEAD = 0.8, 0.22
_LEAST_EXPLAINED = 0.7
"""The share of all that is seen, black ring included. Noise can mimic the code rings alone."""
_DOUBTFUL_LIKENESS, _DOUBTFUL_EXPLAINED, _DOUBTFUL_CONTRAST = 0.7, 0.62, 20
_LEAST_CONTRAST = 6
_MOST_MISSIZED = 0.1
_WORKING_RADIUS = 14
"""Larger stickers are shrunk to this many pixels, which loses nothing that is printed."""
_MOST_PEAKS, _MOST_TRIED = 1500, 160
_WORTH_FITTING = 0.55
_FITS = 4

Axes = Callable[[Array], Array]
"""For each pixel, the 2×2 map from a sticker of radius 1 that lies there to the picture."""


class Mark(NamedTuple):
    sticker: Sticker
    pixel: tuple[float, float]
    degrees: float
    likeness: float
    sure: bool
    """If not, it looks like a sticker, and its name is only a guess."""


def find(grey: Array, radius: float, axes: Axes, origin: tuple[int, int] = (0, 0)) -> list[Mark]:
    """`grey` is the part of a frame that starts at `origin`. Marks are in the frame's pixels."""
    shrink = min(_WORKING_RADIUS / radius, 1)
    if min(grey.shape) < 2 * radius or radius < 3:
        return []
    if shrink < 1:
        grey = cv2.resize(grey, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)

    def in_frame(pixels: Array) -> Array:
        return np.asarray((pixels + 0.5) / shrink - 0.5 + origin)

    picture = grey.astype(np.float32)
    centres = _peaks(picture, radius * shrink)
    if not len(centres):
        return []
    shapes = axes(in_frame(centres)) * shrink
    ringed = np.flatnonzero(_is_ringed(_sample(picture, centres, shapes, known.COARSE_SPOTS)))[
        :_MOST_TRIED
    ]
    marks = [
        mark._replace(pixel=tuple(in_frame(np.array(mark.pixel))))
        for mark in _read(picture, centres[ringed], shapes[ringed])
    ]
    return _unambiguous(marks, radius)


def _peaks(picture: Array, radius: float) -> Array:
    """Light spots inside dark rings, the plainest first."""
    reach = int(BLACK_RING * radius + 1)
    distance = np.hypot(*np.mgrid[-reach : reach + 1, -reach : reach + 1])
    label = np.clip((LABEL - 0.04) * radius - distance + 0.5, 0, 1)
    ring = np.clip(1 - np.abs(distance / radius - (LABEL + BLACK_RING) / 2) / 0.11, 0, 1)
    kernel = (label / label.sum() - ring / ring.sum()).astype(np.float32)
    around = cv2.blur(picture, (2 * reach + 1, 2 * reach + 1)) + 15
    # Three passes of rows and columns come close to the round kernel, in half of its time.
    weights, lines = np.linalg.eigh(kernel)
    score = np.zeros_like(picture)
    for n in np.argsort(-np.abs(weights))[:3]:
        score += cv2.sepFilter2D(picture, -1, lines[:, n] * weights[n], lines[:, n].copy())
    score /= around
    crest = cv2.dilate(score, np.ones((reach | 1, reach | 1), np.uint8))
    y, x = np.divmod(
        np.flatnonzero(((score == crest) & (score > 0.07))[1:-1, 1:-1]), score.shape[1] - 2
    )
    best = np.argsort(-score[y + 1, x + 1], kind="stable")[:_MOST_PEAKS]
    y, x = y[best] + 1, x[best] + 1

    def summit(before: Array, after: Array) -> Array:
        return np.asarray((after - before) / (2 * (2 * score[y, x] - before - after) + 1e-6))

    across, down = (
        summit(score[y, x - 1], score[y, x + 1]),
        summit(score[y - 1, x], score[y + 1, x]),
    )
    return np.stack([x + across, y + down], axis=-1)


def _sample(picture: Array, centres: Array, shapes: Array, spots: Array = SPOTS) -> Array:
    x, y = ((shapes[:, n] @ spots.T + centres[:, n, None]).astype(np.float32) for n in (0, 1))
    return cv2.remap(picture, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def _is_ringed(glances: Array) -> Array:
    on_ring = glances.shape[1] // 3
    ring = np.sort(glances[:, :on_ring])[:, round(0.7 * on_ring)]
    dark, light = np.sort(glances[:, on_ring:])[:, [on_ring // 5, -on_ring // 5]].T
    return np.asarray((light - dark > _LEAST_CONTRAST) & (ring < (dark + light) / 2))


def _read(picture: Array, centres: Array, shapes: Array) -> list[Mark]:
    if not len(centres):
        return []
    patterns = known.patterns()
    first = patterns.likeness(_sample(picture, centres, shapes)).reshape(len(centres), -1)
    best = first.argmax(axis=1)
    hopeful = first[np.arange(len(best)), best] > _WORTH_FITTING
    if not hopeful.any():
        return []
    codes, turns = np.divmod(best[hopeful], TURNS)
    centres, shapes, angles = centres[hopeful], shapes[hopeful], turns * 2 * np.pi / TURNS
    solvers = patterns.solvers[codes]
    for _ in range(_FITS):
        turned = shapes @ _rotations(angles)
        samples = _sample(picture, centres, turned)
        fit = (solvers @ samples[..., None])[..., 0]
        moves = np.clip(fit[:, 1:5] / np.maximum(fit[:, :1], 1), -0.15, 0.15)
        centres = centres + (turned @ moves[:, :2, None])[..., 0]
        angles = angles + moves[:, 2]
    scores = patterns.likeness(samples).max(axis=2)
    each = np.arange(len(codes))
    likeness = scores[each, codes]
    scores[each, codes] = 0
    sure = (likeness >= LEAST_LIKENESS) & (likeness - scores.max(axis=1) >= LEAST_LEAD)
    sure &= (np.abs(moves[:, 3]) < _MOST_MISSIZED) & (np.abs(moves[:, :3]).max(axis=1) < 0.03)
    left_over = samples - (patterns.bases[codes] @ fit[..., None])[..., 0]
    explained = 1 - left_over.var(axis=1) / (samples.var(axis=1) + 1e-6)
    sure &= explained >= _LEAST_EXPLAINED
    doubtful = (likeness >= _DOUBTFUL_LIKENESS) & (explained >= _DOUBTFUL_EXPLAINED)
    # A line that passes beside a disc has a sticker's shape, but little of its contrast.
    doubtful &= fit[:, 0] >= _DOUBTFUL_CONTRAST
    stickers, degrees = patterns.stickers, np.degrees(angles) % 360
    return [
        Mark(stickers[codes[n]], centres[n], degrees[n], likeness[n], bool(sure[n]))
        for n in np.flatnonzero(sure | doubtful)
    ]


def _rotations(angles: Array) -> Array:
    cos, sin = np.cos(angles), np.sin(angles)
    return np.stack([cos, -sin, sin, cos], axis=-1).reshape(-1, 2, 2)


def _unambiguous(marks: list[Mark], radius: float) -> list[Mark]:
    """Two peaks may lead to one sticker. Two stickers for one piece leave it unknown."""
    apart: list[Mark] = []
    for mark in sorted(marks, key=lambda mark: (not mark.sure, -mark.likeness)):
        room = radius * (1 if mark.sure else 1.8)
        if all(math.dist(mark.pixel, other.pixel) > room for other in apart):
            apart.append(mark)

    def thing(sticker: Sticker) -> tuple[object, ...]:
        return sticker[:2] if sticker.kind == "piece" else sticker

    counts = Counter(thing(mark.sticker) for mark in apart if mark.sure)
    return [m._replace(sure=m.sure and counts[thing(m.sticker)] == 1) for m in apart]
