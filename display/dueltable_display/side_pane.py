"""A pane beside the overlay that someone else draws, such as the demo's simulated table."""

from typing import Protocol

import pygame
from pygame import Rect, Surface

from dueltable_display.paint.boxes import cut_left

SIDE_SHARE = 0.45


class SidePane(Protocol):
    @property
    def animating(self) -> bool:
        """While true the pane is drawn every frame; otherwise after input and overlay changes."""

    def draw(self, surface: Surface) -> None:
        """Paint the whole of the surface, which is the pane alone."""

    def handle(self, event: pygame.event.Event, area: Rect) -> None:
        """Gets every event. Positions and `area` are in the window's coordinates."""


def share_window(window: Rect, side: SidePane | None) -> tuple[Rect, Rect]:
    """The pane's area, then the overlay's."""
    return cut_left(window, window.w * SIDE_SHARE if side else 0)
