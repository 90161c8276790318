"""The mode `scorekeeper` of any game: one large figure for each player."""

from pygame import Rect

from dueltable.messages.base import Model
from dueltable_display.frame import Frame
from dueltable_display.paint.boxes import best_columns, cut_bottom, cut_top, grid, inset
from dueltable_display.paint.canvas import Canvas
from dueltable_display.paint.theme import AMBER, HURT, LIGHT, MUTED, seat_colour
from dueltable_display.parts.player import draw_card
from dueltable_display.view import View

CARD_SHAPE = 1.1


class Labels(Model):
    heading: str = ""
    unit: str = ""


class Figures(Model):
    seat: str = ""
    life: int | None = None


class Scores(Model):
    scorekeeper: Labels = Labels()
    players: tuple[Figures, ...] = ()


def draw(canvas: Canvas, box: Rect, view: View, frame: Frame) -> None:
    scores = view.game_keys(Scores)
    labels, lives = scores.scorekeeper, {each.seat: each.life for each in scores.players}
    heading, box = cut_top(box, min(box.h * 0.16, 96 * canvas.unit), canvas.gap / 2)
    canvas.text(labels.heading, heading, AMBER, size=72, align="centre", shrink=0.3)
    count = len(view.players)
    cells = grid(box, count, best_columns(box, count, CARD_SHAPE), canvas.gap)
    for player, card in zip(view.players, cells, strict=True):
        header, room = cut_top(card, min(card.h * 0.3, card.w * 0.22))
        draw_card(canvas, card, header, player, view, frame)
        unit, figure = cut_bottom(inset(room, canvas.gap, room.h * 0.04), room.h * 0.2)
        life = lives.get(player.seat)
        colour = LIGHT if frame.effect("damage", player.seat) else seat_colour(player.seat)
        if life is not None and life <= 0:
            colour = HURT
        canvas.label(str(player.score if life is None else life), figure, colour)
        canvas.text(labels.unit, unit, MUTED, size=56, bold=False, align="centre", shrink=0.4)
