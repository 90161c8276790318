"""Checks the event's file before it is opened, and falls back on the copy that holds the most."""

import contextlib
import logging
import shutil
import sqlite3
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from dueltable.storage import databases
from dueltable.storage.progress import read_progress

log = logging.getLogger(__name__)


class Extent(NamedTuple):
    """How much a sound copy holds."""

    commits: int
    """0 in a file that was last written before commits were counted."""
    logged: int
    last_logged_at: float | None = None


Measure = Callable[[sqlite3.Connection], Extent | None]
"""None for a damaged copy."""


class Restored(NamedTuple):
    words: str
    lost: bool


def is_same_event(one: sqlite3.Connection, other: sqlite3.Connection) -> bool:
    """Whether one of two sound copies could be an earlier state of the other."""
    if not all(db.execute("PRAGMA user_version").fetchone()[0] for db in (one, other)):
        return True
    event_id = "SELECT json_extract(data, '$.id') FROM records WHERE kind = 'header'"
    if len({row for db in (one, other) for row in db.execute(event_id)}) > 1:
        return False
    logs = (db.execute("SELECT * FROM log ORDER BY n").fetchall() for db in (one, other))
    return all(ours == theirs for ours, theirs in zip(*logs, strict=False))


def recover(path: Path, backup: Path, progress_path: Path, measure: Measure) -> Restored | None:
    """None if the file is whole, or the event is new. Whatever is replaced is kept."""
    fresh, progress = Path(f"{path}.rebuilt"), read_progress(progress_path)
    with contextlib.ExitStack() as opened:
        copies = opened.enter_context(databases.readable_versions(path))
        if not (copies or databases.has_content(backup) or (progress and progress.position)):
            return None
        measured = [(extent, db) for db in copies if (extent := measure(db))]

        def consider(db: sqlite3.Connection | None) -> bool:
            if db and (extent := measure(db)) and all(is_same_event(db, m[1]) for m in measured):
                measured.append((extent, db))
                return True
            return False

        combined = None
        if databases.has_content(backup) and consider(
            opened.enter_context(contextlib.closing(databases.connect(backup)))
        ):
            consider(combined := opened.enter_context(databases.log_over_backup(path, backup)))
        best, source = max(measured, key=lambda pair: pair[0][:2], default=(None, None))
        reached = bool(best and progress and progress.is_reached_by(best.commits))
        # Only the records have a checksum, so the combined copy may lack lines of the log.
        all_there = reached and source is not combined
        is_behind = bool(best and progress and best.commits < progress.position)
        is_the_file = databases.has_content(path) and bool(source) and source is copies[0]
        if is_the_file and not is_behind and (progress or not progress_path.exists()):
            return None
        databases.remove(fresh)
        if source:
            databases.copy_database(source, fresh)
    for kept in filter(None, [databases.set_aside(path, "damaged")]):
        log.error("What was left of the event's file is kept as %s.", kept)
    if (kept_backup := databases.set_aside(backup, "kept")) and kept_backup.exists():
        log.error("Its backup is kept as %s.", kept_backup)
        shutil.copy(kept_backup, backup)
    if source:
        fresh.replace(path)
    words = f"The event's file was damaged. {_what_is_missing(best, all_there, is_behind)}"
    log.error("%s", words)
    return Restored(words, not all_there)


def _what_is_missing(best: Extent | None, all_there: bool, certain: bool) -> str:
    if all_there:
        return "It is restored, and nothing is missing."
    if best is None or best.last_logged_at is None:
        return "Everything entered so far is missing."
    since = f"{datetime.fromtimestamp(best.last_logged_at):%Y-%m-%d %H:%M}"
    return (
        f"Changes since {since} {'are' if certain else 'may be'} missing. "
        "Check the players, the pairings and the results."
    )
