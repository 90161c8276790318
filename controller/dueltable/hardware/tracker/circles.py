"""Finds round edges, which need no picture of the bare table."""

from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from dueltable.hardware.camera.patterns import Array

ROUND = 0.5
"""The score of a disc is above this. A straight edge or a corner scores about half as much."""
_SIZES = (0.84, 1.0, 1.17)
_FAINTEST_EDGE, _FAINTEST_UNMOVED = 17.0, 40.0
"""It takes more to believe in a disc that has not been seen to move."""


class Circle(NamedTuple):
    score: float
    centre: complex
    """In pixels."""


@cache
def _ring(radius: float) -> tuple[Array, Array]:
    reach = int(radius + 3)
    y, x = np.mgrid[-reach : reach + 1, -reach : reach + 1]
    ring = np.exp(-(((np.hypot(x, y) - radius) / (0.45 + 0.04 * radius)) ** 2) / 2)
    weights = np.exp(2j * np.arctan2(y, x)) * ring / ring.sum()
    return weights.real.astype(np.float32), weights.imag.astype(np.float32)


def scores(picture: Array, disc_px: float, faintest: float = _FAINTEST_EDGE) -> Array:
    """For each pixel, the share of a circle round it along which an edge runs, of any colour."""
    east, south = (cv2.Sobel(picture, cv2.CV_32F, *way) for way in ((1, 0), (0, 1)))
    ones = np.ones((1, 3), np.float32)
    xx, yy, xy = (
        cv2.transform(a * b, ones) for a, b in ((east, east), (south, south), (east, south))
    )
    weight = 1 / (xx + yy + faintest**2)
    along, across = (xx - yy) * weight, 2 * xy * weight
    rings = (_ring(round(size * disc_px / 2, 1)) for size in _SIZES)
    found = [cv2.filter2D(along, -1, cos) + cv2.filter2D(across, -1, sin) for cos, sin in rings]
    return np.asarray(np.max(found, axis=0))


def all_circles(picture: Array, disc_px: float) -> list[Circle]:
    score, side = scores(picture, disc_px, _FAINTEST_UNMOVED), int(disc_px) | 1
    peaks = (score >= cv2.dilate(score, np.ones((side, side), np.uint8))) & (score > ROUND)
    return [Circle(float(score[y, x]), complex(x, y)) for y, x in np.argwhere(peaks)]


def central_circle(picture: Array, disc_px: float, within: float) -> Circle:
    """The best whose centre is so many pixels from the picture's, measured from there."""
    score, reach = scores(picture, disc_px), max(round(within), 1)
    middle = picture.shape[0] // 2
    low = max(middle - reach, 1)
    _, best, _, (x, y) = cv2.minMaxLoc(
        score[low : 2 * middle - low + 1, low : 2 * middle - low + 1]
    )
    x, y = x + low, y + low

    def peak(before: float, after: float) -> float:
        bend = 2 * best - before - after
        return float(np.clip((after - before) / (2 * bend), -0.5, 0.5)) if bend > 0 else 0

    fine = complex(peak(score[y, x - 1], score[y, x + 1]), peak(score[y - 1, x], score[y + 1, x]))
    return Circle(best, complex(x - middle, y - middle) + fine)


def circle_at(picture: Array, near: complex, disc_px: float, within: float) -> Circle:
    """`within` is in discs."""
    side = int((1.5 + 2 * within) * disc_px) | 1
    part = cv2.getRectSubPix(picture, (side, side), (near.real, near.imag))
    return central_circle(part, disc_px, within * disc_px)
