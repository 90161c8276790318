"""Antialiased shapes: each is drawn large, scaled down and kept."""

from collections.abc import Iterable
from functools import lru_cache
from math import cos, pi, sin, tau

import pygame
from pygame import Rect, Surface

from dueltable_display.paint.dirty_rects import DirtyRectPainter
from dueltable_display.paint.theme import Colour

Outline = list[tuple[float, float]]
MOST_RING_SEGMENTS = 12


def _arc(radius: float, start: float, end: float) -> Outline:
    """Angles are turns, clockwise from the top."""
    steps = max(round(abs(end - start) * 120), 1)
    angles = (tau * (start + (end - start) * step / steps) for step in range(steps + 1))
    return [(radius * sin(angle), -radius * cos(angle)) for angle in angles]


def _star(points: int, inner: float) -> Outline:
    radii = (1, inner) * points
    return [(r * sin(pi * i / points), -r * cos(pi * i / points)) for i, r in enumerate(radii)]


def _heart() -> Outline:
    angles = (tau * step / 60 for step in range(60))
    return [
        (sin(t) ** 3, -(13 * cos(t) - 5 * cos(2 * t) - 2 * cos(3 * t) - cos(4 * t) + 2.5) / 16)
        for t in angles
    ]


def _bar(x: float, y: float) -> Outline:
    return [(-x, -y + 0.14 * y), (-x + 0.14 * x, -y), (x, y - 0.14 * y), (x - 0.14 * x, y)]


def _block(left: float, top: float, right: float, bottom: float) -> Outline:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


_CHEQUERS = [
    _block(x / 2 - 1, y / 2 - 0.75, x / 2 - 0.5, y / 2 - 0.25)
    for x in range(4)
    for y in range(3)
    if (x + y) % 2 == 0
]
_TRIANGLE: Outline = [(0, -1), (1, 0.85), (-1, 0.85)]
# Each figure is its polygons, in a square from -1 to 1.
_FIGURES: dict[str, list[Outline]] = {
    "circle": [_arc(1, 0, 1)],
    "square": [[(-0.86, -0.86), (0.86, -0.86), (0.86, 0.86), (-0.86, 0.86)]],
    "triangle": [_TRIANGLE],
    "diamond": [_star(2, 1)],
    "hexagon": [_star(3, 1)],
    "shield": [[(-0.88, -0.9), (0.88, -0.9), (0.88, 0.3), (0, 1), (-0.88, 0.3)]],
    "heart": [_heart()],
    "attack": [_star(8, 0.52)],
    "move": [[(-0.8, -0.85), (0.9, 0), (-0.8, 0.85), (-0.35, 0)]],
    "star": [_star(5, 0.45)],
    "cross": [_bar(1, 1), _bar(-1, 1)],
    "bolt": [[(0.4, -1), (-0.7, 0.2), (-0.1, 0.2), (-0.4, 1), (0.7, -0.25), (0.1, -0.25)]],
    "plus": [_block(-0.9, -0.3, 0.9, 0.3), _block(-0.3, -0.9, 0.3, 0.9)],
    "tick": [[(-1, 0.1), (-0.7, -0.2), (-0.3, 0.2), (0.7, -0.8), (1, -0.5), (-0.3, 0.8)]],
    "crate": [
        [(0, -1), (0.84, -0.56), (0, -0.12), (-0.84, -0.56)],
        [(-0.92, -0.4), (-0.08, 0.04), (-0.08, 1), (-0.92, 0.54)],
        [(0.92, -0.4), (0.08, 0.04), (0.08, 1), (0.92, 0.54)],
    ],
    "flag": _CHEQUERS,
    "swirl": [[(0, 0), *_arc(1, third / 3, third / 3 + 1 / 6)] for third in range(3)],
    "halo": [_arc(1, 0, 1) + _arc(0.92, 1, 0)],
    "rays": [[(0, 0), *_arc(1, ray / 16, (ray + 0.5) / 16)] for ray in range(16)],
    "crown": [[(-1, -0.5), (-0.5, 0), (0, -0.8), (0.5, 0), (1, -0.5), (0.8, 0.7), (-0.8, 0.7)]],
}


def figure(surface: Surface | DirtyRectPainter, name: str, box: Rect, colour: Colour) -> None:
    """Draws the named figure as large as fits in the middle of the box."""
    _put(surface, _figure(name, min(box.size), colour), box)


def ring(
    surface: Surface | DirtyRectPainter,
    box: Rect,
    part: int,
    whole: int,
    lit: Colour,
    unlit: Colour,
) -> None:
    """A gauge: one segment a point while they can be counted, and otherwise one arc."""
    side, whole = min(box.size), max(part, whole, 1)
    _put(surface, _ring(side, part, whole, whole, unlit), box)
    _put(surface, _ring(side, 0, part, whole, lit), box)


def rounded(surface: Surface | DirtyRectPainter, box: Rect, radius: float, colour: Colour) -> None:
    r = max(min(round(radius), box.w // 2, box.h // 2), 0)
    corners = _figure("circle", 2 * r, colour)
    for x, from_x in ((box.left, 0), (box.right - r, r)):
        for y, from_y in ((box.top, 0), (box.bottom - r, r)):
            surface.blit(corners, (x, y), (from_x, from_y, r, r))
    surface.fill(colour, Rect(box.x + r, box.y, box.w - 2 * r, r))
    surface.fill(colour, box.inflate(0, -2 * r))
    surface.fill(colour, Rect(box.x + r, box.bottom - r, box.w - 2 * r, r))


def _put(surface: Surface | DirtyRectPainter, sprite: Surface, box: Rect) -> None:
    surface.blit(sprite, sprite.get_rect(center=box.center))


@lru_cache(maxsize=256)
def _figure(name: str, side: int, colour: Colour) -> Surface:
    return _tinted(_figure_mask(name, side), colour)


@lru_cache(maxsize=128)
def _figure_mask(name: str, side: int) -> Surface:
    return _mask(_FIGURES[name], side)


@lru_cache(maxsize=128)
def _ring(side: int, first: int, last: int, whole: int, colour: Colour) -> Surface:
    spans = [(first / whole, last / whole)] if last > first else []
    if 1 < whole <= MOST_RING_SEGMENTS:
        spans = [(i / whole + 0.011, (i + 1) / whole - 0.011) for i in range(first, last)]
    return _tinted(_mask((_arc(1, a, b) + _arc(0.83, b, a) for a, b in spans), side), colour)


def _mask(outlines: Iterable[Outline], side: int) -> Surface:
    large = side * (4 if side < 80 else 3 if side < 200 else 2)
    layer = Surface((large, large), pygame.SRCALPHA)
    half = (large - 1) / 2
    for outline in outlines:
        points = [(round(half + x * half), round(half + y * half)) for x, y in outline]
        pygame.draw.polygon(layer, (0, 0, 0, 255), points)
    return pygame.transform.smoothscale(layer, (side, side))


def _tinted(mask: Surface, colour: Colour) -> Surface:
    sprite = Surface(mask.get_size(), pygame.SRCALPHA)
    sprite.fill((*colour, 0))
    sprite.blit(mask, (0, 0), special_flags=pygame.BLEND_RGBA_ADD)
    return sprite
