"""The combat on the sand: each side's dice, bonus and total, and the techniques played."""

from math import pi, sin

from pygame import Rect

from dueltable_display.frame import Frame
from dueltable_display.games.gladiator.model import Arena, Card, Combat, Side
from dueltable_display.games.gladiator.pieces import (
    SAND,
    STEEL,
    WELL,
    draw_dice,
    draw_token,
    signed,
)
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
from dueltable_display.paint.canvas import Canvas
from dueltable_display.paint.theme import (
    AMBER,
    DARK,
    HURT,
    LIGHT,
    MUTED,
    mix,
    seat_colour,
)

MOST_PLAYED = 6
WAYS_TO_PASS = (("1", "Pass this combat"), ("2", "Pass until I fight"), ("OK", "Pass once"))


def draw_combat(canvas: Canvas, box: Rect, fight: Combat, arena: Arena, frame: Frame) -> None:
    if fight.played or fight.outcome is None:
        strip, box = cut_bottom(box, min(box.h * 0.22, 64 * canvas.unit), 6 * canvas.unit)
        if fight.played:
            _played(canvas, strip, fight.played)
        elif arena.asks_a_hidden_hand and not frame.hand:
            _ways_to_pass(canvas, strip)
    left, rest = cut_left(box, box.w * 0.41)
    right, middle = cut_right(rest, left.w)
    rolls = [frame.effect("roll", side.seat) for side in (fight.attacker, fight.defender)]
    tumbles = [roll.progress if roll else 1 for roll in rolls]
    landed = min(tumbles) >= 1
    ahead = _ahead(fight) if landed else None
    _side(canvas, left, fight.attacker, arena, tumbles[0], ahead, attacking=True)
    _side(canvas, right, fight.defender, arena, tumbles[1], ahead, attacking=False)
    _verdict(canvas, inset(middle, 8 * canvas.unit, 0), fight, ahead)
    if steal := frame.effect("steal", fight.attacker.seat):
        coin = centred(right, box.h * 0.4, box.h * 0.4)
        eased = sin(steal.progress * pi / 2) ** 2
        draw_token(canvas, coin.move((left.x - right.x) * eased, -sin(eased * pi) * box.h * 0.25))


def _ahead(fight: Combat) -> Side | None:
    hit, block = fight.attacker.total, fight.defender.total
    if hit is None or block is None:
        return None
    return fight.attacker if hit > block else fight.defender


def _side(
    canvas: Canvas,
    box: Rect,
    side: Side,
    arena: Arena,
    tumble: float,
    ahead: Side | None,
    *,
    attacking: bool,
) -> None:
    colour = seat_colour(side.seat)
    canvas.panel(box, WELL, 16)
    box = inset(box, 14 * canvas.unit, box.h * 0.04)
    head, box = cut_top(box, min(box.h * 0.34, box.w * 0.16), box.h * 0.03)
    mark, head = cut_left(head, head.h * 0.9, head.h * 0.2)
    role, name = cut_right(head, min(head.h * 2.6, head.w * 0.34), canvas.gap / 2)
    canvas.emblem(side.seat, mark)
    canvas.text(arena.name(side.seat), name, colour, size=72, shrink=0.45)
    word, ink = ("attacks", HURT) if attacking else ("defends", STEEL)
    canvas.text(word, role, ink, size=40, align="right", shrink=0.2)
    if box.h > box.w * 0.5:
        height = min(box.h / 2.2, box.w / 2.7)
        dice, box = cut_top(centred(box, height * 2.7, height * 2.2), height, height * 0.2)
    else:
        height = min(box.h, box.w / 4.6)
        dice, box = cut_left(centred(box, height * 4.6, height), height * 1.85, height * 0.1)
    total, bonus = cut_right(box, height * 1.5, height * 0.1)
    draw_dice(canvas, dice, side.dice, tumble, crowd=True)
    canvas.label(signed(side.bonus), inset(bonus, 0, height * 0.14))
    if side.total is not None and tumble >= 1:
        canvas.panel(total, colour if side is ahead else mix(SAND, DARK, 0.2), 14)
        figure = signed(side.total).removeprefix("+")
        canvas.label(figure, inset(total, height * 0.08, 0), DARK if side is ahead else LIGHT)


def _verdict(canvas: Canvas, box: Rect, fight: Combat, ahead: Side | None) -> None:
    box = centred(box, box.w, min(box.h, box.w * 1.1))
    if ahead is None:
        canvas.label("vs", inset(box, box.w * 0.2, box.h * 0.25), MUTED)
        return
    won = ahead is fight.attacker
    icon, words = cut_top(box, box.h * 0.5)
    word, note = cut_top(words, words.h * 0.62)
    canvas.figure("attack" if won else "shield", square(icon, 0.86), HURT if won else STEEL)
    canvas.label("HIT" if won else "HELD", word)
    if fight.outcome is None:
        canvas.label("so far", note, MUTED)
    elif fight.outcome.cheered:
        canvas.label(f"crowd: {', '.join(fight.outcome.cheered)} +1", note, AMBER)


def _ways_to_pass(canvas: Canvas, box: Rect) -> None:
    """The prompt is secret, but these buttons are the same for every hand."""
    row = centred(box, min(box.w, box.h * 24), box.h * 0.9)
    for (button, words), cell in zip(WAYS_TO_PASS, grid(row, 3, 3, canvas.gap), strict=True):
        cap, rest = cut_left(cell, min(cell.h * 1.15, cell.w * 0.2), cell.h * 0.2)
        canvas.panel(cap, LIGHT, 10)
        canvas.label(button, inset(cap, cap.w * 0.08, 0), DARK)
        canvas.text(words, rest, shrink=0.3)


def _played(canvas: Canvas, box: Rect, played: tuple[Card, ...]) -> None:
    """The latest, as many as fit."""
    shown = played[-max(min(MOST_PLAYED, int(box.w / max(box.h * 3.5, 1))), 1) :]
    row = centred(box, min(box.w, box.h * 6 * len(shown)), box.h)
    for card, cell in zip(shown, grid(row, len(shown), len(shown), canvas.gap / 2), strict=True):
        cancelled = card.status == "cancelled"
        canvas.panel(cell, {"pending": AMBER, "cancelled": WELL}.get(card.status, LIGHT), 10)
        mark, words = cut_left(inset(cell, cell.h * 0.1), cell.h * 0.8, cell.h * 0.15)
        canvas.emblem(card.seat, mark, DARK, seat_colour(card.seat))
        changes = [signed(number) for number in (card.attack, card.defence) if number]
        label = " ".join([card.name, *changes])
        written = canvas.text(label, words, MUTED if cancelled else DARK, shrink=0.35)
        if cancelled:
            canvas.painter.fill(HURT, centred(written, written.w, max(written.h * 0.08, 1)))
