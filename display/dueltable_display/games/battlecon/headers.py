"""A fighter's name, duels won and life, and the count of beats between the two."""

from pygame import Rect

from dueltable_display.games.battlecon.fight import Fight, FighterState
from dueltable_display.games.battlecon.model import Duel
from dueltable_display.paint.boxes import cut_left, cut_right, cut_top, grid, inset, square
from dueltable_display.paint.canvas import Canvas
from dueltable_display.paint.theme import (
    AMBER,
    HURT,
    LIGHT,
    MUTED,
    PANEL,
    RAISED,
    seat_colour,
)

_LAST_BEATS = 3


def draw_header(canvas: Canvas, box: Rect, state: FighterState, duel: Duel, on_left: bool) -> None:
    fighter, gap = state.fighter, canvas.gap * 0.7
    outer, inner = (cut_left, cut_right) if on_left else (cut_right, cut_left)
    life, box = inner(box, min(box.h * 1.05, box.w * 0.2), gap)
    canvas.label(str(state.life), life, seat_colour(fighter.seat))
    who, bar = cut_top(box, box.h * 0.62, box.h * 0.06)
    mark, who = outer(who, min(who.h * 0.9, who.w * 0.13), gap)
    canvas.emblem(fighter.seat, mark)
    stars, who = inner(who, min(who.h * 0.62 * duel.wins_needed, who.w * 0.24), gap)
    for won, star in enumerate(grid(stars, duel.wins_needed, duel.wins_needed)):
        canvas.figure("star", square(star, 0.92), AMBER if won < state.score else RAISED)
    canvas.text(fighter.name, who, size=64, shrink=0.55, align="left" if on_left else "right")
    _life_bar(canvas, bar, state, on_left)


def draw_clock(canvas: Canvas, box: Rect, fight: Fight, duel: Duel) -> None:
    canvas.panel(box, PANEL, 14)
    title, count = cut_top(inset(box, box.w * 0.08, box.h * 0.04), box.h * 0.38)
    canvas.label(f"Duel {fight.duel}", title, MUTED)
    late = fight.beat > duel.last_beat - _LAST_BEATS
    word = "Beat " * (count.w > count.h * 3)
    canvas.label(f"{word}{fight.beat}/{duel.last_beat}", count, AMBER if late else LIGHT)


def _life_bar(canvas: Canvas, box: Rect, state: FighterState, on_left: bool) -> None:
    """It empties towards its owner's end of the screen."""
    most = state.fighter.max_life
    pips = grid(inset(box, 0, box.h * 0.08), most, most, max(box.w * 0.005, 1))
    for point, pip in enumerate(pips if on_left else reversed(pips)):
        colour = HURT if point < state.draining else RAISED
        canvas.panel(pip, seat_colour(state.fighter.seat) if point < state.life else colour, 4)
