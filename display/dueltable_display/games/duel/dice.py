"""A fighter's dice, sorted into hits, parries and misses."""

from collections.abc import Sequence

from pygame import Rect

from dueltable_display.games.duel.model import Outcome
from dueltable_display.paint.boxes import best_columns, centred, cut_bottom, grid, square
from dueltable_display.paint.canvas import Canvas
from dueltable_display.paint.theme import (
    AMBER,
    DARK,
    HEALED,
    HURT,
    LIGHT,
    MUTED,
    RAISED,
    Colour,
)

_CORNERS = ((-1, -1), (1, 1), (1, -1), (-1, 1), (-1, 0), (1, 0))
# The die, its pips, and the word beneath it, so that colour is never the only sign.
_LOOKS: dict[Outcome | None, tuple[Colour, Colour, str]] = {
    "double": (AMBER, DARK, "2 hits"),
    "hit": (HURT, DARK, "hit"),
    "parry": (HEALED, DARK, "parry"),
    "miss": (RAISED, MUTED, "miss"),
    None: (LIGHT, DARK, ""),
}


def draw_dice(
    canvas: Canvas,
    box: Rect,
    dice: Sequence[int],
    outcomes: Sequence[Outcome] = (),
    rolling: float | None = None,
) -> None:
    """A die of 0 is a blank, still to be entered. While `rolling` rises to 1, they land in turn."""
    if not dice:
        return
    columns = best_columns(box, len(dice), 0.9)
    box = centred(box, min(box.w, columns * box.h * 1.05), box.h)
    for index, cell in enumerate(grid(box, len(dice), columns, canvas.gap * 0.4)):
        face, outcome = dice[index], outcomes[index] if index < len(outcomes) else None
        if rolling is not None and rolling < 0.4 + 0.6 * index / len(dice):
            face, outcome = (face + index + int(rolling * 14) * 5) % 6 + 1, None
        ground, ink, word = _LOOKS[outcome if face else "miss"]
        if outcomes and cell.h > 60 * canvas.unit:
            caption, cell = cut_bottom(cell, cell.h * 0.3)
            canvas.label(word, caption, MUTED if outcome == "miss" else ground)
        _die(canvas, square(cell), face, ground, ink)


def _die(canvas: Canvas, box: Rect, face: int, ground: Colour, ink: Colour) -> None:
    canvas.panel(box, ground, box.w * 0.18 / canvas.unit)
    for x, y in [*_CORNERS[: face - face % 2], *[(0, 0)] * (face % 2)]:
        pip = square(box, 0.21).move(x * box.w * 0.26, y * box.h * 0.26)
        canvas.figure("circle", pip, ink)
