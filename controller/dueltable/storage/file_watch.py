"""Notices that open files have been deleted, replaced or cut, which SQLite does not."""

from pathlib import Path


class FileWatch:
    """For files that only grow. Those that do not exist yet are not watched."""

    def __init__(self, *paths: Path) -> None:
        self._seen = {path: path.stat() for path in paths if path.exists()}

    def problem(self) -> str | None:
        for path, before in self._seen.items():
            try:
                now = path.stat()
            except (FileNotFoundError, NotADirectoryError):
                return f"{path.name} was removed"
            if (now.st_dev, now.st_ino) != (before.st_dev, before.st_ino):
                return f"{path.name} was replaced"
            if now.st_size < before.st_size:
                return f"{path.name} was cut short"
            self._seen[path] = now
        return None
