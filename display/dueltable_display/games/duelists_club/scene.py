"""Duelist's Club: the last flip, between the two duelists and what each has left."""

from math import cos, pi, sin

from pygame import Rect

from dueltable.messages.state import Player
from dueltable_display.frame import Frame
from dueltable_display.games.duelists_club.cards import (
    TYPES,
    draw_back,
    draw_cycle,
    draw_face,
    draw_known,
)
from dueltable_display.games.duelists_club.model import Club, Duelist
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
from dueltable_display.paint.theme import AMBER, FAINT, LIGHT, MUTED, RAISED, seat_colour
from dueltable_display.parts.player import draw_card
from dueltable_display.scenes.plain import draw_plain
from dueltable_display.scenes.result import draw_result
from dueltable_display.view import View

CARD_SHAPE = 0.72
_DOING = {"pick": "Picking", "play": "Choosing", "remove": "Removing", "peek": "Peeking"}


def draw(canvas: Canvas, box: Rect, view: View, frame: Frame) -> None:
    club = view.game_keys(Club)
    if not len(view.players) == len(club.players) == 2:
        draw_plain(canvas, box, view, frame)
        return
    if box.w > box.h * 2:
        left, rest = cut_left(box, box.w * 0.28, canvas.gap)
        right, middle = cut_right(rest, left.w, canvas.gap)
    else:
        top, middle = cut_top(box, box.h * 0.5, canvas.gap)
        left, right = grid(top, 2, 2, canvas.gap)
    for place, player, duelist in zip((left, right), view.players, club.players, strict=True):
        header, room = cut_top(place, min(place.h * 0.26, place.w * 0.22))
        draw_card(canvas, place, header, player, view, frame)
        _standing(canvas, inset(room, canvas.gap, room.h * 0.04), player, duelist, club, frame)
    _piste(canvas, middle, view, club, frame)


def draw_ending(canvas: Canvas, box: Rect, view: View, frame: Frame) -> None:
    """The last flip stays beside the result, since it is the one that everybody wants to see."""
    club = view.game_keys(Club)
    if club.flip and len(view.players) == 2:
        cut = cut_left if box.w > box.h * 1.3 else cut_top
        piste, box = cut(box, (box.w if cut is cut_left else box.h) * 0.42, canvas.gap)
        _piste(canvas, piste, view, club, frame)
    draw_result(canvas, box, view, frame)


def _standing(
    canvas: Canvas, box: Rect, player: Player, duelist: Duelist, club: Club, frame: Frame
) -> None:
    title, box = cut_top(box, box.h * 0.17)
    canvas.text(duelist.duelist or "", title, LIGHT, size=46, bold=False, align="centre")
    points, box = cut_top(box, box.h * 0.19, box.h * 0.05)
    _points(canvas, points, player, club.target, frame)
    hand, counts = cut_top(box, box.h * 0.44, box.h * 0.06)
    _hand(canvas, hand, player, duelist)
    if duelist.duelist:
        caption, counts = cut_top(counts, counts.h * 0.36)
        canvas.text("In hand and deck", caption, MUTED, size=32, bold=False, align="centre")
        for cell, (kind, (shape, colour)) in zip(grid(counts, 3, 3), TYPES.items(), strict=True):
            count = duelist.unseen.get(kind, 0)
            canvas.tally(shape, count, cell, *((colour, LIGHT) if count else (RAISED, FAINT)))


def _points(canvas: Canvas, box: Rect, player: Player, target: int, frame: Frame) -> None:
    scored = frame.effect("point", player.seat)
    row = centred(box, min(box.w, box.h * 1.15 * target), box.h)
    for number, cell in enumerate(grid(row, target, target), 1):
        fresh = scored and player.score - scored.amount < number <= player.score
        swell = round(sin(pi * scored.progress) * 4) / 8 if scored and fresh else 0
        colour = LIGHT if swell else seat_colour(player.seat) if number <= player.score else RAISED
        canvas.figure("star", square(cell, 0.95 + swell), colour)


def _hand(canvas: Canvas, box: Rect, player: Player, duelist: Duelist) -> None:
    cards, words = cut_left(box, box.w * 0.52, box.w * 0.04)
    slots = max(duelist.hand, 4)
    row = centred(cards, min(cards.w, cards.h * 0.8 * slots), cards.h)
    known = [kind for kind in TYPES for _ in range(duelist.known.get(kind, 0))]
    for place, cell in enumerate(grid(row, slots, slots, 4 * canvas.unit)[: duelist.hand]):
        card = centred(cell, cell.w, min(cell.h, cell.w / CARD_SHAPE))
        if place < len(known):
            draw_known(canvas, card, known[place])
        else:
            draw_back(canvas, card, seat_colour(player.seat) if duelist.locked else FAINT)
    if duelist.locked:
        canvas.text("Locked in", words, seat_colour(player.seat), size=56, align="centre")
    elif doing := _DOING.get(duelist.task or ""):
        canvas.text(f"{doing}…", words, MUTED, size=56, bold=False, align="centre")


def _piste(canvas: Canvas, box: Rect, view: View, club: Club, frame: Frame) -> None:
    """The last flip stays until the next, since a bot may lock in before anyone has read it."""
    flip, turning = club.flip, frame.effect("flip")
    progress = min(turning.progress * 1.6, 1) if turning else 1
    heading, box = cut_top(box, min(box.h * 0.13, 70 * canvas.unit), canvas.gap / 2)
    foot, box = cut_bottom(box, min(box.h * 0.12, 52 * canvas.unit), canvas.gap / 2)
    if club.house_cards:
        label, foot = cut_right(foot, foot.w * 0.24)
        canvas.text("House set", label, MUTED, size=30, bold=False, align="right")
    draw_cycle(canvas, foot)
    if flip is None:
        canvas.text(f"En garde! First to {club.target}", heading, AMBER, align="centre")
    elif progress == 1:
        verdict = f"{view.name_of(flip.winner)} scores" if flip.winner else "a draw"
        colour = seat_colour(flip.winner) if flip.winner else LIGHT
        canvas.text(f"Round {flip.round}: {verdict}", heading, colour, align="centre", shrink=0.3)
    pair = centred(box, min(box.w, box.h * 2), min(box.h, box.w * 0.68))
    for player, slot in zip(view.players, grid(pair, 2, 2, canvas.gap), strict=True):
        card = flip.cards.get(player.seat) if flip else None
        width = min(slot.w, slot.h * 0.85)
        if flip is None or card is None:
            draw_back(canvas, centred(slot, width, slot.h), seat_colour(player.seat))
        elif progress < 1:
            edge_on = centred(slot, width * abs(cos(pi * progress)), slot.h)
            _, face = TYPES.get(card.type, ("", MUTED))
            canvas.panel(edge_on, face if progress > 0.5 else seat_colour(player.seat))
        else:
            beaten = flip.winner not in (None, player.seat)
            share = 0.88 if beaten else 1
            draw_face(canvas, centred(slot, width * share, slot.h * share), card, beaten=beaten)
