"""The seven spaces, the fighters on them, and each blow as it falls."""

from math import cos, pi, sin, tau

from pygame import Rect

from dueltable_display.games.battlecon.fight import Fight, FighterState, eased
from dueltable_display.games.battlecon.model import SPACES
from dueltable_display.paint.boxes import centred, cut_bottom, cut_top, grid, inset, square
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
    seat_colour,
)

_FLIGHT = 0.25
"""The share of a moment in which a blow crosses the track."""


def draw_track(canvas: Canvas, box: Rect, fight: Fight) -> None:
    box = centred(box, box.w, min(box.h, box.w * 0.26))
    cells = grid(box, len(SPACES), len(SPACES), canvas.gap * 0.5)
    floor = min(box.h * 0.27, 64 * canvas.unit)
    for space, cell in zip(SPACES, cells, strict=True):
        _space(canvas, cell, floor, space, fight)
    air = cut_bottom(box, floor)[1]
    side = min(air.h * 0.8, cells[0].w * 0.74)
    places = {}
    for state in fight.fighters:
        place = places[state.fighter.seat] = centred(air, side, side)
        along = (state.space - SPACES[0]) / (len(SPACES) - 1)
        place.centerx = round(cells[0].centerx + (cells[-1].centerx - cells[0].centerx) * along)
        place.bottom = round(air.bottom - side * 0.06)
    for state in fight.fighters:
        _fighter(canvas, places[state.fighter.seat], state, fight)
    if len(places) == 2:
        _moment(canvas, places, fight)


def _space(canvas: Canvas, cell: Rect, floor: float, space: int, fight: Fight) -> None:
    """Its floor takes the colour of each fighter whose attack reaches it."""
    colours = [
        seat_colour(state.fighter.seat)
        for state in fight.fighters
        if state.attack
        and not state.stunned
        and abs(space - round(state.space)) in state.attack.distances
    ]
    canvas.panel(cell, PANEL, 14)
    step = cut_bottom(cell, floor)[0]
    canvas.panel(step, RAISED, 14)
    for colour, part in zip(colours, grid(step, len(colours), len(colours)), strict=True):
        canvas.panel(part, mix(RAISED, colour, 0.55), 14)
    canvas.label(str(space), step, LIGHT if colours else MUTED)


def _fighter(canvas: Canvas, place: Rect, state: FighterState, fight: Fight) -> None:
    seat, moment = state.fighter.seat, fight.moment
    colour = seat_colour(seat)
    kind = moment.kind if moment and moment.seat == seat else ""
    if kind == "damage" and moment and fight.progress >= _FLIGHT:
        swell = eased(fight.progress - _FLIGHT + 0.15)
        burst = square(place, round(1 + 0.4 * swell, 1))
        canvas.figure("attack", burst, HURT if moment.amount else MUTED)
        canvas.figure("circle", square(place, 0.8), LIGHT)
        canvas.label(
            f"\N{MINUS SIGN}{moment.amount}" if moment.amount else "0", square(place, 0.62), DARK
        )
        return
    if state.stunned or not state.life:
        colour = mix(colour, FAINT, 0.6)
    if kind == "duel-over":
        crown, place = cut_top(place.inflate(0, place.h * 0.1), place.h * 0.36)
        canvas.figure("crown", crown, AMBER)
    canvas.emblem(seat, place, colour)
    if state.stunned:
        for star in range(3):
            angle = tau * (star / 3 + fight.progress / 3)
            spot = square(place, 0.3)
            spot.center = place.midtop
            canvas.figure(
                "star", spot.move(place.w * 0.42 * cos(angle), spot.h * 0.2 * sin(angle)), AMBER
            )


def _moment(canvas: Canvas, places: dict[str, Rect], fight: Fight) -> None:
    moment = fight.moment
    if moment is None:
        return
    if moment.kind == "clash":
        one, other = places.values()
        between = centred(one.union(other), one.w, one.h)
        canvas.figure("attack", square(between, round(0.4 + 0.8 * eased(fight.progress), 1)), AMBER)
    elif moment.seat in places:
        own = places[moment.seat]
        foe_seat = next(seat for seat in places if seat != moment.seat)
        if moment.kind == "damage" and fight.progress < _FLIGHT:
            _bolt(canvas, places[foe_seat], own, fight.progress / _FLIGHT, seat_colour(foe_seat))
        elif moment.kind == "miss":
            _miss(canvas, own, places[foe_seat], fight.progress, seat_colour(moment.seat))


def _bolt(canvas: Canvas, start: Rect, end: Rect, share: float, colour: Colour) -> None:
    for lag, size in ((0.24, 0.16), (0.12, 0.26), (0, 0.45)):
        along = max(share - lag, 0)
        spot = square(start, size).move((end.x - start.x) * along, -start.h * 0.2 * sin(pi * along))
        canvas.figure("circle" if lag else "attack", spot, colour)


def _miss(canvas: Canvas, own: Rect, foe: Rect, progress: float, colour: Colour) -> None:
    short = centred(own.union(foe), own.w, own.h)
    if progress < _FLIGHT:
        _bolt(canvas, own, short, progress / _FLIGHT, colour)
        return
    tag = centred(short, min(own.w * 1.5, abs(own.x - foe.x) - own.w * 0.2), own.h * 0.42)
    tag.bottom = round(own.y + own.h * 0.16)
    tag.top = max(tag.top, round(own.y - own.h * 0.19))
    canvas.panel(tag, LIGHT, 10)
    canvas.label("MISS", inset(tag, tag.w * 0.08, 0), DARK)
