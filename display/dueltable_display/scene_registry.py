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
from dueltable_display.scenes import scorekeeper
from dueltable_display.scenes.plain import draw_plain
from dueltable_display.scenes.result import draw_result
from dueltable_display.view import View

Scene = Callable[[Canvas, Rect, View, Frame], None]


def scene_for(view: View) -> Scene:
    return getattr(_module(view), "draw", draw_plain)


def ending_for(view: View) -> Scene:
    """A scene's own `draw_ending` can keep the last blow in sight beside the result."""
    return getattr(_module(view), "draw_ending", draw_result)


def wants_height(view: View, screen: Rect) -> bool:
    """A scene that sets `WANTS_HEIGHT` has the prompt beside it on a landscape screen.

    One whose need depends on the match defines `wants_height` instead.
    """
    module = _module(view)
    if decide := getattr(module, "wants_height", None):
        return bool(decide(view, screen))
    return getattr(module, "WANTS_HEIGHT", False) and screen.w > screen.h * 1.25


def _module(view: View) -> ModuleType | None:
    """A game's own scene cannot draw a match whose score alone is kept."""
    return scorekeeper if "scorekeeper" in view.raw else _games_module(view.game)


@lru_cache(maxsize=16)
def _games_module(game: str | None) -> ModuleType | None:
    package = (game or "").replace("-", "_")
    if package not in (module.name for module in iter_modules(games.__path__)):
        return None
    return import_module(f"{games.__name__}.{package}.scene")
