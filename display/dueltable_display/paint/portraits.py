"""A character's round picture: the owner's, else the camera's colours, else one from its name."""

import unicodedata
from base64 import b64decode
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from math import exp
from random import Random

import pygame
from pygame import Color, Surface, Vector2

from dueltable.messages.looks import RINGS, SPOTS
from dueltable_display.paint import shapes
from dueltable_display.paint.theme import DARK, LIGHT, Colour, mix

_GRID = 13
_MOSAIC = 192
_LEVELS_PER_E = 104
_FEWEST_TO_BALANCE = 4


def key_of(name: str) -> str:
    """Without case, spaces or punctuation, some of which a file's name cannot hold."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c for c in folded if unicodedata.category(c)[0] in "LMN") or folded


@dataclass(frozen=True, eq=False)
class Portraits:
    """It is compared by identity, so a new picture needs a new one."""

    files: Mapping[str, Surface] = field(default_factory=dict)
    """Square pictures, by `key_of` the name."""
    looks: Mapping[str, str] = field(default_factory=dict)

    def sprite(self, name: str, side: int, *, dim: bool = False) -> Surface:
        picture = self.files.get(key_of(name))
        if picture is None and name in self._spots:
            picture = _mosaic(self._spots[name], self._white)
        return _round(picture or _emblem(name), max(side, 0), dim)

    @cached_property
    def _spots(self) -> dict[str, bytes]:
        found = {}
        for name, look in self.looks.items():
            with suppress(ValueError):
                if len(levels := b64decode(look)) == RINGS * SPOTS * 3:
                    found[name] = levels
        return found

    @cached_property
    def _white(self) -> tuple[int, ...]:
        """A look is relative to a tabletop of unknown colour. Many discs show what white is."""
        levels = b"".join(self._spots.values())
        channels = (levels[n::3] for n in range(3))
        if len(self._spots) < _FEWEST_TO_BALANCE:
            return (_bright(levels),) * 3
        return tuple(map(_bright, channels))


NO_PORTRAITS = Portraits()


def _bright(levels: Iterable[int]) -> int:
    ranked = sorted(levels)
    return ranked[len(ranked) * 19 // 20]


@lru_cache(maxsize=256)
def _round(picture: Surface, side: int, dim: bool) -> Surface:
    sprite = Surface((side, side), pygame.SRCALPHA)
    shade = 105 if dim else 255
    sprite.fill((shade, shade, shade, 0))
    shapes.figure(sprite, "circle", sprite.get_rect(), (shade, shade, shade))
    scaled = pygame.transform.smoothscale(picture, (side, side))
    sprite.blit(scaled, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
    return sprite


@lru_cache(maxsize=64)
def _mosaic(levels: bytes, white: tuple[int, ...]) -> Surface:
    picture, middle = Surface((_MOSAIC, _MOSAIC), depth=32), Vector2(_MOSAIC / 2)
    for ring in reversed(range(RINGS)):
        reach = Vector2(_MOSAIC * (0.55 if ring == RINGS - 1 else (ring + 1) / 2 / RINGS), 0)
        for spot in range(SPOTS):
            start = (spot * RINGS + ring) * 3
            blue, green, red = (
                min(max(round(270 * exp((level - top) / _LEVELS_PER_E)) - 24, 0), 255)
                for level, top in zip(levels[start : start + 3], white, strict=True)
            )
            edge = (middle + reach.rotate((spot + n / 2) * 360 / SPOTS) for n in (-1, 0, 1))
            pygame.draw.polygon(picture, (red, green, blue), [middle, *edge])
    return picture


@lru_cache(maxsize=128)
def _emblem(name: str) -> Surface:
    """A small symmetrical creature. One name always gives the same one."""
    rng = Random(key_of(name).encode(errors="replace"))
    hue = rng.uniform(0, 360)
    body, trim = _vivid(hue), _vivid(hue + rng.choice((50, 150, 210, 310)))
    picture = Surface((_GRID, _GRID), depth=32)
    picture.fill(mix(DARK, body, 0.2))
    middle, eye = _GRID // 2, (rng.choice((1, 2)), rng.choice((4, 5)))
    for y in range(2, _GRID - 2):
        trunk = 4 <= y <= 8
        width = rng.choice((2, 3, 3, 4)) if trunk else -1
        for x in range(5 if trunk else 4):
            colour = body if x <= width or (trunk and x <= eye[0] + 1 and y < 7) else None
            if colour is None and rng.random() < 0.42:
                colour = trim
            if x == eye[0] and y - eye[1] in (0, 1):
                colour = LIGHT if y == eye[1] else DARK
            if y == 7 and x < eye[0] and eye[1] == 4:
                colour = DARK
            if colour:
                picture.set_at((middle - x, y), colour)
                picture.set_at((middle + x, y), colour)
    return pygame.transform.scale_by(picture, 10)


def _vivid(hue: float) -> Colour:
    colour = Color.from_hsva(hue % 360, 62, 100, 100)
    return colour.r, colour.g, colour.b
