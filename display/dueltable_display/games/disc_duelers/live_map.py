"""The table from above as the camera last saw it, with the last flick drawn or played on it."""

import math
from collections.abc import Sequence
from itertools import pairwise

from pygame import Rect, Vector2

from dueltable.messages.live_map import Map, MapContact, MapFlick, MapPath, Point
from dueltable_display.frame import Frame
from dueltable_display.games.disc_duelers.map_ground import TABLETOP, ground
from dueltable_display.paint import shapes
from dueltable_display.paint.boxes import centred, cut_right, cut_top, inset
from dueltable_display.paint.canvas import Canvas
from dueltable_display.paint.theme import (
    AMBER,
    DARK,
    HURT,
    LIGHT,
    MUTED,
    PANEL,
    RAISED,
    Colour,
    mix,
)
from dueltable_display.replay import FALL_MS, replay_of
from dueltable_display.view import View

_LARGEST_MM = 10_000
_MOST_POINTS = 1000
_MOST_DOTS = 400
_LEAST_DISC = 44
"""In units. Discs are drawn larger than life, so that their names can be read."""
_LEAST_DISC_IN_A_REPLAY = 20
"""There the names stand above the discs, or a near miss would look like a hit."""
_RING = 150
_FLASH_MS = 60
_THINGS: dict[str, tuple[str, Colour, float]] = {
    "ball": ("circle", LIGHT, 0.7),
    "shot": ("circle", HURT, 0.5),
    "crate": ("square", AMBER, 0.55),
}
"""The figure, its colour, and its size as a share of a disc's."""


def map_of(view: View, *, replaying: bool = False) -> Map | None:
    wanted = replaying or view.phase in ("setup", "play") or view.names_pieces
    table = view.map if wanted else None
    return table if table and _can_be_drawn(table) else None


def _can_be_drawn(table: Map) -> bool:
    paths = table.flick.paths if table.flick else ()
    points = [
        *(piece.at for piece in (*table.pieces, *table.put_back)),
        *table.unnamed,
        *filter(None, [table.ringed]),
        *(corner for b in (*table.terrain, *table.put_back_terrain) for corner in b.corners),
        *(end for line in table.lines for end in line.ends),
        *(point for path in paths for point in path.points),
    ]
    return (
        all(100 <= side <= _LARGEST_MM for side in (table.width, table.depth))
        and 0 < table.disc <= 200
        and len(points) <= _MOST_POINTS
        and all(abs(x) <= _LARGEST_MM and abs(y) <= _LARGEST_MM for x, y in points)
    )


def make_room(canvas: Canvas, box: Rect, view: View, frame: Frame) -> Rect:
    """Draws the map in part of the box, if there is one, and returns the rest."""
    if (table := map_of(view, replaying=frame.replay_ms is not None)) is None:
        return box
    shape = table.width / table.depth
    if box.w > box.h:
        room, rest = cut_right(box, min(box.w * 0.56, box.h * shape), canvas.gap)
    else:
        room, rest = cut_top(box, min(box.h * 0.5, box.w / shape), canvas.gap)
    flick = None if table.ringed and frame.replay_ms is None else table.flick
    canvas.unturned.append(room)
    draw_map(canvas, room, table, flick, frame.replay_ms, view.turn.disc)
    return rest


def draw_map(
    canvas: Canvas,
    box: Rect,
    table: Map,
    flick: MapFlick | None,
    ms: float | None = None,
    acting: str | None = None,
) -> None:
    """With `ms`, from `Replay.ms_at`, the flick as it stood then. Nothing leaves the box."""
    canvas.panel(box, PANEL)
    inner = inset(box, 24 * canvas.unit)
    if min(inner.size) > 8:
        with canvas.painter.within(box):
            _Drawing(canvas, inner, table, flick or MapFlick(), ms).draw(acting)


