"""A fighter's card: wounds, characteristics, the weapon's weight, and what they are doing."""

from pygame import Rect

from dueltable_display.frame import Frame
from dueltable_display.games.duel.dice import draw_dice
from dueltable_display.games.duel.model import Duel, Fighter, Pool
from dueltable_display.paint.boxes import cut_bottom, cut_left, cut_right, cut_top, grid, inset
from dueltable_display.paint.canvas import Canvas
from dueltable_display.paint.theme import (
    AMBER,
    DARK,
    HEALED,
    HURT,
    LIGHT,
    MUTED,
    PANEL,
    RAISED,
    Colour,
    mix,
    seat_colour,
)


def draw_fighter_card(
    canvas: Canvas, box: Rect, fighter: Fighter, duel: Duel, frame: Frame, *, lit: bool
) -> None:
    canvas.panel(box, PANEL)
    pad = min(12 * canvas.unit, box.h * 0.04)
    if box.w > box.h * 2.4:
        action, box = cut_right(box, box.w * 0.44)
        header, figures = cut_top(box, box.h * 0.5)
    else:
        header, rest = cut_top(box, min(box.h * 0.27, 110 * canvas.unit))
        figures, action = cut_top(rest, min(rest.h * 0.4, 130 * canvas.unit))
    _header(canvas, header, fighter, duel, frame, lit)
    _figures(canvas, inset(figures, pad, pad / 2), fighter, duel)
    _action(canvas, inset(action, pad, pad / 2), fighter, duel, frame)


def _header(
    canvas: Canvas, box: Rect, fighter: Fighter, duel: Duel, frame: Frame, lit: bool
) -> None:
    colour, hurt = seat_colour(fighter.seat), frame.effect("damage", fighter.seat)
    ground = colour if lit else RAISED
    canvas.panel(box, mix(HURT, ground, round(hurt.progress * 8) / 8) if hurt else ground)
    box, ink = (
        inset(box, min(14 * canvas.unit, box.h * 0.16), box.h * 0.08),
        DARK if lit else LIGHT,
    )
    mark, box = cut_left(box, min(box.h * 0.8, box.w * 0.16), canvas.gap / 2)
    canvas.emblem(fighter.seat, mark, *((DARK, colour) if lit else (colour, DARK)))
    if fighter.sheet:
        life, box = cut_right(box, min(box.h * 1.5, box.w * 0.34), canvas.gap / 2)
        canvas.tally("heart", fighter.life, life, DARK if lit else HURT, ink)
    if duel.advantage == fighter.seat and duel.phase != "over":
        tag, box = cut_bottom(box, box.h * 0.36)
        canvas.text("ADVANTAGE", tag, DARK if lit else AMBER, shrink=0.3)
    canvas.text(fighter.name, box, ink, size=64, lines=2, shrink=0.5)


def _figures(canvas: Canvas, box: Rect, fighter: Fighter, duel: Duel) -> None:
    if not (sheet := fighter.sheet):
        return
    figures = {
        "Initiative": str(fighter.initiative),
        "Attack": f"{sheet.attack} ({sheet.modifier:+})" if sheet.modifier else str(sheet.attack),
        "Weight": (fighter.weighting or "?").title(),
    }
    for (title, value), cell in zip(figures.items(), grid(box, 3, 3, canvas.gap / 2), strict=True):
        above, below = cut_top(cell, cell.h * 0.62)
        if title == "Initiative" and fighter.advantage_die and duel.phase == "path":
            die, above = cut_right(above, min(above.h * 0.8, above.w * 0.4))
            draw_dice(canvas, die, [fighter.advantage_die])
            value += " +"
        canvas.label(value, above)
        canvas.text(title, below, MUTED, size=34, bold=False, align="centre", shrink=0.1)


def _action(canvas: Canvas, box: Rect, fighter: Fighter, duel: Duel, frame: Frame) -> None:
    pool = duel.fresh_pool(fighter.seat)
    if duel.phase == "duel" and fighter.needs and fighter.sheet:
        dice, box = cut_top(box, box.h * 0.62)
        blanks = min(fighter.sheet.attack, 24) - len(fighter.dice)
        draw_dice(canvas, dice, [*fighter.dice, *[0] * blanks])
    elif fighter.dice:
        draw_dice(canvas, inset(box, 0, box.h * 0.12), fighter.dice)
        return
    elif pool:
        _exchange(canvas, box, fighter, pool, frame)
        return
    _words(canvas, box, *_doing(fighter, duel))


def _exchange(canvas: Canvas, box: Rect, fighter: Fighter, pool: Pool, frame: Frame) -> None:
    if box.w > box.h * 2.2:
        side, dice = cut_right(box, box.w * 0.3, canvas.gap)
        dealt, lock = cut_top(side, side.h * 0.62)
    else:
        side, dice = cut_bottom(box, box.h * 0.3)
        dealt, lock = grid(side, 2, 2, canvas.gap / 2)
    rolling = frame.effect("dice")
    if pool.dice:
        draw_dice(canvas, dice, pool.dice, pool.outcomes, rolling.progress if rolling else None)
    else:
        _words(canvas, dice, "Caught facing away", MUTED)
    if not rolling:
        canvas.label(f"Deals {pool.dealt}", dealt, LIGHT if pool.dealt else MUTED)
    if fighter.locked:
        canvas.label("Locked in", lock, HEALED)


def _words(canvas: Canvas, box: Rect, words: str, ink: Colour) -> None:
    canvas.text(words, box, ink, size=50, lines=2, shrink=0.3, align="centre")


def _doing(fighter: Fighter, duel: Duel) -> tuple[str, Colour]:
    if fighter.locked:
        return "Locked in", HEALED
    if duel.phase in ("stance", "duel"):
        if not (needs := fighter.needs):
            return "Cannot strike", MUTED
        parry = f"Parry\N{NO-BREAK SPACE}{needs.parry}+" if needs.parry < needs.hit else "No parry"
        return f"Hit\N{NO-BREAK SPACE}{needs.hit}+ · {parry}", LIGHT
    if duel.phase == "move":
        names = (f"{p.number}: {p.name}" for p in duel.paths if p.number == fighter.path)
        return next(names, ""), LIGHT
    if duel.phase in ("sheet", "weighting") and fighter.sheet:
        return fighter.sheet.name, MUTED
    return "Choosing…" if duel.phase in ("sheet", "path") else "", MUTED
