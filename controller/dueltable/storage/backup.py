"""The journal's backup, and the search for damage. Neither costs more as the journal grows."""

import contextlib
import logging
import random
import sqlite3
from pathlib import Path

from dueltable.storage import rows
from dueltable.storage.data_folder import TableFiles
from dueltable.storage.databases import copy_database, is_damage, passes_check, set_aside
from dueltable.storage.schema import has_tables_of, migrate

log = logging.getLogger(__name__)

CHECKED_WHOLE_BYTES = 16 * 1024 * 1024
_SAMPLES = {"inputs": 5000, "steps": 1000, "matches": 20, "results": 20}
"""More rows than a match adds, so that checking outruns play."""
_COMMANDS_SAMPLED = 1000
_SMALL = ("matches", "results")

_NEW_ROWS = """
BEGIN;
INSERT OR REPLACE INTO main.commands SELECT * FROM live.commands WHERE id IN
    (SELECT command FROM live.inputs WHERE n > (SELECT max(n) FROM main.inputs));
INSERT INTO main.inputs SELECT * FROM live.inputs WHERE n > (SELECT max(n) FROM main.inputs);
INSERT INTO main.steps SELECT * FROM live.steps
    WHERE number > (SELECT ifnull(max(number), -1) FROM main.steps);
INSERT OR REPLACE INTO main.matches SELECT * FROM live.matches WHERE rowid >= ifnull(
    (SELECT rowid FROM live.matches WHERE id =
        (SELECT id FROM main.matches ORDER BY rowid DESC LIMIT 1)), 0) ORDER BY rowid;
INSERT OR REPLACE INTO main.results (rowid, match, rev, at, result, checksum) SELECT rowid, *
    FROM live.results WHERE rowid > (SELECT ifnull(max(rowid), 0) FROM main.results);
DELETE FROM main.parts;
INSERT INTO main.parts SELECT * FROM live.parts;
"""


def back_up(files: TableFiles, to: Path | None = None) -> bool:
    """False if the journal proves damaged, in which case the earlier backup stays."""
    to = to or files.backup
    try:
        if not seems_sound(files.journal):
            return False
        if to.exists() and seems_sound(to) and _add_new_rows(files.journal, to):
            return True
        fresh = Path(f"{to}.new")
        with contextlib.closing(rows.connect(files.journal)) as source:
            if not copy_database(source, fresh):
                return False
        if kept := set_aside(to, "kept"):
            log.warning("The backup is made afresh. The earlier one is kept as %s.", kept)
        fresh.replace(to)
    except (OSError, sqlite3.Error) as error:
        log.warning("The journal could not be backed up: %s.", error)
    return True


def _add_new_rows(journal: Path, backup: Path) -> bool:
    """False unless the backup is an earlier state of this very journal."""
    with contextlib.closing(rows.connect(backup)) as db:
        try:
            (version,) = db.execute("PRAGMA user_version").fetchone()
            if not has_tables_of(db, version):
                return False
            db.execute("ATTACH ? AS live", (f"{journal.absolute().as_uri()}?mode=rw",))
            last = db.execute("SELECT * FROM main.inputs ORDER BY n DESC LIMIT 1").fetchone()
            same = last and db.execute("SELECT * FROM live.inputs WHERE n = ?", last[:1]).fetchone()
            db.execute("DETACH live")
            if not same or same[: len(last)] != last:
                return False
            migrate(db, version)
            db.execute("ATTACH ? AS live", (f"{journal.absolute().as_uri()}?mode=rw",))
            db.executescript(_NEW_ROWS)
            if any(_count(db, "main", table) != _count(db, "live", table) for table in _SMALL):
                return False
            db.execute("COMMIT")
        except sqlite3.DatabaseError as error:
            if is_damage(error) or isinstance(error, sqlite3.IntegrityError):
                return False
            raise
    return backup.exists()  # It may have been removed meanwhile.


def _count(db: sqlite3.Connection, database: str, table: str) -> object:
    return db.execute(f"SELECT count(*) FROM {database}.{table}").fetchone()


def seems_sound(path: Path, *, thorough: bool = False) -> bool:
    """The newest rows are read, and another stretch each time.

    A small file also has its structure checked, and with `thorough` every row.
    """
    small = path.stat().st_size <= CHECKED_WHOLE_BYTES
    try:
        with contextlib.closing(rows.connect(path)) as db:
            if small and not passes_check(db):
                return False
            for table in rows.COLUMNS:
                for clause in [""] if small and thorough else _sample_clauses(db, table):
                    found = db.execute(f"SELECT * FROM {table} {clause}")
                    if not all(rows.is_intact(table, row) for row in found):
                        return False
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        return not is_damage(error)
    return True


def _sample_clauses(db: sqlite3.Connection, table: str) -> list[str]:
    if table == "parts":
        return [""]
    if table == "commands":
        return [f"WHERE id >= '\"{random.getrandbits(32):08x}' LIMIT {_COMMANDS_SAMPLED}"]
    (last,) = db.execute(f"SELECT ifnull(max(rowid), 0) FROM {table}").fetchone()
    length = _SAMPLES[table]
    first, newest = random.randint(-length, max(last, 0)), last - length // 2
    return [
        f"WHERE rowid BETWEEN {first} AND {min(first + length, newest)}",
        f"WHERE rowid > {newest}",
    ]
