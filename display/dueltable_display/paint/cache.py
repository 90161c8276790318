"""Spares a part of the picture from being laid out again while nothing in it changes."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Concatenate, ParamSpec

from pygame import Rect

from dueltable_display.paint.canvas import Canvas
from dueltable_display.paint.dirty_rects import Mark
from dueltable_display.paint.text import Written

_MOST_KEPT = 96

Arguments = ParamSpec("Arguments")
Part = Callable[Concatenate[Canvas, Rect, Arguments], None]


def cached_drawing(draw: Part[Arguments]) -> Part[Arguments]:
    """The part's arguments must be hashable, and it may not use `canvas.surface`."""
    kept: dict[Hashable, tuple[list[Mark], list[Written], list[tuple[Rect, str]]]] = {}

    @wraps(draw)
    def draw_cached(
        canvas: Canvas, box: Rect, /, *arguments: Arguments.args, **named: Arguments.kwargs
    ) -> None:
        key = (canvas.unit, canvas.teams, canvas.portraits, *box, *arguments, *named.items())
        if known := kept.pop(key, None):
            canvas.painter.add(known[0])
            canvas.written += known[1]
            canvas.buttons += known[2]
        else:
            marks, written = len(canvas.painter.marks), len(canvas.written)
            buttons = len(canvas.buttons)
            draw(canvas, box, *arguments, **named)
            known = canvas.painter.marks[marks:], canvas.written[written:], canvas.buttons[buttons:]
        kept[key] = known
        if len(kept) > _MOST_KEPT:
            del kept[next(iter(kept))]

    return draw_cached
