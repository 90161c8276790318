"""The set-up's window: a heading, live pictures with marks on them, some words, and buttons."""

import contextlib
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import cv2
import numpy as np
import pygame
from pygame import Rect, Surface

from dueltable.hardware.camera.patterns import Array
from dueltable_display.paint.boxes import best_columns, cut_bottom, cut_top, grid, inset
from dueltable_display.paint.text import width_of, write
from dueltable_display.paint.theme import AMBER, DARK, HEALED, LIGHT, MUTED, PANEL, RAISED, Colour
from dueltable_display.screen import why_no_screen

BACK, NEXT, ERASE = "Back", "Next", "\b"
_DRAWINGS_A_SECOND = 15


class Mark(NamedTuple):
    points: Array
    """In the frame's pixels."""
    kind: Literal["line", "loop", "handles", "label"] = "line"
    colour: Colour = HEALED
    text: str = ""


class Picture(NamedTuple):
    frame: Array | None
    marks: Sequence[Mark] = ()
    caption: str = ""
    """With one, a click on the picture chooses it."""
    trouble: str = ""


class Page(NamedTuple):
    heading: str
    words: Sequence[str]
    pictures: Sequence[Picture]
    buttons: Sequence[str]
    """Enter presses the last, and Escape presses Back."""
    chosen: str = ""
    """The button that is switched on."""
    field: str | None = None


class Pointer(NamedTuple):
    kind: Literal["down", "move", "up"]
    at: Array
    """In the first picture's frame."""


class Typed(NamedTuple):
    text: str


Action = str | int | Pointer | Typed
"""A button's words, or the number of the picture that was chosen."""


class Closed(Exception):
    """The owner has closed the window."""


class Window:
    def __init__(self, surface: Surface) -> None:
        self.surface = surface
        self.buttons: dict[str, Rect] = {}
        self.boxes: list[Rect] = []
        self._clock, self._heading = pygame.time.Clock(), ""

    def show(self, page: Page) -> list[Action]:
        """What the owner has done since the last time."""
        self._clock.tick(_DRAWINGS_A_SECOND)
        self.draw(page)
        pygame.display.flip()
        events, is_new, self._heading = (
            pygame.event.get(),
            page.heading != self._heading,
            page.heading,
        )
        if any(event.type == pygame.QUIT for event in events):
            raise Closed
        # What was done before a page could be seen was not meant for it.
        actions = (self._action(event, page) for event in events if not is_new)
        return [action for action in actions if action is not None]

    def _action(self, event: pygame.event.Event, page: Page) -> Action | None:
        if event.type == pygame.TEXTINPUT:
            return Typed(event.text)
        if event.type == pygame.KEYDOWN:
            return _key(event, page)
        if event.type == pygame.MOUSEMOTION:
            return self._pointer("move", event.pos, page)
        if event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            return self._pointer("up", event.pos, page)
        if event.type != pygame.MOUSEBUTTONDOWN or event.button != pygame.BUTTON_LEFT:
            return None
        for words, box in self.buttons.items():
            if box.collidepoint(event.pos):
                # A double click must not pass over the next page.
                return None if words == NEXT and getattr(event, "clicks", 1) > 1 else words
        for number, (picture, box) in enumerate(zip(page.pictures, self.boxes, strict=True)):
            if picture.caption and box.collidepoint(event.pos):
                return number
        return self._pointer("down", event.pos, page)

    def _pointer(
        self, kind: Literal["down", "move", "up"], at: tuple[int, int], page: Page
    ) -> Pointer | None:
        if not page.pictures or (frame := page.pictures[0].frame) is None or not self.boxes[0].w:
            return None
        box = self.boxes[0]
        return Pointer(kind, np.subtract(at, box.topleft) * frame.shape[1] / box.w)

    def draw(self, page: Page) -> None:
        surface = self.surface
        surface.fill(DARK)
        unit = min(surface.get_height() / 36, surface.get_width() / 48)
        heading, room = cut_top(inset(surface.get_rect(), unit, unit / 2), 2.2 * unit)
        row, room = cut_bottom(room, 2.4 * unit, unit / 2)
        write(surface, page.heading, heading, 1.4 * unit, AMBER)
        if not page.pictures:
            room = cut_top(room, 9 * unit)[0]
        rows = [1 + (width_of(line, unit, False) > 0.97 * room.w) for line in page.words]
        words, room = cut_bottom(room, max(sum(rows), 3) * 1.35 * unit, unit / 2)
        for line, count in zip(page.words, rows, strict=True):
            box, words = cut_top(words, count * 1.35 * unit)
            write(surface, line, box, unit, bold=False, lines=count)
        if page.field is not None:
            field, room = cut_bottom(room, 2.4 * unit, unit / 2)
            pygame.draw.rect(surface, PANEL, field, border_radius=6)
            write(surface, page.field, inset(field, unit, 0), 1.4 * unit, align="centre")
        count = len(page.pictures)
        cells = grid(room, count, best_columns(room, count, 16 / 9), unit)
        pairs = zip(page.pictures, cells, strict=True)
        self.boxes = [_draw_picture(surface, picture, cell, unit) for picture, cell in pairs]
        cells = grid(row, len(page.buttons), max(len(page.buttons), 1), unit / 2)
        self.buttons = dict(zip(page.buttons, cells, strict=True))
        for name, box in self.buttons.items():
            fill = AMBER if name == page.buttons[-1] else LIGHT if name == page.chosen else RAISED
            pygame.draw.rect(surface, fill, box, border_radius=8)
            ink = LIGHT if fill == RAISED else DARK
            write(surface, name, inset(box, unit / 3, 0), unit, ink, align="centre")


