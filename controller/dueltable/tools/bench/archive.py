"""A journal of many matches: one that bots really played, with all its readings, stored N times."""

import contextlib
import json
import shutil
import sqlite3
import uuid
from collections.abc import Callable
from random import Random

from dueltable.errors import DuelTableError
from dueltable.messages.wire import encode
from dueltable.sim.noise import NOISES
from dueltable.sim.simulate import Plan
from dueltable.sim.table import SimTable
from dueltable.sim.wired_rig import wired_rig
from dueltable.storage import rows
from dueltable.storage.backup import back_up
from dueltable.storage.compression import unpack
from dueltable.storage.data_folder import TableFiles
from dueltable.storage.serialization import SUMMARY

_COMMANDS_A_MATCH = 100
"""Added to each copy, as if phones had played: presses leave no command ids to look among."""
_SPARE_BYTES = 2**30
_MEMBERS = 100

_COPY = (
    "INSERT INTO inputs SELECT n + :inputs, at, t, seq, :id, topic, data, command, NULL"
    " FROM one_inputs",
    "INSERT INTO steps SELECT number + :steps, :id, parent + :steps, undo_to + :steps, command,"
    " data, NULL FROM one_steps",
    "INSERT INTO matches SELECT :id, first_step + :steps, started_at, head + :steps,"
    " named(replace(standing, id, :id), :id), first_input + :inputs, NULL FROM one_matches",
    "INSERT INTO results SELECT :id, rev, at, named(replace(result, match, :id), :id), NULL"
    " FROM one_results",
)


def play_one_match(files: TableFiles, discs: int) -> None:
    plan = Plan(seed=7, calibrated=False)
    file = plan.table_file()
    file = file.model_copy(update={"table": file.table.model_copy(update={"id": files.table_id})})
    with wired_rig(file, data=files.folder) as rig:
        table = SimTable(file, rig, NOISES[plan.noise], Random(plan.seed))
        start = plan.start_command(plan.seed)
        players = [player | {"discs": discs} for player in start["players"]]
        plan.prepare(table).play_match(start | {"players": players})


def multiply(files: TableFiles, matches: int, progress: Callable[[int], None]) -> None:
    """The journal's one match becomes so many, the last of which is on the table."""
    needed = 2 * matches * files.journal.stat().st_size
    if shutil.disk_usage(files.folder).free < needed + min(needed, _SPARE_BYTES):
        raise DuelTableError(
            f"{matches:,} matches and their backup need {needed / 1e9:.1f} GB, which "
            f"{files.folder.parent} cannot spare. Set TMPDIR to a larger disk, or store fewer."
        )
    with contextlib.closing(sqlite3.connect(files.journal)) as db:
        db.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
        db.execute("PRAGMA cache_size = -100000")
        db.create_function("named", 2, _named)
        for table in ("inputs", "steps", "matches", "results"):
            db.execute(f"CREATE TEMP TABLE one_{table} AS SELECT * FROM {table}")
        inputs, steps = db.execute(
            "SELECT (SELECT max(n) FROM inputs), (SELECT max(number) + 1 FROM steps)"
        ).fetchone()
        for copy in range(1, matches):
            shift = {"id": str(uuid.uuid4()), "inputs": copy * inputs, "steps": copy * steps}
            for statement in _COPY:
                db.execute(statement, shift)
            keys = (uuid.uuid4().hex for _ in range(_COMMANDS_A_MATCH))
            answers = [(f'"{key}"', f'{{"id":"{key}","ok":true,"seq":1}}') for key in keys]
            db.executemany("INSERT INTO commands (id, result) VALUES (?, ?)", answers)
            progress(copy)
        _put_last_on_the_table(db)
        _add_checksums(db)
        db.commit()
        db.execute("PRAGMA journal_mode = WAL")
    back_up(files)


def _named(standing: str, match: str) -> str:
    """Two members of a club take the bots' places, so that there are ratings to work out."""
    first, second = Random(match).sample(range(_MEMBERS), 2)
    return standing.replace("Bot A", f"Member {first}").replace("Bot B", f"Member {second}")


def _add_checksums(db: sqlite3.Connection) -> None:
    db.create_function("checksum_of", -1, lambda *values: rows.checksum(values))
    for table, columns in rows.COLUMNS.items():
        db.execute(f"UPDATE {table} SET checksum = checksum_of({', '.join(columns)})")
    checksums = dict(db.execute("SELECT name, checksum FROM parts WHERE name != ?", [SUMMARY]))
    db.execute(
        "REPLACE INTO parts VALUES (?, ?, ?)", rows.summary_of(rows.last_input(db), checksums)
    )


def _put_last_on_the_table(db: sqlite3.Connection) -> None:
    match, head = db.execute("SELECT id, head FROM matches ORDER BY rowid DESC").fetchone()
    (blob,) = db.execute("SELECT data FROM parts WHERE name = 'timeline'").fetchone()
    (made,) = db.execute("SELECT max(number) + 1 FROM steps").fetchone()
    timeline = json.loads(unpack(blob)) | {"match": match, "head": head, "redo": []}
    parts = [(encode(timeline), "timeline"), (encode(made), "steps_made")]
    db.executemany("UPDATE parts SET data = ? WHERE name = ?", parts)
