"""A game's league table, and the table's records."""

from collections.abc import Sequence

from pygame import Rect

from dueltable.messages.stats import League, Record, Stats
from dueltable_display.paint.boxes import cut_left, cut_right, cut_top, grid, inset, square
from dueltable_display.paint.cache import cached_drawing
from dueltable_display.paint.canvas import Canvas
from dueltable_display.paint.theme import AMBER, LIGHT, MUTED, PANEL, RAISED, mix

_HEADING, _ROW, _RECORD = 62, 58, 84
"""Heights, in units."""


def has_standings(stats: Stats | None) -> bool:
    return bool(stats and (stats.records or any(league.players for league in stats.leagues)))


def draw_leaders(canvas: Canvas, box: Rect, stats: Stats, page: int = 0) -> None:
    """A league with its game's records. Where only one fits, the pages take them in turn."""
    leagues = {league.game: league for league in stats.leagues if league.players}
    games = list(dict.fromkeys([*leagues, *(record.game for record in stats.records)]))
    game = games[page // 2 % len(games)]
    league, records = leagues.get(game), tuple(r for r in stats.records if r.game == game)
    gap, unit = canvas.gap * 0.7, canvas.unit
    if league and records and box.w > 1000 * unit:
        left, right = grid(box, 2, 2, gap)
    elif league and records and box.h > 520 * unit:
        wanted = (_HEADING + 20 + _ROW * len(league.players)) * unit
        left, right = cut_top(box, min(wanted, box.h * 0.56), gap)
    else:
        left = right = box
        if league and records:
            league, records = (None, records) if page % 2 else (league, ())
    if league:
        _league(canvas, left, league)
    if records:
        _records(canvas, right, records, page // 2 // len(games))


def _rows(canvas: Canvas, box: Rect, title: str, height: float, count: int) -> Sequence[Rect]:
    """Draws the panel and its title, and returns as many rows as fit, up to `count`."""
    canvas.panel(box, PANEL)
    heading, box = cut_top(inset(box, canvas.gap, canvas.gap / 2), _HEADING * canvas.unit)
    canvas.text(title, heading, AMBER, size=44, shrink=0.5)
    count = min(count, int(box.h / (height * canvas.unit) + 0.2))
    return grid(cut_top(box, count * height * 1.25 * canvas.unit)[0], count, 1)


@cached_drawing
def _league(canvas: Canvas, box: Rect, league: League) -> None:
    rows = _rows(canvas, box, f"{league.title} league", _ROW, len(league.players))
    for place, (player, row) in enumerate(zip(league.players, rows, strict=False), 1):
        if place % 2:
            canvas.panel(row, mix(PANEL, RAISED, 0.6), 10)
        mark, row = cut_left(inset(row, canvas.gap / 2, 0), 50 * canvas.unit, canvas.gap / 2)
        if place == 1:
            canvas.figure("crown", square(mark, 0.9), AMBER)
        else:
            canvas.text(str(place), mark, MUTED, size=38, align="centre")
        rating, row = cut_right(row, min(row.w * 0.24, 130 * canvas.unit), canvas.gap)
        won, name = cut_right(row, row.w * 0.42, canvas.gap / 2)
        canvas.text(player.name, name, size=44, shrink=0.6)
        tally = f"won {player.won} of {player.played}"
        canvas.text(tally, won, MUTED, size=32, bold=False, align="right")
        canvas.text(rating_text(player.rating), rating, AMBER, size=42, align="right")


@cached_drawing
def _records(canvas: Canvas, box: Rect, records: tuple[Record, ...], page: int) -> None:
    rows = _rows(canvas, box, "Records", _RECORD, len(records))
    first = page * len(rows) % len(records)
    for record, row in zip(records[first:] + records[:first], rows, strict=False):
        value, row = cut_left(inset(row, 0, row.h * 0.04), 96 * canvas.unit, canvas.gap)
        canvas.text(str(record.value), value, AMBER, size=64, align="centre", shrink=0.3)
        name, title = cut_top(row, row.h * 0.54)
        canvas.text(record.name, name, LIGHT, size=42, shrink=0.6)
        canvas.text(record.title, title, MUTED, size=34, bold=False, shrink=0.6)


def rating_text(rating: float, sign: str = "") -> str:
    return f"{rating:{sign}z.0f}".replace("-", "–")
