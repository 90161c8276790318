"""The event's SQLite file. A change is committed whole, with its line in the log, or not at all."""

import contextlib
import json
import logging
import sqlite3
import time
import uuid
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from dueltable.errors import DuelTableError
from dueltable.messages.wire import Json, encode
from dueltable.services.hub.event_state import COLLECTIONS, EventState, Header, Loss, adapter_for
from dueltable.services.hub.migrations import MIGRATIONS
from dueltable.services.hub.recovery import Extent, Restored, is_same_event, recover
from dueltable.storage import databases, private_files
from dueltable.storage.databases import Damaged, copy_database, format_of, is_damage
from dueltable.storage.file_watch import FileWatch
from dueltable.storage.folder_lock import FolderLock
from dueltable.storage.progress import ProgressFile
from dueltable.storage.rows import checksum

log = logging.getLogger(__name__)

_SKIPPED_IDS = 100_000
"""So many ids are skipped after a loss, so that a late result cannot land on another match."""
_SET_NUMBER = (
    "INSERT INTO records VALUES (NULL, ?1, '', ?2) ON CONFLICT (kind, id) DO UPDATE SET data = ?2"
)
"""Two records are numbers about the file: its commits, and the checksum of the other records."""
_RECORDS = "SELECT kind, data FROM records WHERE kind NOT IN ('commits', 'checksum') ORDER BY n"


class Logged(NamedTuple):
    at: float
    who: str
    text: str


class Moment(NamedTuple):
    match: str
    seq: int
    data: Json


def _read_event(db: sqlite3.Connection) -> EventState:
    event = EventState(Header(uuid.uuid4().hex[:12]))
    records = db.execute(_RECORDS).fetchall()
    stored = db.execute("SELECT data FROM records WHERE kind = 'checksum'").fetchone()
    if stored and stored[0] != str(checksum(records)):
        raise Damaged("its records fail their checksum")
    for kind, data in records:
        try:
            record = adapter_for(kind).validate_json(data)
            if kind == "header":
                event.header = record
            else:
                getattr(event, kind)[record.id] = record
        except (ValueError, AttributeError):
            raise Damaged(f"one of its {kind} cannot be read") from None
    return event


def _commits(db: sqlite3.Connection) -> int:
    query = "SELECT ifnull(max(CAST(data AS INTEGER)), 0) FROM records WHERE kind = 'commits'"
    commits: int = db.execute(query).fetchone()[0]
    return commits


def _write(
    db: sqlite3.Connection, records: Sequence[tuple[str, object, object]], lines: Sequence[Logged]
) -> None:
    db.executemany(
        "INSERT INTO records VALUES (NULL, ?, ?, ?)"
        " ON CONFLICT (kind, id) DO UPDATE SET data = excluded.data",
        [(kind, str(key), adapter_for(kind).dump_json(r).decode()) for kind, key, r in records],
    )
    db.executemany("INSERT INTO log VALUES (NULL, ?, ?, ?)", lines)
    db.execute(_SET_NUMBER, ["checksum", checksum(db.execute(_RECORDS))])


