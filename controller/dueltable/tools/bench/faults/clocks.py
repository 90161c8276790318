"""Runs a module with clocks that the bench can move: `python -m …clocks FILE MODULE ARGUMENTS`.

The file holds two offsets, which that one process adds to its date and to its monotonic clock.
The machine's own clocks are never set.
"""

import mmap
import runpy
import struct
import sys
import time
from pathlib import Path

_OFFSETS = struct.Struct("dd")


class Clocks:
    def __init__(self, path: Path) -> None:
        if not path.exists():
            path.write_bytes(_OFFSETS.pack(0, 0))
        self.path = path
        with path.open("r+b") as file:
            self._offsets = memoryview(mmap.mmap(file.fileno(), _OFFSETS.size)).cast("d")

    def set_date(self, seconds_off: float) -> None:
        self._offsets[0] = seconds_off

    def jump(self, seconds: float) -> None:
        self._offsets[1] += seconds

    def boot(self, uptime: float) -> None:
        self._offsets[1] = uptime - time.monotonic()

    def obey(self) -> None:
        # Not plain functions, which would become methods where a class keeps one.
        time.time, time.monotonic = self._date, self._monotonic

    def _date(self) -> float:
        return time.time_ns() / 1e9 + self._offsets[0]

    def _monotonic(self) -> float:
        return time.monotonic_ns() / 1e9 + self._offsets[1]


def main() -> None:
    _, file, *sys.argv = sys.argv
    Clocks(Path(file)).obey()
    runpy.run_module(sys.argv[0], run_name="__main__")


if __name__ == "__main__":
    main()
