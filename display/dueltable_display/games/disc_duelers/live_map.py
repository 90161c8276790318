"""The table from above as the camera last saw it, with the last flick drawn on it."""

from itertools import pairwise

import pygame
from pygame import Rect, Surface, Vector2

from dueltable.messages.live_map import Map, MapFlick, MapPath, MapPiece, Point
from dueltable_display.paint.boxes import centred, cut_right, cut_top, inset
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
)
from dueltable_display.view import View

_LARGEST_MM = 10_000
_MOST_POINTS = 1000
_SMOOTHING = 2
_LEAST_DISC = 44
"""In units. Discs are drawn larger than life, so that their names can be read."""
_THINGS: dict[str, tuple[str, Colour]] = {
    "ball": ("", LIGHT),
    "shot": ("", HURT),
    "crate": ("?", AMBER),
}


def map_of(view: View) -> Map | None:
    table = view.map if view.phase in ("setup", "play") else None
    return table if table and _can_be_drawn(table) else None


def _can_be_drawn(table: Map) -> bool:
    paths = table.flick.paths if table.flick else ()
    points = [
        *(piece.at for piece in table.pieces),
        *(corner for block in table.terrain for corner in block.corners),
        *(end for line in table.lines for end in line.ends),
        *(point for path in paths for point in path.points),
    ]
    return (
        all(100 <= side <= _LARGEST_MM for side in (table.width, table.depth))
        and 0 < table.disc <= 200
        and len(points) <= _MOST_POINTS
        and all(abs(x) <= _LARGEST_MM and abs(y) <= _LARGEST_MM for x, y in points)
    )


def make_room(canvas: Canvas, box: Rect, view: View) -> Rect:
    """Draws the map in part of the box, if there is one, and returns the rest."""
    if (table := map_of(view)) is None:
        return box
    shape = table.width / table.depth
    if box.w > box.h:
        room, rest = cut_right(box, min(box.w * 0.56, box.h * shape), canvas.gap)
    else:
        room, rest = cut_top(box, min(box.h * 0.5, box.w / shape), canvas.gap)
    canvas.panel(room, PANEL)
    inner = inset(room, 24 * canvas.unit)
    if min(inner.size) > 8:
        _Drawing(canvas, inner, table, view.turn.disc).draw()
    return rest


def _colour_of(canvas: Canvas, piece: str) -> Colour:
    thing = _THINGS.get(piece.partition("-")[0])
    return thing[1] if thing else canvas.colour_of(piece)


class _Drawing:
    def __init__(self, canvas: Canvas, box: Rect, table: Map, acting: str | None) -> None:
        self._canvas, self._table, self._acting = canvas, table, acting
        self._scale = min(box.w / table.width, box.h / table.depth)
        self._top = centred(box, table.width * self._scale, table.depth * self._scale)
        self._disc = max(table.disc * self._scale, _LEAST_DISC * canvas.unit)
        self._flick = table.flick or MapFlick()

    def draw(self) -> None:
        canvas, size = self._canvas, Vector2(self._top.size)
        layer = Surface(size * _SMOOTHING, depth=32)
        layer.fill(mix(PANEL, RAISED, 0.6))
        self._ground(layer)
        for path in self._flick.paths:
            self._path(layer, path)
        canvas.surface.blit(pygame.transform.smoothscale(layer, size), self._top)
        moved = {path.id for path in self._flick.paths}
        for path in self._flick.paths:
            if path.gone and path.points:
                self._gone(path)
        for piece in sorted(self._table.pieces, key=lambda piece: piece.id in moved):
            self._piece(piece, dim=self._flick.asked and piece.id not in moved)

    def _on_layer(self, place: Point) -> Vector2:
        return Vector2(place) * self._scale * _SMOOTHING

    def _width(self, units: float) -> int:
        return max(round(units * self._canvas.unit * _SMOOTHING), 2)

    def _ground(self, layer: Surface) -> None:
        for line in self._table.lines:
            one, other = map(self._on_layer, line.ends)
            if line.kind == "court":
                half = Rect(one, other - one)
                half.normalize()
                pygame.draw.rect(layer, MUTED, half, self._width(2))
            else:
                pygame.draw.line(layer, MUTED, one, other, self._width(4))
        for block in self._table.terrain:
            if len(block.corners) > 2:
                colour = AMBER if block.id in self._flick.rang else FAINT
                pygame.draw.polygon(layer, colour, [self._on_layer(at) for at in block.corners])

    def _path(self, layer: Surface, path: MapPath) -> None:
        points, colour = (
            [self._on_layer(at) for at in path.points],
            _colour_of(self._canvas, path.id),
        )
        for start, end in pairwise(points):
            flank = (end - start).rotate(90)
            if flank.length() > 1:
                flank.scale_to_length(self._width(3))
                pygame.draw.polygon(
                    layer, colour, (start + flank, end + flank, end - flank, start - flank)
                )
            pygame.draw.circle(layer, colour, end, self._width(3))
        if points:
            radius = self._disc * _SMOOTHING * 0.3
            pygame.draw.circle(layer, PANEL, points[0], radius)
            pygame.draw.circle(layer, colour, points[0], radius, self._width(3))

    def _box(self, place: Point, share: float = 1) -> Rect:
        x, y = place
        within = min(max(x, 0), self._table.width), min(max(y, 0), self._table.depth)
        box = Rect(0, 0, self._disc * share, self._disc * share)
        box.center = tuple(Vector2(self._top.topleft) + Vector2(within) * self._scale)
        return box

    def _piece(self, piece: MapPiece, *, dim: bool) -> None:
        canvas, table = self._canvas, self._table
        name = _THINGS.get(piece.id.partition("-")[0], (piece.id,))[0]
        share = 1 if name == piece.id else 0.7
        ring = HURT if piece.id in table.astray else LIGHT if piece.id == self._acting else None
        if ring:
            canvas.figure("circle", self._box(piece.at, 1.3), ring)
        canvas.figure("circle", self._box(piece.at, share + 0.12), DARK)
        colour = mix(
            _colour_of(self._canvas, piece.id), RAISED, 0.45 * (dim or piece.id in table.unsure)
        )
        canvas.figure("circle", self._box(piece.at, share), colour)
        if name:
            canvas.label(name, self._box(piece.at, share * 0.8), DARK)

    def _gone(self, path: MapPath) -> None:
        """Where it was last known to be."""
        canvas, place = self._canvas, path.points[-1]
        canvas.figure("circle", self._box(place), _colour_of(self._canvas, path.id))
        canvas.figure("circle", self._box(place, 0.86), DARK)
        canvas.label(path.id[:4], self._box(place, 0.7), _colour_of(self._canvas, path.id))
        tag = centred(self._box(place), self._disc * 1.7, self._disc * 0.66)
        tag = tag.move(0, self._disc * 0.86).clamp(self._top)
        canvas.panel(tag, DARK, 8)
        canvas.label("gone" if self._flick.asked else "fell", tag, HURT)
