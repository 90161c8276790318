"""The paths or the weightings with their numbers, so that a secret can be pressed unseen."""

from pygame import Rect, Vector2

from dueltable_display.games.duel import strokes
from dueltable_display.games.duel.model import TURNS, Duel, Path, heading
from dueltable_display.games.duel.strokes import toward
from dueltable_display.paint.boxes import (
    best_columns,
    cut_bottom,
    cut_left,
    cut_right,
    grid,
    inset,
)
from dueltable_display.paint.canvas import Canvas
from dueltable_display.paint.theme import DARK, FAINT, LIGHT, MUTED, PANEL, Colour, mix

_WEIGHTINGS = {
    "back": "Initiative +1",
    "centre": "6 hits twice",
    "front": "5–6 hit twice, Initiative -1",
}
_UP = -1.5
"""A path is drawn for a fighter who faces the top of the screen."""


def draw_legend(canvas: Canvas, box: Rect, duel: Duel) -> None:
    if duel.phase in ("weighting", "stance", "duel"):
        cells = grid(box, 3, best_columns(box, 3, 2.4), canvas.gap / 2)
        for spot, cell in enumerate(cells):
            _weighting(canvas, cell, spot, duel)
        return
    count = len(duel.paths)
    cells = grid(box, count, best_columns(box, count, 1.3), canvas.gap / 2)
    for path, cell in zip(duel.paths, cells, strict=True):
        _path(canvas, cell, path, duel)


def _tile(canvas: Canvas, box: Rect, ground: Colour) -> Rect:
    canvas.panel(box, ground, 16)
    return inset(box, min(10 * canvas.unit, box.h * 0.06))


def _seats(canvas: Canvas, box: Rect, seats: list[str]) -> None:
    for seat, cell in zip(seats, grid(box, 2, 1, 2 * canvas.unit), strict=False):
        canvas.emblem(seat, cell)


def _weighting(canvas: Canvas, box: Rect, spot: int, duel: Duel) -> None:
    name, effect = list(_WEIGHTINGS.items())[spot]
    below, box = cut_bottom(inner := _tile(canvas, box, PANEL), inner.h * 0.34)
    canvas.text(effect, below, MUTED, size=36, bold=False, align="centre", shrink=0.1)
    marks, box = cut_right(box, box.w * 0.13)
    _seats(canvas, marks, [f.seat for f in duel.players if f.weighting == name])
    title, sword = cut_left(box, box.w * 0.56, canvas.gap / 2)
    number = f"{spot + 1} " * (duel.phase == "weighting")
    canvas.text(number + name.title(), title, size=56, align="centre", shrink=0.1)
    _sword(canvas, inset(sword, sword.w * 0.06, 0), spot)


def _sword(canvas: Canvas, box: Rect, spot: int) -> None:
    pommel, tip, surface = Vector2(box.midleft), Vector2(box.midright), canvas.surface
    width = min(box.w / 14, box.h / 6)
    guard, across = pommel.lerp(tip, 0.2), Vector2(0, width)
    neck = pommel.lerp(tip, 0.88)
    blade = [
        guard - across * 0.7,
        neck - across * 0.7,
        tip,
        neck + across * 0.7,
        guard + across * 0.7,
    ]
    strokes.polygon(surface, blade, FAINT)
    strokes.line(surface, [pommel, guard], width, FAINT)
    strokes.line(surface, [guard - across * 2, guard + across * 2], width * 0.8, FAINT)
    strokes.dot(surface, pommel.lerp(tip, (0.06, 0.46, 0.8)[spot]), width * 1.5, LIGHT)


def _path(canvas: Canvas, box: Rect, path: Path, duel: Duel) -> None:
    able = [f.seat for f in duel.players if path.number in f.open_paths]
    takers = [f.seat for f in duel.players if path.number == f.path]
    bright = bool(takers if duel.phase == "move" else able) or duel.phase == "sheet"
    ink = LIGHT if bright else FAINT
    box = _tile(canvas, box, PANEL if bright else mix(PANEL, DARK, 0.5))
    name, box = cut_bottom(box, box.h * 0.28)
    canvas.text(path.name, name, ink, size=36, align="centre", shrink=0.4)
    number, box = cut_left(box, box.w * 0.28)
    canvas.label(str(path.number), number, ink)
    marks, box = cut_right(box, box.w * 0.3)
    if takers:
        _seats(canvas, marks, takers)
    elif len(able) == 1 and duel.phase == "path":
        _seats(canvas, marks, able)
        canvas.label("only", cut_bottom(marks, marks.h / 2)[0], MUTED)
    _diagram(canvas, box, path, ink)


def _diagram(canvas: Canvas, box: Rect, path: Path, ink: Colour) -> None:
    points = [Vector2()]
    for leg in path.legs:
        points.append(points[-1] + toward(_UP + heading(leg, TURNS)))
    if len(points) == 1:
        return
    xs, ys = [point.x for point in points], [point.y for point in points]
    middle = Vector2(min(xs) + max(xs), min(ys) + max(ys)) / 2
    scale = min(box.w / (max(xs) - min(xs) + 0.6), box.h / (max(ys) - min(ys) + 0.6))
    placed = [(point - middle) * scale + box.center for point in points]
    width, last = min(box.size) / 11, points[-1] - points[-2]
    strokes.line(canvas.surface, placed, width, ink)
    strokes.dot(canvas.surface, placed[0], width * 1.2, ink)
    strokes.arrowhead(canvas.surface, placed[-1] - last * width, last * width * 2.6, ink)
