"""Piles of cards, of any game: a title over each pile, and a name and a text on each card."""

from collections.abc import Sequence
from math import ceil

from pygame import Rect

from dueltable.messages.state import Card, Pile
from dueltable_display.paint.boxes import cut_left, cut_top, grid, inset
from dueltable_display.paint.canvas import Canvas
from dueltable_display.paint.theme import MUTED, PANEL, RAISED, Colour

MOST_CARDS = 12
_NARROWEST_CARD = 250
_MOST_ROWS = 3


def height_for(canvas: Canvas, width: int, piles: Sequence[Pile]) -> float:
    return (64 + 150 * _rows(canvas, width, piles)) * canvas.unit


def draw_piles(
    canvas: Canvas, box: Rect, piles: Sequence[Pile], accent: Colour, *, portraits: bool = False
) -> None:
    """Side by side, with cards of one size."""
    canvas.panel(box, PANEL)
    rows = _rows(canvas, box.w, piles)
    box = inset(box, canvas.gap, canvas.gap * 0.6)
    columns = [_columns(pile, rows) for pile in piles]
    column = (box.w - canvas.gap * (len(piles) - 1)) / sum(columns)
    for pile, across in zip(piles, columns, strict=True):
        place, box = cut_left(box, column * across, canvas.gap)
        title, place = cut_top(place, min(42 * canvas.unit, place.h * 0.3), 2 * canvas.unit)
        canvas.text(pile.title, title, accent, size=34, shrink=0.6)
        cards = list(pile.cards)
        if len(cards) > MOST_CARDS:
            cards[MOST_CARDS - 1 :] = [Card(name=f"{len(cards) - MOST_CARDS + 1} more")]
        for card, cell in zip(
            cards, grid(place, across * rows, across, canvas.gap / 2), strict=False
        ):
            _card(canvas, cell, card, portraits and card in pile.cards)


def _columns(pile: Pile, rows: int) -> int:
    return max(ceil(min(len(pile.cards), MOST_CARDS) / rows), 1)


def _rows(canvas: Canvas, width: int, piles: Sequence[Pile]) -> int:
    room = width / (_NARROWEST_CARD * canvas.unit)
    fitting = (n for n in range(1, _MOST_ROWS) if sum(_columns(p, n) for p in piles) <= room)
    return next(fitting, min(_MOST_ROWS, max(len(pile.cards) for pile in piles) or 1))


def _card(canvas: Canvas, box: Rect, card: Card, pictured: bool) -> None:
    canvas.panel(box, RAISED, 12)
    box = inset(box, 10 * canvas.unit, 4 * canvas.unit)
    if card.text:
        box, words = cut_top(box, min(46 * canvas.unit, box.h * 0.4))
        canvas.text(card.text, words, MUTED, size=28, bold=False, lines=4, shrink=0.6)
    if pictured:
        face, box = cut_left(box, min(box.h, box.w * 0.3), 6 * canvas.unit)
        canvas.portrait(card.name, face)
    canvas.text(card.name, box, size=38, lines=2, shrink=0.5)
