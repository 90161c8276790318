"""One settled frame, with no window and no bus."""

from pathlib import Path

import pygame

from dueltable.errors import DuelTableError
from dueltable.messages.wire import Json
from dueltable_display.frame import Frame
from dueltable_display.picture import Layout, Picture, draw_frame
from dueltable_display.side_pane import SidePane, share_window
from dueltable_display.view import View


def draw_state(surface: pygame.Surface, state: Json, layout: Layout = "wall") -> Picture:
    view = View.lenient(state)
    return draw_frame(surface, Frame(view, warnings=view.warnings), layout)


def save_png(
    state: Json,
    path: Path,
    *,
    size: tuple[int, int] = (1920, 1080),
    layout: Layout = "wall",
    side: SidePane | None = None,
) -> None:
    surface = pygame.Surface(size, depth=32)
    pane, overlay = share_window(surface.get_rect(), side)
    if side:
        side.draw(surface.subsurface(pane))
    draw_state(surface.subsurface(overlay), state, layout)
    try:
        with path.open("wb") as file:
            pygame.image.save(surface, file, "png")
    except (OSError, pygame.error) as error:
        reason = getattr(error, "strerror", None) or error
        raise DuelTableError(f"{path}: cannot be written: {reason}.") from None