class Store:
    def __init__(self, folder: Path) -> None:
        self.path = folder / "event.db"
        self.backup = folder / "event.backup"
        self._progress_path = folder / "event.progress"
        self._taken = f"Another hub is already running from {folder}. Stop it first."
        self._open_files = contextlib.ExitStack()
        with self._in_words(), contextlib.ExitStack() as on_failure:
            self._lock = FolderLock(folder / "event.lock", self._taken)
            on_failure.callback(self._lock.close)
            on_failure.callback(self._open_files.close)
            ours = (*folder.glob("event.*"), *folder.glob("password"), *folder.glob("key"))
            private_files.restrict(folder, ours)
            restored = recover(self.path, self.backup, self._progress_path, self._measure)
            self._open(restored)
            self._backup_watch = FileWatch(self.backup)
            if self.backup.exists() and not self._includes_backup():
                self._renew_backup("it is not an earlier state of this event")
            on_failure.pop_all()

    def close(self) -> None:
        try:
            self.keep_on_disk()
        except DuelTableError as error:
            log.error("%s", error)
        self._open_files.close()
        self._lock.close()

    def _measure(self, db: sqlite3.Connection) -> Extent | None:
        try:
            version = format_of(db, self.path, "event", len(MIGRATIONS))
            if not databases.passes_check(db):
                return None
            if not version:
                return (
                    None if db.execute("SELECT 1 FROM sqlite_schema").fetchall() else Extent(0, 0)
                )
            _read_event(db)
            logged = db.execute("SELECT n, at FROM log ORDER BY n DESC LIMIT 1").fetchone()
            return Extent(_commits(db), *(logged or (0, None)))
        except (sqlite3.Error, UnicodeDecodeError) as error:
            if not is_damage(error):
                raise
            return None

    def _open(self, restored: Restored | None = None) -> None:
        private_files.create(self.path)
        self._db = db = databases.connect(self.path)
        self._open_files.callback(db.close)
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
        version = format_of(db, self.path, "event", len(MIGRATIONS))
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        if 0 < version < len(MIGRATIONS):
            self._copy(self.path.with_name(f"event.format-{version}.backup"))
        databases.migrate(db, version, MIGRATIONS)
        if restored:
            self._record(restored)
        self._progress = ProgressFile(self._progress_path, _commits(db), len(MIGRATIONS))
        self._open_files.callback(self._progress.close)
        self._watch_files()

    def _watch_files(self) -> None:
        self._watch = FileWatch(self.path, Path(f"{self.path}-wal"), self._progress_path)

    def _record(self, restored: Restored) -> None:
        event, now = _read_event(self._db), time.time()
        header = event.header
        if restored.lost:
            loss = Loss(restored.words, now, len(event.tournaments))
            header = replace(header, last_id=header.last_id + _SKIPPED_IDS, loss=loss)
        with self._db as db:
            db.execute("BEGIN IMMEDIATE")
            _write(db, [("header", "", header)], [Logged(now, "The hub", restored.words)])
            db.execute(_SET_NUMBER, ["commits", _commits(db) + 1])

    def keep_on_disk(self) -> None:
        """Writes the event out again if its files have gone, from the open connection."""
        with self._in_words():
            self._lock.renew()
            if problem := self._watch.problem():
                self._copy(fresh := Path(f"{self.path}.rebuilt"))
                self._open_files.close()
                databases.set_aside(self.path, "damaged")
                fresh.replace(self.path)
                words = f"The event was written out again, since {problem}. Nothing is missing."
                self._open(Restored(words, lost=False))
                log.warning("%s", words)
            if problem := self._backup_watch.problem():
                self._renew_backup(problem)

    def _renew_backup(self, why: str) -> None:
        """The event goes on if this fails, and the next regular backup tries again."""
        log.warning("The backup is written again, since %s.", why)
        self._backup_watch = FileWatch()
        try:
            self._write_backup()
        except DuelTableError as error:
            log.error("%s", error)

    def _copy(self, to: Path) -> None:
        if not copy_database(self._db, to):
            raise Damaged("it fails its integrity check")

    def back_up(self) -> None:
        """An earlier backup is replaced only by a later state of the same event."""
        self.keep_on_disk()
        self._write_backup()

    def _write_backup(self) -> None:
        with self._in_words():
            self._copy(fresh := Path(f"{self.backup}.new"))
            if self.backup.exists() and not self._includes_backup():
                kept = databases.set_aside(self.backup, "kept")
                log.warning("The backup is made afresh. The earlier one is kept as %s.", kept)
            fresh.replace(self.backup)
            self._backup_watch = FileWatch(self.backup)

    def _includes_backup(self) -> bool:
        with contextlib.closing(databases.connect(self.backup)) as db:
            try:
                extent = self._measure(db)
            except DuelTableError:
                return False
            (logged,) = self._db.execute("SELECT ifnull(max(n), 0) FROM log").fetchone()
            if extent is None or extent.commits > _commits(self._db) or extent.logged > logged:
                return False
            return is_same_event(db, self._db)

    def load(self) -> EventState:
        with self._in_words():
            return _read_event(self._db)

    def commit(self, event: EventState, before: EventState, log: Sequence[Logged] = ()) -> None:
        written: list[tuple[str, object, object]] = [("header", "", event.header)]
        removed: list[tuple[str, str]] = []
        for kind in COLLECTIONS:
            new, old = getattr(event, kind), getattr(before, kind)
            written += [(kind, key, new[key]) for key in new if new[key] is not old.get(key)]
            removed += [(kind, str(key)) for key in old.keys() - new.keys()]
        with self._transaction() as db:
            db.executemany("DELETE FROM records WHERE kind = ? AND id = ?", removed)
            _write(db, written, log)
        if log:
            # What people entered then no longer depends on the log file.
            with contextlib.suppress(OSError, sqlite3.Error):
                if not self._watch.problem():
                    self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
                    self._watch_files()

    def log(self, latest: int = -1) -> list[Logged]:
        """Newest first."""
        with self._in_words():
            query = "SELECT at, who, text FROM log ORDER BY n DESC LIMIT ?"
            return [Logged(*row) for row in self._db.execute(query, (latest,))]

    def add_moments(self, moments: Sequence[Moment]) -> None:
        with self._transaction() as db:
            db.executemany(
                "INSERT INTO moments VALUES (NULL, ?, ?, ?)",
                [(match, seq, encode(data).decode()) for match, seq, data in moments],
            )

    def moments(self, match: str) -> list[Json]:
        with self._in_words():
            query = "SELECT seq, data FROM moments WHERE match = ? ORDER BY seq, n"
            return [
                {"seq": seq, **json.loads(data)} for seq, data in self._db.execute(query, [match])
            ]

    @contextlib.contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        self.keep_on_disk()
        with self._in_words(), self._db as db:
            db.execute("BEGIN IMMEDIATE")
            yield db
            db.execute(_SET_NUMBER, ["commits", commits := _commits(db) + 1])
        self._progress.note(commits)

    @contextlib.contextmanager
    def _in_words(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            if isinstance(error, sqlite3.Error) and is_damage(error):
                raise self._damaged(str(error)) from None
            if getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY":
                raise DuelTableError(self._taken) from None
            raise DuelTableError(
                f"The event cannot be saved in {self.path.parent}: "
                f"{error.strerror if isinstance(error, OSError) else error}. "
                "If the disk is full, free some space; otherwise check the folder's permissions."
            ) from None

    def _damaged(self, cause: str) -> DuelTableError:
        return DuelTableError(
            f"{self.path}: is damaged: {cause}. Restart the hub, and it restores what it can. "
            "The tables still hold their results."
        )
