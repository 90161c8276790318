"""A journal's matches as they stand now, under the names that their players have now."""

import contextlib
import sqlite3
import time
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pydantic_core import from_json

from dueltable.errors import DuelTableError
from dueltable.games.flicking import as_flick_game
from dueltable.games.registry import find_game
from dueltable.messages.wire import Json
from dueltable.stats.cache import Cache
from dueltable.stats.flicks import Flick, FlickFigures, count_flicks, teams_of
from dueltable.storage import history, serialization
from dueltable.storage.names import Names, stored_part
from dueltable.storage.rows import checked
from dueltable.table.state import Step

_MATCHES = """
    SELECT id, first_step, head, standing,
        ifnull((SELECT at FROM results WHERE match = id ORDER BY rev DESC LIMIT 1), started_at)
    FROM matches ORDER BY head
"""
# A start holds its whole card set, and searching that is much quicker than parsing it.
_START_WITH_BOTS = """
    SELECT command FROM steps WHERE number = ? AND match = ? AND command GLOB '*bot":true*'
"""
_NO_FLICKS = FlickFigures({}, {}, {})
_UNREADABLE = (DuelTableError, ValueError, LookupError, TypeError, zlib.error)
"""Its game is no longer installed, or it lost steps. Its result still counts."""


class Player(NamedTuple):
    seat: str
    name: str
    key: str | None
    """Who this is. None for a guest, a bot, and anyone who is now on two sides of the match."""
    side: int | str
    place: int
    won: bool


class Match(NamedTuple):
    id: str
    game: str
    ended_at: str
    players: list[Player]
    flicks: FlickFigures | None
    """None until they have been counted."""


class Archive(NamedTuple):
    finished: list[Match]
    """In the order in which they ended. Abandoned ones are left out."""
    names: list[str]
    """Everyone who has begun a match, the latest first."""
    name_changes: int
    present: Match | None
    """The match on the table, if it is finished."""
    best_flick: Flick | None


class _Row(NamedTuple):
    id: str
    first_step: int
    head: int
    standing: Json
    at: str
    key: str
    """In the cache."""

    @property
    def finished(self) -> bool:
        return bool(self.standing["over"] and not self.standing["abandoned"])


class MatchReader:
    def __init__(self, journal: Path) -> None:
        self._journal, self._cache = journal, Cache(journal)
        self._uncounted: list[_Row] = []

    def read(self, *, with_present: bool = False) -> Archive:
        with history.reading(self._journal) as db:
            db.execute("BEGIN")  # One view of a journal that may be growing.
            names, known = Names(db), self._cache.entries
            rows = [
                _Row(id_, first, head, from_json(text), at, _cache_key(id_, head, text, at))
                for id_, first, head, text, at in db.execute(_MATCHES)
            ]
            self._cache.add({row.key: _lineup(db, row) for row in rows if row.key not in known})
            timeline = stored_part(db, "timeline") if with_present else None
            on_table = timeline and from_json(timeline)["match"]
            present = next((row for row in rows if row.id == on_table and row.finished), None)
            best = present and self._count(db, present)
        matches = [_match(row, known[row.key], names) for row in rows]
        self._uncounted = [r for r in rows if r.finished and "flicks" not in known[r.key]]
        finished = [match for match, row in zip(matches, rows, strict=True) if row.finished]
        last = next((match for match in finished if present and match.id == present.id), None)
        if present and best:
            # The flick's words must not show a name that has since been changed or forgotten.
            seated = (p["name"] for p in present.standing["players"])
            if any(n in best.text and names.now(n, present.first_step)[0] != n for n in seated):
                best = best._replace(text="")
        people = [p.name for match in reversed(matches) for p in match.players if p.key]
        return Archive(finished, list(dict.fromkeys(people)), len(names.changes), last, best)

    def count_more(self, seconds: float) -> int:
        """Counts the flicks of matches that `read` found, latest first. Gives how many are left."""
        deadline = time.monotonic() + seconds
        with history.reading(self._journal) as db:
            while self._uncounted and time.monotonic() < deadline:
                self._count(db, self._uncounted.pop())
        return len(self._uncounted)

    def _count(self, db: sqlite3.Connection, row: _Row) -> Flick | None:
        figures, best = _NO_FLICKS, None
        with contextlib.suppress(*_UNREADABLE):
            if as_flick_game(find_game(row.standing["game"])):
                # An amendment undoes to a step that is not among these.
                line = history.surviving_steps(db, row.id, row.head)
                steps = (step._replace(undo_to=None) for step in line)
                figures, best = count_flicks(serialization.restore_steps(steps)[row.head])
        entry = self._cache.entries[row.key]
        if "flicks" not in entry:
            self._cache.add({row.key: entry | {"flicks": [dict(each) for each in figures]}})
        return best


def _cache_key(match: str, head: int, standing: str, at: str) -> str:
    """It changes with whatever an undo or an amendment changes."""
    return f"{match}/{head}/{zlib.crc32((standing + at).encode())}"


def _lineup(db: sqlite3.Connection, row: _Row) -> Json:
    """What a standing does not say: who is a bot, and who is in which team."""
    entry: Json = {}
    for (start,) in db.execute(_START_WITH_BOTS, (row.first_step, row.id)):
        players = zip(row.standing["players"], from_json(start)["players"], strict=False)
        entry["bots"] = [seated["seat"] for seated, player in players if player.get("bot")]
    places = row.standing["places"]
    # Teammates share a place, so most matches need not be opened.
    if len(places) > 2 and len(set(places.values())) < len(places):
        with contextlib.suppress(*_UNREADABLE):
            entry["teams"] = teams_of(_head_alone(db, row))
    return entry


def _head_alone(db: sqlite3.Connection, row: _Row) -> Step:
    query = "SELECT * FROM steps WHERE number IN (?, ?) ORDER BY number"
    found = checked("steps", db.execute(query, (row.first_step, row.head)))
    steps = (serialization.StepRow(*step)._replace(parent=None, undo_to=None) for step in found)
    return serialization.restore_steps(steps)[row.head]


def _match(row: _Row, entry: Json, names: Names) -> Match:
    players = list(_players(row, entry, names))
    if len({player.key for player in players}) < len(players):
        players = [_unless_twice(player, players) for player in players]
    flicks = FlickFigures(*entry["flicks"]) if "flicks" in entry else None
    return Match(row.id, row.standing["game"], row.at, players, flicks)


def _players(row: _Row, entry: Json, names: Names) -> Iterator[Player]:
    standing, bots, teams = row.standing, entry.get("bots", ()), entry.get("teams", {})
    for seated in standing["players"]:
        seat = seated["seat"]
        # The simulator's players press the buttons, so their `start` does not mark them as bots.
        is_bot = seat in bots or seated["name"] == f"Bot {seat}"
        name, key = (None, None) if is_bot else names.now(seated["name"], row.first_step)
        place = standing["places"].get(seat, len(standing["players"]))
        yield Player(
            seat, name or "", key, teams.get(seat, seat), place, seat in standing["winners"]
        )


def _unless_twice(player: Player, players: list[Player]) -> Player:
    """After a merge, one person may hold two seats. In one team, the first stands for them."""
    seats = [other for other in players if other.key == player.key]
    alone = seats[0] is player and all(other.side == player.side for other in seats)
    return player if alone else player._replace(key=None)
