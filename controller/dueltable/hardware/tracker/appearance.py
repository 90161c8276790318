"""What a piece looks like, from a close-up of it."""

from base64 import b64encode
from typing import Literal

import cv2
import numpy as np

from dueltable.hardware.camera import sticker_detector
from dueltable.hardware.camera.patterns import Array
from dueltable.hardware.camera.stickers import code_radius
from dueltable.hardware.tracker import changes
from dueltable.hardware.tracker.view import DETAIL_PX, View
from dueltable.messages.looks import SPOTS
from dueltable.referee.motion.tracks import Resting

_CLOSE_UP = 2.2
_RADII = (0.12, 0.26, 0.39)
_TABLETOP = 0.95
_GREY = 128


def _ring(picture: Array, radii: tuple[float, ...]) -> Array:
    turns = np.exp(2j * np.pi * np.arange(SPOTS) / SPOTS)
    spots = np.outer(turns, radii) * DETAIL_PX + picture.shape[0] // 2 * (1 + 1j)
    x, y = (part.astype(np.float32) for part in (spots.real, spots.imag))
    return cv2.remap(picture, x, y, cv2.INTER_LINEAR).astype(float)


def look_of(view: View, frame: Array, at: complex) -> str:
    """Its colours are given against the table's beside it, which cancels the light."""
    close_up = changes.as_log(view.close_up(frame, at, _CLOSE_UP))
    picture = cv2.GaussianBlur(close_up, (0, 0), 0.07 * DETAIL_PX)
    tabletop = np.median(_ring(picture, (_TABLETOP,)), axis=0)
    levels = np.clip(_ring(picture, _RADII) - tabletop + _GREY, 0, 255)
    return b64encode(levels.astype(np.uint8).tobytes()).decode()


def shape_of(view: View, frame: Array, piece: Resting) -> Literal["", "shot", "cube"]:
    """Of the small pieces, only the red one is a shot."""
    if piece.size == 1:
        return ""
    blue, green, red, _ = cv2.mean(view.close_up(frame, piece.at, 0.25))
    return "shot" if red > 1.7 * max(blue, green) else "cube"


def sticker_on(view: View, frame: Array, at: complex, disc_mm: float) -> str | None:
    grey = cv2.cvtColor(view.close_up(frame, at, _CLOSE_UP), cv2.COLOR_BGR2GRAY)
    radius = code_radius(disc_mm) / disc_mm * DETAIL_PX
    marks = sticker_detector.find(
        grey, radius, lambda spots: np.tile(radius * np.eye(2), (len(spots), 1, 1))
    )
    central = (m for m in marks if np.abs(np.subtract(m.pixel, len(grey) // 2)).max() < radius / 2)
    return next((m.sticker.name for m in central if m.sure and m.sticker.kind == "piece"), None)
