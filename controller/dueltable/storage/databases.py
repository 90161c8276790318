"""What all our SQLite files need: a format number, a check and a safe copy."""

import contextlib
import itertools
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from dueltable.errors import DuelTableError
from dueltable.storage import private_files

_SUFFIXES = ("", "-wal", "-shm")
_DAMAGE = ("CORRUPT", "NOTADB", "ERROR", "IOERR_READ", "IOERR_SHORT_READ", "IOERR_CORRUPTFS")
"""A plain ERROR is a table or a column that is not there."""


class Damaged(sqlite3.DatabaseError):
    """The file is not the database that was written."""


def is_damage(error: Exception) -> bool:
    if name := getattr(error, "sqlite_errorname", ""):
        return name.removeprefix("SQLITE_").startswith(_DAMAGE)
    # Python's own OperationalError is for text that is not UTF-8.
    return isinstance(error, Damaged | sqlite3.OperationalError | UnicodeDecodeError)


def connect(path: Path, how: str = "mode=rw") -> sqlite3.Connection:
    """It never makes the file."""
    uri = f"{path.absolute().as_uri()}?{how}"
    return sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)


def has_content(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0


def remove(path: Path) -> None:
    for suffix in _SUFFIXES:
        Path(f"{path}{suffix}").unlink(missing_ok=True)


def set_aside(path: Path, why: str) -> Path | None:
    """Renames a database with its log. None if there was nothing to keep."""
    present = [suffix for suffix in _SUFFIXES if Path(f"{path}{suffix}").exists()]
    names = (Path(f"{path}.{why}-{n}") for n in itertools.count(1))
    kept = next(name for name in names if not any(Path(f"{name}{s}").exists() for s in _SUFFIXES))
    for suffix in present:
        Path(f"{path}{suffix}").rename(f"{kept}{suffix}")
    return kept if present else None


@contextlib.contextmanager
def readable_versions(path: Path) -> Iterator[list[sqlite3.Connection]]:
    """A database with its log, without it, and the log alone. Any of them may hold the most."""
    with contextlib.ExitStack() as opened:
        ways = [(path, "mode=ro"), (path, "immutable=1")] if has_content(path) else []
        found = [opened.enter_context(contextlib.closing(connect(*way))) for way in ways]
        if has_content(Path(f"{path}-wal")):
            found.append(opened.enter_context(_log_over(path, None)))
        yield found


@contextlib.contextmanager
def log_over_backup(path: Path, backup: Path) -> Iterator[sqlite3.Connection | None]:
    """A log holds only the pages that changed, and the backup may supply the others.

    The two need not fit together, so whatever is read from this must be verified.
    """
    if has_content(Path(f"{path}-wal")) and has_content(backup):
        with _log_over(path, backup) as db:
            yield db
    else:
        yield None


@contextlib.contextmanager
def _log_over(path: Path, base: Path | None) -> Iterator[sqlite3.Connection]:
    # A backup can be larger than the system's temporary folder.
    with tempfile.TemporaryDirectory(prefix=f"{path.name}.copy-", dir=path.parent) as folder:
        copy = Path(folder, "copy")
        if base:
            shutil.copyfile(base, copy)
        else:
            with contextlib.closing(sqlite3.connect(copy)) as db:
                db.execute("PRAGMA journal_mode = WAL")
        shutil.copyfile(f"{path}-wal", f"{copy}-wal")
        with contextlib.closing(connect(copy, "mode=ro")) as db:
            yield db


def format_of(connection: sqlite3.Connection, path: Path, kind: str, newest: int) -> int:
    """0 for a new file. One from a later release is refused."""
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > newest:
        raise DuelTableError(
            f"{path}: was written by a newer Duel Table ({kind} format {version}; this one reads "
            f"up to {newest}). Upgrade, or use another --data folder."
        )
    return version


def migrate(
    connection: sqlite3.Connection, version: int, migrations: Sequence[str], oldest: int = 1
) -> None:
    """All the way or not at all. The first migration makes a file of format `oldest`."""
    pending = {n: script for n, script in enumerate(migrations, oldest) if n > version}
    if steps := "".join(pending.values()):
        try:
            connection.executescript(
                f"BEGIN EXCLUSIVE; {steps} PRAGMA user_version = {max(pending)}; COMMIT;"
            )
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname != "SQLITE_ERROR":
                raise
            # Not damage, so it must not lead to a repair.
            raise sqlite3.ProgrammingError(f"its migration failed: {error}") from None


def passes_check(db: sqlite3.Connection) -> bool:
    """It reads the whole file, so it belongs in the background."""
    try:
        return bool(db.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok")
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        return not is_damage(error)


def is_sound(path: Path) -> bool:
    with contextlib.closing(connect(path)) as db:
        return passes_check(db)


def copy_database(source: sqlite3.Connection, to: Path) -> bool:
    """False if the source proves damaged, in which case an earlier copy stays."""
    partial = Path(f"{to}.partial")
    try:
        remove(partial)
        private_files.create(partial)
        with contextlib.closing(connect(partial)) as copy:
            source.backup(copy)
        if not is_sound(partial):
            return False
        for leftover in ("-wal", "-shm"):
            # The log of an interrupted write to the old copy would be applied to the new one.
            Path(f"{to}{leftover}").unlink(missing_ok=True)
        partial.replace(to)
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise
        return False
    finally:
        with contextlib.suppress(OSError):
            partial.unlink(missing_ok=True)
    return True
