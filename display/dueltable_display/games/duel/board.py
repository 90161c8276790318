"""The hex board: the fighters with their arcs, where they came from, and where one may go."""

from collections import defaultdict
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

import pygame
from pygame import Rect, Surface, Vector2

from dueltable_display.frame import Frame
from dueltable_display.games.duel import strokes
from dueltable_display.games.duel.model import Duel, Fighter, Hex, heading
from dueltable_display.games.duel.strokes import corners, toward
from dueltable_display.paint.canvas import Canvas
from dueltable_display.paint.theme import (
    DARK,
    FAINT,
    HURT,
    LIGHT,
    PANEL,
    RAISED,
    Colour,
    mix,
    seat_colour,
)

ASPECT = 1.11
"""Width to height, near enough for any radius."""

_STEPS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
_TILE = mix(PANEL, RAISED, 0.55)
_TILE_SHARE = 0.94


class Grid(NamedTuple):
    middle: Vector2
    size: float
    """From the centre of a hex to a corner."""
    radius: int

    @classmethod
    def within(cls, box: Rect, radius: int) -> "Grid":
        size = min(box.w / (sqrt(3) * (2 * radius + 1)), box.h / (3 * radius + 2))
        return cls(Vector2(box.center), size, radius)

    def centre(self, at: Hex) -> Vector2:
        return self.middle + (toward(0, at[0]) + toward(1, at[1])) * sqrt(3) * self.size

    def holds(self, at: Hex) -> bool:
        return max(abs(at[0]), abs(at[1]), abs(sum(at))) <= self.radius

    def lettering(self, centre: Vector2, width: float, height: float) -> Rect:
        half = Vector2(width, height) * self.size / 2
        return Rect(centre - half, half * 2)


def draw_board(canvas: Canvas, box: Rect, duel: Duel, mover: str | None, frame: Frame) -> None:
    grid = Grid.within(box, duel.radius)
    if grid.size < 2:
        return
    canvas.surface.blit(_tiles(box.size, duel.radius), box)
    _arcs(canvas, grid, [f for f in duel.players if not frame.effect("move", f.seat)])
    for fighter in duel.players:
        colour = mix(_TILE, seat_colour(fighter.seat), 0.45)
        strokes.line(canvas.surface, list(map(grid.centre, fighter.trail)), grid.size / 7, colour)
    moving = next((f for f in duel.players if f.seat == mover and duel.phase == "move"), None)
    keys = _options(canvas, grid, duel, moving) if moving else {}
    for target in duel.players:
        if moving and target is not moving:
            _rolls_to_hit(canvas, grid, duel, target, {moving.hex, *keys})
    for fighter in duel.players:
        _fighter(canvas, grid, fighter, frame, lettered=not keys.get(fighter.hex))
    for at, buttons in keys.items():
        if buttons:
            _key(canvas, grid, box, at, buttons)


@lru_cache(maxsize=4)
def _tiles(size: tuple[int, int], radius: int) -> Surface:
    layer = Surface(size, depth=32)
    layer.fill(DARK)
    grid, span = Grid.within(layer.get_rect(), radius), range(-radius, radius + 1)
    for at in filter(grid.holds, ((q, r) for q in span for r in span)):
        shade = mix(_TILE, PANEL, (at[0] - at[1]) % 3 * 0.2)
        strokes.polygon(layer, corners(grid.centre(at), grid.size * _TILE_SHARE), shade)
    return layer


def _neighbour(at: Hex, sixths: int) -> Hex:
    q, r = _STEPS[sixths % 6]
    return at[0] + q, at[1] + r


def _beside(fighter: Fighter, turn: int) -> Hex:
    return _neighbour(fighter.hex, heading(fighter.facing) + turn)


def _arcs(canvas: Canvas, grid: Grid, fighters: list[Fighter]) -> None:
    """A hex in both arcs takes some of each colour."""
    tints: dict[Hex, Colour] = {}
    for fighter in fighters:
        for turn, strength in ((-1, 0.24), (0, 0.42), (1, 0.24)):
            if grid.holds(at := _beside(fighter, turn)):
                tints[at] = mix(tints.get(at, _TILE), seat_colour(fighter.seat), strength)
    for at, tint in tints.items():
        strokes.polygon(canvas.surface, corners(grid.centre(at), grid.size * _TILE_SHARE), tint)


