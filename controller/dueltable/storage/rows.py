"""The journal's rows and their checksums. SQLite checks a file's structure, but not its values."""

import json
import sqlite3
import zlib
from collections.abc import Iterable, Mapping, Sequence
from hashlib import blake2b
from pathlib import Path
from typing import Any

from dueltable.storage import databases, serialization
from dueltable.storage.databases import Damaged

Row = tuple[Any, ...]

COLUMNS = {
    "inputs": ("n", "at", "t", "seq", "match", "topic", "data", "command"),
    "steps": ("number", "match", "parent", "undo_to", "command", "data"),
    "matches": ("id", "first_step", "started_at", "head", "standing", "first_input"),
    "results": ("match", "rev", "at", "result"),
    "commands": ("id", "result", "digest"),
    "parts": ("name", "data"),
}
"""After these comes `checksum`, which is null in a row from before format 3."""


def checksum(values: Iterable[object]) -> int:
    total = 0
    for value in values:
        total = zlib.crc32(value if isinstance(value, bytes) else f"{value},".encode(), total)
    return total


def with_checksum(values: Sequence[object]) -> Row:
    return (*values, checksum(values))


def is_intact(table: str, row: Row, *, needs_checksum: bool = False) -> bool:
    width = len(COLUMNS[table])
    if len(row) <= width or row[width] is None:
        # A damaged pointer can lead to a row of nulls.
        return not needs_checksum and any(value is not None for value in row[1:])
    return bool(row[width] == checksum(row[:width]))


def checked(table: str, rows: Iterable[Row]) -> list[Row]:
    """Without their checksums."""
    found = list(rows)
    if not all(is_intact(table, row) for row in found):
        raise Damaged(f"one of its {table} fails its checksum")
    return [row[: len(COLUMNS[table])] for row in found]


def summary_of(position: int, checksums: Mapping[str, int]) -> Row:
    return with_checksum(
        (serialization.SUMMARY, json.dumps([position, sum(checksums.values())]).encode())
    )


def command_digest(body: str) -> bytes:
    """The same for a command that is resent with other spacing, order of keys or conditions."""
    try:
        body = json.dumps(json.loads(body) | {"if_seq": None, "match": None}, sort_keys=True)
    except (ValueError, TypeError, RecursionError):
        body = body.strip()
    return blake2b(body.encode(), digest_size=8).digest()


def _stored_digest(data: bytes) -> bytes | None:
    try:
        return command_digest(serialization.unpack_input(data)[0])
    except (ValueError, zlib.error):
        return None


def connect(path: Path, how: str = "mode=rw") -> sqlite3.Connection:
    """With the function that a migration needs."""
    db = databases.connect(path, how)
    db.create_function("command_digest", 1, _stored_digest)
    return db


def last_input(db: sqlite3.Connection) -> int:
    position: int = db.execute("SELECT ifnull(max(n), 0) FROM inputs").fetchone()[0]
    return position
