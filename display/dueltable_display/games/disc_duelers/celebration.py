"""A band that sweeps across the board for a goal, a game won, or a disc that is home."""

from pygame import Rect

from dueltable_display.frame import Effect, Frame
from dueltable_display.games.disc_duelers.model import Match, Side
from dueltable_display.paint.boxes import centred, cut_top, inset
from dueltable_display.paint.canvas import Canvas
from dueltable_display.paint.theme import DARK
from dueltable_display.scenes.result import draw_confetti

_SWEEP = 0.12
"""The share of its time that the band takes to arrive, and to leave."""


def draw_celebration(canvas: Canvas, box: Rect, match: Match, frame: Frame) -> None:
    for side in match.sides:
        for kind, shout in (("goal", "GOAL!"), ("game", "GAME!"), ("finish", "HOME!")):
            if cheer := frame.effect(kind, side.seat):
                _band(canvas, box, side, shout, cheer)
                return


def _band(canvas: Canvas, box: Rect, side: Side, shout: str, cheer: Effect) -> None:
    draw_confetti(canvas, box, cheer.progress)
    opened = min(cheer.progress / _SWEEP, (1 - cheer.progress) / _SWEEP, 1)
    band = centred(box, box.w * opened, min(box.h * 0.44, box.w * 0.3))
    canvas.panel(band, side.colour)
    if opened == 1:
        word, name = cut_top(inset(band, canvas.gap, band.h * 0.04), band.h * 0.62)
        canvas.label(shout, word, DARK)
        canvas.text(side.name, name, DARK, align="centre")
