"""Below the track: each fighter's hand, or the attack that has been turned over."""

from collections.abc import Sequence
from math import ceil

from pygame import Rect

from dueltable.messages.readings import NUMBER_BUTTONS
from dueltable_display.games.battlecon.fight import Fight, FighterState, eased
from dueltable_display.games.battlecon.model import Attack, Card, Fighter
from dueltable_display.paint.boxes import centred, cut_left, cut_right, cut_top, grid, inset
from dueltable_display.paint.canvas import Canvas
from dueltable_display.paint.theme import (
    AMBER,
    DARK,
    FAINT,
    LIGHT,
    MUTED,
    PANEL,
    RAISED,
    Colour,
    mix,
    seat_colour,
)

NARROW = 700
"""Below this many units, a hand's styles and its bases each take two rows."""
_OVERDRIVE = Card(name="Overdrive")


def draw_hand(canvas: Canvas, box: Rect, fighter: Fighter) -> None:
    """A card that is locked in looks like any other. Its number is its button."""
    canvas.panel(box, PANEL, 16)
    box, gap = inset(box, canvas.gap * 0.6), canvas.gap * 0.35
    narrow = box.w < NARROW * canvas.unit
    title, box = cut_top(box, min(box.h * 0.22, 54 * canvas.unit))
    _heading(canvas, title, fighter)
    ability, box = cut_top(box, min(box.h * 0.24, (76 if narrow else 44) * canvas.unit), gap)
    words = f"This beat: {fighter.bonus}. " * bool(fighter.bonus) + fighter.ability.text
    ink = AMBER if fighter.bonus else MUTED
    canvas.text(words, ability, ink, size=32, bold=False, lines=2, shrink=0.45)
    colours = (seat_colour(fighter.seat), LIGHT)
    styles = fighter.styles + (_OVERDRIVE,) * fighter.overdrive_ready
    piles = zip((styles, fighter.bases), grid(box, 2, 1, gap), colours, strict=True)
    for cards, row, colour in piles:
        _chips(canvas, row, cards, colour, ceil(len(cards) / (2 if narrow else 1)))


def draw_attack(
    canvas: Canvas, box: Rect, state: FighterState, attack: Attack, fight: Fight
) -> None:
    colour = seat_colour(state.fighter.seat)
    turned = eased(fight.progress) if fight.moment and fight.moment.kind == "reveal" else 1
    if turned < 1:
        card = centred(box, box.w * abs(2 * turned - 1), box.h)
        canvas.panel(card, RAISED if turned < 0.5 else colour, 16)
        return
    colour = mix(colour, FAINT, 0.7) if state.stunned else colour
    canvas.panel(box, colour, 16)
    title, figures = cut_top(inset(box, canvas.gap * 0.5), min(box.h * 0.34, 130 * canvas.unit))
    if word := "STUNNED" if state.stunned else "FIRST" if state.first else "":
        tag, title = cut_right(title, title.w * 0.24, canvas.gap / 2)
        _tag(canvas, centred(tag, tag.w, min(tag.h * 0.7, tag.w * 0.32)), word, DARK, AMBER)
    name = " ".join(attack.cards) if len(attack.cards) != 1 else f"Overdrive: {attack.cards[0]}"
    canvas.text(name, inset(title, canvas.gap / 2, 0), DARK, size=76, lines=2, shrink=0.4)
    numbers = {
        "Priority": str(attack.priority),
        "Range": attack.range.replace("-", "–") if attack.distances else "–",
        "Power": "–" if attack.power is None else str(attack.power),
        "Guard": str(attack.guard),
    }
    cells = grid(figures, 4, 4 if figures.w > figures.h * 2.2 else 2, canvas.gap * 0.4)
    for (label, number), cell in zip(numbers.items(), cells, strict=True):
        canvas.panel(cell, DARK, 12)
        cell = inset(cell, cell.w * 0.04, cell.h * 0.03)
        caption, figure = cut_top(cell, min(cell.h * 0.38, 50 * canvas.unit))
        canvas.label(label, caption, MUTED)
        canvas.label(number, figure, MUTED if state.stunned else LIGHT)


def _heading(canvas: Canvas, box: Rect, fighter: Fighter) -> None:
    colour, gap = seat_colour(fighter.seat), canvas.gap / 2
    if fighter.locked:
        tag, box = cut_right(box, min(box.w * 0.3, 250 * canvas.unit), gap)
        _tag(canvas, tag, f"ANTED {fighter.anted}" if fighter.anted else "LOCKED IN", colour)
    if fighter.max_tokens:
        tokens, box = cut_right(box, min(box.w * 0.45, 230 * canvas.unit), gap)
        words = f"{fighter.token} {fighter.tokens}/{fighter.max_tokens}"
        canvas.text(
            words, tokens, AMBER if fighter.tokens else FAINT, size=38, align="right", shrink=0.35
        )
    canvas.text(fighter.fighter or "", box, colour, size=46, shrink=0.4)


def _tag(canvas: Canvas, box: Rect, word: str, ground: Colour, ink: Colour = DARK) -> None:
    canvas.panel(box, ground, 10)
    canvas.label(word, inset(box, box.w * 0.06, box.h * 0.06), ink)


def _chips(canvas: Canvas, box: Rect, cards: Sequence[Card], colour: Colour, columns: int) -> None:
    cells = grid(box, len(cards), columns, canvas.gap * 0.35)
    for number, (card, cell) in enumerate(zip(cards, cells, strict=True), 1):
        canvas.panel(cell, mix(PANEL, DARK, 0.6) if card.returns_in else RAISED, 10)
        cell = inset(cell, 6 * canvas.unit, 0)
        key, name = cut_left(cell, min(cell.h * 0.5, cell.w * 0.2), 4 * canvas.unit)
        if card.returns_in:
            pips = grid(centred(key, key.w * 0.6, key.w * 1.4), 2, 1, key.w * 0.2)
            for pip in pips[: card.returns_in]:
                canvas.figure("circle", pip, FAINT)
        elif number < len(NUMBER_BUTTONS) or len(cards) == len(NUMBER_BUTTONS):
            canvas.label(str(number), key, colour)
        ink = FAINT if card.returns_in else AMBER if card is _OVERDRIVE else LIGHT
        canvas.text(card.name, name, ink, size=36, shrink=0.35)
