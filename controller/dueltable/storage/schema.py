"""The journal's tables, format by format."""

import contextlib
import sqlite3
from functools import cache
from pathlib import Path

from dueltable.errors import DuelTableError
from dueltable.storage import databases
from dueltable.storage.rows import COLUMNS, connect

OLDEST_FORMAT = 2
MIGRATIONS = [
    """
    CREATE TABLE inputs (
        n INTEGER PRIMARY KEY, at TEXT NOT NULL, t REAL NOT NULL, seq INTEGER NOT NULL, match TEXT,
        topic TEXT NOT NULL, data BLOB NOT NULL, command TEXT
    );
    CREATE TABLE commands (id TEXT PRIMARY KEY, result TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE parts (name TEXT PRIMARY KEY, data BLOB NOT NULL);
    CREATE TABLE matches (
        id TEXT PRIMARY KEY, first_step INTEGER NOT NULL, started_at TEXT NOT NULL,
        head INTEGER NOT NULL, standing TEXT NOT NULL, first_input INTEGER NOT NULL DEFAULT 0
    );
    CREATE TABLE steps (
        number INTEGER PRIMARY KEY, match TEXT NOT NULL, parent INTEGER, undo_to INTEGER,
        command TEXT NOT NULL, data BLOB NOT NULL
    );
    CREATE TABLE results (
        match TEXT NOT NULL, rev INTEGER NOT NULL, at TEXT NOT NULL, result TEXT NOT NULL,
        PRIMARY KEY (match, rev)
    );
    """,
    # Checksums find a changed value, and a digest tells a resent command from a reused id.
    """
    ALTER TABLE commands ADD COLUMN digest BLOB;
    UPDATE commands SET digest = command_digest(inputs.data) FROM inputs
        WHERE inputs.command = commands.id;
    ALTER TABLE inputs ADD COLUMN checksum INTEGER;
    ALTER TABLE commands ADD COLUMN checksum INTEGER;
    ALTER TABLE parts ADD COLUMN checksum INTEGER;
    ALTER TABLE matches ADD COLUMN checksum INTEGER;
    ALTER TABLE steps ADD COLUMN checksum INTEGER;
    ALTER TABLE results ADD COLUMN checksum INTEGER;
    """,
]
"""Each leads to the next format, the first from an empty file. A released one never changes."""
FORMAT = OLDEST_FORMAT + len(MIGRATIONS) - 1


def check_format(connection: sqlite3.Connection, path: Path) -> int:
    version = databases.format_of(connection, path, "journal", FORMAT)
    if 0 < version < OLDEST_FORMAT:
        raise DuelTableError(
            f"{path}: is in journal format {version}, which no release of Duel Table wrote or "
            "reads. Move it away, or use another --data folder."
        )
    return version


def migrate(connection: sqlite3.Connection, version: int) -> None:
    databases.migrate(connection, version, MIGRATIONS, OLDEST_FORMAT)


def has_tables_of(connection: sqlite3.Connection, version: int) -> bool:
    return OLDEST_FORMAT <= version <= FORMAT and (
        _columns(connection) == _columns_of_format(version)
    )


def _columns(db: sqlite3.Connection) -> list[list[object]]:
    return [db.execute(f"PRAGMA table_info({table})").fetchall() for table in COLUMNS]


@cache
def _columns_of_format(version: int) -> list[list[object]]:
    with contextlib.closing(connect(Path("blank"), "mode=memory")) as db:
        db.executescript("".join(MIGRATIONS[: version - OLDEST_FORMAT + 1]))
        return _columns(db)
