"""What a finished match adds up to: damage, hits, the best flick, past meetings and ratings."""

from pygame import Rect

from dueltable.messages.stats import MatchFigures, SeatFigures, Stats
from dueltable_display.paint.boxes import cut_bottom, cut_left, cut_top, grid, inset, square
from dueltable_display.paint.canvas import Canvas
from dueltable_display.paint.theme import AMBER, HEALED, HURT, LIGHT, MUTED, PANEL, Colour
from dueltable_display.parts.league import rating_text
from dueltable_display.view import View

_MOST_SEATS = 6
_HEADING, _ROW, _BEST = 46, 62, 58
"""Heights, in units."""

Cell = tuple[str, Colour]


def figures_of(view: View, stats: Stats | None) -> MatchFigures | None:
    """None unless they are of the match on screen, and have something to say."""
    figures = stats and stats.last_match
    if not (figures and figures.match == view.match and view.over) or view.abandoned:
        return None
    return figures if _columns(figures, _seats(view, figures)) else None


def height_of(canvas: Canvas, view: View, figures: MatchFigures) -> float:
    rows = _ROW * len(_seats(view, figures))
    return (_HEADING + rows + _BEST * bool(figures.best_flick)) * canvas.unit + canvas.gap


def draw_figures(canvas: Canvas, box: Rect, view: View, figures: MatchFigures) -> None:
    canvas.panel(box, PANEL)
    unit = canvas.unit * min(box.h / max(height_of(canvas, view, figures), 1), 1.3)
    box, seats = inset(box, canvas.gap, canvas.gap / 2), _seats(view, figures)
    if best := figures.best_flick:
        line, box = cut_bottom(box, _BEST * unit)
        mark, line = cut_left(line, line.h * 0.8, canvas.gap / 2)
        canvas.figure("star", square(mark, 0.85), AMBER)
        words = f"Best flick, by {view.name_of(best.seat)}: {best.text or f'{best.damage} damage'}"
        canvas.text(view.with_short_names(words), line, AMBER, size=38, lines=2, shrink=0.4)
    columns = _columns(figures, seats)
    names, box = cut_left(box, box.w * 0.27)
    for seat, row in zip(
        seats, grid(cut_top(names, _HEADING * unit)[1], len(seats), 1), strict=True
    ):
        mark, name = cut_left(row, min(row.h * 0.8, row.w * 0.25), canvas.gap / 2)
        canvas.emblem(seat.seat, mark)
        canvas.text(view.name_of(seat.seat), name, size=46, shrink=0.4)
    places = grid(box, len(columns), len(columns), canvas.gap / 2)
    for (title, cells), place in zip(columns.items(), places, strict=True):
        heading, place = cut_top(place, _HEADING * unit)
        canvas.text(title, heading, MUTED, size=34, bold=False, align="centre", shrink=0.3)
        for (words, colour), cell in zip(cells, grid(place, len(cells), 1), strict=True):
            canvas.text(words, cell, colour, size=48, align="centre", shrink=0.3)


def _seats(view: View, figures: MatchFigures) -> list[SeatFigures]:
    ranked = sorted(figures.seats, key=lambda seat: (seat.seat not in view.winners, -seat.damage))
    return ranked[:_MOST_SEATS]


def _columns(figures: MatchFigures, seats: list[SeatFigures]) -> dict[str, list[Cell]]:
    columns: dict[str, list[Cell]] = {}
    if figures.has_flicks and seats:
        columns["Damage"] = [(str(seat.damage), LIGHT) for seat in seats]
        columns["Hits"] = [(str(seat.hits), LIGHT) for seat in seats]
    if figures.meetings and seats:
        columns["Head to head"] = [(f"{s.wins} of {figures.meetings}", LIGHT) for s in seats]
    if any(seat.rating is not None for seat in seats):
        columns["Rating"] = [_rating(seat) for seat in seats]
    return columns


def _rating(seat: SeatFigures) -> Cell:
    if seat.rating is None:
        return "–", MUTED
    if seat.rating_change is None:
        return rating_text(seat.rating), LIGHT
    words = f"{rating_text(seat.rating)} ({rating_text(seat.rating_change, '+')})"
    return words, HURT if seat.rating_change < 0 else HEALED
