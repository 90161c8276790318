"""A card, face up or face down. Each type has its own shape as well as its own colour."""

from pygame import Rect

from dueltable_display.games.duelists_club.model import Card
from dueltable_display.paint.boxes import centred, cut_bottom, cut_top, grid, inset, square
from dueltable_display.paint.canvas import Canvas
from dueltable_display.paint.theme import AMBER, DARK, LIGHT, MUTED, PANEL, Colour, mix

TYPES: dict[str, tuple[str, Colour]] = {
    "defensive": ("shield", (84, 222, 164)),
    "aggressive": ("attack", (255, 92, 102)),
    "taunt": ("heart", (200, 160, 255)),
}
"""Each beats the next, and the last beats the first."""
_RANK_MARKS = {"advanced": "star", "mistress": "crown"}


def draw_face(canvas: Canvas, box: Rect, card: Card, *, beaten: bool) -> None:
    shape, colour = TYPES.get(card.type, ("circle", MUTED))
    paper, ink = (mix(PANEL, colour, 0.2), LIGHT) if beaten else (colour, DARK)
    canvas.panel(box, paper)
    inner = inset(box, box.w * 0.06, box.h * 0.04)
    band, inner = cut_top(inner, inner.h * 0.12)
    canvas.text(card.type.upper(), band, colour if beaten else ink, align="centre", shrink=0.2)
    if card.rider and box.h > 300 * canvas.unit:
        rider, inner = cut_bottom(inner, inner.h * 0.3)
        words = card.rider[0].upper() + card.rider[1:]
        canvas.text(words, rider, ink, size=36, bold=False, align="centre", lines=4)
    name, art = cut_bottom(inner, inner.h * 0.42)
    canvas.figure(shape, square(art, 0.86), colour if beaten else ink)
    if mark := _RANK_MARKS.get(card.rank):
        canvas.figure(mark, square(art, 0.36), paper if beaten else AMBER)
    canvas.text(card.name, name, ink, size=64, align="centre", lines=3, shrink=0.3)


def draw_back(canvas: Canvas, box: Rect, colour: Colour) -> None:
    radius = box.w * 0.1 / canvas.unit
    canvas.panel(box, colour, radius)
    canvas.panel(inset(box, box.w * 0.06), mix(DARK, colour, 0.25), radius * 0.6)
    canvas.figure("cross", square(box, 0.55), colour)


def draw_known(canvas: Canvas, box: Rect, kind: str) -> None:
    """A card in hand whose type everyone knows."""
    shape, colour = TYPES[kind]
    canvas.panel(box, colour, box.w * 0.1 / canvas.unit)
    canvas.figure(shape, square(box, 0.8), DARK)


def draw_cycle(canvas: Canvas, box: Rect) -> None:
    """What beats what, as a row of shapes."""
    cells = grid(centred(box, min(box.w, box.h * 9), box.h), 7, 7)
    for place, (shape, colour) in enumerate([*TYPES.values(), TYPES["defensive"]]):
        canvas.figure(shape, square(cells[2 * place], 0.85), colour)
    for cell in cells[1::2]:
        canvas.text("beats", cell, MUTED, size=30, bold=False, align="centre", shrink=0.2)
