"""Duel: the board, a card for each fighter, and a legend of what may be chosen."""

from pygame import Rect

from dueltable_display.frame import Frame
from dueltable_display.games.duel.board import ASPECT, draw_board
from dueltable_display.games.duel.fighter_card import draw_fighter_card
from dueltable_display.games.duel.legend import draw_legend
from dueltable_display.games.duel.model import Duel
from dueltable_display.paint.boxes import centred, cut_bottom, cut_left, cut_top, grid
from dueltable_display.paint.canvas import Canvas
from dueltable_display.paint.theme import MUTED
from dueltable_display.scenes.result import draw_result
from dueltable_display.view import View

WANTS_HEIGHT = True


def draw(canvas: Canvas, box: Rect, view: View, frame: Frame) -> None:
    duel, gap = view.game_keys(Duel), canvas.gap * 0.7
    if box.w > box.h * 1.9:
        board, box = cut_left(box, min(box.h * ASPECT, box.w * 0.46), gap)
        legend, cards = cut_bottom(box, box.h * 0.3, gap)
        _draw_fight(canvas, board, grid(cards, 2, 2, gap), duel, view, frame)
    else:
        legend, box = cut_bottom(box, min(box.h * 0.2, box.w * 0.15), gap)
        _draw_fight(canvas, *_share(box, gap), duel, view, frame)
    draw_legend(canvas, legend, duel)


def draw_ending(canvas: Canvas, box: Rect, view: View, frame: Frame) -> None:
    """The dice that ended it stay in sight."""
    if box.w > box.h * 1.5:
        fight, box = cut_left(box, box.w * 0.56, canvas.gap)
    else:
        fight, box = cut_top(box, box.h * 0.6, canvas.gap)
    _draw_fight(canvas, *_share(fight, canvas.gap * 0.7), view.game_keys(Duel), view, frame)
    draw_result(canvas, box, view, frame)


def _share(box: Rect, gap: float) -> tuple[Rect, list[Rect]]:
    """The board's place, and the two cards'."""
    if box.w > box.h * 1.25:
        board, cards = cut_left(box, min(box.h * ASPECT, box.w * 0.62), gap)
        return board, grid(cards, 2, 1, gap)
    cards, board = cut_top(box, min(box.h * 0.34, box.w * 0.32), gap)
    return board, grid(cards, 2, 2, gap)


def _draw_fight(
    canvas: Canvas, board: Rect, cards: list[Rect], duel: Duel, view: View, frame: Frame
) -> None:
    board = centred(board, min(board.w, board.h * ASPECT), min(board.h, board.w / ASPECT))
    draw_board(canvas, board, duel, view.turn.seat, frame)
    # A hexagon leaves its box's corners free, but for a key that points off the edge.
    keys = [key for key, _ in canvas.buttons]
    corner = Rect(board.topleft, (board.w * 0.18, board.h * 0.07))
    if corner.collidelist(keys) < 0:
        canvas.text(f"Round {duel.round}", corner, shrink=0.1)
    corner.bottom = board.bottom
    if duel.house and corner.collidelist(keys) < 0:
        canvas.text("House set", corner, MUTED, bold=False, shrink=0.1)
    for fighter, card in zip(duel.players, cards, strict=False):
        lit = fighter.seat == view.turn.seat or fighter.seat in view.winners
        draw_fighter_card(canvas, card, fighter, duel, frame, lit=lit)
