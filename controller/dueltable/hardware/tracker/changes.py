"""What differs between two pictures, apart from the light.

Pictures are compared as logarithms, in which a shadow takes the same amount from every colour.
"""

import cv2
import numpy as np

from dueltable.hardware.camera.patterns import Array

_BLACK = 24
"""Added first, or the noise in dark places would outweigh everything."""
_PER_E = 255 / np.log(1 + 255 / _BLACK)
_LEVELS = np.arange(256.0)
_DEEPEST_SHADOW, _FAINT_EDGE = 62, 6
_SQUARE = np.ones((3, 3), np.uint8)


def as_log(picture: Array, gains: Array | None = None) -> Array:
    """`gains` are for blue, green and red."""
    levels = _LEVELS[:, None] * (np.ones(1) if gains is None else gains)
    table = np.clip(_PER_E * np.log1p(levels / _BLACK) + 0.5, 0, 255).astype(np.uint8)
    return cv2.LUT(picture, table[:, None] if table.shape[1] > 1 else table)


def as_linear(logs: Array) -> Array:
    return np.asarray(np.expm1(logs / _PER_E) * _BLACK)


def changed(now: Array, before: Array, least: float) -> Array:
    """Where any colour differs by more than `least`. `cv2.inRange` takes twice as long."""
    colours = cv2.threshold(cv2.absdiff(now, before), round(least), 255, cv2.THRESH_BINARY)[1]
    return cv2.threshold(cv2.cvtColor(colours, cv2.COLOR_BGR2GRAY), 0, 255, cv2.THRESH_BINARY)[1]


def shifted_to_fit(before: Array, now: Array) -> Array:
    """`before`, with each edge moved by up to half a pixel, as a camera's sway would."""
    nearest = cv2.min(cv2.max(now, cv2.erode(before, _SQUARE)), cv2.dilate(before, _SQUARE))
    return cv2.addWeighted(before, 0.5, nearest, 0.5, 0)


def not_shadow(now: Array, before: Array, least: float) -> Array:
    """What has changed its hue, grown brighter, or grown darker than a shadow makes it."""
    blue, green, red = cv2.split(cv2.subtract(now, before, dtype=cv2.CV_16S))
    most, fewest = cv2.max(cv2.max(blue, green), red), cv2.min(cv2.min(blue, green), red)
    # A shadow is also a little coloured, in proportion to its depth.
    hue = cv2.addWeighted(most, 1, fewest, -0.84, 0)
    shadow = (cv2.max(hue, most) <= int(least)) & (fewest >= -_DEEPEST_SHADOW)
    return np.asarray(shadow.view(np.uint8) - np.uint8(1))


def darker_part(now: Array, before: Array, least: float) -> Array:
    """What has darkened nearly half as much as the most, which leaves out a shadow's soft edge."""
    loss = cv2.cvtColor(cv2.subtract(before, now), cv2.COLOR_BGR2GRAY)
    return cv2.threshold(loss, max(least, 0.4 * float(loss.max())), 255, cv2.THRESH_BINARY)[1]


def tidied(mask: Array, largest_hole: float) -> Array:
    """Without specks and hairlines, and with no hole where a picture has the table's colour."""
    mask = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, _SQUARE)
    contours, nesting = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    for contour, (*_, parent) in zip(contours, nesting[0] if contours else (), strict=True):
        if parent >= 0 and cv2.contourArea(contour) < largest_hole:
            cv2.drawContours(mask, [contour], 0, 255, cv2.FILLED)
    return cv2.morphologyEx(mask, cv2.MORPH_OPEN, _SQUARE)


def edge_strength(picture: Array, contour: Array) -> float:
    """How sharply the picture changes across most of that outline."""
    x, y, width, height = cv2.boundingRect(contour)
    left, top = max(x - 3, 0), max(y - 3, 0)
    part = picture[top : y + height + 3, left : x + width + 3]
    edges = cv2.morphologyEx(part, cv2.MORPH_GRADIENT, np.ones((5, 5), np.uint8))
    line = np.zeros(part.shape[:2], np.uint8)
    cv2.drawContours(line, [contour], 0, 255, 1, offset=(-left, -top))
    return float(np.quantile(edges[line > 0].max(axis=1), 0.3))


def stands_out(picture: Array, other: Array, contour: Array) -> bool:
    """Whether what has that outline is in this picture, and not in the other."""
    return edge_strength(picture, contour) > 1.4 * edge_strength(other, contour) + _FAINT_EDGE
