"""A small file beside a database that says how far it got.

SQLite takes a cut or missing write-ahead log for an interrupted commit, and says nothing. This file
is written after each commit, so a database that is behind it has lost something. It is not flushed
each time: a power cut leaves it behind, which raises no alarm.
"""

import contextlib
import os
import struct
import time
import zlib
from pathlib import Path
from typing import NamedTuple

from dueltable.storage import private_files

_FIELDS = struct.Struct("<qqd36s")
_CLOSED = b"closed".ljust(36)


class Progress(NamedTuple):
    position: int
    format: int
    at: float
    boot: bytes

    @property
    def is_exact(self) -> bool:
        """False if the machine went down with the file open."""
        return self.boot in (_CLOSED, _this_boot())

    def is_reached_by(self, position: int) -> bool:
        """A kill can leave this behind. After a clean stop, a longer file is another one."""
        return position == self.position or (position > self.position and self.boot != _CLOSED)


def _this_boot() -> bytes:
    try:
        return Path("/proc/sys/kernel/random/boot_id").read_bytes()[:36]
    except OSError:
        return bytes(36)


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4)


def read_progress(path: Path) -> Progress | None:
    """None if it is missing or damaged."""
    try:
        data = path.read_bytes()
    except FileNotFoundError:
        return None
    fields, checksum = data[: _FIELDS.size], data[_FIELDS.size :]
    return Progress(*_FIELDS.unpack(fields)) if checksum == _checksum(fields) else None


class ProgressFile:
    def __init__(self, path: Path, position: int, file_format: int) -> None:
        self._format, self._boot = file_format, _this_boot()
        earlier = read_progress(path)
        self._position = position
        self._at = earlier.at if earlier and earlier.position == position else time.time()
        partial = Path(f"{path}.partial")
        private_files.create(partial)
        with partial.open("r+b") as file:
            file.write(self._packed())
            file.truncate()
            os.fsync(file.fileno())
        self._file = partial.replace(path).open("r+b", buffering=0)

    def note(self, position: int) -> None:
        self._position, self._at = position, time.time()
        self._write()

    def close(self) -> None:
        if not self._file.closed:
            self._boot = _CLOSED
            self._write()
            self._file.close()

    def _write(self) -> None:
        # The commit stands whether or not this works.
        with contextlib.suppress(OSError):
            self._file.seek(0)
            self._file.write(self._packed())

    def _packed(self) -> bytes:
        fields = _FIELDS.pack(self._position, self._format, self._at, self._boot)
        return fields + _checksum(fields)