class _Drawing:
    def __init__(
        self, canvas: Canvas, box: Rect, table: Map, flick: MapFlick, ms: float | None
    ) -> None:
        self._canvas, self._table, self._flick, self._bounds = canvas, table, flick, box
        self._scale = min(box.w / table.width, box.h / table.depth)
        self._top = centred(box, table.width * self._scale, table.depth * self._scale)
        self._replay = replay_of(flick)
        self._playing = self._replay is not None and ms is not None
        self._ms = ms if self._replay and ms is not None else math.inf
        least = _LEAST_DISC_IN_A_REPLAY if self._playing else _LEAST_DISC
        self._disc = max(table.disc * self._scale, least * canvas.unit)
        self._paths = {path.id: path for path in flick.paths if path.points}
        self._lying = {piece.id: piece.at for piece in table.pieces}

    def draw(self, acting: str | None) -> None:
        canvas, table, flick = self._canvas, self._table, self._flick
        features = table.round, table.lines, table.terrain, flick.rang
        canvas.painter.blit(ground(self._top.size, self._scale, canvas.unit, *features), self._top)
        self._trails()
        self._put_back()
        for contact in flick.contacts:
            self._contact(contact)
        for place in table.unnamed:
            self._unnamed(place, mix(MUTED, RAISED, 0.45 * bool(table.ringed)), 1)
        places = dict(self._lying)
        for path in self._paths.values():
            if self._playing:
                places[path.id] = self._so_far(path, self._ms)[-1]
            if path.gone and (not self._playing or self._ms > path.ms[-1]):
                self._fall(path)
                if self._playing:
                    del places[path.id]
        for piece in sorted(places, key=lambda piece: piece in self._paths):
            aside = (flick.asked or self._playing) and piece not in self._paths
            dim = aside or bool(table.ringed) or piece in table.unsure
            ring = HURT if piece in table.astray else LIGHT if piece == acting else None
            self._piece(piece, places[piece], None if self._playing else ring, dim=dim)
        if self._playing:
            self._names(places)
        if table.ringed:
            self._ring(table.ringed)

    def _so_far(self, path: MapPath, ms: float) -> Sequence[Point]:
        return self._replay.so_far(path, ms) if self._replay else path.points

    def _look(self, piece: str) -> tuple[str, Colour, float]:
        return _THINGS.get(piece.partition("-")[0]) or ("circle", self._canvas.colour_of(piece), 1)

    def _on_screen(self, place: Point) -> Vector2:
        x, y = place
        within = min(max(x, 0), self._table.width), min(max(y, 0), self._table.depth)
        return self._top.topleft + Vector2(within) * self._scale

    def _box(self, place: Point, share: float = 1) -> Rect:
        return _around(self._on_screen(place), self._disc * share)

    def _trails(self) -> None:
        """In dots, so that a growing trail repaints only its end."""
        canvas, paths = self._canvas, self._paths.values()
        length = sum(math.dist(*leg) for path in paths for leg in pairwise(path.points))
        apart = max(10 * canvas.unit, 4, length * self._scale / _MOST_DOTS)
        for path in paths:
            colour = self._look(path.id)[1]
            points = [self._on_screen(point) for point in self._so_far(path, self._ms)]
            for start, end in pairwise(points):
                for dot in range(math.ceil(start.distance_to(end) / apart)):
                    at = start.move_towards(end, dot * apart)
                    canvas.figure("circle", _around(at, max(7 * canvas.unit, 3)), colour)
            canvas.figure("circle", self._box(path.points[0], 0.6), colour)
            canvas.figure("circle", self._box(path.points[0], 0.36), TABLETOP)

    def _put_back(self) -> None:
        """Where a shelved match's pieces belong, in outline."""
        canvas = self._canvas
        dot = max(7 * canvas.unit, 3)
        for block in self._table.put_back_terrain:
            corners = [self._on_screen(corner) for corner in (*block.corners, *block.corners[:1])]
            for start, end in pairwise(corners):
                for n in range(min(math.ceil(start.distance_to(end) / dot / 1.5), _MOST_DOTS)):
                    canvas.figure(
                        "circle", _around(start.move_towards(end, n * dot * 1.5), dot), AMBER
                    )
        for piece in self._table.put_back:
            colour = self._look(piece.id)[1]
            canvas.figure("circle", self._box(piece.at, 1.5), colour)
            canvas.figure("circle", self._box(piece.at, 1.3), TABLETOP)
            canvas.label(piece.id[:5], self._box(piece.at, 0.9), colour)

    def _contact(self, contact: MapContact) -> None:
        """Between the two pieces, or where the piece was when it met terrain."""
        if not self._replay or self._ms < contact.ms:
            return
        places = [
            self._so_far(self._paths[piece], contact.ms)[-1]
            if piece in self._paths
            else self._lying[piece]
            for piece in contact.pair
            if piece in self._paths or piece in self._lying
        ]
        if places:
            at = self._on_screen(places[0]).lerp(self._on_screen(places[-1]), 0.5)
            flash = round(max(1 - (self._ms - contact.ms) / _FLASH_MS, 0) * 6) / 6
            self._canvas.figure("attack", _around(at, (40 + 50 * flash) * self._canvas.unit), LIGHT)

    def _piece(self, piece: str, place: Point, ring: Colour | None, *, dim: bool) -> None:
        canvas, (figure, colour, share) = self._canvas, self._look(piece)
        if ring:
            canvas.figure("circle", self._box(place, 1.3), ring)
        canvas.figure(figure, self._box(place, share + 0.12), DARK)
        canvas.figure(figure, self._box(place, share), mix(colour, RAISED, 0.45 * dim))
        if share == 1 and not self._playing:
            canvas.label(piece, self._box(place, 0.8), DARK)

    def _names(self, places: dict[str, Point]) -> None:
        """Those that end further south are named below, so two that meet are both legible."""
        canvas, unit = self._canvas, self._canvas.unit
        ends = {piece: path.points[-1][1] for piece, path in self._paths.items()}
        middle = sum(ends.values()) / len(ends)
        first = next(iter(ends))
        for piece, place in places.items():
            _, colour, share = self._look(piece)
            if share == 1:
                below = piece in ends and (ends[piece], piece != first) > (middle, False)
                tag = centred(self._box(place), 60 * unit, 36 * unit)
                tag.y += round((self._disc / 2 + 24 * unit) * (1 if below else -1))
                ink = mix(colour, RAISED, 0.45 * (piece not in ends))
                tag.clamp_ip(self._bounds)
                if piece in ends:
                    canvas.panel(tag, DARK, 8)
                canvas.label(piece, tag, ink)

    def _unnamed(self, place: Point, colour: Colour, share: float) -> None:
        self._canvas.figure("circle", self._box(place, share + 0.12), DARK)
        self._canvas.figure("circle", self._box(place, share), colour)
        self._canvas.label("?", self._box(place, share * 0.9), DARK)

    def _ring(self, place: Point) -> None:
        """Lines from the four edges lead the eye to it."""
        canvas, top = self._canvas, self._top
        ring = _around(self._on_screen(place), max(_RING * canvas.unit, self._disc * 2))
        thick = max(round(6 * canvas.unit), 2)
        x, y = ring.centerx - thick // 2, ring.centery - thick // 2
        for line in (
            Rect(top.left, y, ring.left - top.left, thick),
            Rect(ring.right, y, top.right - ring.right, thick),
            Rect(x, top.top, thick, ring.top - top.top),
            Rect(x, ring.bottom, thick, top.bottom - ring.bottom),
        ):
            canvas.painter.fill(AMBER, line)
        shapes.ring(canvas.painter, ring, 1, 1, AMBER, AMBER)
        self._unnamed(place, LIGHT, 1.2)

    def _fall(self, path: MapPath) -> None:
        """It dwindles, and leaves a mark where it was last known to be."""
        canvas, place, (figure, colour, share) = self._canvas, path.points[-1], self._look(path.id)
        dropped = (self._ms - path.ms[-1]) / FALL_MS if self._playing else 1
        if dropped < 1:
            canvas.figure("halo", self._box(place, 1 + round(dropped * 8) / 3), HURT)
            canvas.figure(figure, self._box(place, share * (1 - dropped)), colour)
            return
        mark = _around(self._on_screen(place), _LEAST_DISC * canvas.unit)
        canvas.figure("circle", mark, colour)
        canvas.figure("circle", inset(mark, mark.w * 0.07), DARK)
        canvas.label(path.id[:4], inset(mark, mark.w * 0.15), colour)
        tag = centred(mark, mark.w * 1.7, mark.w * 0.66)
        above = mark.bottom + tag.h > self._bounds.bottom
        tag = tag.move(0, mark.w * (-0.86 if above else 0.86)).clamp(self._bounds)
        canvas.panel(tag, DARK, 8)
        canvas.label("gone" if self._flick.asked else "fell", tag, HURT)


def _around(centre: Vector2, side: float) -> Rect:
    return Rect(0, 0, side, side).move_to(center=(round(centre.x), round(centre.y)))
