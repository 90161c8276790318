"""Stored games hold seeds and hands, so no other user of the machine may read them."""

import contextlib
import os
import stat
from collections.abc import Iterable
from pathlib import Path

OPERATORS = "dueltable"
"""The group of an installed table's folder. Its members may read every topic, too."""


def _allowed(folder: Path) -> int:
    with contextlib.suppress(KeyError, NotImplementedError):
        if folder.group() == OPERATORS:
            return 0o750
    return 0o700


def make_folder(folder: Path) -> None:
    """A missing parent is made private too, since the hub's folder is inside the data folder."""
    folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    folder.mkdir(mode=0o700, exist_ok=True)


def create(path: Path) -> None:
    """Empty, unless it exists. SQLite gives a database's mode to its -wal and -shm files."""
    with contextlib.suppress(FileExistsError):
        os.close(os.open(path, os.O_CREAT | os.O_EXCL, _allowed(path.parent) & 0o666))


def restrict(folder: Path, ours: Iterable[Path]) -> None:
    """The folder itself is left alone if it holds anything else, as a home folder would."""
    paths = set(ours)
    if paths >= set(folder.iterdir()):
        paths.add(folder)
    allowed = _allowed(folder)
    for path in paths:
        # Another user's file cannot be changed, and FAT has no modes.
        with contextlib.suppress(OSError):
            mode = stat.S_IMODE(path.stat().st_mode)
            # The group reads whatever its owner does, even a journal that `install` copied in.
            wanted = mode & 0o7700 | mode >> 3 & allowed & 0o070
            if mode != wanted:
                path.chmod(wanted)
