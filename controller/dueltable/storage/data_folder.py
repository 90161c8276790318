"""Where a table keeps its files, and the lock that gives them one writer."""

import contextlib
import os
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from urllib.parse import quote

from platformdirs import user_data_path

from dueltable.errors import DuelTableError
from dueltable.storage import private_files
from dueltable.storage.folder_lock import FolderLock

JOURNAL_SUFFIX = ".sqlite3"
PROGRESS_SUFFIX = ".progress"
STATS_SUFFIX = ".stats"
_SUFFIXES = (
    JOURNAL_SUFFIX,
    ".backup",
    ".format-",
    PROGRESS_SUFFIX,
    STATS_SUFFIX,
    ".rebuilt",
    ".lock",
    ".broker",
    ".phones",
)
_SUBFOLDERS = ("hub", "cards")


def data_folder(given: Path | None) -> Path:
    return (given or user_data_path("dueltable", appauthor=False)).expanduser().absolute()


@dataclass(frozen=True)
class TableFiles:
    folder: Path
    table_id: str
    table_folder: Path | None = None
    """Where the table file is, and so perhaps its card files."""

    def _path(self, suffix: str) -> Path:
        name = quote(self.table_id, safe="")
        if len(name) > 100:
            name = name[:80] + sha256(name.encode()).hexdigest()[:16]
        return self.folder / (name + suffix)

    @property
    def journal(self) -> Path:
        return self._path(JOURNAL_SUFFIX)

    @property
    def backup(self) -> Path:
        return self._path(".backup")

    @property
    def progress(self) -> Path:
        return self._path(PROGRESS_SUFFIX)

    @property
    def rebuilt(self) -> Path:
        """A repaired journal that is about to take the damaged one's place."""
        return self._path(".rebuilt")

    @property
    def broker_note(self) -> Path:
        """Holds the embedded broker's address, for services that are started on their own."""
        return self._path(".broker")

    @property
    def phones(self) -> Path:
        """Which phone holds which seat."""
        return self._path(".phones")

    @contextlib.contextmanager
    def locked(self) -> Iterator[FolderLock]:
        if_taken = (
            f'Another daemon is already running table "{self.table_id}" from '
            f"{self.folder}. Stop it first."
        )
        try:
            lock = FolderLock(self._path(".lock"), if_taken)
        except (OSError, sqlite3.Error) as error:
            raise self.unwritable(error) from None
        with contextlib.closing(lock):
            yield lock

    def make_private(self) -> None:
        """Also what an earlier release left readable, for any table in the folder."""
        private_files.make_folder(self.folder)
        entries = list(self.folder.iterdir())
        tables = {self.journal.stem} | {
            path.stem
            for path in entries
            if path.suffix == JOURNAL_SUFFIX
            if path.with_suffix(".lock").exists()
        }
        starts = tuple(table + suffix for table in tables for suffix in _SUFFIXES)
        ours = (p for p in entries if p.name.startswith(starts) or p.name in _SUBFOLDERS)
        private_files.restrict(self.folder, ours)

    @property
    def writable(self) -> bool:
        """Whether this user could make the folder, or write the journal in it."""
        present = next(path for path in (self.folder, *self.folder.parents) if path.exists())
        journal_too = not self.journal.exists() or os.access(self.journal, os.W_OK)
        return os.access(present, os.W_OK) and journal_too

    def unwritable(self, error: OSError | sqlite3.Error) -> DuelTableError:
        cause = error.strerror if isinstance(error, OSError) else error
        return DuelTableError(
            f"The journal cannot be written in {self.folder}: {cause}. "
            "If the disk is full, free some space; otherwise check the folder's permissions."
        )
