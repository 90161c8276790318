"""A card for each player or team, with its standing and a row for each disc."""

from math import ceil, pi, sin, sqrt

from pygame import Rect

from dueltable_display.frame import Frame
from dueltable_display.games.disc_duelers.model import Match, Side
from dueltable_display.games.disc_duelers.rows import draw_rows, row_columns, row_height
from dueltable_display.paint.boxes import cut_left, cut_right, cut_top, grid, inset, square
from dueltable_display.paint.canvas import Canvas
from dueltable_display.paint.theme import (
    AMBER,
    DARK,
    FAINT,
    HURT,
    LIGHT,
    MUTED,
    PANEL,
    RAISED,
    Colour,
    mix,
)


def draw_roster(canvas: Canvas, box: Rect, match: Match, frame: Frame) -> None:
    sides, gap = match.sides, canvas.gap * 0.7
    most = max((len(side.discs) for side in sides), default=0)

    def rows_with(columns: int) -> float:
        _, room = _split(canvas, grid(box, len(sides) or 1, columns, gap)[0])
        across = row_columns(room, most)
        filled = len(sides) / (ceil(len(sides) / columns) * columns or 1)
        height = min(row_height(room, most, across), 110 * canvas.unit)
        return height * 0.9**across * sqrt(filled)

    columns = max(range(1, max(len(sides), 1) + 1), key=rows_with)
    for side, card in zip(sides, grid(box, len(sides), columns, gap), strict=True):
        header, room = _split(canvas, card)
        lit = side.has(match.turn.seat)
        canvas.panel(card, mix(PANEL, side.colour, 0.07) if lit else PANEL)
        standing = draw_header(canvas, header, side, lit, frame, header.h * 2.1)
        if not match.draft:
            draw_standing(canvas, standing, side, match.target, lit, frame)
        draw_rows(canvas, room, side.discs, match, frame, most)


def _split(canvas: Canvas, card: Rect) -> tuple[Rect, Rect]:
    header, room = cut_top(card, min(card.h * 0.23, card.w * 0.18, 96 * canvas.unit))
    return header, inset(room, 6 * canvas.unit)


def draw_header(
    canvas: Canvas, box: Rect, side: Side, lit: bool, frame: Frame, spare: float = 0
) -> Rect:
    """Filled with the side's colour when lit. Returns the `spare` room at its right end."""
    arriving = frame.effect("turn", side.seat)
    glow = mix(LIGHT, side.colour, round(arriving.progress * 8) / 8) if arriving else side.colour
    canvas.panel(box, glow if lit else RAISED, 18)
    box = inset(box, min(box.h * 0.18, 18 * canvas.unit), box.h * 0.05)
    end, name = cut_right(box, min(spare, box.w * 0.42), box.h * 0.1 if spare else 0)
    out = all(member.out for member in side.members)
    if not side.is_team:
        mark, name = cut_left(name, min(name.h * 0.84, name.w * 0.25), name.h * 0.14)
        colour = FAINT if out else side.colour
        canvas.emblem(side.seat, mark, *((DARK, colour) if lit else (colour, DARK)))
    ink = DARK if lit else MUTED if out else LIGHT
    canvas.text(side.name, name, ink, size=72, lines=2, shrink=0.42)
    return end


def draw_standing(
    canvas: Canvas, box: Rect, side: Side, target: int | None, lit: bool, frame: Frame
) -> None:
    """Points out of the target, or where there is none, the life that is left."""
    ink = DARK if lit else LIGHT
    if target is None:
        if side.members[0].out:
            canvas.label("OUT", inset(box, 0, box.h * 0.12), MUTED)
        else:
            canvas.tally("heart", side.members[0].discs_life, box, DARK if lit else HURT, ink)
        return
    score, whole = cut_left(box, box.w * 0.64)
    if not draw_gain(canvas, score, side, frame):
        canvas.tally("star", side.score, score, DARK if lit else AMBER, ink)
    faded: Colour = RAISED if lit else MUTED
    canvas.text(f"/{target}", inset(whole, 0, whole.h * 0.16), faded, bold=False, shrink=0.3)


def draw_gain(canvas: Canvas, box: Rect, side: Side, frame: Frame) -> bool:
    """A burst in the score's place, just after the side has scored."""
    gain = frame.effect("point", side.seat)
    if gain is None or gain.progress > 0.7:
        return False
    canvas.figure("attack", square(box, 1.2 + round(sin(gain.progress * pi) * 5) / 10), AMBER)
    canvas.label(f"+{gain.amount}", square(box, 0.8), DARK)
    return True
