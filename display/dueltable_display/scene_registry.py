"""Finds the scene that draws a game."""

from collections.abc import Callable
from functools import lru_cache
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType

from pygame import Rect

from dueltable_display import games
from dueltable_display.frame import Frame
from dueltable_display.paint.canvas import Canvas
from dueltable_display.scenes.lobby import draw_lobby
from dueltable_display.scenes.plain import draw_plain
from dueltable_display.scenes.result import draw_result
from dueltable_display.view import View

Scene = Callable[[Canvas, Rect, View, Frame], None]


def scene_for(game: str | None) -> Scene:
    return draw_lobby if game is None else getattr(_module(game), "draw", draw_plain)


def ending_for(game: str | None) -> Scene:
    """A scene's own `draw_ending` can keep the last blow in sight beside the result."""
    return getattr(_module(game), "draw_ending", draw_result)


def wants_height(view: View, screen: Rect) -> bool:
    """A scene that sets `WANTS_HEIGHT` has the prompt beside it on a landscape screen.

    One whose need depends on the match defines `wants_height` instead.
    """
    module = _module(view.game)
    if decide := getattr(module, "wants_height", None):
        return bool(decide(view, screen))
    return getattr(module, "WANTS_HEIGHT", False) and screen.w > screen.h * 1.25


@lru_cache(maxsize=16)
def _module(game: str | None) -> ModuleType | None:
    package = (game or "").replace("-", "_")
    if package not in (module.name for module in iter_modules(games.__path__)):
        return None
    return import_module(f"{games.__name__}.{package}.scene")
