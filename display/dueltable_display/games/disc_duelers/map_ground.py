"""What never moves on the map: the tabletop, its lines and its terrain."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface, Vector2

from dueltable.messages.live_map import MapBlock, MapLine
from dueltable_display.paint.theme import AMBER, FAINT, MUTED, PANEL, RAISED, mix

TABLETOP = mix(PANEL, RAISED, 0.8)
_SMOOTHING = 2


@lru_cache(maxsize=4)
def ground(
    size: tuple[int, int],
    scale: float,
    unit: float,
    is_round: bool,
    lines: tuple[MapLine, ...],
    terrain: tuple[MapBlock, ...],
    rang: tuple[str, ...],
) -> Surface:
    """`scale` is in pixels a millimetre."""
    layer, scale = Surface(Vector2(size) * _SMOOTHING, depth=32), scale * _SMOOTHING
    layer.fill(PANEL if is_round else TABLETOP)
    thin = max(round(2 * unit * _SMOOTHING), 2)
    outline = pygame.draw.ellipse if is_round else pygame.draw.rect
    outline(layer, TABLETOP, layer.get_rect())
    outline(layer, FAINT, layer.get_rect(), thin)
    for line in lines:
        one, other = (Vector2(end) * scale for end in line.ends)
        if line.kind == "court":
            half = Rect(one, other - one)
            half.normalize()
            pygame.draw.rect(layer, MUTED, half, thin)
        else:
            pygame.draw.line(layer, MUTED, one, other, 2 * thin)
    for block in terrain:
        if len(block.corners) > 2:
            corners = [Vector2(corner) * scale for corner in block.corners]
            pygame.draw.polygon(layer, AMBER if block.id in rang else FAINT, corners)
    return pygame.transform.smoothscale(layer, size)
