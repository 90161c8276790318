"""Before the first duel: the fighters to pick from."""

from pygame import Rect

from dueltable_display.games.battlecon.model import Duel
from dueltable_display.paint.boxes import best_columns, cut_left, cut_top, grid, inset
from dueltable_display.paint.canvas import Canvas
from dueltable_display.paint.theme import DARK, LIGHT, MUTED, PANEL, seat_colour

MOST_SHOWN = 60


def draw_roster(canvas: Canvas, box: Rect, duel: Duel) -> None:
    gap = canvas.gap * 0.6
    top, box = cut_top(box, min(box.h * 0.26, 100 * canvas.unit), gap)
    for player, cell in zip(duel.players, grid(top, 2, 2, canvas.gap), strict=True):
        mark, words = cut_left(cell, min(cell.h, cell.w * 0.15), gap)
        canvas.emblem(player.seat, inset(mark, mark.w * 0.05))
        name, pick = cut_top(words, words.h * 0.56)
        canvas.text(player.name, name)
        canvas.text(player.fighter or "Yet to pick", pick, MUTED, bold=False)
    takers = {player.fighter: player.seat for player in duel.players}
    roster = duel.roster[:MOST_SHOWN]
    cells = grid(box, len(roster), best_columns(box, len(roster), 4.5), gap)
    for card, cell in zip(roster, cells, strict=True):
        seat = takers.get(card.name)
        canvas.panel(cell, seat_colour(seat) if seat else PANEL, 12)
        ink = DARK if seat else LIGHT
        canvas.text(card.name, inset(cell, gap, 0), ink, size=44, align="centre", shrink=0.4)
