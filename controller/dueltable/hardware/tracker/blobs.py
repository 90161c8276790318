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
_WIDEST, _LONGEST = 1.65, 7.0
_SMALLEST = 0.09
"""Of a disc's area: a cube."""
_ALONE = 5.0
"""A region of fewer discs' area has no hand's shadow in it."""
_BESIDE_A_HAND = 0.3
_MOST_REGIONS = 60
_CROSS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))


class Region(NamedTuple):
    """A patch of the picture that has changed, with its shadow."""

    contour: Array
    is_large: bool
    at_border: bool


class Foreground(NamedTuple):
    blobs: list[Blob]
    regions: list[Region]
    hands: list[Array]


class _Core(NamedTuple):
    centre: complex
    size: float
    length: float
    pixels: Array
    """Those that give its colour."""


def foreground_of(
    now: Array, still: Array, changed: Array, least: float, disc_px: float
) -> Foreground:
    found, area = Foreground([], [], []), math.pi * disc_px**2 / 4
    changed = cv2.morphologyEx(changed, cv2.MORPH_OPEN, _CROSS)
    contours, _ = cv2.findContours(changed, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    sized = [(cv2.contourArea(contour) / area, contour) for contour in contours if len(contour) > 3]
    sized.sort(key=lambda each: -each[0])
    for discs, contour in sized[:_MOST_REGIONS]:
        if discs < _SMALLEST / 2:
            break
        x, y, width, height = box = cv2.boundingRect(contour)
        left, top = max(x - 2, 0), max(y - 2, 0)
        part = np.s_[top : y + height + 2, left : x + width + 2]
        whole = np.zeros(now[part].shape[:2], np.uint8)
        cv2.fillPoly(whole, [contour], 255, offset=(-left, -top))
        usual = changes.shifted_to_fit(still[part], now[part])
        mask = changes.not_shadow(now[part], usual, least)
        if 0.6 < discs < _ALONE:
            # A grey disc passes for a shadow, and so does much of a blurred one.
            mask = cv2.bitwise_or(mask, changes.darker_part(now[part], usual, least))
        mask = changes.tidied(cv2.bitwise_and(mask, whole), area)
        found.regions.append(Region(contour, discs >= _ALONE, _is_at_border(box, now)))
        known = len(found.blobs)
        _add_blobs_and_hands(found, mask, now, still, (left, top), disc_px)
        if discs >= _ALONE and found.regions[-1].at_border:
            found.blobs[known:] = [blob._replace(alone=False) for blob in found.blobs[known:]]
    near = -(0.5 + _BESIDE_A_HAND) * disc_px
    for index, blob in enumerate(found.blobs):
        centre = blob.at.real * disc_px, blob.at.imag * disc_px
        if blob.free and any(cv2.pointPolygonTest(h, centre, True) > near for h in found.hands):
            found.blobs[index] = blob._replace(free=False)
    return found


def _is_at_border(box: cv2.typing.Rect, picture: Array) -> bool:
    x, y, width, height = box
    return bool(min(x, y, picture.shape[1] - x - width, picture.shape[0] - y - height) <= 0)


def _add_blobs_and_hands(
    found: Foreground,
    mask: Array,
    now: Array,
    still: Array,
    corner: tuple[int, int],
    disc_px: float,
) -> None:
    contours, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE, offset=corner)
    for contour in contours:
        x, y, width, height = box = cv2.boundingRect(contour)
        own = np.zeros((height + 2, width + 2), np.uint8)
        cv2.fillPoly(own, [contour], 1, offset=(1 - x, 1 - y))
        if (discs := cv2.countNonZero(own) / (math.pi * disc_px**2 / 4)) < _SMALLEST:
            continue
        inside = cv2.distanceTransform(own, cv2.DIST_L2, 3)[1:-1, 1:-1]
        part, at_border = np.s_[y : y + height, x : x + width], _is_at_border(box, now)
        too_wide = 2 * inside.max() > _WIDEST * disc_px
        is_hand = (
            too_wide
            or math.hypot(width, height) > _LONGEST * disc_px
            or (at_border and discs > 2.5)
        )
        if is_hand:
            found.hands.append(contour)
        hull = cv2.contourArea(cv2.convexHull(contour))
        ragged = discs < 1.6 and len(contour) > 8 and cv2.contourArea(contour) < 0.7 * hull
        cores = list(_cores(inside, disc_px, alone=not is_hand))
        if not is_hand and any(core.length > 1.5 and core.size > 0.8 for core in cores):
            touching = list(_touching(now[part], inside, disc_px))
            cores = touching if len(touching) > max(len(cores), discs / 1.7) else cores
        for centre, size, length, pixels in cores:
            is_now, was = (cv2.mean(picture[part], pixels)[:3] for picture in (now, still))
            blue, green, red = np.subtract(is_now, was).tolist()
            at, free = (centre + complex(x, y)) / disc_px, not (is_hand or at_border or ragged)
            found.blobs.append(Blob(at, (blue, green, red), size, length, free))


def _cores(inside: Array, disc_px: float, *, alone: bool) -> Iterator[_Core]:
    """Each disc in a shape. `inside` is each pixel's distance from the shape's edge."""
    depth = max(_CORE * disc_px + 0.4, 0.7 * float(inside.max()) * alone)
    count, labels, boxes, _ = cv2.connectedComponentsWithStats((inside > depth).astype(np.uint8))
    if alone and count <= 2:
        centre, width, length = _measured((inside > 0).astype(np.uint8), disc_px)
        yield _Core(centre, width, length, (inside > inside.max() / 3).astype(np.uint8))
        return
    for label in range(1, count):
        if max(boxes[label, 2:4]) < (_LONGEST if alone else 1) * disc_px:
            pixels = (labels == label).astype(np.uint8)
            centre, thin, long = _measured(pixels, disc_px)
            width = 2 * cv2.minMaxLoc(inside, pixels)[1] / disc_px
            if width < _WIDEST - 0.25 * (not alone):
                yield _Core(centre, width, width + long - thin, pixels)


def _touching(picture: Array, inside: Array, disc_px: float) -> Iterator[_Core]:
    """Discs that lie so close that only their round edges tell them apart."""
    for _, centre in circles.all_circles(picture, disc_px):
        x, y = int(centre.real), int(centre.imag)
        if inside[y, x] > _CORE * disc_px:
            pixels = np.zeros(inside.shape, np.uint8)
            cv2.circle(pixels, (x, y), int(0.4 * disc_px), 1, cv2.FILLED)
            yield _Core(centre, 1, 1, pixels)


def _measured(pixels: Array, disc_px: float) -> tuple[complex, float, float]:
    """The centre, the width and the length of the ellipse that is most like them."""
    moments = cv2.moments(pixels, True)
    count = moments["m00"]
    spread = (moments["mu20"] + moments["mu02"]) / count / 2
    skew = math.hypot(moments["mu20"] - moments["mu02"], 2 * moments["mu11"]) / count / 2
    width, length = (4 * math.sqrt(max(spread + s, 0.06)) / disc_px for s in (-skew, skew))
    return complex(moments["m10"], moments["m01"]) / count, width, length
