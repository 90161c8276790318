"""Writes a file whole or not at all, so that an interruption leaves the last good one."""

import contextlib
import os
import shutil
from pathlib import Path

from dueltable.errors import DuelTableError


def save(path: Path, content: bytes) -> None:
    target = Path(os.path.realpath(path))
    if os.path.exists(target) and not target.is_file():  # noqa: PTH110
        raise DuelTableError(f"{path}: is not a file. Name a file to write.")
    draft = target.with_name(f".dueltable-{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise DuelTableError(f"{path}: cannot be written: {error.strerror}.") from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def back_up(path: Path) -> Path:
    """A copy beside the file, which never replaces an earlier one."""
    copy, number = path.with_name(f"{path.name}.bak"), 1
    while copy.exists():
        number += 1
        copy = path.with_name(f"{path.name}.bak{number}")
    try:
        shutil.copy2(path, copy)
    except OSError as error:
        raise DuelTableError(f"{path}: cannot be copied to {copy}: {error.strerror}.") from None
    return copy
