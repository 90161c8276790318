"""The things on a Gladiator table: dice, tokens, and figures of attack and defence."""

from pygame import Rect

from dueltable_display.paint.boxes import centred, cut_left, grid, inset, square
from dueltable_display.paint.canvas import Canvas
from dueltable_display.paint.theme import AMBER, DARK, HURT, LIGHT, RAISED, Colour, mix

STEEL: Colour = (150, 200, 235)
SAND: Colour = (58, 44, 32)
WELL = mix(SAND, DARK, 0.55)
CROWD_ROLL = 10

_CORNERS = ((-1, -1), (1, 1), (-1, 1), (1, -1))
_PIPS = {
    1: ((0, 0),),
    2: _CORNERS[:2],
    3: (*_CORNERS[:2], (0, 0)),
    4: _CORNERS,
    5: (*_CORNERS, (0, 0)),
    6: (*_CORNERS, (-1, 0), (1, 0)),
}


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "\N{MINUS SIGN}")


def draw_dice(
    canvas: Canvas, box: Rect, dice: tuple[int, ...], tumble: float = 1, *, crowd: bool = False
) -> None:
    """Blank until they are rolled. With `crowd`, a roll that pleases it is gold."""
    side = min(box.h, box.w / 2.12)
    cells = grid(centred(box, side * 2.12, side), 2, 2, side * 0.12)
    gold = crowd and tumble >= 1 and sum(dice) >= CROWD_ROLL
    for place, cell in enumerate(cells):
        if len(dice) < 2:
            canvas.panel(cell, mix(RAISED, LIGHT, 0.12), side * 0.18 / canvas.unit)
            continue
        flips = 0 if tumble >= 1 else 1 + int((1 - tumble) ** 2 * 7)
        cell = square(cell, 1 - 0.08 * (flips % 2))
        canvas.panel(cell, AMBER if gold else LIGHT, side * 0.18 / canvas.unit)
        for x, y in _PIPS[(dice[place] - 1 + flips * (1, 5)[place]) % 6 + 1]:
            pip = square(cell, 0.2).move(x * cell.w * 0.26, y * cell.h * 0.26)
            canvas.figure("circle", pip, DARK)


def draw_token(canvas: Canvas, box: Rect) -> None:
    canvas.figure("circle", box, AMBER)
    canvas.figure("star", square(box, 0.68), mix(AMBER, DARK, 0.55))


def draw_tokens(canvas: Canvas, box: Rect, count: int, ink: Colour = LIGHT) -> None:
    height = min(box.h, box.w / 1.6)
    width = height * (0.62 + 0.49 * min(len(str(count)), 2))
    coin, number = cut_left(centred(box, width, height), height * 0.52, height * 0.06)
    draw_token(canvas, square(coin))
    canvas.text(str(count), number, ink, shrink=0.1)


def draw_power(canvas: Canvas, box: Rect, attack: int, defence: int) -> None:
    height = min(box.h, box.w / 4)
    cells = grid(centred(box, height * 4, height), 2, 2)
    figures = (("attack", attack, HURT), ("shield", defence, STEEL))
    for (icon, number, colour), cell in zip(figures, cells, strict=True):
        mark, words = cut_left(inset(cell, height * 0.08, 0), height * 0.62, height * 0.08)
        canvas.figure(icon, mark, colour)
        canvas.text(signed(number), words, shrink=0.1)


def draw_uses(canvas: Canvas, box: Rect, name: str, uses: int, ink: Colour) -> None:
    """A face-up technique, with a dot for each use that is left."""
    dots, words = cut_left(box, min(box.h * 0.5 * uses, box.w * 0.3), box.h * 0.12)
    canvas.text(name, words, ink, size=34, shrink=0.4)
    for cell in grid(dots, uses, uses):
        canvas.figure("circle", square(cell, 0.75), ink)
