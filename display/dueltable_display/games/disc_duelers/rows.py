"""A disc as a row: its face, its name, its figures, and what it holds or suffers."""

from collections.abc import Sequence
from math import ceil, pi, sin
from typing import NamedTuple

from pygame import Rect

from dueltable_display.frame import Frame
from dueltable_display.games.disc_duelers.model import GameDisc, GamePlayer, GameTurn, Match
from dueltable_display.paint.boxes import centred, cut_left, cut_right, cut_top, grid, inset, square
from dueltable_display.paint.cache import cached_drawing
from dueltable_display.paint.canvas import Canvas
from dueltable_display.paint.text import width_of
from dueltable_display.paint.theme import (
    AMBER,
    DARK,
    FAINT,
    HEALED,
    HURT,
    LIGHT,
    MUTED,
    Colour,
    mix,
)
from dueltable_display.parts.disc import draw_face, draw_touchable

ICE: Colour = (150, 215, 255)
_NARROWEST = 2.9
"""A row's width, in heights."""
_LIFE_APART = 4.2
"""From this width, life has the row's end to itself."""
_TELLS_POWERS = 340
"""The width in units from which a row, if a quarter as tall, has room for a power."""
_ONE_LINE = 6
_TALLEST = 150
_FLASHES = {"item": AMBER, "use": AMBER, "power": AMBER, "gate": HEALED, "bonus": LIGHT}


class Badge(NamedTuple):
    icon: str
    colour: Colour
    words: str
    number: int | None = None


def conditions(disc: GameDisc) -> list[Badge]:
    found = (
        (disc.stunned, Badge("bolt", HURT, "Stunned")),
        (disc.repairing, Badge("plus", HEALED, "Repairing")),
        (disc.shield, Badge("shield", ICE, f"Shield {disc.shield}", disc.shield)),
    )
    return [badge for applies, badge in found if applies]


def badges(disc: GameDisc) -> list[Badge]:
    count = len(disc.items)
    held = Badge(
        "crate", AMBER, ", ".join(i.name for i in disc.items), count if count > 1 else None
    )
    return conditions(disc) + [held] * bool(count)


def row_height(box: Rect, count: int, columns: int) -> float:
    return min(box.h / ceil(max(count, 1) / columns), box.w / columns / _NARROWEST)


def row_columns(box: Rect, count: int) -> int:
    """A further column has to be worth the width that it takes from the names."""
    return max(range(1, max(count, 1) + 1), key=lambda n: row_height(box, count, n) * 0.78**n)


def draw_rows(
    canvas: Canvas,
    box: Rect,
    discs: Sequence[tuple[GamePlayer, GameDisc]],
    match: Match,
    frame: Frame,
    places: int = 0,
) -> None:
    """With `places`, rows have the size that so many would have."""
    places = max(places, len(discs))
    columns = row_columns(box, places)
    height = min(box.h / ceil(places / columns or 1), box.w / columns / 2, _TALLEST * canvas.unit)
    for (owner, disc), cell in zip(discs, grid(box, places, columns), strict=False):
        # Beside another column, a life at the row's end would be read as the next disc's.
        apart = columns == 1 and cell.w > height * _LIFE_APART
        row, teammate = centred(cell, cell.w, height), None if owner.team is None else owner.name
        its_own = Frame(None, effects=tuple(e for e in frame.effects if e.target == disc.id))
        _row(canvas, row, owner.seat, teammate, disc, match.turn_of(disc), its_own, apart)


def draw_ground(
    canvas: Canvas, box: Rect, seat: str, disc: GameDisc, turn: GameTurn | None, frame: Frame
) -> None:
    """The disc's tile: lit while it acts, and flashing when something good befalls it."""
    ground = mix(DARK, canvas.colour_of(seat), 0.36) if turn else None
    for kind, colour in _FLASHES.items():
        if flash := frame.effect(kind, disc.id):
            ground = mix(ground or DARK, colour, round((1 - flash.progress) * 8) / 16)
    if ground:
        canvas.panel(box, ground, 16)
    draw_touchable(canvas, box, disc, frame)


