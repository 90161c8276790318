"""A player's card: who they are, how they stand, and whether it is their turn."""

from pygame import Rect

from dueltable.messages.state import Player
from dueltable_display.frame import Frame
from dueltable_display.paint.boxes import centred, cut_left, cut_right, cut_top, inset
from dueltable_display.paint.canvas import Canvas
from dueltable_display.paint.theme import (
    DARK,
    FAINT,
    HURT,
    LIGHT,
    MUTED,
    PANEL,
    RAISED,
    mix,
)
from dueltable_display.view import View


def split_card(card: Rect, unit: float, beside: bool) -> tuple[Rect, Rect]:
    """The header, and the space for discs beside or below it."""
    if beside:
        header, rest = cut_left(card, card.w * 0.28)
    else:
        header, rest = cut_top(card, min(card.h * 0.3, card.w * 0.2, 120 * unit))
    return header, inset(rest, 10 * unit, min(14 * unit, rest.h * 0.06))


def draw_card(
    canvas: Canvas, card: Rect, header: Rect, player: Player, view: View, frame: Frame
) -> None:
    """The header is filled with the seat's colour while it is their turn, or when they have won."""
    colour = canvas.colour_of(player.seat)
    lit = player.seat == view.turn.seat or player.seat in view.winners
    if lit:
        arriving = frame.effect("turn", player.seat)
        glow = mix(LIGHT, colour, round(arriving.progress * 8) / 8) if arriving else colour
        canvas.panel(card, glow)
        if header != card:
            edge = max(round(5 * canvas.unit), 2)
            beside = header.h == card.h
            _, well = cut_left(card, header.w - edge) if beside else cut_top(card, header.h - edge)
            canvas.panel(inset(well, edge), mix(PANEL, colour, 0.07), 18)
    else:
        canvas.panel(card, PANEL)
    _header(canvas, header, player, view, lit)


def _header(canvas: Canvas, box: Rect, player: Player, view: View, lit: bool) -> None:
    box = inset(box, min(18 * canvas.unit, box.h * 0.2), box.h * 0.07)
    scored = view.keeps_score or not player.discs
    figures = scored + bool(player.discs)
    if box.w < box.h * 3.6:
        block = centred(box, box.w, min(box.h, box.w * 0.8))
        who, standing = cut_top(block, block.h * 0.46)
    else:
        standing, who = cut_right(box, min(box.h * 1.7, box.w * 0.24) * figures, canvas.gap / 2)
    mark, name = cut_left(who, min(who.h * 0.86, who.w * 0.22), min(who.h * 0.14, who.w * 0.04))
    colour = FAINT if player.out else canvas.colour_of(player.seat)
    canvas.emblem(player.seat, mark, *((DARK, colour) if lit else (colour, DARK)))
    ink = DARK if lit else MUTED if player.out else LIGHT
    canvas.text(player.name, name, ink, size=84, lines=2, shrink=0.42)
    if scored:
        score, standing = cut_right(standing, standing.w / figures)
        canvas.tally("star", player.score, score, DARK if lit else colour, ink)
    if not player.discs:
        return
    if player.out:
        canvas.label("OUT", inset(standing, 0, standing.h * 0.12), mix(RAISED, MUTED, 0.6))
        return
    if standing.w > max(standing.h * 3, 420 * canvas.unit):
        left, standing = cut_right(standing, standing.w * 0.45)
        words = f"{player.discs_left} of {len(player.discs)} discs"
        canvas.text(words, left, DARK if lit else MUTED, size=42, bold=False, align="right")
    canvas.tally("heart", player.discs_life, standing, DARK if lit else HURT, ink)
