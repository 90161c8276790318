"""Results and standings as rows, for CSV and JSON alike."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

from dueltable.cards.cells import csv_bytes
from dueltable.messages.wire import Json
from dueltable.services.hub.event_state import EventState, Tournament
from dueltable.services.hub.formats.standings import standings
from dueltable.services.hub.results import results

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


def rows_of(event: EventState, what: str, only: Tournament | None = None) -> list[Json]:
    rows = _standings(event, only) if what == "standings" else _results(event, only)
    return [{column: row.get(column) for column in COLUMNS[what]} for row in rows]


def _standings(event: EventState, only: Tournament | None) -> Iterator[Json]:
    for tournament in [only] if only else event.tournaments.values():
        for row in standings(event, tournament):
            yield {"tournament": tournament.title} | asdict(row)


def _results(event: EventState, only: Tournament | None) -> Iterator[Json]:
    """A row for each player of each match. Rows of one match share a number."""
    wanted = (result for result in results(event) if only is None or result.tournament is only)
    for number, result in enumerate(wanted, 1):
        title = result.tournament and result.tournament.title
        match = result._asdict() | {"number": number, "tournament": title, "round": result.label}
        yield from (match | placing._asdict() for placing in result.placings)


def as_csv(what: str, rows: Sequence[Json]) -> bytes:
    return csv_bytes(COLUMNS[what], (row.values() for row in rows))
