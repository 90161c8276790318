"""Gladiator: the sand, with the combat or the market on it, above a card for each player."""

from math import ceil

from pygame import Rect

from dueltable_display.frame import Frame
from dueltable_display.games.gladiator.combat import draw_combat
from dueltable_display.games.gladiator.fighters import draw_fighter
from dueltable_display.games.gladiator.model import Arena
from dueltable_display.games.gladiator.pieces import SAND, WELL, draw_power, draw_tokens
from dueltable_display.paint.boxes import (
    centred,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    grid,
    inset,
)
from dueltable_display.paint.canvas import Canvas
from dueltable_display.paint.text import Align
from dueltable_display.paint.theme import AMBER, LIGHT, MUTED, PANEL
from dueltable_display.view import View

_BANNERS = {
    "equipment-draft": ("Equipment draft", "Keep one, pass left, keep one more"),
    "technique-draft": ("Technique draft", "Keep one and pass right, until you hold three"),
    "start-roll": ("Who goes first?", "The highest roll of two dice"),
    "attack": ("To the sand!", "Beat a defence to take a token. Roll 10 or more for another"),
}


def draw(canvas: Canvas, box: Rect, view: View, frame: Frame) -> None:
    arena, gap = view.game_keys(Arena), canvas.gap * 0.7
    count, wide = len(arena.players), canvas.box.w > canvas.box.h * 1.4
    columns = max(count if wide or count < 4 else ceil(count / 2), 1)
    rows = 1 if columns >= count else 2
    height = min(box.h * (0.34 + 0.12 * rows), 330 * canvas.unit * rows)
    cards, top = cut_bottom(box, height, gap)
    if wide:
        status, sand = cut_left(top, top.w * 0.13, gap)
    else:
        status, sand = cut_top(top, min(top.h * 0.2, 100 * canvas.unit), gap)
    _status(canvas, status, arena, across=not wide)
    _sand(canvas, sand, arena, frame)
    for player, card in zip(arena.players, grid(cards, count, columns, gap), strict=True):
        draw_fighter(canvas, card, player, arena, frame)


def _status(canvas: Canvas, box: Rect, arena: Arena, across: bool) -> None:
    canvas.panel(box, PANEL, 16)
    box = inset(box, 10 * canvas.unit, box.h * 0.04)
    notes, box = cut_right(box, box.w * 0.26) if across else cut_bottom(box, box.h * 0.13)
    rounds, centre = grid(box, 2, 2 if across else 1)
    word, rounds = _captioned(rounds, across)
    canvas.label("ROUND", word, MUTED)
    canvas.label(f"{arena.round}/{arena.rounds}", rounds)
    word, centre = _captioned(centre, across)
    canvas.label("CENTRE", word, MUTED)
    draw_tokens(canvas, centre, arena.centre)
    goal = f"{arena.target} wins" + " · house set" * arena.house_cards
    canvas.text(goal, notes, MUTED, size=36, bold=False, align="centre", shrink=0.1)


def _captioned(box: Rect, across: bool) -> tuple[Rect, Rect]:
    if not across:
        return cut_top(box, box.h * 0.3)
    word, figure = cut_left(box, box.w * 0.45)
    return inset(word, 0, word.h * 0.2), figure


def _sand(canvas: Canvas, box: Rect, arena: Arena, frame: Frame) -> None:
    canvas.panel(box, SAND)
    box = inset(box, min(12 * canvas.unit, box.h * 0.05))
    if arena.phase == "market":
        beside = box.w > box.h * 3.5
        box, stall = cut_left(box, box.w * 0.7, canvas.gap) if beside else cut_top(box, box.h * 0.6)
        _market(canvas, stall, arena)
    if arena.combat:
        draw_combat(canvas, box, arena.combat, arena, frame)
    elif arena.phase in _BANNERS:
        box = centred(box, box.w * 0.92, min(box.h * 0.86, box.w * 0.24))
        title, hint = cut_top(box, box.h * 0.66)
        canvas.label(_BANNERS[arena.phase][0], title, AMBER)
        canvas.text(_BANNERS[arena.phase][1], hint, bold=False, align="centre", shrink=0.2)


def _market(canvas: Canvas, box: Rect, arena: Arena) -> None:
    title, box = cut_top(box, min(box.h * 0.2, 56 * canvas.unit))
    canvas.label("MARKET", title, AMBER)
    columns = 3 if box.w > box.h * 4 else 1
    cells = grid(box, len(arena.market), columns, 6 * canvas.unit)
    for card, cell in zip(arena.market, cells, strict=True):
        canvas.panel(cell, WELL, 12)
        cell = inset(cell, 10 * canvas.unit, cell.h * 0.1)
        name, power = cut_top(cell, cell.h / 2) if columns > 1 else cut_left(cell, cell.w * 0.56)
        align: Align = "centre" if columns > 1 else "left"
        canvas.text(card.name, name, LIGHT, size=48, shrink=0.35, align=align)
        draw_power(canvas, power, card.attack, card.defence)
