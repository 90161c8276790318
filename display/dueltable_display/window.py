"""The window. It repaints only the part whose content changed."""

import logging

import pygame

from dueltable.errors import DuelTableError
from dueltable_display.frame import Frame
from dueltable_display.paint import shapes
from dueltable_display.paint.theme import RAISED, SEAT_COLOURS
from dueltable_display.picture import Layout, Picture, draw_frame
from dueltable_display.side_pane import SidePane, share_window

log = logging.getLogger(__name__)

_SPOILING = (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED, pygame.WINDOWRESTORED)


class Window:
    def __init__(
        self, layout: Layout, size: tuple[int, int] | None, fullscreen: bool, side: SidePane | None
    ) -> None:
        pygame.display.init()
        pygame.display.set_caption("Duel Table")
        pygame.display.set_icon(_icon())
        # Players press the table's buttons, which the desktop does not count as activity.
        pygame.display.set_allow_screensaver(False)
        self._layout = layout
        self._side = side
        self._windowed_size = size or _comfortable_size()
        self._fullscreen = fullscreen
        self._shown: Frame | None = None
        self._picture = Picture([], [])
        self._size = (0, 0)
        self._side_changed = False
        self._open()

    def switch_layout(self) -> None:
        self._layout = "facing" if self._layout == "wall" else "wall"
        self._shown = None

    def switch_fullscreen(self) -> None:
        if not self._fullscreen:
            self._windowed_size = self._surface.get_size()
        self._fullscreen = not self._fullscreen
        self._open()

    def button_at(self, point: tuple[int, int]) -> str | None:
        _, overlay = share_window(self._surface.get_rect(), self._side)
        return self._picture.button_at((point[0] - overlay.x, point[1] - overlay.y))

    def handle(self, event: pygame.event.Event) -> None:
        if event.type in _SPOILING:
            self._shown = None
        elif event.type == pygame.MOUSEMOTION:
            pygame.mouse.set_visible(True)
        if self._side:
            self._side.handle(event, share_window(self._surface.get_rect(), self._side)[0])
            self._side_changed = True

    def show(self, frame: Frame) -> bool:
        """Returns whether anything was put on the screen."""
        moving = bool(self._side and self._side.animating)
        if frame == self._shown and not (moving or self._side_changed):
            return False
        surface = self._surface
        pane, overlay = share_window(surface.get_rect(), self._side)
        if frame != self._shown:
            self._draw(surface.subsurface(overlay), frame)
        if self._side:
            self._side.draw(surface.subsurface(pane))
        # A pane that stops moving needs one more frame, to be seen at rest.
        self._shown, self._side_changed = frame, moving
        pygame.display.flip()
        return True

    @property
    def _surface(self) -> pygame.Surface:
        surface = pygame.display.get_surface()
        assert surface is not None
        return surface

    def _draw(self, surface: pygame.Surface, frame: Frame) -> None:
        intact = self._shown is not None and surface.get_size() == self._size
        self._size = surface.get_size()
        try:
            over = self._picture if intact else None
            self._picture = draw_frame(surface, frame, self._layout, over)
        except Exception:
            log.exception("A state could not be drawn.")
            apology = Frame(None, stale="This state cannot be drawn. The match goes on.")
            self._picture = draw_frame(surface, apology, self._layout)

    def _open(self) -> None:
        try:
            if self._fullscreen:
                pygame.display.set_mode(pygame.display.get_desktop_sizes()[0], pygame.FULLSCREEN)
            else:
                pygame.display.set_mode(self._windowed_size, pygame.RESIZABLE)
        except pygame.error as error:
            raise DuelTableError(f"The overlay's window cannot be opened: {error}.") from None
        pygame.mouse.set_visible(not self._fullscreen)
        self._shown = None


def _comfortable_size() -> tuple[int, int]:
    across, down = pygame.display.get_desktop_sizes()[0]
    width = round(min(across, down * 16 / 9) * 0.85)
    return (width, width * 9 // 16) if width > 800 else (800, 480)


def _icon() -> pygame.Surface:
    icon = pygame.Surface((64, 64), pygame.SRCALPHA)
    shapes.ring(icon, icon.get_rect(), 4, 5, SEAT_COLOURS[0], RAISED)
    shapes.figure(icon, "circle", icon.get_rect().inflate(-18, -18), SEAT_COLOURS[0])
    return icon
