"""The camera's picture with what was made of it: in a window, in a file, and in words."""

import contextlib
import math
import os
import select
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

import cv2
import numpy as np
import pygame

from dueltable.errors import DuelTableError
from dueltable.hardware.camera.lens import Views
from dueltable.hardware.camera.patterns import Array
from dueltable.hardware.camera.scene import SceneReader
from dueltable.messages.observations import Observation
from dueltable_display.paint.boxes import cut_bottom, cut_top, inset
from dueltable_display.paint.text import write
from dueltable_display.paint.theme import AMBER, DARK, HEALED, HURT, LIGHT, PANEL, Colour
from dueltable_display.screen import why_no_screen

FILE_SIZE = (1600, 1080)
_FILE_SECONDS = 1.0
_WORDS_SECONDS = 2.0

Key = Literal["ok", "skip"]
_KEYS: dict[int, Key] = {pygame.K_RETURN: "ok", pygame.K_KP_ENTER: "ok", pygame.K_s: "skip"}
_TYPED: dict[bytes, Key] = {b"": "ok", b"s": "skip"}


class View(NamedTuple):
    stage: str
    frame: Array
    ask: str
    lines: list[str]
    reader: SceneReader | None = None
    observation: Observation | None = None
    views: Views | None = None


def draw(surface: pygame.Surface, view: View) -> None:
    surface.fill(DARK)
    unit = surface.get_height() / 36
    band, room = cut_bottom(surface.get_rect(), 7 * unit)
    height, width = view.frame.shape[:2]
    box = pygame.Rect(0, 0, width, height).fit(room)
    if box.w and box.h:
        small = cv2.resize(view.frame, box.size, interpolation=cv2.INTER_AREA)
        picture = pygame.image.frombytes(small[..., ::-1].tobytes(), box.size, "RGB")
        _annotate(picture, view, box.w / width, unit)
        surface.blit(picture, box)
    surface.fill(PANEL, band)
    heading, words = cut_top(inset(band, unit, unit / 2), 1.8 * unit)
    write(surface, f"{view.stage}. {view.ask}", heading, 1.2 * unit, AMBER)
    write(surface, " ".join(view.lines), words, 1.1 * unit, LIGHT, bold=False, lines=3)


def _annotate(picture: pygame.Surface, view: View, scale: float, unit: float) -> None:
    def trace(pixels: Array, colour: Colour, closed: bool = True) -> None:
        pygame.draw.lines(picture, colour, closed, (pixels * scale).tolist(), 2)

    if view.views:
        for start, end in view.views.bare_zones:
            zone = pygame.Rect(*start * scale, *(end - start) * scale)
            pygame.draw.rect(picture, AMBER, inset(zone, 4), 3, border_radius=8)
        if view.views.board is not None:
            trace(view.views.board, HEALED, closed=False)
    if view.reader and view.observation and (pose := view.reader.pose) and not view.reader.problem:
        trace(pose.outline(), HEALED)
        for block in view.observation.terrain:
            trace(pose.to_pixels(block.corners), HEALED)
        for region in view.observation.hidden:
            if region.cause != "terrain":
                trace(pose.to_pixels(region.outline), HURT)
        reach = 18 * pose.px_per_mm * scale
        for mark in view.reader.marks:
            x, y = (np.array(mark.pixel) * scale).tolist()
            pygame.draw.circle(picture, HEALED, (x, y), reach + 2, 2)
            tag = pygame.Rect(x + reach + 4, y - unit / 2, 3 * unit, unit)
            picture.fill(DARK, write(picture, mark.sticker.label, tag, 0.6 * unit).box)
            write(picture, mark.sticker.label, tag, 0.6 * unit, HEALED)


class Viewer:
    def __init__(self, file: Path | None, *, window: bool, keyboard: bool) -> None:
        self.attended = window or keyboard
        self._file, self._window, self._keyboard = file, window, keyboard
        self._stage, self._said = "", list[str]()
        self._said_at = self._filed_at = -math.inf

    def show(self, view: View) -> Key | None:
        """Gives the key that was pressed since the last view. Closing the window is Ctrl+C."""
        now, is_new = time.monotonic(), view.stage != self._stage
        if is_new:
            print(f"\n{view.stage}.", file=sys.stderr)
            self._stage, self._said, self._said_at = view.stage, [], -math.inf
        lines = [*view.lines, *[view.ask] * self.attended]
        if lines != self._said and now - self._said_at >= _WORDS_SECONDS:
            for line in lines:
                if line not in self._said:
                    print(f"  {line}", file=sys.stderr, flush=True)
            self._said, self._said_at = lines, now
        if self._file and (is_new or now - self._filed_at >= _FILE_SECONDS):
            draw(surface := pygame.Surface(FILE_SIZE), view)
            save_picture(surface, self._file)
            self._filed_at = time.monotonic()
        pressed = _in_window(view) if self._window else None
        return pressed or (_typed() if self._keyboard else None)


def save_picture(surface: pygame.Surface, file: Path) -> None:
    pixels = np.frombuffer(pygame.image.tobytes(surface, "BGRA"), np.uint8)
    _, encoded = cv2.imencode(file.suffix, pixels.reshape(*FILE_SIZE[::-1], 4)[..., :3])
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        # Swapped in whole, for a viewer that reloads it.
        (partial := file.with_name(f"{file.name}.partial")).write_bytes(encoded.tobytes())
        partial.replace(file)
    except OSError as error:
        raise DuelTableError(f"{file}: cannot be written: {error.strerror}.") from None


def _in_window(view: View) -> Key | None:
    if surface := pygame.display.get_surface():
        draw(surface, view)
        pygame.display.flip()
    pressed = None
    for event in pygame.event.get():
        key = event.key if event.type == pygame.KEYDOWN else 0
        if event.type == pygame.QUIT or key == pygame.K_ESCAPE:
            raise KeyboardInterrupt
        pressed = _KEYS.get(key, pressed)
    return pressed


def _typed() -> Key | None:
    if not select.select([0], [], [], 0)[0]:
        return None
    if not (line := os.read(0, 1024)):
        raise KeyboardInterrupt
    return _TYPED.get(line.strip().lower()[:1])


@contextlib.contextmanager
def open_viewer(file: Path | None, *, attended: bool) -> Iterator[Viewer]:
    window = False
    if attended and why_no_screen() is None:
        with contextlib.suppress(pygame.error):
            pygame.display.init()
            pygame.display.set_caption("Duel Table: camera")
            size = [round(side * 0.85) for side in pygame.display.get_desktop_sizes()[0]]
            window = bool(pygame.display.set_mode(size, pygame.RESIZABLE))
    if file:
        print(f"The camera's view is written to {file} each second.", file=sys.stderr)
    elif attended and not window:
        print("There is no screen. To see the camera's view, give --preview.", file=sys.stderr)
    try:
        yield Viewer(file, window=window, keyboard=attended and os.name == "posix" and os.isatty(0))
    finally:
        pygame.display.quit()
