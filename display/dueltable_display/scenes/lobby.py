"""Between matches, and before the first state."""

from pygame import Rect

from dueltable_display.frame import Frame
from dueltable_display.paint import shapes
from dueltable_display.paint.boxes import centred, cut_bottom, cut_top, grid, square
from dueltable_display.paint.canvas import Canvas
from dueltable_display.paint.theme import AMBER, MUTED, RAISED, seat_colour
from dueltable_display.parts.league import draw_leaders, has_standings
from dueltable_display.view import View

_KEYS = "Keyboard: 1–6  ·  M move  ·  A attack  ·  Enter ok  ·  Backspace back"
_ONE_LINE = 800


def draw_lobby(canvas: Canvas, box: Rect, view: View, frame: Frame) -> None:
    keys, box = cut_bottom(
        box, min((48 if box.w > _ONE_LINE * canvas.unit else 84) * canvas.unit, box.h * 0.3)
    )
    if not (frame.stats and has_standings(frame.stats)):
        draw_wordmark(canvas, box)
    else:
        if box.h > 620 * canvas.unit:
            name, box = cut_top(box, box.h * 0.22, canvas.gap)
            draw_wordmark(canvas, name)
        draw_leaders(canvas, box, frame.stats)
    words = "The last match was abandoned" if view.abandoned else _KEYS
    canvas.text(words, keys, MUTED, size=36, bold=False, align="centre", lines=2)


def draw_waiting(canvas: Canvas, box: Rect, frame: Frame) -> None:
    words, box = cut_bottom(box, box.h * 0.34)
    draw_wordmark(canvas, box)
    reason = frame.stale or "Waiting for the daemon."
    line = centred(words, words.w * 0.9, words.h)
    canvas.text(reason, line, AMBER, size=72, lines=3, align="centre")


def draw_wordmark(canvas: Canvas, box: Rect) -> None:
    height = min(box.h * 0.86, box.w * 0.4)
    seats, name = cut_top(centred(box, min(height * 2.5, box.w), height), height * 0.42)
    for life, (seat, cell) in enumerate(zip("ABCDEF", grid(seats, 6, 6), strict=True), 1):
        disc = square(cell, 0.88)
        shapes.ring(canvas.painter, disc, life, 6, seat_colour(seat), RAISED)
        canvas.emblem(seat, square(disc, 0.56))
    canvas.label("Duel Table", name)
