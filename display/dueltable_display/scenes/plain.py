"""Any game without a scene of its own: players, scores and the log."""

from collections.abc import Sequence

from pygame import Rect

from dueltable.messages.state import Player
from dueltable_display.frame import Frame
from dueltable_display.paint.boxes import best_columns, centred, cut_bottom, grid, inset
from dueltable_display.paint.canvas import Canvas
from dueltable_display.paint.theme import MUTED
from dueltable_display.parts.player import draw_card
from dueltable_display.view import View

LOG_LINES = 3


def draw_plain(canvas: Canvas, box: Rect, view: View, frame: Frame) -> None:
    # Without a ruling, the strip below the scene shows the newest line.
    lines = (view.log if view.ruling else view.log[:-1])[-LOG_LINES:]
    if lines:
        height = min(48 * canvas.unit * len(lines), box.h * 0.28)
        log, box = cut_bottom(box, height, canvas.gap)
        rows = grid(inset(log, 32 * canvas.unit, 0), len(lines), 1)
        for line, row in zip(lines, rows, strict=True):
            canvas.text(view.with_short_names(line), row, MUTED, bold=False, shrink=0.7)
    draw_standings(canvas, box, view.players, view, frame)


def draw_standings(
    canvas: Canvas, box: Rect, players: Sequence[Player], view: View, frame: Frame
) -> None:
    cells = grid(box, len(players), best_columns(box, len(players), 5), canvas.gap * 0.6)
    for player, cell in zip(players, cells, strict=True):
        card = centred(cell, cell.w, min(cell.h, 240 * canvas.unit))
        if any(each.summary for each in players) and card.h > 150 * canvas.unit:
            line, card = cut_bottom(card, card.h * 0.3)
            canvas.text(
                player.summary, inset(line, canvas.gap, 0), MUTED, size=40, bold=False, lines=2
            )
        draw_card(canvas, card, card, player, view, frame)
