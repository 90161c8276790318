"""A word for what has just happened. It shares the ruling's strip, and so covers nothing."""

from typing import NamedTuple

from pygame import Rect

from dueltable_display.frame import Effect, Frame
from dueltable_display.paint.boxes import centred, cut_left, cut_right, inset, square
from dueltable_display.paint.canvas import Canvas
from dueltable_display.paint.theme import AMBER, DARK, HURT, LIGHT, SEAT_COLOURS, Colour, mix
from dueltable_display.view import View


class _Shout(NamedTuple):
    words: str
    icon: str
    colour: Colour | None
    """None for that of the side."""


_SHOUTS = {
    "goal": _Shout("GOAL!", "star", None),
    "game": _Shout("GAME!", "crown", None),
    "finish": _Shout("HOME!", "flag", None),
    "triple": _Shout("TRIPLE on {}!", "bolt", AMBER),
    "defeat": _Shout("{} DEFEATED!", "cross", LIGHT),
    "fall": _Shout("{} FALLS!", "swirl", SEAT_COLOURS[3]),
    "hit": _Shout("{} HIT!", "attack", HURT),
}
"""The greatest first."""
_OPENING = 0.12
"""The share of its time that it takes to open."""
_STEPS = 6


def draw_moment(canvas: Canvas, box: Rect, view: View, frame: Frame) -> Rect:
    """Returns the room that is left."""
    if (moment := _greatest(view, frame)) is None:
        return box
    shout = _SHOUTS[moment.kind]
    colour = shout.colour or canvas.colour_of(moment.target)
    place, rest = cut_left(box, min(box.w * 0.44, 620 * canvas.unit), canvas.gap)
    opened = round(min(moment.progress / _OPENING, 1) * _STEPS) / _STEPS
    canvas.panel(centred(place, place.w * opened, place.h), mix(LIGHT, colour, opened), 16)
    if opened == 1:
        words = inset(place, canvas.gap / 2, 0)
        for cut in (cut_left, cut_right):
            mark, words = cut(words, min(place.h * 0.7, place.w * 0.12), canvas.gap / 2)
            canvas.figure(shout.icon, square(mark, 0.8 + int(moment.progress * 6) % 2 / 5), DARK)
        canvas.label(shout.words.format(moment.target), words, DARK)
    return rest


def _greatest(view: View, frame: Frame) -> Effect | None:
    """Other games use the same kinds of event for their players, and show them their own way."""
    if not frame.effects:
        return None
    discs = {disc.id for player in view.players for disc in player.discs}
    fitting = (
        effect
        for kind, shout in _SHOUTS.items()
        for effect in sorted(frame.effects, key=lambda effect: effect.progress)
        if effect.kind == kind and (effect.target in discs if shout.colour else discs)
    )
    return next(fitting, None)
