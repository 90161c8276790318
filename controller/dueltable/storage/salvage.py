"""Gathers into a new journal every row that can still be read from damaged ones."""

import contextlib
import json
import sqlite3
import zlib
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from dueltable.storage import rows, serialization
from dueltable.storage.databases import is_damage
from dueltable.storage.journal import read_parts, text
from dueltable.storage.rows import COLUMNS, Row

_MOST_FAILURES = 20_000
"""So many unreadable rows in a row are taken for the end of the table."""
_COMPARED = 50


@contextlib.contextmanager
def _despite_damage() -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if not is_damage(error):
            raise


class Source:
    """A journal or a backup, of any format and in any condition."""

    def __init__(self, db: sqlite3.Connection, *, needs_checksums: bool = False) -> None:
        """Where pages come from two files, a row of another table can pass for an old row."""
        self._db = db
        self._is_intact = partial(rows.is_intact, needs_checksum=needs_checksums)
        self.parts: dict[str, bytes] | None = None
        """Its last state, if all of that can be read."""
        self.parts_position = self.position = 0
        with _despite_damage():
            db.execute("PRAGMA writable_schema = ON")  # Or SQLite refuses a file that is cut.
        with _despite_damage():
            parts, position = read_parts(db)
            if not needs_checksums or len(self._select("parts", "")) == len(parts) > 0:
                self.parts, self.parts_position = parts, position
        last = self._select("inputs", "ORDER BY n DESC LIMIT 1")
        self.position = max(self.parts_position, last[0][0] if last else 0)

    def has_history_of(self, other: "Source") -> bool:
        """False if they hold different inputs under one number."""
        last = min(self.position, other.position)
        for n in range(last, max(last - _COMPARED, 0), -1):
            ours, theirs = (each._select("inputs", "WHERE n = ?", n) for each in (self, other))
            if ours and theirs:
                return ours[0][:7] == theirs[0][:7]
        return True

    def lists(self, match: str | None, step: int) -> bool:
        """Whether it has the match's row, and had got as far as this step."""
        listed = self._select("matches", "WHERE id = ?", match)
        return bool(listed and self._select("steps", "WHERE number = ?", step))

    def command(self, key: str) -> list[Row]:
        return self._select("commands", "WHERE id = ?", key)

    def commands(self) -> list[Row]:
        """From both ends, as far as the damage."""
        return self._select("commands", "ORDER BY id") + self._select(
            "commands", "ORDER BY id DESC"
        )

    def numbered(self, table: str) -> Iterator[tuple[int, Row]]:
        """Each row is looked up afresh, since a scan would end at the first bad page."""
        query = f"SELECT rowid, * FROM {table} WHERE rowid >= ? ORDER BY rowid LIMIT 1"
        with _despite_damage():
            self._db.execute(f"SELECT * FROM {table} LIMIT 0")
            wanted = failures = 0
            while failures < _MOST_FAILURES:
                try:
                    found = self._db.execute(query, (wanted,)).fetchone()
                except sqlite3.Error as error:
                    if not is_damage(error):
                        raise
                    found = ()
                if found is None:
                    return
                if found and found[0] >= wanted and self._is_intact(table, found[1:]):
                    wanted, failures = found[0] + 1, 0
                    yield found[0], found[1:]
                else:
                    wanted, failures = wanted + 1, failures + 1

    def _select(self, table: str, clause: str, *values: object) -> list[Row]:
        found = []
        with _despite_damage():
            for row in self._db.execute(f"SELECT * FROM {table} {clause}", values):
                if self._is_intact(table, row):
                    found.append(row)
        return found


def merge(
    db: sqlite3.Connection, sources: Sequence[Source], recent: Mapping[str, Sequence[Row]]
) -> None:
    """Everything but `parts`. Of two versions of a row, the earlier source's stands."""
    db.execute("BEGIN")
    for table in ("inputs", "steps", "matches", "results"):
        for source in sources:
            for rowid, row in source.numbered(table):
                _insert(db, table, row, rowid if table in ("matches", "results") else None)
    for source in sources:
        for row in source.commands():
            _insert(db, "commands", row)
    for table, remembered in recent.items():
        for row in remembered:
            _insert(db, table, row)
    unanswered = "SELECT command, seq, data FROM inputs WHERE command NOT NULL AND command NOT IN"
    for key, seq, data in db.execute(f"{unanswered} (SELECT id FROM commands)").fetchall():
        found = [row for source in sources for row in source.command(key)]
        with contextlib.suppress(ValueError, zlib.error):
            _insert(db, "commands", found[0] if found else _answer_again(key, seq, data))
    _lower_first_inputs(db)
    db.execute("COMMIT")


def _lower_first_inputs(db: sqlite3.Connection) -> None:
    """A match may go on after all its inputs were lost, and their numbers are given out again."""
    first = rows.last_input(db) + 1
    for row in db.execute("SELECT * FROM matches WHERE first_input > ?", [first]).fetchall():
        statement = "UPDATE matches SET first_input = ?, checksum = ? WHERE id = ?"
        db.execute(statement, (first, rows.checksum((*row[:5], first)), row[0]))


def _insert(db: sqlite3.Connection, table: str, row: Row, rowid: int | None = None) -> None:
    """A row of an older format lacks the last columns."""
    values = dict(zip((*COLUMNS[table], "checksum"), row, strict=False))
    if rowid is not None:
        values["rowid"] = rowid
    marks = ", ".join("?" * len(values))
    statement = f"INSERT OR IGNORE INTO {table} ({', '.join(values)}) VALUES ({marks})"
    db.execute(statement, list(values.values()))


def _answer_again(key: str, seq: int, data: bytes) -> Row:
    """The input shows what the command was told, except for a refusal's code."""
    body, effects = serialization.unpack_input(data)
    reply = {"id": json.loads(key.removeprefix("hub ")), "ok": "refused" not in effects}
    if reply["ok"]:
        reply["seq"] = seq
    else:
        reply["error"] = {"code": "refused", "message": effects["refused"]}
    return rows.with_checksum((key, text(reply), rows.command_digest(body)))


def has_gaps(db: sqlite3.Connection) -> bool:
    query = """SELECT (SELECT count(*) < max(n) FROM inputs)
        OR (SELECT count(*) < max(number) FROM steps)
        OR EXISTS (SELECT 1 FROM steps WHERE match NOT IN (SELECT id FROM matches))
        OR EXISTS (SELECT 1 FROM matches WHERE head NOT IN (SELECT number FROM steps))
        OR EXISTS (SELECT 1 FROM results GROUP BY match HAVING count(*) < max(rev))
        OR EXISTS (SELECT 1 FROM matches WHERE json_valid(standing)
            AND json_extract(standing, '$.over') AND id NOT IN (SELECT match FROM results))"""
    return bool(db.execute(query).fetchone()[0])
