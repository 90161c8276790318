"""A card for each player: tokens, equipment and techniques."""

from pygame import Rect

from dueltable_display.frame import Frame
from dueltable_display.games.gladiator.model import Arena, Gladiator
from dueltable_display.games.gladiator.pieces import draw_dice, draw_power, draw_tokens, draw_uses
from dueltable_display.paint.boxes import centred, cut_left, cut_right, cut_top, grid, inset
from dueltable_display.paint.canvas import Canvas
from dueltable_display.paint.theme import (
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
    mix,
    seat_colour,
)

MOST_TECHNIQUES = 3


def draw_fighter(canvas: Canvas, card: Rect, player: Gladiator, arena: Arena, frame: Frame) -> None:
    """The header is lit while the table waits for that player."""
    colour, unit = seat_colour(player.seat), canvas.unit
    lit = player.seat in arena.asked
    canvas.panel(card, mix(PANEL, colour, 0.12) if lit else PANEL, 16)
    header, body = cut_top(card, min(card.h * 0.27, 76 * unit))
    canvas.panel(header, colour if lit else RAISED, 16)
    _header(canvas, inset(header, 10 * unit, header.h * 0.08), player, lit)
    body = inset(body, 12 * unit, 4 * unit)
    standing, body = cut_top(body, min(body.h * 0.46, body.w * 0.3))
    if player.out:
        canvas.label("OUT", standing, MUTED)
        return
    tokens, power = cut_left(standing, standing.w * (0.42 if player.equipment else 1), 4 * unit)
    draw_tokens(canvas, tokens, player.score, _token_ink(player, arena, frame))
    if player.equipment:
        draw_power(canvas, inset(power, 0, power.h * 0.16), player.attack, player.defence)
    if arena.phase.endswith("draft"):
        words, ink = ("LOCKED IN", HEALED) if player.locked else ("choosing…", MUTED)
        canvas.text(words, _equipment(canvas, body, player), ink, size=46, align="centre")
    elif arena.phase == "start-roll":
        draw_dice(canvas, inset(body, 0, body.h * 0.06), player.dice)
    else:
        _techniques(canvas, _equipment(canvas, body, player), player)


def _header(canvas: Canvas, box: Rect, player: Gladiator, lit: bool) -> None:
    colour = seat_colour(player.seat)
    mark, box = cut_left(box, min(box.h, box.w * 0.2), box.h * 0.15)
    canvas.emblem(player.seat, mark, *((DARK, colour) if lit else (colour, DARK)))
    if player.odds is not None or (player.passing and not lit):
        note, box = cut_right(box, min(box.h * 1.7, box.w * 0.36), 4 * canvas.unit)
        words, ink = ("pass", MUTED) if player.odds is None else (f"{player.odds}%", AMBER)
        canvas.text(words, note, ink, size=42, align="right", shrink=0.2)
    canvas.text(player.name, box, DARK if lit else LIGHT, size=60, shrink=0.35)


def _token_ink(player: Gladiator, arena: Arena, frame: Frame) -> Colour:
    """Green or red for a moment as the count changes, and gold within a combat of winning."""
    usual = AMBER if player.score >= arena.target - 2 else LIGHT
    gained = frame.effect("steal", player.seat) or frame.effect("cheer", player.seat)
    fight = arena.combat
    robbed = fight and fight.defender.seat == player.seat
    lost = frame.effect("steal", fight.attacker.seat) if fight and robbed else None
    if change := lost or gained:
        return mix(HURT if lost else HEALED, usual, round(change.progress**3 * 6) / 6)
    return usual


def _equipment(canvas: Canvas, box: Rect, player: Gladiator) -> Rect:
    """Returns the room below it."""
    if not player.equipment:
        return box
    line, rest = cut_top(box, min(box.h * 0.3, 40 * canvas.unit))
    names = " + ".join(card.name for card in player.equipment)
    canvas.text(names, line, MUTED, bold=False, align="centre", shrink=0.4)
    return rest


def _techniques(canvas: Canvas, box: Rect, player: Gladiator) -> None:
    box, _ = cut_top(box, 130 * canvas.unit)
    backs, box = cut_left(box, min(box.h * 0.7, box.w * 0.2), 10 * canvas.unit)
    backs = inset(backs, 0, max((backs.h - backs.w * 1.3) / 2, 0))
    canvas.panel(backs, mix(RAISED, HURT, 0.35) if player.hand_size else mix(PANEL, DARK, 0.4), 8)
    canvas.label(str(player.hand_size), inset(backs, 2), LIGHT if player.hand_size else FAINT)
    if not (shown := player.techniques):
        canvas.text("in hand", box, MUTED, size=32, bold=False, shrink=0.3)
        return
    rows = grid(box, min(len(shown), MOST_TECHNIQUES), 1)
    if len(shown) > MOST_TECHNIQUES:
        shown = shown[: MOST_TECHNIQUES - 1]
        more = f"and {len(player.techniques) - len(shown)} more"
        canvas.text(more, rows[-1], MUTED, bold=False, size=34)
    for card, row in zip(shown, rows, strict=False):
        row = centred(row, row.w, min(row.h, 42 * canvas.unit))
        draw_uses(canvas, row, card.name, card.uses, FAINT if card.used else LIGHT)
