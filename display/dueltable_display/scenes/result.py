"""The end of a match: a win, a draw, or abandoned."""

from math import ceil, sin
from random import Random

from pygame import Rect

from dueltable_display.frame import Frame
from dueltable_display.paint.boxes import (
    best_columns,
    centred,
    cut_bottom,
    cut_left,
    cut_top,
    grid,
    square,
)
from dueltable_display.paint.canvas import Canvas
from dueltable_display.paint.theme import (
    AMBER,
    DARK,
    LIGHT,
    SEAT_COLOURS,
    Colour,
    mix,
)
from dueltable_display.scenes.plain import draw_standings
from dueltable_display.view import View

CONFETTI = 90


def draw_result(canvas: Canvas, box: Rect, view: View, frame: Frame) -> None:
    winners = [player for player in view.players if player.seat in view.winners]
    ranked = sorted(view.players, key=lambda p: (p not in winners, -p.score, -p.discs_life))
    rows = ceil(len(ranked) / (4 if box.w > box.h * 2.6 else 2))
    table, headline = cut_bottom(box, min(box.h * 0.45, rows * 104 * canvas.unit), canvas.gap)
    if winners:
        seats, names = [w.seat for w in winners], " & ".join(w.name for w in winners)
        names, verb = (names, "WINS") if len(seats) == 1 else (view.with_short_names(names), "WIN")
        draw_winners(canvas, headline, seats, names, verb, canvas.colour_of(seats[0]))
    else:
        draw_tie(canvas, headline)
    draw_standings(canvas, table, ranked, view, frame)
    if winners and (party := frame.effect("over")):
        draw_confetti(canvas, box, party.progress)


def draw_tie(canvas: Canvas, box: Rect) -> None:
    canvas.label("It’s a draw", centred(box, box.w * 0.9, box.h * 0.6))


def draw_winners(
    canvas: Canvas,
    box: Rect,
    seats: list[str],
    names: str,
    verb: str,
    colour: Colour,
    members: str = "",
) -> None:
    canvas.panel(box, mix(DARK, colour, 0.14))
    if box.w > box.h * 1.3:
        medal, words = cut_left(box, min(box.h * 1.15, box.w * 0.4))
    else:
        medal, words = cut_top(box, box.h * 0.55)
    canvas.figure("rays", square(medal, 0.94), mix(DARK, colour, 0.3))
    crown, marks = cut_top(square(medal, 0.7), min(medal.size) * 0.22)
    canvas.figure("crown", crown, AMBER)
    cells = grid(marks, len(seats), best_columns(marks, len(seats), 1))
    for seat, mark in zip(seats, cells, strict=True):
        canvas.emblem(seat, mark)
    words = centred(words, words.w * 0.92, min(words.h * 0.92, 420 * canvas.unit))
    if members:
        line, words = cut_bottom(words, words.h * 0.22)
        canvas.text(members, line, size=56, bold=False, lines=2, shrink=0.4, align="centre")
    name, below = cut_top(words, words.h * 0.68)
    canvas.text(names, name, colour, size=240, lines=3, shrink=0.2, align="centre")
    canvas.label(verb, below, LIGHT)


def draw_confetti(canvas: Canvas, box: Rect, progress: float) -> None:
    scatter = Random(0)  # the same pieces in every frame
    for piece in range(CONFETTI):
        across, delay, sway = scatter.random(), scatter.random() * 0.5, scatter.random() * 9
        fallen = (progress - delay) * 2
        if 0 < fallen < 1:
            x = box.x + box.w * (across + 0.02 * sin(sway + fallen * 9))
            centre = (x, box.y + box.h * fallen**1.4)
            radius = (7 + sway) * canvas.unit * min((1 - fallen) * 6, 1)
            colour = SEAT_COLOURS[piece % len(SEAT_COLOURS)]
            canvas.figure(
                "circle", Rect(0, 0, 2 * radius, 2 * radius).move_to(center=centre), colour
            )
