"""A page of text, all of one size."""

from pygame import Rect

from dueltable_display.paint.boxes import cut_top
from dueltable_display.paint.canvas import Canvas
from dueltable_display.paint.text import LINE_HEIGHT, rows_of

_SIZES = range(64, 15, -4)
_SPACING = 0.5


def draw_paragraphs(canvas: Canvas, box: Rect, text: str) -> None:
    paragraphs = text.splitlines()
    for size in _SIZES:
        pixels = size * canvas.unit
        rows = [rows_of(paragraph, pixels, box.w) for paragraph in paragraphs]
        if (sum(rows) * LINE_HEIGHT + len(rows) * _SPACING) * pixels <= box.h:
            break
    for paragraph, count in zip(paragraphs, rows, strict=True):
        place, box = cut_top(box, count * pixels * LINE_HEIGHT + 1, pixels * _SPACING)
        canvas.text(paragraph, place, size=size, bold=False, lines=count)
