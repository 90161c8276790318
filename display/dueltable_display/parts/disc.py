"""One disc: its id, its life, whether it is ready, and its actions."""

from math import ceil, pi, sin
from typing import NamedTuple

from pygame import Rect

from dueltable.messages.state import Disc, Player, Turn
from dueltable_display.frame import Frame
from dueltable_display.paint import shapes
from dueltable_display.paint.boxes import centred, cut_left, cut_top, grid, inset, square
from dueltable_display.paint.canvas import Canvas
from dueltable_display.paint.theme import (
    AMBER,
    DARK,
    FAINT,
    HEALED,
    HURT,
    LIGHT,
    MUTED,
    RAISED,
    Colour,
    mix,
)

TILE = "tile:"
"""Before a disc's id, names its tile among a picture's buttons."""
_LEAST_PICTURED = 34
"""In pixels. A smaller disc needs all of its face for its id."""


class Packing(NamedTuple):
    diameter: float
    columns: int
    cell: tuple[float, float]
    """Width and height, in diameters. The figures go beside the disc in a wide cell."""


def pack(box: Rect, count: int) -> Packing:
    """The arrangement that reads best. A wide cell has larger figures, which counts for it."""
    count = max(count, 1)
    options = (
        Packing(min(box.w / columns / w, box.h / ceil(count / columns) / h), columns, (w, h))
        for columns in range(1, count + 1)
        for w, h in ((1.24, 1.54), (2.1, 1.06))
    )
    return max(options, key=lambda p: p.diameter * (1.15 if p.cell[0] > p.cell[1] else 1))


def draw_discs(
    canvas: Canvas, box: Rect, player: Player, packing: Packing, frame: Frame, turn: Turn
) -> None:
    diameter, columns, (width, height) = packing
    cells = grid(box, len(player.discs), columns)
    for disc, cell in zip(player.discs, cells, strict=True):
        tile, cell = cell, centred(cell, diameter * width, diameter * height)
        acting = turn if disc.id == turn.disc else None
        if acting:
            # White alone is too close to the paler seat colours.
            spot = cell.inflate(0, diameter * 0.1).move(0, -diameter * 0.03)
            canvas.panel(spot, mix(DARK, canvas.colour_of(player.seat), 0.4), 16)
        draw_touchable(canvas, tile, disc, frame)
        if width > height:
            body, _ = cut_top(inset(cell, diameter * 0.1, 0), diameter * 1.04)
            face, figures = cut_left(body, diameter, diameter * 0.03)
            life, actions = cut_top(inset(figures, 0, diameter * 0.04), diameter * 0.64)
        else:
            face, rest = cut_top(cell, diameter)
            figures, _ = cut_top(rest, diameter * 0.54)
            life, actions = cut_left(inset(figures, diameter * 0.06, 0), diameter * 0.72)
        draw_face(
            canvas, square(face), disc, canvas.colour_of(player.seat), acting is not None, frame
        )
        if not disc.defeated:
            canvas.tally("heart", disc.life, life, HURT, HURT if disc.life == 1 else LIGHT)
            _actions(canvas, actions, disc, acting)


def draw_touchable(canvas: Canvas, box: Rect, disc: Disc, frame: Frame) -> None:
    """Makes the box the disc's tile, which lights up when it is touched."""
    canvas.buttons.append((box, TILE + disc.id))
    if touch := frame.effect("touch", disc.id):
        canvas.panel(box, mix(MUTED, RAISED, round(touch.progress * 6) / 6), 16)


