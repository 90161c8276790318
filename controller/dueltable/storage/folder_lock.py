"""Gives a set of files one writer."""

import sqlite3
from pathlib import Path

from dueltable.errors import DuelTableError
from dueltable.storage import private_files
from dueltable.storage.file_watch import FileWatch


class FolderLock:
    """SQLite's own file lock works on every system, and dies with its process."""

    def __init__(self, path: Path, if_taken: str) -> None:
        self._path, self._if_taken = path, if_taken
        self._take()

    def renew(self) -> None:
        """A lock file that has been removed keeps nobody out."""
        if self._watch.problem():
            self.close()
            self._take()

    def close(self) -> None:
        self._db.close()

    def _take(self) -> None:
        private_files.make_folder(self._path.parent)
        private_files.create(self._path)
        self._db = sqlite3.connect(
            self._path, timeout=0.5, isolation_level=None, check_same_thread=False
        )
        try:
            self._db.execute("PRAGMA journal_mode = OFF")
            self._db.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            self.close()
            if error.sqlite_errorname == "SQLITE_BUSY":
                raise DuelTableError(self._if_taken) from None
            raise
        self._watch = FileWatch(self._path)
