"""The strips around a scene: title, warnings, staleness, and the last ruling or a notice."""

from pygame import Rect

from dueltable.messages.state import Ruling
from dueltable_display.frame import Frame
from dueltable_display.paint.boxes import centred, cut_left, cut_right, cut_top, grid, inset, square
from dueltable_display.paint.canvas import Canvas
from dueltable_display.paint.text import width_of
from dueltable_display.paint.theme import (
    ALARM,
    AMBER,
    DARK,
    HEALED,
    LIGHT,
    MUTED,
    RAISED,
    Colour,
    mix,
)
from dueltable_display.parts.moments import draw_moment
from dueltable_display.view import View

MOST_WARNINGS = 3
_TOP = 66
"""The height of a warning, which is kept free above tiles so that one does not move them."""
_TIERS = {
    "camera": "Camera referees",
    "impact": "Sensors referee",
    "panels": "Players call the flicks",
}


def draw_top(canvas: Canvas, box: Rect, frame: Frame) -> Rect:
    """The most urgent of staleness, warnings and the title. Returns the room that is left."""
    unit, gap = canvas.unit, canvas.gap * 0.7
    if frame.stale and frame.view:
        strip, rest = cut_top(box, 120 * unit, gap)
        _alert(canvas, strip, f"NOT LIVE. {frame.stale}", ALARM, LIGHT)
    elif frame.view and frame.hand_seat and frame.view.peeking:
        strip, rest = cut_top(box, 66 * unit, gap)
        canvas.panel(strip, canvas.colour_of(frame.hand_seat), 12)
        words = f"For {frame.view.name_of(frame.hand_seat)} only. Everyone else, look away"
        canvas.text(words, inset(strip, canvas.gap, 0), DARK, size=54, align="centre")
    elif frame.warnings:
        shown = list(frame.warnings[:MOST_WARNINGS])
        if more := len(frame.warnings) - len(shown):
            shown[-1] += f" (+{more} more)"
        columns = len(shown) if box.w > box.h * 2.6 else 1
        strip, rest = cut_top(box, (_TOP + 50 * (len(shown) - columns)) * unit, gap)
        for warning, cell in zip(shown, grid(strip, len(shown), columns, 4 * unit), strict=True):
            _alert(canvas, cell, warning, AMBER, DARK)
    elif frame.view and not (frame.view.in_lobby or frame.show):
        has_tiles = any(player.discs for player in frame.view.players)
        strip, rest = cut_top(box, (_TOP if has_tiles else 42) * unit, gap)
        _title(canvas, centred(strip, strip.w - 16 * unit, 42 * unit), frame.view)
    else:
        rest = box
    return rest


def draw_ruling(canvas: Canvas, box: Rect, view: View, frame: Frame) -> None:
    """A notice borrows this strip, so that it never hides a button."""
    if frame.toast:
        canvas.panel(box, LIGHT, 16)
        words = view.with_short_names(frame.toast)
        canvas.text(words, inset(box, canvas.gap, 0), DARK, size=54, lines=2, align="centre")
        return
    box = draw_moment(canvas, box, view, frame)
    if fresh := frame.effect("flick"):
        canvas.panel(box, mix(RAISED, DARK, round(fresh.progress * 12) / 12), 16)
    if frame.listening:
        lamp, box = cut_right(box, min(box.w * 0.3, 330 * canvas.unit), canvas.gap)
        dot, word = cut_left(lamp, lamp.w * 0.16, canvas.gap / 2)
        canvas.figure("circle", square(dot, 0.7), HEALED)
        canvas.text("Listening", word, HEALED, size=52)
    latest = view.with_short_names(view.log[-1] if view.log else "")
    ruling = view.ruling or Ruling(text=latest)
    if latest not in view.with_short_names(ruling.text) and box.w > 1150 * canvas.unit:
        since, box = cut_right(box, box.w * 0.3, canvas.gap)
        canvas.text(latest, inset(since, canvas.gap, 0), MUTED, size=46, lines=2, align="right")
    if not ruling.text:
        return
    bar, box = cut_left(inset(box, 8 * canvas.unit, 0), 8 * canvas.unit, canvas.gap)
    canvas.panel(inset(bar, 0, bar.h * 0.08), AMBER if ruling.by == "referee" else MUTED, 4)
    source = {"referee": "Referee", "players": "Called by the players"}.get(ruling.by)
    # A long ruling needs both lines more than a bare source does.
    is_long = width_of(view.with_short_names(ruling.text), 32 * canvas.unit) > box.w
    if (reason := ": ".join(filter(None, (source, ruling.reason)))) and (
        ruling.reason or not is_long
    ):
        box, below = cut_top(box, box.h * 0.59)
        canvas.text(view.with_short_names(reason), below, MUTED, bold=False, shrink=0.6)
    canvas.text(view.with_short_names(ruling.text), box, size=56, lines=2, shrink=0.45)


def _title(canvas: Canvas, box: Rect, view: View) -> None:
    status, title = cut_right(box, box.w * 0.4, canvas.gap)
    canvas.text(view.title or view.game or "", title, MUTED, shrink=0.7)
    if view.paused:
        canvas.text("Bots paused until you play on", status, AMBER, align="right")
    elif view.phase == "setup":
        canvas.text("Setup round", status, AMBER, align="right")
    elif any(player.discs for player in view.players):
        canvas.text(_TIERS.get(view.tier, ""), status, MUTED, bold=False, align="right")


def _alert(canvas: Canvas, box: Rect, words: str, ground: Colour, ink: Colour) -> None:
    canvas.panel(box, ground, 12)
    sign, rest = cut_left(inset(box, canvas.gap, 0), box.h * 0.72, canvas.gap)
    canvas.figure("triangle", sign, ink)
    canvas.label("!", square(sign, 0.75).move(0, sign.w * 0.1), ground)
    canvas.text(words, rest, ink, size=68, lines=2, shrink=0.45)