def _options(canvas: Canvas, grid: Grid, duel: Duel, mover: Fighter) -> dict[Hex, list[str]]:
    """Draws the ways on offer. Gives the buttons that belong on each hex."""
    choices = [choice for prompt in duel.prompts[:1] for choice in prompt.choices]
    colour, surface = seat_colour(mover.seat), canvas.surface
    by_label = {route.label: route for route in duel.routes}
    by_legs = {route.legs: route for route in duel.routes}
    ways = [(c.button, by_label[c.label]) for c in choices if c.label in by_label]
    turns = [] if ways else [c for c in choices if c.command.legs in by_legs]
    routes = [by_legs[turns[0].command.legs]] if turns else duel.routes
    for route in routes:
        strokes.line(surface, list(map(grid.centre, route.trail)), grid.size / 9, colour)
        strokes.dot(surface, grid.centre(route.trail[-1]), grid.size * 0.2, colour)
    keys: dict[Hex, list[str]] = defaultdict(list)
    for button, route in ways:
        keys[route.trail[-1]].append(button)
    opponents = {fighter.hex for fighter in duel.players if fighter is not mover}
    for choice in turns:
        end, facing = routes[0].trail[-1], heading(choice.command.facing)
        centre, reach = grid.centre(end), toward(facing, grid.size * 0.34)
        strokes.line(surface, [centre, centre + reach * 2], grid.size / 8, LIGHT)
        strokes.arrowhead(surface, centre + reach * 2, reach, LIGHT)
        faced = _neighbour(end, facing)
        keys.setdefault(end, [])
        keys[end if faced in opponents else faced].append(choice.button)
    return keys


def _key(canvas: Canvas, grid: Grid, board: Rect, at: Hex, buttons: list[str]) -> None:
    """It may be touched, like its twin in the prompt."""
    side = 1.0 if grid.holds(at) else 0.68
    cap = grid.lettering(grid.centre(at), side if len(buttons) == 1 else 1.6, side).clamp(board)
    canvas.panel(cap.inflate(grid.size * 0.14, grid.size * 0.14), DARK, 12)
    canvas.panel(cap, LIGHT, 10)
    canvas.label(" ".join(buttons), cap, DARK)
    if len(buttons) == 1:
        canvas.buttons.append((cap, buttons[0]))


def _rolls_to_hit(canvas: Canvas, grid: Grid, duel: Duel, target: Fighter, taken: set[Hex]) -> None:
    for turn, roll in enumerate(duel.to_hit.clockwise()):
        at = _beside(target, turn)
        if grid.holds(at) and at not in taken and roll:
            place = grid.lettering(grid.centre(at), 1.2, 0.8)
            canvas.label(f"{roll}+", place, mix(seat_colour(target.seat), LIGHT, 0.5))


def _fighter(canvas: Canvas, grid: Grid, fighter: Fighter, frame: Frame, *, lettered: bool) -> None:
    """A base whose three arc faces are white, with a point on the facing."""
    centre, size, surface = _whereabouts(grid, fighter, frame), grid.size, canvas.surface
    colour, facing = seat_colour(fighter.seat) if fighter.life else FAINT, heading(fighter.facing)
    if hurt := frame.effect("damage", fighter.seat):
        fading = mix(HURT, _TILE, hurt.progress)
        pygame.draw.aacircle(
            surface, fading, centre, size * (1 + hurt.progress), round(size / 6) + 1
        )
        colour = mix(HURT, colour, hurt.progress)
    strokes.polygon(surface, corners(centre, size * 0.97), DARK)
    strokes.polygon(surface, corners(centre, size * 0.84), colour)
    rim = corners(centre, size * 0.82)
    strokes.line(surface, [rim[(facing + n) % 6] for n in (-1, 0, 1, 2)], size * 0.17, LIGHT)
    point = toward(facing, size * 0.4)
    strokes.arrowhead(surface, centre + toward(facing, size * 0.5), point, DARK)
    if lettered:
        canvas.label(fighter.seat, grid.lettering(centre - point * 0.35, 0.95, 1.1), DARK)


def _whereabouts(grid: Grid, fighter: Fighter, frame: Frame) -> Vector2:
    walking, trail = frame.effect("move", fighter.seat), fighter.trail
    if not walking or len(trail) < 2:
        return grid.centre(fighter.hex)
    step, share = divmod(min(walking.progress, 0.999) * (len(trail) - 1), 1)
    return grid.centre(trail[int(step)]).lerp(grid.centre(trail[int(step) + 1]), share)
