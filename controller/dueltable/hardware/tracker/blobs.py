"""Sorts what has changed in a frame into pieces and larger things, which are mostly hands."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from dueltable.hardware.camera.patterns import Array
from dueltable.hardware.tracker import changes, circles
from dueltable.referee.motion.tracks import Blob

_CORE = 0.3
"""In discs. What is left of a shape that is shrunk by so much is one disc, even if two touch."""
_FATTEST, _LONGEST = 1.65, 7.0
_SMALLEST = 0.09
"""Of a disc's area: a cube."""
_BESIDE_A_HAND = 0.3
_MOST_REGIONS = 60


class Shape(NamedTuple):
    contour: Array
    is_large: bool
    at_border: bool


class Foreground(NamedTuple):
    blobs: list[Blob]
    shapes: list[Shape]

    @property
    def hands(self) -> list[Array]:
        return [shape.contour for shape in self.shapes if shape.is_large]


def foreground_of(
    now: Array, still: Array, changed: Array, least: float, disc_px: float
) -> Foreground:
    found, area = Foreground([], []), math.pi * disc_px**2 / 4
    changed = cv2.morphologyEx(
        changed, cv2.MORPH_OPEN, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
    )
    regions, _ = cv2.findContours(changed, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    sized = [(cv2.contourArea(region), region) for region in regions if len(region) > 3]
    sized = sorted(
        (each for each in sized if each[0] > _SMALLEST * area / 2), key=lambda each: -each[0]
    )
    for size, region in sized[:_MOST_REGIONS]:
        x, y, width, height = cv2.boundingRect(region)
        left, top = max(x - 2, 0), max(y - 2, 0)
        box = np.s_[top : y + height + 2, left : x + width + 2]
        whole = np.zeros(now[box].shape[:2], np.uint8)
        cv2.drawContours(whole, [region], 0, 255, cv2.FILLED, offset=(-left, -top))
        usual = changes.shifted_to_fit(still[box], now[box])
        mask = changes.tidied(changes.not_shadow(now[box], usual, least) & whole, area)
        # A grey disc passes for a shadow, but no shadow is so small and alone.
        if 0.5 * area < size < 4 * area and cv2.countNonZero(mask) < 0.55 * area:
            mask = changes.tidied(changes.changed(now[box], usual, least) & whole, area)
        _sort(found, mask, now[box], still[box], complex(left, top), now.shape, disc_px)
    hands, near = found.hands, -(0.5 + _BESIDE_A_HAND) * disc_px
    for index, blob in enumerate(found.blobs):
        centre = blob.at.real * disc_px, blob.at.imag * disc_px
        if blob.free and any(cv2.pointPolygonTest(hand, centre, True) > near for hand in hands):
            found.blobs[index] = blob._replace(free=False)
    return found


def _sort(
    found: Foreground,
    mask: Array,
    now: Array,
    still: Array,
    corner: complex,
    whole: tuple[int, ...],
    disc_px: float,
) -> None:
    contours, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    padded = cv2.copyMakeBorder(mask, 1, 1, 1, 1, cv2.BORDER_CONSTANT)
    depth = cv2.distanceTransform(padded, cv2.DIST_L2, 3)[1:-1, 1:-1]
    offset = np.array([corner.real, corner.imag], np.int32)
    for contour in contours:
        x, y, width, height = cv2.boundingRect(contour)
        own = np.zeros((height, width), np.uint8)
        cv2.drawContours(own, [contour], 0, 1, cv2.FILLED, offset=(-x, -y))
        discs = cv2.countNonZero(own) / (math.pi * disc_px**2 / 4)
        if discs < _SMALLEST:
            continue
        box = np.s_[y : y + height, x : x + width]
        inside = depth[box] * own
        left, top = x + int(corner.real), y + int(corner.imag)
        at_border = min(left, top) <= 0 or left + width >= whole[1] or top + height >= whole[0]
        is_large = (
            2 * inside.max() > _FATTEST * disc_px or math.hypot(width, height) > _LONGEST * disc_px
        )
        is_large |= at_border and discs > 2.5
        ragged = (
            len(contour) > 8
            and cv2.contourArea(contour) < 0.7 * cv2.contourArea(cv2.convexHull(contour))
            and discs < 1.6
        )
        found.shapes.append(Shape(contour + offset, bool(is_large), bool(at_border)))
        cores = list(_cores(inside, disc_px, alone=not is_large))
        if not is_large and any(length > 1.5 and size > 0.8 for _, size, length, _ in cores):
            touching = list(_touching(now, box, inside, disc_px))
            cores = touching if len(touching) > len(cores) else cores
        for centre, size, length, pixels in cores:
            colour = np.subtract(cv2.mean(now[box], pixels), cv2.mean(still[box], pixels))
            at = (centre + complex(left, top)) / disc_px
            blue, green, red = colour[:3].tolist()
            found.blobs.append(
                Blob(at, (blue, green, red), size, length, not (is_large or at_border or ragged))
            )


def _cores(
    inside: Array, disc_px: float, *, alone: bool
) -> Iterator[tuple[complex, float, float, Array]]:
    """Each disc in a shape: its centre, width and length, and the pixels that give its colour."""
    depth = max(_CORE * disc_px + 0.4, 0.7 * inside.max() * alone)
    deep = (inside > depth).astype(np.uint8)
    count, labels, boxes, _ = cv2.connectedComponentsWithStats(deep)
    if alone and count <= 2:
        yield _measured(inside, (inside > 0).astype(np.uint8), 0, disc_px)
        return
    for label in range(1, count):
        if max(boxes[label, 2:4]) < (_LONGEST if alone else 1.0) * disc_px:
            core = _measured(
                inside, (labels == label).astype(np.uint8), 2 * depth / disc_px - 0.07, disc_px
            )
            if core[1] < _FATTEST - 0.25 * (not alone):
                yield core


def _touching(
    now: Array, box: tuple[slice, slice], inside: Array, disc_px: float
) -> Iterator[tuple[complex, float, float, Array]]:
    """Discs that lie so close that only their round edges tell them apart."""
    for _, centre in circles.all_circles(now[box], disc_px):
        x, y = int(centre.real), int(centre.imag)
        if inside[y, x] > _CORE * disc_px:
            pixels = cv2.circle(
                np.zeros(inside.shape, np.uint8), (x, y), int(0.4 * disc_px), 1, cv2.FILLED
            )
            yield centre, 1, 1, pixels


def _measured(
    inside: Array, pixels: Array, shrunk: float, disc_px: float
) -> tuple[complex, float, float, Array]:
    moments = cv2.moments(pixels, True)
    count = moments["m00"]
    spread = (moments["mu20"] + moments["mu02"]) / count / 2
    skew = math.hypot(moments["mu20"] - moments["mu02"], 2 * moments["mu11"]) / count / 2
    width, length = (4 * math.sqrt(max(spread + s, 0.06)) / disc_px + shrunk for s in (-skew, skew))
    if shrunk:
        width = 2 * cv2.minMaxLoc(inside, pixels)[1] / disc_px
    else:
        pixels = (inside > min(1.5, inside.max() / 2)).astype(np.uint8)
    return complex(moments["m10"], moments["m01"]) / count, width, max(length, width), pixels
