"""Draws the simulated table beside the overlay, and turns a drag of the mouse into a flick."""

import time
from collections.abc import Callable

from dueltable_display.paint import shapes, theme  # isort: skip  (first, to hush pygame's banner)
import pygame
from pygame import Rect, Surface
from pymunk import Vec2d

from dueltable.games.flicking import BALL, CRATE, SHOT
from dueltable.sim.arena import RADIUS, size_of
from dueltable.sim.demo.picture import GLOW_SECONDS, TablePicture
from dueltable_display.paint.text import write

SLIDE_PER_PULL = 4
"""A disc slides this many times as far as it was pulled back."""
_FELT: theme.Colour = (30, 62, 66)
_WOOD: theme.Colour = (150, 116, 82)
_PIECES: dict[str, theme.Colour] = {BALL: (0, 0, 0), SHOT: (220, 50, 50), CRATE: _WOOD}
_GRIP = 4 * RADIUS


class TablePane:
    def __init__(self, picture: TablePicture, on_flick: Callable[[str, Vec2d], None]) -> None:
        """`on_flick` is given the disc, and the way that it should slide."""
        self.picture = picture
        self._on_flick = on_flick
        self._pulled: tuple[str, Vec2d] | None = None
        self._origin, self._scale = Vec2d(0, 0), 1.0

    @property
    def animating(self) -> bool:
        return self.picture.moving or time.monotonic() - self.picture.changed_at < GLOW_SECONDS

    def handle(self, event: pygame.event.Event, area: Rect) -> None:
        if event.type not in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP):
            return
        picture = self.picture
        point = (Vec2d(*event.pos) - area.topleft - self._origin) / self._scale
        positions = {d: at for d, at in picture.at_rest.items() if d in picture.flickable}
        if (
            event.type == pygame.MOUSEBUTTONDOWN
            and event.button == pygame.BUTTON_LEFT
            and positions
        ):
            disc = min(positions, key=lambda disc: positions[disc].get_distance(point))
            self._pulled = (disc, point) if positions[disc].get_distance(point) < _GRIP else None
        elif self._pulled and event.type == pygame.MOUSEMOTION:
            self._pulled = (self._pulled[0], point)
        elif self._pulled and event.type == pygame.MOUSEBUTTONUP:
            disc, self._pulled = self._pulled[0], None
            if disc in positions:
                pull = positions[disc] - point
                self._on_flick(disc, pull * SLIDE_PER_PULL * (pull.length > 1.5 * RADIUS))

    def draw(self, surface: Surface) -> None:
        picture, (width, height) = self.picture, surface.get_size()
        surface.fill(theme.DARK)
        line = height // 22
        room = Rect(0, line * 1.5, width, height - line * 5.5).inflate(-line * 1.4, -line * 0.8)
        self._scale = min(room.w / picture.size.x, room.h / picture.size.y)
        top = Rect((0, 0), picture.size * self._scale)
        top.center = room.center
        self._origin = Vec2d(*top.topleft)
        self._draw_table(surface, top, line // 4)
        self._draw_discs(surface, line)
        wired = picture.surface_sensors or picture.block_sensors or any(picture.trays)
        title = "Simulated table" + ": sensors flash as they ring" * bool(wired)
        texts = (
            (title, line * 0.3, theme.MUTED, 1),
            ("" if picture.moving else picture.caption, height - line * 4.1, theme.LIGHT, 2),
            (picture.hint, height - line * 2.2, theme.AMBER, 2),
        )
        for text, y, colour, lines in texts:
            box = Rect(line // 2, y, width - line, line * (0.5 + 0.7 * lines))
            write(surface, text, box, line * 0.62, colour, align="centre", lines=lines)

    def on_screen(self, point: Vec2d) -> Vec2d:
        return self._origin + point * self._scale

    def _lit(self, sensor: str, unlit: theme.Colour) -> theme.Colour:
        return theme.mix(unlit, theme.AMBER, self.picture.glow(sensor))

    def _draw_table(self, surface: Surface, top: Rect, tray: int) -> None:
        picture = self.picture
        shapes.rounded(surface, top, top.w / 2 if picture.is_round else tray, _FELT)
        for side, sensors in enumerate(picture.trays):
            for index, sensor in enumerate(sensors):
                length = (top.h if side % 2 else top.w) / len(sensors)
                across = (
                    top.top - 2 * tray,
                    top.right + tray,
                    top.bottom + tray,
                    top.left - 2 * tray,
                )[side]
                if side % 2:
                    box = Rect(across, top.top + index * length, tray, length - 2)
                else:
                    box = Rect(top.left + index * length, across, length - 2, tray)
                shapes.rounded(surface, box, tray / 2, self._lit(sensor, theme.RAISED))
        for index, sensor in enumerate(picture.surface_sensors):
            share = (index + 0.5) / len(picture.surface_sensors)
            spot = Rect(0, 0, 5 * tray, 5 * tray)
            spot.center = (top.centerx, round(top.top + top.h * share))
            shapes.ring(
                surface, spot, 1, 1, self._lit(sensor, theme.mix(_FELT, theme.MUTED, 0.2)), _FELT
            )
        for index, line in enumerate(picture.lines):
            start, end = map(self.on_screen, line)
            colour = self._lit(picture.beams.get(index, ""), theme.MUTED)
            pygame.draw.aaline(surface, colour, start, end, 3)
            if len(picture.lines) > 2:
                label = Rect(0, 0, 9 * tray, 3 * tray)
                label.center = (end + (end - start).normalized() * 2 * tray).int_tuple
                write(surface, str(index or "Finish"), label, 2 * tray, colour, align="centre")
        for index, corners in enumerate(picture.blocks):
            if not corners:
                continue
            sensor = picture.block_sensors[index] if index < len(picture.block_sensors) else ""
            points, colour = (
                [self.on_screen(corner) for corner in corners],
                self._lit(sensor, _WOOD),
            )
            pygame.draw.polygon(surface, colour, points)
            pygame.draw.aalines(surface, colour, True, points)
            label = Rect(0, 0, 3 * tray, 3 * tray)
            label.center = ((points[0] + points[len(points) // 2]) / 2).int_tuple
            write(surface, sensor.rpartition("-")[2], label, 2 * tray, theme.DARK, align="centre")

    def _draw_discs(self, surface: Surface, line: int) -> None:
        picture, positions = self.picture, self.picture.positions()
        if self._pulled and self._pulled[0] in positions:
            disc, hand = positions[self._pulled[0]], self._pulled[1]
            pygame.draw.aaline(surface, theme.MUTED, self.on_screen(disc), self.on_screen(hand), 3)
            pygame.draw.aaline(
                surface,
                theme.AMBER,
                self.on_screen(disc),
                self.on_screen(disc + (disc - hand) * SLIDE_PER_PULL),
            )
        for disc_id, position in positions.items():
            box = Rect(0, 0, side := max(round(2 * size_of(disc_id)[0] * self._scale), 6), side)
            box.center = self.on_screen(position).int_tuple
            if piece := _PIECES.get(disc_id.partition("-")[0]):
                shapes.figure(surface, "circle", box.inflate(4, 4), theme.LIGHT)
                shapes.figure(surface, "circle", box, piece)
                continue
            if disc_id == picture.acting or disc_id in picture.flickable:
                halo = theme.LIGHT if disc_id == picture.acting else theme.FAINT
                shapes.figure(surface, "circle", box.inflate(side // 2, side // 2), halo)
            colour = theme.side_colour(disc_id, picture.teams)
            shapes.figure(surface, "circle", box, colour)
            label = Rect(0, 0, line * 2, line * 0.7)
            label.midtop = (box.centerx, box.bottom + 2)
            write(surface, disc_id, label, line * 0.48, colour, align="centre")
