"""Spares a part of the picture from being laid out again while nothing in it changes."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Concatenate, ParamSpec

from pygame import Rect

from dueltable_display.paint.canvas import Canvas
from dueltable_display.paint.dirty_rects import Mark
from dueltable_display.paint.text import Written

_MOST_KEPT = 96

Looks = ParamSpec("Looks")
Part = Callable[Concatenate[Canvas, Rect, Looks], None]


def recalled(draw: Part[Looks]) -> Part[Looks]:
    """The part's arguments must be hashable, and it may not use `canvas.surface`."""
    kept: dict[Hashable, tuple[list[Mark], list[Written], list[tuple[Rect, str]]]] = {}

    @wraps(draw)
    def recall(canvas: Canvas, box: Rect, /, *looks: Looks.args, **named: Looks.kwargs) -> None:
        key = (canvas.unit, *box, *looks, *named.items())
        if known := kept.pop(key, None):
            canvas.easel.add(known[0])
            canvas.written += known[1]
            canvas.buttons += known[2]
        else:
            marks, written = len(canvas.easel.marks), len(canvas.written)
            buttons = len(canvas.buttons)
            draw(canvas, box, *looks, **named)
            known = canvas.easel.marks[marks:], canvas.written[written:], canvas.buttons[buttons:]
        kept[key] = known
        if len(kept) > _MOST_KEPT:
            del kept[next(iter(kept))]

    return recall
