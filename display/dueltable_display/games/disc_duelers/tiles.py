"""Classic with plain discs: a card for each player, with a large tile for each disc."""

from math import ceil, sqrt

from pygame import Rect

from dueltable_display.frame import Frame
from dueltable_display.paint.boxes import grid
from dueltable_display.paint.canvas import Canvas
from dueltable_display.parts.disc import draw_discs, pack
from dueltable_display.parts.player import draw_card, split_card
from dueltable_display.view import View


def draw_tiles(canvas: Canvas, box: Rect, view: View, frame: Frame) -> None:
    count = len(view.players)
    most = max((len(player.discs) for player in view.players), default=0)
    cards = grid(box, count, _columns(canvas.box, count), canvas.gap * 0.8)
    for player, card in zip(view.players, cards, strict=True):
        header, room = _best_split(card, canvas.unit, most)
        draw_card(canvas, card, header, player, view, frame)
        draw_discs(canvas, room, player, pack(room, most), frame, view.turn)


def _best_split(card: Rect, unit: float, discs: int) -> tuple[Rect, Rect]:
    above, beside = split_card(card, unit, beside=False), split_card(card, unit, beside=True)
    if beside[0].w < 230 * unit or card.w < card.h * 2.4:
        return above
    # A header at the side holds larger figures, which is worth slightly smaller discs.
    enough = pack(above[1], discs).diameter * 0.9
    return beside if pack(beside[1], discs).diameter > enough else above


def _columns(screen: Rect, players: int) -> int:
    """Set by the screen and not by the room left, so a warning or a question moves nobody."""
    rows = 5 if screen.h > screen.w * 1.3 else 3
    return max(ceil(players / rows), 1) if players <= 6 else ceil(sqrt(players / 2))
