"""What a game tells players about itself: pages of help, and lessons in a first game.

A game may have `help`, a list of pages, and `lessons(state, happened)`, which gives every lesson
that applies in that state or to those kinds of event. Lessons may rest only on what is public.
"""

from collections.abc import Sequence
from typing import NamedTuple

from dueltable.games.protocol import AnyGame
from dueltable.messages.lessons import Shape


class HelpPage(NamedTuple):
    title: str
    text: str
    """Each line is a paragraph."""
    modes: Sequence[str] = ()
    """Those that it is about, unless it is about all."""


def pages_of(game: AnyGame) -> Sequence[HelpPage]:
    return getattr(game, "help", ())


def terms_of(game: AnyGame) -> dict[str, str]:
    return dict(getattr(game, "terms", {}))


def shape(kind: str, x: int, y: int, text: str = "") -> Shape:
    return Shape(kind=kind, at=(x, y), text=text)


def path(x: int, y: int, to_x: int, to_y: int) -> Shape:
    return Shape(kind="path", at=(x, y), to=(to_x, to_y))
