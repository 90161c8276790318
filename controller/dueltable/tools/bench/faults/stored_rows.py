"""Reads a journal with plain SQL, so that the audit does not rest on the daemon's own repair."""

import contextlib
import json
import shutil
import sqlite3
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from dueltable.messages.wire import Json
from dueltable.storage.databases import connect
from dueltable.storage.rows import COLUMNS, is_intact
from dueltable.storage.serialization import unpack_input

Rows = set[tuple[Any, ...]]
"""Each begins with its table's name."""

_QUERIES = {
    "inputs": "SELECT n, match, topic, data, seq, * FROM inputs",
    "steps": "SELECT number, match, * FROM steps",
    "results": "SELECT rev, match, * FROM results",
    "commands": "SELECT id FROM commands",
}


def read_rows(path: Path, how: str = "mode=ro") -> Rows:
    """Of a damaged file, each table as far as it can be read."""
    found: Rows = set()
    for table, query in _QUERIES.items():
        with (
            contextlib.suppress(sqlite3.Error, UnicodeDecodeError),
            contextlib.closing(connect(path, how)) as db,
        ):
            db.execute("PRAGMA writable_schema = ON")
            width = len(COLUMNS[table]) + 1
            for row in db.execute(query):
                # Damage that the daemon has not come across yet is no row that a file holds.
                if table == "commands" or is_intact(table, row[-width:]):
                    found.add((table, *row))
    return found


def copy_files(folder: Path, to: Path) -> Path:
    """Opening a database changes its files, so the bench opens copies."""
    shutil.rmtree(to, ignore_errors=True)
    return Path(shutil.copytree(folder, to))


def inputs_among(rows: Iterable[tuple[Any, ...]]) -> list[Json]:
    """Commands and readings, oldest first."""
    wanted = (row for row in rows if row[0] == "inputs")
    return [
        {"topic": topic, "body": json.loads(unpack_input(data)[0])}
        for _, _, _, topic, data, *_ in sorted(wanted, key=lambda row: row[1])
        if topic.startswith(("command", "reading/"))
    ]


def heads(effects: Json) -> list[int]:
    """The steps at which an input left its match, in order."""
    return [entry["head"] for entry in effects.get("trail", ()) if entry["kind"] == "standing"]


def head_at(rows: Rows, match: str, seq: int) -> int | None:
    """The step that the state with this `seq` showed, if the match's last inputs came after it."""
    newest_first = sorted((r for r in rows if r[0] == "inputs" and r[2] == match), reverse=True)
    if not newest_first or newest_first[0][5] <= seq:
        return None
    earlier = (heads(unpack_input(row[4])[1]) for row in newest_first if row[5] <= seq)
    return next((found[-1] for found in earlier if found), None)
