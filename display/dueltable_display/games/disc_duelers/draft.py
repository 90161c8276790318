"""The drafts that the table deals: who has picked, and in an open one, from what."""

from pygame import Rect

from dueltable_display.frame import Frame
from dueltable_display.games.disc_duelers.model import Character, Draft, GamePlayer, Match
from dueltable_display.games.disc_duelers.roster import draw_header
from dueltable_display.paint.boxes import (
    best_columns,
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
    HEALED,
    HURT,
    LIGHT,
    MUTED,
    PANEL,
    RAISED,
    mix,
)
from dueltable_display.view import View


def draw_secret_draft(
    canvas: Canvas, box: Rect, match: Match, draft: Draft, view: View, frame: Frame
) -> None:
    count, choosing = len(match.players), {waiting.seat for waiting in view.waiting}
    cells = grid(box, count, best_columns(box, count, 3.4), canvas.gap * 0.6)
    for player, cell in zip(match.players, cells, strict=True):
        kept = draft.kept.get(player.seat, 0)
        done = kept >= len(player.discs) or all(d.status != "waiting" for d in player.discs)
        if done or player.seat in draft.locked:
            news, colour = "Ready" if done else "Locked in", HEALED
        else:
            news, colour = ("Choosing", AMBER) if player.seat in choosing else ("Waiting", MUTED)
        flash = frame.effect("locked", player.seat)
        glow = 0.12 + (round((1 - flash.progress) * 8) / 24 if flash else 0)
        canvas.panel(cell, mix(PANEL, HEALED, glow) if colour == HEALED else PANEL, 18)
        height = min(cell.h * 0.9, cell.w / 3.4, 230 * canvas.unit)
        mark, words = cut_left(centred(cell, cell.w * 0.94, height), height * 0.74, height * 0.12)
        canvas.emblem(player.seat, mark)
        name, line = cut_top(words, words.h * 0.58)
        canvas.text(player.name, name, size=96, lines=2, shrink=0.4)
        if player.team is not None:
            team, line = cut_right(line, min(line.h * 2.6, line.w * 0.36))
            canvas.text(f"Team {player.team}", team, MUTED, size=40, bold=False, align="right")
        elif len(player.discs) > 1:
            cards, line = cut_right(line, min(line.w * 0.44, line.h * 0.7 * len(player.discs)))
            _card_backs(canvas, inset(cards, 0, cards.h * 0.12), player, kept)
        if colour == HEALED:
            tick, line = cut_left(line, line.h * 0.62, line.h * 0.14)
            canvas.figure("tick", square(tick), colour)
        canvas.text(news, line, colour, size=56, shrink=0.4)


def _card_backs(canvas: Canvas, box: Rect, player: GamePlayer, kept: int) -> None:
    count = len(player.discs)
    for number, cell in enumerate(grid(box, count, count, box.w / count * 0.16)):
        card = centred(cell, cell.w, min(cell.h, cell.w * 1.4))
        canvas.panel(card, canvas.colour_of(player.seat) if number < kept else RAISED, 6)


def draw_open_draft(canvas: Canvas, box: Rect, match: Match, draft: Draft, frame: Frame) -> None:
    gap, sides = canvas.gap * 0.6, match.sides
    teams, box = cut_bottom(box, min(box.h * 0.22, 160 * canvas.unit), gap)
    for side, card in zip(sides, grid(teams, len(sides), len(sides), gap), strict=True):
        canvas.panel(card, PANEL)
        header, room = cut_top(card, card.h * 0.38)
        lit, picks = side.has(match.turn.seat), [disc.card_name for _, disc in side.discs]
        tally = draw_header(canvas, header, side, lit, frame, header.h * 2.2)
        taken = f"{sum(map(bool, picks))} of {len(picks)}"
        canvas.text(taken, tally, DARK if lit else MUTED, size=44, align="right")
        names = ", ".join(filter(None, picks))
        canvas.text(names, inset(room, canvas.gap, 2), size=34, bold=False, lines=4)
    count = len(draft.pool)
    cells = grid(box, count, best_columns(box, count, 2.2), gap * 0.7)
    for character, cell in zip(draft.pool, cells, strict=True):
        _character(canvas, cell, character)


def _character(canvas: Canvas, box: Rect, character: Character) -> None:
    canvas.panel(box, RAISED, 12)
    box = inset(box, 10 * canvas.unit, 3 * canvas.unit)
    has_room = box.h > 96 * canvas.unit
    top, text = cut_top(box, box.h * (0.58 if has_room else 1))
    face, top = cut_left(top, min(top.h, top.w * 0.27), 6 * canvas.unit)
    canvas.portrait(character.name, face)
    name, figures = cut_top(top, top.h * 0.55)
    canvas.text(character.name, name, size=44, shrink=0.4)
    cells = grid(cut_left(figures, figures.h * 5.4)[0], 3, 3)
    canvas.tally("heart", character.life, cells[0], HURT)
    canvas.tally("move", character.moves, cells[1], MUTED)
    canvas.tally("attack", character.attacks, cells[2], MUTED)
    if has_room:
        canvas.text(character.text, text, LIGHT, size=26, bold=False, lines=3, shrink=0.7)