def draw_face(
    canvas: Canvas, box: Rect, disc: Disc, colour: Colour, acting: bool, frame: Frame
) -> None:
    still, change = box, frame.effect("damage", disc.id) or frame.effect("heal", disc.id)
    if change and change.kind == "damage":
        fading = max(1 - change.progress * 2.5, 0)
        box = box.move(sin(change.progress * 50) * fading * box.w * 0.04, 0)
    if fall := frame.effect("fall", disc.id):
        box = square(box, 1 - round(sin(fall.progress * pi) * 6) / 12)
    if blow := frame.effect("triple", disc.id) or frame.effect("defeat", disc.id):
        canvas.figure("rays", box, AMBER if int(blow.progress * 5) % 2 else HURT)
    core, tagged = square(box, 0.75), disc.status in ("fallen", "bench")
    pictured = bool(disc.card_name) and not tagged and still.w >= _LEAST_PICTURED
    if disc.defeated:
        canvas.figure("circle", core, DARK)
        if pictured:
            canvas.portrait(disc.card_name, core, dim=True)
        canvas.figure("cross", square(box, 0.72), HURT if blow else mix(DARK, RAISED, 0.8))
        ground, ink = DARK, FAINT
    else:
        ready = disc.ready and disc.status != "bench"
        lit = LIGHT if acting else colour if ready else mix(colour, DARK, 0.4)
        shapes.ring(canvas.painter, box, disc.life, disc.max_life, lit, RAISED)
        ground = lit if acting or ready else DARK
        if pictured:
            canvas.portrait(disc.card_name, square(box, 0.8), dim=ground == DARK)
        else:
            canvas.figure("circle", core, ground)
        ink = DARK if acting or ready else mix(colour, MUTED, 0.4)
    if ripple := frame.effect("activate", disc.id) or frame.effect("respawn", disc.id):
        canvas.figure("halo", square(box, 1 + round(ripple.progress * 6) / 24), LIGHT)
    if pictured:
        # The id is what players press, so it keeps the colour that tells whether it is ready.
        tag = centred(box, box.w * 0.6, box.h * 0.44).move_to(bottomright=box.bottomright)
        canvas.panel(tag, ground, 10)
        canvas.label(disc.id, tag, ink)
    elif tagged:
        canvas.label(disc.id, centred(box, box.w * 0.6, box.h * 0.46).move(0, -box.h * 0.07), ink)
        tag = centred(box, box.w * 0.92, box.h * 0.27).move(0, box.h * 0.32)
        canvas.panel(tag, AMBER if disc.status == "fallen" else MUTED, 8)
        canvas.label(disc.status.upper(), inset(tag, box.w * 0.04, 0), DARK)
    else:
        canvas.label(disc.id, centred(box, box.w * 0.64, box.h * 0.56), ink)
    if change and change.progress < 0.75:
        # In its own corner, so that the disc's id and its neighbours' lives can still be read.
        hurt, burst = change.kind == "damage", square(still, 0.6).move_to(topleft=still.topleft)
        burst.move_ip(-still.w * 0.08, -still.h * 0.08)
        canvas.figure("attack" if hurt else "circle", burst, HURT if hurt else HEALED)
        canvas.label(f"{'–' if hurt else '+'}{change.amount}", square(burst, 0.62), DARK)


def _actions(canvas: Canvas, box: Rect, disc: Disc, acting: Turn | None) -> None:
    """A row of pips for moves and one for attacks, lit while they can still be used."""
    abreast = box.w > box.h * 2
    rows = grid(inset(box, 0, box.h * 0.08), 2, 2 if abreast else 1, box.w * 0.04 * abreast)
    left = (acting.moves, acting.attacks) if acting else (disc.moves, disc.attacks)
    if not (acting or disc.ready):
        left = (0, 0)
    totals = (max(disc.moves, left[0]), max(disc.attacks, left[1]))
    for icon, row, total, lit in zip(("move", "attack"), rows, totals, left, strict=True):
        if total > 4:
            canvas.tally(icon, lit, row, LIGHT if lit else FAINT, LIGHT if lit else FAINT)
            continue
        side = min(row.h, row.w / max(*totals, 1))
        pips = grid(centred(row, side * total, side), total, total)
        for number, pip in enumerate(pips):
            canvas.figure(icon, pip, LIGHT if number < lit else mix(RAISED, FAINT, 0.4))
