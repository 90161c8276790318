"""Before the first match, and before the first state."""

from pygame import Rect

from dueltable_display.frame import Frame
from dueltable_display.paint import shapes
from dueltable_display.paint.boxes import centred, cut_bottom, cut_top, grid, square
from dueltable_display.paint.canvas import Canvas
from dueltable_display.paint.theme import AMBER, MUTED, RAISED, seat_colour
from dueltable_display.view import View

_KEYS = "Keyboard: 1–6  ·  M move  ·  A attack  ·  Enter ok  ·  Backspace back"


def draw_lobby(canvas: Canvas, box: Rect, view: View, frame: Frame) -> None:
    keys, box = cut_bottom(box, 48 * canvas.unit)
    _wordmark(canvas, box)
    canvas.text(_KEYS, keys, MUTED, size=36, bold=False, align="centre")


def draw_waiting(canvas: Canvas, box: Rect, frame: Frame) -> None:
    words, box = cut_bottom(box, box.h * 0.34)
    _wordmark(canvas, box)
    reason = frame.stale or "Waiting for the daemon."
    line = centred(words, words.w * 0.9, words.h)
    canvas.text(reason, line, AMBER, size=72, lines=3, align="centre")


def _wordmark(canvas: Canvas, box: Rect) -> None:
    height = min(box.h * 0.86, box.w * 0.4)
    seats, name = cut_top(centred(box, min(height * 2.5, box.w), height), height * 0.42)
    for life, (seat, cell) in enumerate(zip("ABCDEF", grid(seats, 6, 6), strict=True), 1):
        disc = square(cell, 0.88)
        shapes.ring(canvas.painter, disc, life, 6, seat_colour(seat), RAISED)
        canvas.emblem(seat, square(disc, 0.56))
    canvas.label("Duel Table", name)
