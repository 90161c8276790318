"""What things are made of, as the share of blue, green and red light that each reflects."""

from functools import cache

import cv2
import numpy as np

from dueltable.hardware.camera.patterns import Array
from dueltable.hardware.camera.stickers import (
    BLACK_RING,
    BOARD_SQUARES,
    LABEL,
    TINT,
    Sticker,
    code_radius,
)
from dueltable.sim.webcam import faces
from dueltable_display.paint.theme import seat_colour

Colour = tuple[float, float, float]

PAPER, INK = 0.85, 0.05
TABLETOPS = tuple(colour[::-1] for colour in faces.TABLETOPS)
SKINS: tuple[Colour, ...] = (
    (0.3, 0.39, 0.62),
    (0.18, 0.29, 0.52),
    (0.1, 0.18, 0.36),
    (0.05, 0.09, 0.2),
    (0.025, 0.04, 0.085),
)
BLOCK: Colour = (0.17, 0.31, 0.45)
TEXELS = 144
BOARD_TEXELS = 60
"""For each square."""
_BODIES: dict[str, Colour] = {"ball": (0.03, 0.03, 0.03), "shot": (0.03, 0.03, 0.55)}


def body_colour(piece_id: str) -> Colour:
    return _BODIES.get(piece_id, (0.3, 0.48, 0.6))


@cache
def printed(sticker: Sticker, across_mm: float) -> Array:
    """A square of TEXELS, in colour times cover and then cover."""
    seat = np.array(seat_colour(sticker.name)[::-1]) if sticker.is_disc else 255
    art = np.full((4 * TEXELS, 4 * TEXELS, 3), 255 + (seat - 255) * TINT, np.uint8)
    middle, radius = (2 * TEXELS, 2 * TEXELS), 4 * TEXELS * code_radius(across_mm) / across_mm
    light, black = art[0, 0].tolist(), (0, 0, 0)
    for inner, outer, start, end in sticker.black_cells():
        arc = np.radians(np.linspace(start, end, 8))
        rim = np.stack([np.cos(arc), np.sin(arc)], axis=-1) * radius
        wedge = np.concatenate([rim * outer, rim[::-1] * inner]) + middle
        cv2.fillPoly(art, [wedge.round().astype(np.int32)], black)
    cv2.circle(art, middle, round(BLACK_RING * radius), black, -1)
    cv2.circle(art, middle, round(LABEL * radius), light, -1)
    font, stroke = cv2.FONT_HERSHEY_SIMPLEX, 2
    (width, height), _ = cv2.getTextSize(sticker.label, font, 3, stroke)
    words: Array = np.full((height + 8, width), 255, np.uint8)
    cv2.putText(words, sticker.label, (0, height + 2), font, 3, 0, stroke)
    wide = round(1.5 * LABEL * radius)
    words = cv2.resize(words, (wide, tall := round(wide * words.shape[0] / width)))
    top, left = middle[1] - tall // 2, middle[0] - wide // 2
    art[top : top + tall, left : left + wide][words < 128] = 0
    colour = INK + (PAPER - INK) * (art.astype(np.float32) / 255) ** 2
    cover = np.ones((*art.shape[:2], 1), np.float32)
    if sticker.kind == "piece":
        cover[np.hypot(*(np.indices(art.shape[:2]) + 0.5 - 2 * TEXELS)) > 2 * TEXELS] = 0
    layers = np.concatenate([colour * cover, cover], axis=-1)
    return cv2.resize(layers, (TEXELS, TEXELS), interpolation=cv2.INTER_AREA)


def tabletop(
    places: Array, table: Array, colour: Colour, rng: np.random.Generator, is_round: bool = False
) -> Array:
    """A grained top with a line across its middle, and the floor around it."""
    x, y = cv2.split(places)
    fibres = rng.standard_normal((600, 24)).astype(np.float32)
    grain = cv2.remap(fibres, x / 90, y / 3, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
    shade = (1 + 0.07 * grain) * (1 - 0.7 * np.clip(2 - np.abs(x - float(table[0]) / 2), 0, 1))
    width, depth = table.tolist()
    room = np.minimum(np.minimum(x, width - x), np.minimum(y, depth - y))
    if is_round:
        room = width / 2 - np.hypot(x - width / 2, y - depth / 2)
    inside = np.clip(room + 0.5, 0, 1)
    floor = (0.09 + 0.015 * grain) * (1 - inside)
    return np.dstack([shade * inside * part + floor for part in colour])


@cache
def lens_board() -> Array:
    """With a white margin one square wide, in colour and then cover."""
    squares = np.indices(BOARD_SQUARES[::-1]).sum(axis=0) % 2
    shade = np.kron(np.pad(squares, 1, constant_values=1), np.ones((BOARD_TEXELS, BOARD_TEXELS)))
    soft = cv2.GaussianBlur((INK + (PAPER - INK) * shade).astype(np.float32), (0, 0), 0.7)
    return cv2.merge([soft, np.ones_like(soft)])
