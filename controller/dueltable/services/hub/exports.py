"""Results and standings as rows, for CSV and JSON alike."""

import csv
import io
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from dueltable.cards.cells import guarded
from dueltable.messages.wire import Json
from dueltable.services.hub import bookings
from dueltable.services.hub.event_state import EventState
from dueltable.services.hub.formats.points import is_draw, points_for
from dueltable.services.hub.formats.standings import standings

COLUMNS = {
    "standings": (
        *("tournament", "rank", "name", "points", "wins", "draws", "losses", "byes"),
        *("buchholz", "margin", "dropped"),
    ),
    "results": (
        *("number", "tournament", "round", "game", "table", "match", "how"),
        *("name", "place", "result", "score", "points"),
    ),
}


def rows_of(event: EventState, what: str) -> list[Json]:
    rows = _standings(event) if what == "standings" else _results(event)
    return [{column: row.get(column) for column in COLUMNS[what]} for row in rows]


def _standings(event: EventState) -> Iterator[Json]:
    for tournament in event.tournaments.values():
        for row in standings(event, tournament):
            yield {"tournament": tournament.title} | asdict(row)


def _results(event: EventState) -> Iterator[Json]:
    """A row for each player of each match. Rows of one match share a number."""
    decided = [(f, f.outcome) for f in event.fixtures.values() if f.outcome and f.players]
    for number, (fixture, outcome) in enumerate(decided, 1):
        tournament, booking = event.tournaments.get(fixture.tournament), event.booking_of(fixture)
        for player in fixture.players:
            drew = is_draw(outcome) and outcome.places[player] == 1
            yield {
                "number": number,
                "tournament": tournament and tournament.title,
                "round": fixture.label,
                "game": event.rules_of(fixture).game,
                "table": booking and booking.table,
                "match": booking and booking.match,
                "how": outcome.how,
                "name": event.players[player].name,
                "place": outcome.places[player],
                "result": "draw" if drew else "win" if player in outcome.winners else "loss",
                "score": outcome.scores.get(player),
                "points": tournament and points_for(outcome, player),
            }
    for number, (table, ending) in enumerate(_free_play(event), len(decided) + 1):
        for seated in ending.players:
            won = seated.seat in ending.winners
            yield {
                "number": number,
                "round": "Free play",
                "game": ending.game,
                "table": table,
                "match": ending.match,
                "how": "time" if ending.on_time else "played",
                "name": seated.name,
                "place": ending.places.get(seated.seat),
                "result": "win" if won else "loss" if ending.winners else "draw",
                "score": ending.scores.get(seated.seat),
            }


def _free_play(event: EventState) -> Iterator[tuple[str, bookings.Ending]]:
    """Matches that players began for themselves."""
    for report in event.reports.values():
        if report.tonight and not bookings.booking_for(event, report.table, report.said["ref"]):
            ending = bookings.Ending.model_validate(report.said)
            if ending.over and not ending.abandoned:
                yield report.table, ending


def as_csv(what: str, rows: Sequence[Json]) -> bytes:
    """With the mark that tells Excel it is UTF-8. No text can be taken for a formula."""
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(COLUMNS[what])
    for row in rows:
        writer.writerow(guarded(cell) if isinstance(cell, str) else cell for cell in row.values())
    return file.getvalue().encode("utf-8-sig")
