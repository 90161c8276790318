"""Brings files to what they should hold, keeping a copy of whatever is replaced."""

import itertools
import os
import shutil
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path, PurePosixPath
from typing import Literal, NamedTuple

from dueltable.tools.install import paths
from dueltable.tools.install.contents import File


class Change(NamedTuple):
    verb: Literal["create", "replace", "remove"]
    place: PurePosixPath
    file: File | None


def changes(root: Path, wanted: Mapping[PurePosixPath, File | None]) -> Iterator[Change]:
    """None stands for a file that should not be there."""
    for place, file in wanted.items():
        path = paths.under(root, place)
        if not os.path.lexists(path):
            if file:
                yield Change("create", place, file)
        elif file is None:
            yield Change("remove", place, None)
        elif not _is_in_place(path, file):
            yield Change("replace", place, file)


def _is_in_place(path: Path, file: File) -> bool:
    if path.is_symlink() or path.read_bytes() != file.text.encode():
        return False
    # A group's rights are set by the tmpfiles rules.
    return path.stat().st_mode & 0o707 == file.mode & 0o707


def apply(root: Path, needed: Sequence[Change]) -> Path | None:
    """Gives the folder of backups, if anything was replaced or removed."""
    old = [change.place for change in needed if change.verb != "create"]
    # Whatever the caller's umask, the services must be able to enter the new folders.
    umask = os.umask(0o022)
    try:
        backup = _back_up(root, old) if old else None
        for change in needed:
            path = paths.under(root, change.place)
            if change.file:
                _write(path, change.file)
            else:
                path.unlink()
    finally:
        os.umask(umask)
    return backup


def _back_up(root: Path, old: Sequence[PurePosixPath]) -> Path:
    """Numbered, because an offline Pi's date cannot be trusted."""
    backups = paths.under(root, paths.BACKUPS)
    folder = next(f for n in itertools.count(1) if not (f := backups / str(n)).exists())
    folder.mkdir(mode=0o700, parents=True)
    for place in old:
        copy = paths.under(folder, place)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(paths.under(root, place), copy, follow_symlinks=False)
    return folder


def _write(path: Path, file: File) -> None:
    """Private until it is whole, and whole or absent after a power cut."""
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=".dueltable-")
    partial = Path(name)
    try:
        with os.fdopen(handle, "wb") as stream:
            stream.write(file.text.encode())
            stream.flush()
            os.fsync(handle)
        partial.chmod(file.mode)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
