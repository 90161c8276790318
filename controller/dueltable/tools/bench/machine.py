"""The machine that is being measured, and a place on it to work in."""

import contextlib
import os
import platform
import tempfile
from collections.abc import Iterator
from pathlib import Path

import psutil

from dueltable.messages.wire import Json


def described() -> Json:
    return {
        "machine": f"{platform.machine()}, {os.cpu_count()} cores",
        "python": platform.python_version(),
        "load": round(psutil.getloadavg()[0], 1),
    }


def resident_mib(process: psutil.Process, apart_from: int | None = None) -> float:
    """With its children's, since a table's statistics have a process of their own."""
    family = [process, *(each for each in process.children() if each.pid != apart_from)]
    return round(sum(int(each.memory_info().rss) for each in family) / 2**20, 1)


@contextlib.contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="dueltable-") as name:
        yield Path(name)
