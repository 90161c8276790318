"""One table's SQLite journal.

Each input is committed with all its effects in one transaction. `inputs`, `steps` and `results`
only grow; `parts` holds the latest state and `matches` an index. There is one writer.
"""

import contextlib
import json
import sqlite3
import time
import zlib
from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from dueltable.messages.wire import Json, encode
from dueltable.storage import private_files, rows, serialization
from dueltable.storage.databases import Damaged, copy_database
from dueltable.storage.file_watch import FileWatch
from dueltable.storage.progress import ProgressFile
from dueltable.storage.rows import Row
from dueltable.storage.schema import FORMAT, check_format, migrate
from dueltable.table.state import TableState

_REMEMBERED_ROWS = 2000
_NEVER_WRITTEN = ("SQLITE_FULL", "SQLITE_IOERR_WRITE")
_UPDATES = {
    "matches": "ON CONFLICT (id) DO UPDATE SET"
    " head = excluded.head, standing = excluded.standing, checksum = excluded.checksum",
    "parts": "ON CONFLICT (name) DO UPDATE SET data = excluded.data, checksum = excluded.checksum",
    "steps": "ON CONFLICT DO NOTHING",
}


class Answer(NamedTuple):
    reply: Json
    digest: bytes | None
    """Of the command. None if a migration could not read the command."""


class InputRow(NamedTuple):
    t: float
    seq: int
    match: str | None
    topic: str
    data: bytes
    command: str | None
    """Its key in `commands`."""


@dataclass
class Transaction:
    inputs: list[InputRow] = field(default_factory=list)
    commands: dict[str, Answer] = field(default_factory=dict)
    steps: list[serialization.StepRow] = field(default_factory=list)
    matches: dict[str, tuple[int, Json]] = field(default_factory=dict)
    """By id: the latest step, and how the match stands."""
    results: list[Json] = field(default_factory=list)
    parts: list[tuple[str, bytes]] = field(default_factory=list)


def text(value: object) -> str:
    return encode(value).decode()


def read_parts(db: sqlite3.Connection) -> tuple[dict[str, bytes], int]:
    """The last state, and the number of the input that led to it."""
    stored = db.execute("SELECT * FROM parts").fetchall()
    parts: dict[str, bytes] = dict(rows.checked("parts", stored))
    checksums = [row[2] for row in stored if row[0] != serialization.SUMMARY and row[2:] and row[2]]
    if not checksums:
        return parts, rows.last_input(db)
    position, total = json.loads(parts.get(serialization.SUMMARY, b"[0, null]"))
    if total != sum(checksums):
        raise Damaged("its last state is incomplete")
    return parts, position


def load_state(db: sqlite3.Connection) -> TableState | None:
    parts, position = read_parts(db)
    if position and not parts:
        raise Damaged("its last state is missing")
    return restore(db, parts) if parts else None


def restore(
    db: sqlite3.Connection, parts: Mapping[str, bytes], *, salvaged: bool = False
) -> TableState:
    """A salvaged journal may have a match's steps without its row in `matches`."""

    def rows_of(match: str | None, last: int | None) -> Iterator[serialization.StepRow]:
        found = db.execute(
            "SELECT * FROM steps WHERE match = ?1 AND number <= ifnull(?3, 1 << 62) AND number >="
            " ifnull((SELECT first_step FROM matches WHERE id = ?1), ?2) ORDER BY number",
            (match, 0 if salvaged else None, last),
        )
        return map(serialization.StepRow._make, rows.checked("steps", found))

    try:
        return serialization.restore_state(parts, rows_of)
    except (ValueError, LookupError, TypeError, AttributeError, zlib.error) as error:
        raise Damaged(f"its last state cannot be read ({type(error).__name__})") from error


