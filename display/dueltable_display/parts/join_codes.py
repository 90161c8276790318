"""A QR code for each seat."""

from functools import lru_cache
from math import ceil

import pygame
from pygame import Rect, Surface

from dueltable.messages.join import Join, JoinSeat
from dueltable_display.frame import Frame
from dueltable_display.paint.boxes import (
    best_columns,
    centred,
    cut_bottom,
    cut_left,
    cut_right,
    grid,
    inset,
    square,
)
from dueltable_display.paint.canvas import Canvas
from dueltable_display.paint.theme import AMBER, DARK, LIGHT, MUTED, mix, seat_colour
from dueltable_display.view import View

_QUIET_MODULES = 3
_CELL_ASPECT = 0.86
_LARGEST_CELL = 340
_EASILY_SCANNED = 150
"""In pixels."""
_NARROWEST_STRIP = 480
"""In units, as is the largest cell. The line beneath the codes needs it."""


def draw_join_codes(canvas: Canvas, box: Rect, view: View, frame: Frame) -> Rect | None:
    """Returns the room that is left for the scene, or None if the codes need it all."""
    join = frame.join
    if join is None or frame.stale or (frame.hand and frame.hand.peeking):
        return box
    if join.seats and (frame.codes_asked or _in_corrections(view)):
        _draw(canvas, box, join, list(join.seats), view, replacing=True)
        return None
    codes = _unasked_codes(join, view)
    if not codes:
        return box
    if view.in_lobby or frame.show:
        # As little of the height as leaves the codes large enough to scan.
        for share in (0.3, 0.5, 0.68, 0.8):
            columns, side = _fit(
                canvas, Rect(0, 0, box.w, box.h * share - _foot(canvas)), len(codes)
            )
            if side >= _EASILY_SCANNED or (share > 0.6 and box.h > box.w * 0.7):
                break
        height = ceil(side / _CELL_ASPECT) * ceil(len(codes) / columns) + _foot(canvas)
        strip, rest = cut_bottom(box, height, canvas.gap)
    elif len(codes) > 4 and view.over:
        strip, rest = box, None
    elif box.w > box.h * 1.3:
        _, side = _fit(canvas, Rect(0, 0, box.w * 0.42, box.h - _foot(canvas)), len(codes))
        rows = max((box.h - _foot(canvas)) // max(side / _CELL_ASPECT, 1), 1)
        width = max(side * ceil(len(codes) / rows), _NARROWEST_STRIP * canvas.unit)
        strip, rest = cut_right(box, width, canvas.gap)
    else:
        strip, rest = cut_bottom(box, box.h * 0.4, canvas.gap)
    _draw(canvas, strip, join, codes, view, replacing=False)
    return rest


def draw_codes_alone(canvas: Canvas, box: Rect, view: View, frame: Frame) -> bool:
    """Gives the whole box to the codes that show by themselves. Returns whether there are any."""
    if not (frame.join and not frame.stale and (codes := _unasked_codes(frame.join, view))):
        return False
    _draw(canvas, box, frame.join, codes, view, replacing=False)
    return True


def fit_aside(view: View, frame: Frame) -> bool:
    """Whether the codes that are due, if any, are few enough to leave the scene alone."""
    if frame.join is None:
        return True
    asked = frame.codes_asked or _in_corrections(view)
    return not asked and len(_unasked_codes(frame.join, view)) <= 4


def _foot(canvas: Canvas) -> int:
    return round(56 * canvas.unit)


def _fit(canvas: Canvas, box: Rect, count: int) -> tuple[int, int]:
    """The number of columns, and a cell's width."""
    columns = best_columns(box, count, _CELL_ASPECT)
    tallest = box.h / ceil(count / columns)
    return columns, int(min(box.w / columns, tallest * _CELL_ASPECT, _LARGEST_CELL * canvas.unit))


def _draw(
    canvas: Canvas,
    box: Rect,
    join: Join,
    codes: list[JoinSeat],
    view: View,
    *,
    replacing: bool,
) -> None:
    foot, box = cut_bottom(box, _foot(canvas))
    columns, side = _fit(canvas, box, len(codes))
    block = centred(box, side * columns, side / _CELL_ASPECT * ceil(len(codes) / columns))
    names = {} if view.over else {player.seat: player.name for player in view.players}
    for code, cell in zip(codes, grid(block, len(codes), columns), strict=True):
        name = code.name or names.get(code.seat) or f"Seat {code.seat}"
        _draw_seat(canvas, inset(cell, side * 0.025), code, name, replacing)
    if join.loopback:
        words = f"Phones cannot reach {join.url}. They need a network and --web 0.0.0.0:8080."
    else:
        words = f"Scan to play on your phone. To watch: {join.url.removeprefix('http://')}"
    colour = AMBER if join.loopback else MUTED
    foot.top = block.bottom
    canvas.text(words, foot, colour, size=40, bold=False, align="centre", lines=2, shrink=0.4)


def _draw_seat(canvas: Canvas, box: Rect, code: JoinSeat, name: str, replacing: bool) -> None:
    colour = seat_colour(code.seat)
    caption, tile = cut_bottom(box, box.h - box.w)
    if code.taken and not replacing:
        canvas.panel(tile, mix(DARK, colour, 0.18), 14)
        phone = centred(tile, tile.w * 0.3, tile.h * 0.52).move(0, -tile.h * 0.08)
        canvas.panel(phone, colour, 12)
        canvas.panel(inset(phone, phone.w * 0.08, phone.w * 0.16), DARK, 4)
        canvas.label("Joined", inset(cut_bottom(tile, tile.h * 0.28)[0], tile.h * 0.05), colour)
    else:
        picture = _qr(code.url, tile.w)
        canvas.panel(tile, (255, 255, 255), 10)
        canvas.painter.blit(picture, picture.get_rect(center=tile.center))
    mark, words = cut_left(inset(caption, 0, caption.h * 0.06), caption.h, canvas.gap / 3)
    canvas.emblem(code.seat, square(mark))
    if code.taken and replacing:
        canvas.text("Replace phone", words, AMBER, shrink=0.4)
    else:
        canvas.text(name, words, LIGHT, shrink=0.55)


@lru_cache(maxsize=32)
def _qr(url: str, room: int) -> Surface:
    """Without its quiet zone, which is the tile beneath."""
    import segno

    rows = segno.make_qr(url, error="L").matrix
    modules = Surface((len(rows), len(rows)))
    modules.fill((255, 255, 255))
    for y, row in enumerate(rows):
        for x, dark in enumerate(row):
            if dark:
                modules.set_at((x, y), (0, 0, 0))
    # Whole pixels for each module keep a small code sharp.
    scale = max(round(room / (len(rows) + 2 * _QUIET_MODULES) - 0.3), 1)
    return pygame.transform.scale_by(modules, scale)


def _in_corrections(view: View) -> bool:
    """Their first page only: the later ones are about the match, which must stay in sight."""
    return view.correcting and not (view.prompt and view.prompt.follow_up)


def _unasked_codes(join: Join, view: View) -> list[JoinSeat]:
    """The seats that are shown by themselves: in the lobby, and as a match opens."""
    if view.correcting or view.names_pieces:
        return []
    if view.in_lobby or view.attracts:
        return list(join.seats)
    if view.over:
        people = {player.seat for player in view.players if not player.bot}
        return [code for code in join.seats if code.seat in people]
    return [code for code in join.seats if join.opening and not code.taken]
