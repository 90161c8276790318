"""A lesson's card. It lies under the scene, so the prompt and the ruling keep all their room."""

from math import dist

from pygame import Rect

from dueltable.messages.lessons import PICTURE_HEIGHT, PICTURE_WIDTH, Lesson, Shape
from dueltable_display.frame import Frame
from dueltable_display.paint.boxes import (
    centred,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    grid,
    inset,
    square,
)
from dueltable_display.paint.cache import cached_drawing
from dueltable_display.paint.canvas import Canvas
from dueltable_display.paint.theme import (
    ALARM,
    AMBER,
    DARK,
    FAINT,
    HEALED,
    HURT,
    LIGHT,
    MUTED,
    PANEL,
    RAISED,
    Colour,
)
from dueltable_display.view import View

# Each one's figure, its size in the picture's units, and its colour.
_FIGURES: dict[str, tuple[str, int, Colour]] = {
    "beaten": ("cross", 14, FAINT),
    "ball": ("circle", 9, LIGHT),
    "shot": ("circle", 8, ALARM),
    "crate": ("crate", 18, AMBER),
    "block": ("square", 13, MUTED),
    "burst": ("attack", 11, LIGHT),
    "crown": ("crown", 20, AMBER),
    "flag": ("flag", 18, LIGHT),
}
_HINT = "New rules are explained here. To read them all, or to hide this, press BACK for Help."
_DISC = 16
_DOT = 22
_HEIGHT = 164
_LEAST_AREA_FOR_A_DISC = 40_000
"""In square units. A lesson gives way before a disc or its life does."""


def draw_lesson(canvas: Canvas, box: Rect, view: View, frame: Frame) -> Rect:
    """Returns the room that is left for the scene. It is the same with a lesson and without."""
    if not view.teaching or view.phase == "draft":
        return box
    card, scene = cut_bottom(box, _HEIGHT * canvas.unit, canvas.gap * 0.7)
    discs = sum(len(player.discs) for player in view.players)
    if scene.w * scene.h < discs * _LEAST_AREA_FOR_A_DISC * canvas.unit**2:
        return box
    if not view.lessons:
        canvas.panel(card, PANEL)
        canvas.text(_HINT, inset(card, 24 * canvas.unit), MUTED, size=36, bold=False, lines=2)
        return scene
    own, count = canvas.colour_of(view.turn.seat or "A"), len(view.lessons)
    others = (canvas.colour_of(player.seat) for player in view.players)
    rival = next((colour for colour in others if colour != own), MUTED)
    index = frame.lesson % count
    _card(canvas, card, view.lessons[index], (index, count), (own, rival))
    return scene


@cached_drawing
def _card(
    canvas: Canvas, box: Rect, lesson: Lesson, place: tuple[int, int], sides: tuple[Colour, Colour]
) -> None:
    unit, (index, count) = canvas.unit, place
    canvas.panel(box, HEALED)
    canvas.panel(inset(box, 3 * unit), PANEL, 19)
    box = inset(box, 18 * unit, 9 * unit)
    picture, box = cut_left(box, min(box.w * 0.27, box.h * 2.5), canvas.gap * 1.5)
    title, words = cut_top(box, box.h * 0.36)
    dots, title = cut_right(title, count * _DOT * unit)
    if count > 1:
        for number, cell in enumerate(grid(dots, count, count)):
            canvas.figure("circle", square(cell, 0.6), LIGHT if number == index else FAINT)
    scale = min(picture.w / PICTURE_WIDTH, picture.h / PICTURE_HEIGHT)
    picture = centred(picture, PICTURE_WIDTH * scale, PICTURE_HEIGHT * scale)
    for shape in lesson.picture:
        _shape(canvas, picture, shape, sides)
    canvas.text(lesson.title, title, HEALED, size=46)
    canvas.text(lesson.text, words, size=42, bold=False, lines=3)


def _shape(canvas: Canvas, picture: Rect, shape: Shape, sides: tuple[Colour, Colour]) -> None:
    scale, kind, (x, y) = picture.w / PICTURE_WIDTH, shape.kind, shape.at

    def around(x: float, y: float, width: float, height: float | None = None) -> Rect:
        centre = Rect(picture.x + x * scale, picture.y + y * scale, 0, 0)
        return centred(centre, width * scale, (height or width) * scale)

    to_x, to_y = shape.to or shape.at
    if kind == "floor":
        canvas.panel(around((x + to_x) / 2, (y + to_y) / 2, to_x - x, to_y - y), RAISED, 8)
    elif kind == "path":
        dots = max(round(dist((x, y), (to_x, to_y)) / 5), 1)
        for share in (step / dots for step in range(dots + 1)):
            dot = around(x + (to_x - x) * share, y + (to_y - y) * share, 1.6 + 1.8 * share)
            canvas.figure("circle", dot, LIGHT)
    elif kind in ("disc", "rival", "spent"):
        canvas.figure("circle", around(x, y, _DISC), sides[kind == "rival"])
        if kind == "spent":
            canvas.figure("circle", around(x, y, _DISC - 4), PANEL)
        canvas.label(shape.text, around(x, y, _DISC - 2), DARK)
    elif kind in ("hurt", "heal"):
        canvas.label(shape.text, around(x, y, 20, 17), HURT if kind == "hurt" else HEALED)
    elif kind == "key":
        width = 18 if len(shape.text) < 2 else 42
        canvas.panel(around(x, y, width, 18), LIGHT, 10)
        canvas.label(shape.text, around(x, y, width - 4, 16), DARK)
    elif kind in _FIGURES:
        figure, size, colour = _FIGURES[kind]
        canvas.figure(figure, around(x, y, size), colour)
