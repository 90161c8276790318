"""Opens a table's journal, and rebuilds one that is damaged, missing or behind."""

import contextlib
import logging
import secrets
import sqlite3
import uuid
from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path

from dueltable.games.setup import SEATS
from dueltable.messages.wire import Json, encode
from dueltable.storage import databases, rows, salvage, serialization
from dueltable.storage.data_folder import TableFiles
from dueltable.storage.databases import Damaged, is_damage
from dueltable.storage.journal import Journal, Transaction, load_state, read_parts, restore
from dueltable.storage.progress import Progress, read_progress
from dueltable.storage.salvage import Source
from dueltable.storage.schema import FORMAT, OLDEST_FORMAT, check_format, has_tables_of
from dueltable.table.match.shelf import MOST_SHELVED
from dueltable.table.state import Loss, Shelved, TableState
from dueltable.table.view import ending

log = logging.getLogger(__name__)

_SKIPPED_IDS = 1_000_000
"""Prompt ids skip this many after a loss, to pass any that the lost journal gave out."""
_EARLIER_MISSING = "This match is safe; some earlier records are missing."
_LASTING_PARTS = (
    *("now", "calibration", "terrain", "cursors", "prompts_made"),
    *("names", "regulars", "name_changes", "last_options", "looks", "speech", "teaching"),
)
"""These make sense without the rest of the state that they were saved with."""


def open_table(files: TableFiles) -> tuple[Journal, TableState]:
    _install_rebuilt(files)
    progress = read_progress(files.progress)
    try:
        state = _inspect(files, progress)
        journal = Journal(files.journal, files.progress)
        is_current = progress.is_exact if progress else journal.was_migrated
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if not is_damage(error):
            raise
        _log_damage(files, error)
        with _stored_sources(files) as sources:
            state = _rebuild_from_files(files, sources, progress)
        _install_rebuilt(files)
        journal = Journal(files.journal, files.progress)
    else:
        if state is None:
            log.debug("Beginning a new journal, %s.", files.journal)
            state = _new_state()
        elif not is_current:
            # Nothing shows whether the last commits were lost, which would take `seq` back.
            state.epoch = _new_state().epoch
    return journal, state


def repair(files: TableFiles, journal: Journal, state: TableState, cause: Exception) -> Journal:
    """While the table runs. `state` is whole, and is given the warning."""
    if not journal.closed:
        _log_damage(files, cause)
        with _live_sources(files, journal.db) as sources, _new_journal(files) as rebuilt:
            salvage.merge(rebuilt.db, sources, journal.recent)
            _save(rebuilt, state)
            _warn_of_repair(state, rebuilt.db, journal.position)
            _save(rebuilt, state)
        journal.close()
    if not files.rebuilt.exists() and not databases.has_content(files.journal):
        # They were removed again, just as the repair ended.
        with _new_journal(files) as rebuilt:
            _warn(state, _EARLIER_MISSING, lost=True)
            _save(rebuilt, state)
    _install_rebuilt(files)
    return Journal(files.journal, files.progress)


def bytes_rebuilt(files: TableFiles) -> int:
    with contextlib.suppress(OSError):
        return sum(Path(f"{files.rebuilt}.partial{end}").stat().st_size for end in ("", "-wal"))
    return 0


def _log_damage(files: TableFiles, cause: Exception) -> None:
    log.error("The journal %s is damaged: %s.", files.journal, cause)


def _inspect(files: TableFiles, progress: Progress | None) -> TableState | None:
    """It only reads, so that a damaged log is neither applied nor deleted."""
    state, position = None, 0
    with contextlib.ExitStack() as opened:
        backup = _backup(files, opened)
        if databases.has_content(files.journal):
            db = opened.enter_context(contextlib.closing(rows.connect(files.journal, "mode=ro")))
            _check_version(db, progress)
            if version := check_format(db, files.journal):
                if not has_tables_of(db, version):
                    raise Damaged("its tables are not those of its format")
                state, position = load_state(db), rows.last_input(db)
                if state and read_parts(db)[1] != position:
                    raise Damaged("its last state is not that of its last input")
                if backup and not backup.has_history_of(Source(db)):
                    backup = None  # It is another journal's, and the next backup sets it aside.
        elif files.backup.exists() or databases.has_content(Path(f"{files.journal}-wal")):
            raise Damaged("it is missing or empty")
        if progress is None and files.progress.exists():
            raise Damaged(f"{files.progress.name} cannot be read")
        reached = max(progress.position if progress else 0, backup.position if backup else 0)
        if position < reached:
            raise Damaged(f"it holds {position} of {reached} inputs")
    return state


