"""The corner stickers: found anywhere at first, and then checked where they were."""

import itertools

import cv2
import numpy as np

from dueltable.hardware.camera.patterns import Array
from dueltable.hardware.camera.pose import Pose, crop
from dueltable.hardware.camera.sticker_detector import Axes, Mark, find
from dueltable.hardware.camera.stickers import CORNER_MM, CORNERS, code_radius

RADIUS_MM = code_radius(CORNER_MM)
_CLEAR = 0.88
"""A sticker that is less like its code is partly covered, which would pull its centre aside."""
_SEARCH_RADIUS, _SIZE_STEP, _SQUEEZE = 8, 1.15, 0.2

Corners = dict[int, Array]
"""The pixel of each that was read, by its place in CORNERS."""


def search(grey: Array, table_mm: float) -> Corners:
    """At every size at which the table's shorter side could fill from half of the frame."""
    largest = 1.1 * min(grey.shape) * RADIUS_MM / table_mm
    found: Corners = {}
    for squeeze, step in itertools.product((0, _SQUEEZE), (1, 2, 3, 0, 4, 5, 6)):
        if squeeze and not found:
            break
        radius = largest / _SIZE_STEP**step
        shrink = min(_SEARCH_RADIUS / radius, 1)
        small = cv2.resize(grey, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
        marks = find(small, radius * shrink, _squeezed(small, radius * shrink, squeeze))
        found = {n: (pixel + 0.5) / shrink - 0.5 for n, pixel in _among(marks, 0).items()} | found
        if len(found) == len(CORNERS):
            break
    return found


def _squeezed(picture: Array, radius: float, squeeze: float) -> Axes:
    """A wide lens and a tilt both shorten a far sticker along the line to the picture's middle."""

    def axes(pixels: Array) -> Array:
        outward = pixels - np.array(picture.shape[::-1]) / 2
        outward /= np.linalg.norm(outward, axis=1, keepdims=True) + 1e-6
        along = outward[:, :, None] * outward[:, None]
        return np.asarray(radius * (np.eye(2) * (1 + squeeze / 2) - squeeze * along))

    return axes


def check(grey: Array, pose: Pose) -> Corners:
    found: Corners = {}
    for number, (pixel, axes) in enumerate(zip(pose.corners, pose.axes(pose.corners), strict=True)):
        radius = RADIUS_MM * float(np.sqrt(abs(np.linalg.det(axes))))
        patch, origin = crop(grey, pixel + np.array([[-2], [2]]) * radius)
        marks = find(patch, radius, lambda pixels: pose.axes(pixels) * RADIUS_MM, origin)
        if (seen := _among(marks, _CLEAR).get(number)) is not None:
            found[number] = seen
    return found


def _among(marks: list[Mark], least: float) -> Corners:
    return {
        CORNERS.index(mark.sticker.name): np.array(mark.pixel)
        for mark in marks
        if mark.sure and mark.sticker.kind == "corner" and mark.likeness >= least
    }


def missing(found: Corners) -> str:
    return ", ".join(name for number, name in enumerate(CORNERS) if number not in found)