class Journal:
    def __init__(self, path: Path, progress: Path | None = None) -> None:
        self.path = path
        self.closed = False
        self.in_doubt = False
        """A commit has failed, and may yet be found on the disk at the next start."""
        self.recent: dict[str, deque[Row]] = {
            table: deque(maxlen=_REMEMBERED_ROWS) for table in ("inputs", "commands", "steps")
        }
        """For a repair, since the backup lacks the match in play."""
        private_files.create(path)
        self.db = db = rows.connect(path)
        try:
            version = check_format(db, path)
            db.execute("PRAGMA journal_mode = WAL")
            db.execute("PRAGMA synchronous = FULL")
            self.was_migrated = 0 < version < FORMAT
            if self.was_migrated:
                before = path.with_suffix(f".format-{version}.backup")
                if not copy_database(db, before):
                    raise Damaged("it fails its integrity check")
            migrate(db, version)
            self.position = rows.last_input(db)
            query = "SELECT name, ifnull(checksum, 0) FROM parts WHERE name != ?"
            self._checksums: dict[str, int] = dict(db.execute(query, (serialization.SUMMARY,)))
            self._progress = progress and ProgressFile(progress, self.position, FORMAT)
            logs = Path(f"{path}-wal"), Path(f"{path}-shm")
            self._watch = FileWatch(path, *logs, *([progress] if progress else []))
        except BaseException:
            db.close()
            raise

    def close(self) -> None:
        self.closed = True
        self.db.close()
        if self._progress:
            self._progress.close()

    def check_files(self) -> None:
        if problem := self._watch.problem():
            raise Damaged(problem)

    def load(self) -> TableState | None:
        return load_state(self.db)

    def answer_to(self, key: str) -> Answer | None:
        found = rows.checked(
            "commands", self.db.execute("SELECT * FROM commands WHERE id = ?", [key])
        )
        return Answer(json.loads(found[0][1]), found[0][2]) if found else None

    def latest_result(self, match_id: str) -> Json | None:
        query = "SELECT * FROM results WHERE match = ? ORDER BY rev DESC LIMIT 1"
        found = rows.checked("results", self.db.execute(query, (match_id,)))
        return json.loads(found[0][3]) if found else None

    def latest_results(self, limit: int) -> list[Json]:
        """The standing result of each of the last matches to have one, newest first."""
        found: dict[str, Json] = {}
        for row in self.db.execute("SELECT * FROM results ORDER BY rowid DESC"):
            ((match, _, _, result),) = rows.checked("results", [row])
            if match not in found:
                if len(found) == limit:
                    break
                found[match] = json.loads(result)
        return list(found.values())

    def commit(self, transaction: Transaction) -> None:
        """All of it is on the disk when this returns. If it raises, none is, unless `in_doubt`."""
        written = False
        try:
            with self.db as db:
                db.execute("BEGIN IMMEDIATE")
                last = rows.last_input(db)
                new = self._rows(transaction, last + 1)
                position = last + len(transaction.inputs)
                checksums = self._checksums | {row[0]: row[-1] for row in new["parts"]}
                new["parts"].append(rows.summary_of(position, checksums))
                for table, added in new.items():
                    if added:
                        marks, update = ", ".join("?" * len(added[0])), _UPDATES.get(table, "")
                        db.executemany(f"INSERT INTO {table} VALUES ({marks}) {update}", added)
                written = True
        except sqlite3.Error as error:
            if written and getattr(error, "sqlite_errorname", "") not in _NEVER_WRITTEN:
                self._cancel_failed_commit()
            raise
        self.position, self._checksums, self.in_doubt = position, checksums, False
        for table, remembered in self.recent.items():
            remembered.extend(new[table])
        if self._progress:
            self._progress.note(position)

    def _cancel_failed_commit(self) -> None:
        """One that was written but not flushed stays in the log until the next overwrites it."""
        self.in_doubt = True
        with contextlib.suppress(sqlite3.Error):
            self.db.execute(f"PRAGMA user_version = {FORMAT}")
            self.in_doubt = False

    def _rows(self, transaction: Transaction, first: int) -> dict[str, list[Row]]:
        at = datetime.fromtimestamp(time.time(), UTC).isoformat(timespec="seconds")
        # The checksum is of the time as SQLite gives it back.
        inputs = [
            (n, at, float(row.t), *row[1:]) for n, row in enumerate(transaction.inputs, first)
        ]
        values: dict[str, list[Row]] = {
            "inputs": inputs,
            "commands": [(key, text(a.reply), a.digest) for key, a in transaction.commands.items()],
            "steps": list(transaction.steps),
            "matches": [
                self._match_row(transaction, key, at, first) for key in transaction.matches
            ],
            "results": [(r["match"], r["rev"], at, text(r)) for r in transaction.results],
            "parts": list(transaction.parts),
        }
        return {table: list(map(rows.with_checksum, each)) for table, each in values.items()}

    def _match_row(self, transaction: Transaction, match: str, at: str, first: int) -> Row:
        head, standing = transaction.matches[match]
        query = "SELECT * FROM matches WHERE id = ?"
        if stored := rows.checked("matches", self.db.execute(query, [match])):
            _, first_step, at, _, _, first_input = stored[0]
        else:
            starts = (s.number for s in transaction.steps if s.match == match and s.parent is None)
            numbers = (n for n, row in enumerate(transaction.inputs, first) if row.match == match)
            first_step, first_input = next(starts, 0), next(numbers, 0)
        return match, first_step, at, head, text(standing), first_input