def _check_version(db: sqlite3.Connection, progress: Progress | None) -> None:
    """A flipped bit must not pass for a format that this release does not read."""
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version > FORMAT:
        is_wrong = progress is not None and has_tables_of(db, progress.format)
    elif 0 < version < OLDEST_FORMAT:
        is_wrong = any(has_tables_of(db, known) for known in range(OLDEST_FORMAT, FORMAT + 1))
    else:
        is_wrong = version < 0
    if is_wrong:
        raise Damaged("its format number is wrong")


def _backup(files: TableFiles, opened: contextlib.ExitStack) -> Source | None:
    if not databases.has_content(files.backup):
        return None
    return Source(opened.enter_context(contextlib.closing(rows.connect(files.backup))))


@contextlib.contextmanager
def _live_sources(files: TableFiles, live: sqlite3.Connection) -> Iterator[list[Source]]:
    """An open connection can still read files that have been deleted."""
    with contextlib.ExitStack() as opened:
        found = [Source(live)]
        if databases.has_content(files.journal):
            alone = rows.connect(files.journal, "immutable=1")
            found.append(Source(opened.enter_context(contextlib.closing(alone))))
        if backup := _backup(files, opened):
            found.append(backup)
        yield [source for source in found if source.has_history_of(found[0])]


@contextlib.contextmanager
def _stored_sources(files: TableFiles) -> Iterator[list[Source]]:
    """The longest first. The journal's own files decide which history it is, not the backup."""
    with contextlib.ExitStack() as opened:
        found = list(map(Source, opened.enter_context(databases.readable_versions(files.journal))))
        own = max(found, key=lambda source: source.position, default=None)
        if backup := _backup(files, opened):
            found.append(backup)
            if db := opened.enter_context(databases.log_over_backup(files.journal, files.backup)):
                combined = Source(db, needs_checksums=True)
                if combined.has_history_of(backup):
                    found.append(combined)
        ours = (source for source in found if own is None or source.has_history_of(own))
        yield sorted(ours, key=lambda source: -source.position)


def _rebuild_from_files(
    files: TableFiles, sources: Sequence[Source], progress: Progress | None
) -> TableState:
    with _new_journal(files) as rebuilt:
        db = rebuilt.db
        salvage.merge(db, sources, {})
        held = max([rows.last_input(db), *(source.position for source in sources)])
        state = _exact_state(db, sources, held)
        exact, state = state is not None, state or _nearest_state(db, sources)
        state.steps_made = max(state.steps_made, _highest_step(db))
        if progress and exact and progress.is_reached_by(held):
            _warn_of_repair(state, db, held)
            if not progress.is_exact:
                state.epoch = _new_state().epoch
        else:
            _begin_epoch(state)
            _warn(state, _what_is_missing(db, progress, held), lost=True)
        _save(rebuilt, state)
    return state


def _highest_step(db: sqlite3.Connection) -> int:
    """Lost ones count too. A match that still names one must not be given another's step."""
    query = "SELECT number FROM steps UNION ALL SELECT max(first_step, head) FROM matches"
    highest: int = db.execute(f"SELECT ifnull(max(number), 0) FROM ({query})").fetchone()[0]
    return highest


def _exact_state(db: sqlite3.Connection, sources: Sequence[Source], held: int) -> TableState | None:
    for source in sources:
        if source.parts and source.parts_position == held:
            with contextlib.suppress(Damaged):
                return restore(db, source.parts, salvaged=True)
    return None


def _nearest_state(db: sqlite3.Connection, sources: Sequence[Source]) -> TableState:
    """The last match at its last step, if all its steps are there, and otherwise the lobby."""
    parts = {"epoch": b'""', "salt": b'""'}
    for source in reversed(sources):
        parts |= {row[0]: row[1] for _, row in source.numbered("parts") if row[0] in _LASTING_PARTS}
    for match, head in (_last_match(db, sources), (None, None)):
        timeline: Json = {"match": match, "head": head, "redo": [], "amendment": None}
        with contextlib.suppress(Damaged):
            state = restore(db, parts | {"timeline": encode(timeline)}, salvaged=True)
            state.shelved = tuple(_other_unfinished(db, match))
            return state
    return _new_state()