def _key(event: pygame.event.Event, page: Page) -> Action | None:
    if event.key in (pygame.K_RETURN, pygame.K_KP_ENTER) and page.buttons:
        return page.buttons[-1]
    if event.key == pygame.K_v and event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
        return Typed(pygame.scrap.get_text().strip())
    keys: dict[int, Action] = {pygame.K_ESCAPE: BACK, pygame.K_BACKSPACE: Typed(ERASE)}
    return keys.get(event.key)


def _draw_picture(surface: Surface, picture: Picture, cell: Rect, unit: float) -> Rect:
    if picture.caption:
        caption, cell = cut_bottom(cell, 1.6 * unit)
        write(surface, picture.caption, caption, unit, align="centre")
    if picture.frame is None:
        surface.fill(PANEL, cell)
        words = picture.trouble or "The camera is starting."
        write(surface, words, inset(cell, unit), unit, MUTED, bold=False, align="centre", lines=6)
        return cell
    height, width = picture.frame.shape[:2]
    box = Rect(0, 0, width, height).fit(inset(cell, unit / 2))
    if box.w and box.h:
        small = cv2.resize(picture.frame, box.size)
        surface.blit(pygame.image.frombuffer(small.tobytes(), box.size, "BGR"), box)
        surface.set_clip(cell)
        for mark in picture.marks:
            _draw_mark(surface, mark, (mark.points * box.w / width + box.topleft).tolist(), unit)
        surface.set_clip(None)
    return box


def _draw_mark(surface: Surface, mark: Mark, points: list[list[float]], unit: float) -> None:
    if mark.kind == "label":
        tag = Rect(0, 0, width_of(mark.text, unit) + unit / 2, 1.4 * unit)
        tag.center = points[0]
        tag = tag.clamp(surface.get_clip())
        pygame.draw.rect(surface, DARK, tag, border_radius=6)
        write(surface, mark.text, tag, unit, mark.colour, align="centre")
        return
    # A dark border keeps it visible on a table of any colour.
    for colour, thickness in ((DARK, 5), (mark.colour, 3)):
        if mark.kind == "handles":
            for point in points:
                pygame.draw.circle(surface, colour, point, unit / 2 + thickness / 2, thickness)
        elif len(points) > 1:
            pygame.draw.lines(surface, colour, mark.kind == "loop", points, thickness)


@contextlib.contextmanager
def open_window() -> Iterator[Window | None]:
    """None where there is no screen."""
    window = None
    if why_no_screen() is None:
        with contextlib.suppress(pygame.error):
            pygame.display.init()
            pygame.display.set_caption("Duel Table: set up the camera")
            size = [round(side * 0.85) for side in pygame.display.get_desktop_sizes()[0]]
            window = Window(pygame.display.set_mode(size, pygame.RESIZABLE))
    try:
        yield window
    finally:
        pygame.display.quit()
