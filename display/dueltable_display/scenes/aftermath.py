"""Shares the screen of a finished match between its result, its figures and the league."""

from pygame import Rect

from dueltable_display.frame import Frame
from dueltable_display.paint.boxes import cut_bottom, cut_right
from dueltable_display.paint.canvas import Canvas
from dueltable_display.parts.figures import draw_figures, figures_of, height_of
from dueltable_display.parts.join_codes import draw_codes_alone
from dueltable_display.parts.league import draw_leaders, has_standings
from dueltable_display.scenes.lobby import draw_wordmark
from dueltable_display.view import View


def draw_side(canvas: Canvas, box: Rect, view: View, frame: Frame) -> None:
    """Above the prompt: the phones' codes if there are any, else the league."""
    if draw_codes_alone(canvas, box, view, frame):
        return
    if frame.stats and has_standings(frame.stats):
        draw_leaders(canvas, box, frame.stats)
    else:
        draw_wordmark(canvas, box)


def make_room_for_figures(canvas: Canvas, box: Rect, view: View, frame: Frame) -> Rect:
    """Draws them, if the match has any, and returns the rest."""
    if (figures := figures_of(view, frame.stats)) is None:
        return box
    if box.w > box.h * 2.4:
        place, rest = cut_right(box, box.w * 0.5, canvas.gap * 0.7)
    else:
        height = min(height_of(canvas, view, figures) * 1.1, box.h * 0.5)
        place, rest = cut_bottom(box, height, canvas.gap * 0.7)
    draw_figures(canvas, place, view, figures)
    return rest