def _other_unfinished(db: sqlite3.Connection, current: str | None) -> Iterator[Shelved]:
    """Only shelving leaves a match unfinished, so the shelf outlasts the loss of its list."""
    query = (
        "SELECT id, head FROM matches WHERE id IS NOT ? AND NOT json_extract(standing, '$.over')"
        " ORDER BY head DESC LIMIT ?"
    )
    for match, head in reversed(db.execute(query, (current, MOST_SHELVED)).fetchall()):
        timeline = encode({"match": match, "head": head, "redo": [], "amendment": None})
        with contextlib.suppress(Damaged):
            parts = {"epoch": b'""', "salt": b'""', "timeline": timeline}
            if step := restore(db, parts, salvaged=True).head:
                yield Shelved(step)


def _last_match(db: sqlite3.Connection, sources: Sequence[Source]) -> tuple[str | None, int | None]:
    """With its head. Its row knows of an undo, but may be lost, or from a file that is behind."""
    query = "SELECT id, head FROM matches ORDER BY first_step DESC LIMIT 1"
    match, head = db.execute(query).fetchone() or (None, None)
    query = "SELECT match, number FROM steps ORDER BY number DESC LIMIT 1"
    newest, number = db.execute(query).fetchone() or (None, 0)
    if number > (head or 0) and not any(source.lists(newest, number) for source in sources):
        return newest, number
    return match, head


def _what_is_missing(db: sqlite3.Connection, progress: Progress | None, held: int) -> str:
    last = db.execute("SELECT at FROM inputs ORDER BY n DESC LIMIT 1").fetchone()
    if last is None:
        return "All earlier play is missing."
    since = "its last save"
    with contextlib.suppress(ValueError, TypeError):
        since = f"{datetime.fromisoformat(last[0]).astimezone():%Y-%m-%d %H:%M}"
    earlier = ", and some before," if salvage.has_gaps(db) else ""
    verb = "is" if progress and progress.position > held else "may be"
    return f"Play since {since}{earlier} {verb} missing. Check the score."


def _new_state() -> TableState:
    return TableState(epoch=str(uuid.uuid4()), salt=secrets.token_hex(32))


def _begin_epoch(state: TableState) -> None:
    fresh = _new_state()
    state.epoch, state.salt, state.prompts = fresh.epoch, fresh.salt, ()
    state.prompts_made += _SKIPPED_IDS
    made = state.secret_prompts_made
    state.secret_prompts_made = {seat: made.get(seat, 0) + _SKIPPED_IDS for seat in SEATS}


def _warn_of_repair(state: TableState, db: sqlite3.Connection, position: int) -> None:
    lost = salvage.has_gaps(db) or rows.last_input(db) < position
    _warn(
        state, _EARLIER_MISSING if lost else "This match is safe, and nothing is lost.", lost=lost
    )


def _warn(state: TableState, words: str, *, lost: bool) -> None:
    state.recovery = f"The journal was damaged. {words}"
    if lost:
        state.loss = Loss(state.recovery, state.steps_made)


def _save(journal: Journal, state: TableState) -> None:
    transaction = Transaction(parts=list(serialization.changed_parts(state, None)))
    transaction.steps += map(serialization.step_row, serialization.reachable_steps(state))
    for head in filter(None, (*(each.head for each in state.shelved), state.head)):
        transaction.matches[head.match.id] = (head.number, ending(state.with_match_at(head)))
    journal.commit(transaction)


@contextlib.contextmanager
def _new_journal(files: TableFiles) -> Iterator[Journal]:
    """It is named `files.rebuilt` only once it is complete."""
    partial = Path(f"{files.rebuilt}.partial")
    databases.remove(partial)
    try:
        with contextlib.closing(Journal(partial)) as journal:
            yield journal
            state = journal.load()
            # Closing would do this too, but keeps quiet about a full disk.
            journal.db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        partial.replace(files.rebuilt)
        log.error("%s", state and state.recovery)
    finally:
        databases.remove(partial)


def _install_rebuilt(files: TableFiles) -> None:
    """A start after a kill halfway through this finishes it."""
    if files.rebuilt.exists():
        if kept := databases.set_aside(files.journal, "damaged"):
            log.error("What was left of the journal is kept as %s.", kept)
        files.progress.unlink(missing_ok=True)
        files.rebuilt.replace(files.journal)
