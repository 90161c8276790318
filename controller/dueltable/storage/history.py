"""Past matches, read from what was stored and never worked out again. A daemon may be running."""

import contextlib
import json
import os
import sqlite3
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from dueltable.errors import DuelTableError, Refusal, quote
from dueltable.games.setup import unnamed
from dueltable.messages.wire import Json, decode
from dueltable.storage import serialization
from dueltable.storage.data_folder import JOURNAL_SUFFIX, PROGRESS_SUFFIX
from dueltable.storage.databases import has_content
from dueltable.storage.names import Names
from dueltable.storage.progress import read_progress
from dueltable.storage.rows import checked, last_input
from dueltable.storage.schema import check_format

LATEST = "last"


@contextlib.contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    # Reading makes a log file beside the journal. With none there and no right to make one, no
    # daemon is running, so the file cannot change under us.
    at_rest = not Path(f"{path}-wal").exists() and not os.access(path.parent, os.W_OK)
    uri = f"{path.as_uri()}?{'immutable=1' if at_rest else 'mode=ro'}"
    try:
        with contextlib.closing(sqlite3.connect(uri, uri=True)) as db:
            check_format(db, path)
            yield db
    except (sqlite3.Error, ValueError, LookupError, zlib.error) as error:
        raise DuelTableError(f"{path}: cannot be read as a journal: {error}.") from None


def warnings(folder: Path) -> list[str]:
    """Of journals that hold less than they once did."""
    found = []
    for path in sorted(folder.glob(f"*{PROGRESS_SUFFIX}")):
        journal, progress, position = path.with_suffix(JOURNAL_SUFFIX), read_progress(path), 0
        with contextlib.suppress(DuelTableError):
            if has_content(journal):
                with reading(journal) as db:
                    position = last_input(db)
        if progress and position < progress.position:
            found.append(f"{journal}: is damaged or missing. Start the table to restore it.")
    return found


def journals(folder: Path) -> list[Path]:
    if folder.is_dir() and not os.access(folder, os.R_OK | os.X_OK):
        raise DuelTableError(f"{folder}: is private. Run this as the user who runs the table.")
    return sorted(folder.glob(f"*{JOURNAL_SUFFIX}"))


def _matches(folder: Path) -> list[tuple[Path, Json]]:
    found = []
    for path in journals(folder):
        with reading(path) as db:
            query = "SELECT first_step, started_at, standing FROM matches ORDER BY first_step"
            names, latest = Names(db), ""
            for first_step, started_at, standing in db.execute(query):
                # Within a table the order of play stands, even if its clock went back.
                latest = max(latest, started_at)
                match = json.loads(standing) | {"table": unquote(path.stem)}
                for each in match["players"]:
                    each["name"] = names.now(each["name"], first_step)[0] or unnamed(each["seat"])
                found.append((latest, path, match | {"started_at": started_at}))
    return [(path, match) for _, path, match in sorted(found, key=lambda entry: entry[0])]


def list_matches(folder: Path) -> list[Json]:
    """Oldest first."""
    return [match for _, match in _matches(folder)]


def _exportable(folder: Path, wanted: str, force: bool) -> tuple[Path, Json]:
    """A match is named by its id, the start of that, or "last"."""
    matches = _matches(folder)
    if wanted == LATEST:
        matches = matches[-1:]
    else:
        matches = [(path, m) for path, m in matches if m["match"].startswith(wanted.lower())]
    if not matches:
        raise DuelTableError(
            f"There is no match {quote(wanted)} in {folder}. See `dueltable history`."
        )
    if len(matches) > 1:
        raise DuelTableError(
            f"{len(matches)} matches begin with {quote(wanted)}. Give more of the id."
        )
    path, match = matches[0]
    if not match["over"] and not force:
        raise DuelTableError(
            "That match is unfinished, and its script shows its secrets. Add --force to export it."
        )
    return path, match


def surviving_steps(
    db: sqlite3.Connection, match: str, head: int | None = None
) -> list[serialization.StepRow]:
    """Oldest first, up to that step or else the match's latest."""
    rows = db.execute(
        "WITH RECURSIVE line(number) AS (SELECT ifnull(?, head) FROM matches WHERE id = ?"
        " UNION SELECT parent FROM steps JOIN line USING (number))"
        " SELECT steps.* FROM steps JOIN line USING (number) ORDER BY number",
        (head, match),
    )
    return [serialization.StepRow(*row) for row in checked("steps", rows)]


def export_match(folder: Path, wanted: str, *, force: bool) -> list[Json]:
    """The commands that survive in a match."""
    path, match = _exportable(folder, wanted, force)
    with reading(path) as db:
        steps = surviving_steps(db, match["match"])
        if not steps or steps[0].parent is not None or steps[0].match != match["match"]:
            raise DuelTableError(
                "That match cannot be exported. It lost steps when the journal was damaged."
            )
        return [json.loads(step.command) for step in steps]


class WholeMatch(NamedTuple):
    labels: Json
    steps: list[Json]
    """Undone, amended and replaced ones too."""
    inputs: list[Json]


def whole_match(folder: Path, wanted: str, *, force: bool) -> WholeMatch:
    path, match = _exportable(folder, wanted, force)
    labels = {key: match[key] for key in ("match", "table", "started_at")}
    with reading(path) as db:
        db.execute("BEGIN")  # One view of a match that may still be growing.
        query = "SELECT first_step, first_input FROM matches WHERE id = ?"
        first_step, first_input = db.execute(query, [match["match"]]).fetchone()
        # The next match's start is no bound: after a loss, play may go on in an earlier match.
        query = "SELECT * FROM steps WHERE match = ? AND number >= ? ORDER BY number"
        steps = db.execute(query, (match["match"], first_step))
        made = [_step(serialization.StepRow(*row)) for row in checked("steps", steps)]
        query = "SELECT * FROM inputs WHERE match = ? AND n >= ? ORDER BY n"
        found = checked("inputs", db.execute(query, (match["match"], first_input)))
        inputs = [_input(t, topic, data) for _, _, t, _, _, topic, data, _ in found]
    return WholeMatch(labels, made, inputs)


def _step(row: serialization.StepRow) -> Json:
    data = serialization.step_data(row.data)
    links = {"step": row.number, "parent": row.parent, "undo_to": row.undo_to}
    told = {"command": json.loads(row.command), "heard": data["heard"], "amended": data["amended"]}
    return links | told


def _input(t: float, topic: str, data: bytes) -> Json:
    body, effects = serialization.unpack_input(data)
    given: Json | str = body
    with contextlib.suppress(Refusal):
        given = decode(body)
    return {"t": t, "topic": topic, "body": given} | effects