@cached_drawing
def _row(
    canvas: Canvas,
    box: Rect,
    seat: str,
    teammate: str | None,
    disc: GameDisc,
    turn: GameTurn | None,
    frame: Frame,
    life_apart: bool,
) -> None:
    draw_ground(canvas, box, seat, disc, turn, frame)
    side = min(box.h * 0.9, box.w * 0.3)
    face, rest = cut_left(inset(box, side * 0.05), side, side * 0.1)
    draw_face(canvas, square(face), disc, canvas.colour_of(seat), bool(turn), frame)
    title, part = (disc.card_name, "") if teammate is None else (teammate, disc.card_name)
    _, rest = cut_right(rest, side * 0.06)
    in_play = disc.status not in ("defeated", "waiting")
    life = None
    if life_apart:
        life, rest = cut_right(rest, rest.h * 0.98, side * 0.04)
    ink = MUTED if disc.defeated else LIGHT
    roomy = min(rest.w * (1.3 if part else 1), rest.h * 4) > _TELLS_POWERS * canvas.unit
    if title and in_play and life and roomy:
        _name_and_note(canvas, rest, title, part or disc.text, disc, turn, frame)
    else:
        if title and rest.w > rest.h * _ONE_LINE:
            name, rest = cut_left(rest, rest.w - rest.h * 2.2)
        elif part and box.h > 84 * canvas.unit:
            name, rest = cut_top(rest, rest.h * 0.38)
            line, rest = cut_top(rest, rest.h * 0.38)
            canvas.text(part, line, MUTED, size=32, bold=False, shrink=0.55)
        else:
            name, rest = cut_top(rest, rest.h * (1 if not in_play else 0.54 if title else 0))
        canvas.text(title, name, ink, size=48, lines=2, shrink=0.3)
        figures = centred(rest, rest.w, min(rest.h, side * 0.56))
        if life is None:
            life, figures = cut_left(figures, min(figures.h * 1.4, figures.w * 0.4))
        if in_play:
            _figures(canvas, inset(figures, 0, figures.h * 0.06), disc, turn, frame)
    if in_play:
        draw_life(canvas, life, disc)


def _name_and_note(
    canvas: Canvas,
    box: Rect,
    title: str,
    note: str,
    disc: GameDisc,
    turn: GameTurn | None,
    frame: Frame,
) -> None:
    """What it holds or suffers is news, and so takes the note's place."""
    marks = badges(disc)
    top, below = cut_top(box, box.h * 0.48)
    if not (marks or note):
        top = centred(box, *top.size)
    actions, name = cut_right(top, top.h * 2.1)
    canvas.text(title, name, size=48, shrink=0.3)
    draw_badges(canvas, inset(actions, 0, actions.h * 0.14), _actions(disc, turn), disc, frame)
    size = min(below.h / 1.25, 28 * canvas.unit)
    if not marks:
        canvas.text(note, below, MUTED, size=32, bold=False, lines=2, shrink=0.58)
    elif sum(width_of(badge.words, size) + size * 1.6 for badge in marks) > below.w:
        draw_badges(canvas, inset(below, 0, below.h * 0.1), marks, disc, frame)
    else:
        for badge in marks:
            icon, below = cut_left(below, size, size * 0.2)
            _icon(canvas, square(icon), badge, disc, frame)
            words = canvas.text(badge.words, below, badge.colour, size=size / canvas.unit)
            _, below = cut_left(below, words.w + size * 0.4)


def _actions(disc: GameDisc, turn: GameTurn | None) -> list[Badge]:
    source = turn or disc
    usable = turn or disc.ready
    counts = {"move": source.moves, "attack": source.attacks}
    return [Badge(icon, MUTED if usable and n else FAINT, "", n) for icon, n in counts.items()]


def _figures(
    canvas: Canvas, box: Rect, disc: GameDisc, turn: GameTurn | None, frame: Frame
) -> None:
    """Moves and attacks give way to badges, since they are printed on the card."""
    marks = badges(disc)
    if not marks or box.w / (len(marks) + 2) > box.h * 1.05:
        marks = _actions(disc, turn) + marks
    draw_badges(canvas, box, marks, disc, frame)


def draw_life(canvas: Canvas, box: Rect, disc: GameDisc) -> None:
    canvas.tally("heart", disc.life, box, HURT, HURT if disc.life <= 1 else LIGHT)


def draw_badges(
    canvas: Canvas, box: Rect, marks: Sequence[Badge], disc: GameDisc, frame: Frame
) -> None:
    row, _ = cut_left(box, box.h * 1.4 * len(marks))
    for badge, cell in zip(marks, grid(row, len(marks), len(marks)), strict=True):
        if badge.number is None:
            _icon(canvas, square(cell, 0.8), badge, disc, frame)
        else:
            canvas.tally(badge.icon, badge.number, cell, badge.colour, badge.colour)


def _icon(canvas: Canvas, box: Rect, badge: Badge, disc: GameDisc, frame: Frame) -> None:
    if badge.icon == "crate" and (found := frame.effect("item", disc.id)):
        box = square(box, 1 + round(sin(found.progress * pi) * 6) / 8)
    canvas.figure(badge.icon, box, badge.colour)
