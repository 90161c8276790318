"""The test screen's window. Its keys press nothing on the table."""

import contextlib
from collections.abc import Iterator

import pygame

from dueltable_display.checkup.drawing import draw_status
from dueltable_display.checkup.monitor import Status
from dueltable_display.screen import why_no_screen

_SHARE_OF_DESKTOP = 0.85


class StatusWindow:
    def __init__(self, *, fullscreen: bool) -> None:
        pygame.display.init()
        pygame.display.set_caption("Duel Table: test")
        share = 1 if fullscreen else _SHARE_OF_DESKTOP
        size = [round(side * share) for side in pygame.display.get_desktop_sizes()[0]]
        pygame.display.set_mode(size, pygame.FULLSCREEN if fullscreen else pygame.RESIZABLE)
        self._shown: Status | None = None

    def show(self, status: Status) -> bool:
        """Returns False once it has been closed."""
        for event in pygame.event.get():
            key = event.key if event.type == pygame.KEYDOWN else None
            if event.type == pygame.QUIT or key in (pygame.K_ESCAPE, pygame.K_q):
                return False
            if event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
                self._shown = None
        if status != self._shown and (surface := pygame.display.get_surface()):
            draw_status(surface, status)
            pygame.display.flip()
            self._shown = status
        return True


@contextlib.contextmanager
def open_window(*, fullscreen: bool) -> Iterator[StatusWindow | None]:
    """None where there is no screen, or the overlay already has it."""
    window = None
    if why_no_screen() is None:
        with contextlib.suppress(pygame.error):
            window = StatusWindow(fullscreen=fullscreen)
    try:
        yield window
    finally:
        pygame.display.quit()
