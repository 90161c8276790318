"""An idle table: a flick on the map, the leaders, and an invitation."""

from functools import lru_cache
from math import cos, sin

import pygame
from pygame import Rect, Surface

from dueltable_display.frame import Frame, Show
from dueltable_display.games.disc_duelers.live_map import draw_map
from dueltable_display.paint.boxes import centred, cut_bottom, cut_left, cut_top, grid, inset
from dueltable_display.paint.canvas import Canvas
from dueltable_display.paint.theme import DARK, LIGHT, MUTED, SEAT_COLOURS
from dueltable_display.parts.league import draw_leaders, has_standings

_DRIFT = 12
"""In units."""


def drifted(canvas: Canvas, box: Rect, show: Show) -> Rect:
    """Everything moves a little with each flick, so that no edge burns into the screen."""
    reach, angle = _DRIFT * canvas.unit, show.number * 0.7
    return inset(box, reach / 2).move(round(reach * cos(angle)), round(reach * sin(angle * 1.3)))


def draw_attract(canvas: Canvas, box: Rect, show: Show, frame: Frame) -> None:
    gap, swapped = canvas.gap * 0.7, show.number // 2 % 2 if show.dozing else show.swapped
    stats = frame.stats if has_standings(frame.stats) else None
    if box.w > box.h * 2:
        call, box = grid(box, 2, 2, gap)[:: -1 if swapped else 1]
    else:
        call, box = (cut_bottom if swapped else cut_top)(box, min(box.h * 0.22, box.w * 0.24), gap)
    _invitation(canvas, call, show)
    if stats is None:
        _flick(canvas, box, show)
    elif box.h > 700 * canvas.unit:
        leaders, box = (cut_top if swapped else cut_bottom)(box, box.h * 0.42, gap)
        _flick(canvas, box, show)
        draw_leaders(canvas, leaders, stats, show.number)
    elif show.number % 2:
        draw_leaders(canvas, box, stats, show.number // 2)
    else:
        _flick(canvas, box, show)


def dim(canvas: Canvas) -> None:
    canvas.painter.blit(_shade(canvas.box.size), canvas.box)


@lru_cache(maxsize=1)
def _shade(size: tuple[int, int]) -> Surface:
    shade = Surface(size, pygame.SRCALPHA)
    shade.fill((0, 0, 0, 110))
    return shade


def _invitation(canvas: Canvas, box: Rect, show: Show) -> None:
    colour = SEAT_COLOURS[show.number % (len(SEAT_COLOURS) - 1)]
    ground, ink = (DARK, colour) if show.dozing else (colour, DARK)
    canvas.panel(box, ground)
    words = centred(box, box.w * 0.92, min(box.h * 0.94, box.w * 0.42))
    name, call = cut_top(words, words.h * 0.26)
    canvas.label("DUEL TABLE", name, ink)
    canvas.label("Press OK", call, ink)
    canvas.buttons.append((box, "ok"))


def _flick(canvas: Canvas, box: Rect, show: Show) -> None:
    line, box = cut_bottom(box, min(box.h * 0.16, 54 * canvas.unit))
    canvas.unturned.append(box)
    draw_map(canvas, box, show.clip.table, show.clip.table.flick, show.ms)
    kind, line = cut_left(inset(line, canvas.gap / 2, 0), line.w * 0.24, canvas.gap / 2)
    canvas.text("Replay" if show.real else "Simulated", kind, MUTED, size=34, bold=False)
    canvas.text(show.clip.caption, line, LIGHT, size=40, align="right", shrink=0.5)
