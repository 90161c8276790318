"""What is slow to work out about each match, kept beside the journal. It holds no names.

Lines are only added, and each has a checksum, so several programs may write and any may be cut off.
"""

import contextlib
import json
import os
import zlib
from collections.abc import Mapping
from pathlib import Path

from dueltable import __version__
from dueltable.messages.wire import Json, encode
from dueltable.storage import private_files
from dueltable.storage.data_folder import STATS_SUFFIX

_SEED = zlib.crc32(__version__.encode())
"""Another release may count otherwise, so its lines fail their checksums."""


def _checksum(body: bytes) -> bytes:
    return b"%08x" % zlib.crc32(body, _SEED)


class Cache:
    def __init__(self, journal: Path) -> None:
        self._journal, self._path = journal, journal.with_suffix(STATS_SUFFIX)
        lines: list[bytes] = []
        with contextlib.suppress(OSError):
            lines = self._path.read_bytes().split()
        intact = [line[8:] for line in lines if line[:8] == _checksum(line[8:]) and line[8:]]
        self.entries: dict[str, Json] = dict(json.loads(b"[%b]" % b",".join(intact)))
        self._needs_rewriting = len(lines) > 2 * len(intact)

    def add(self, entries: Mapping[str, Json]) -> None:
        self.entries.update(entries)
        with contextlib.suppress(OSError):
            # A file that root made would be closed to the table's own user.
            if not entries or (hasattr(os, "geteuid") and os.geteuid() != self._owner()):
                return
            private_files.create(self._path)
            bodies = map(encode, (self.entries if self._needs_rewriting else entries).items())
            with self._path.open("wb" if self._needs_rewriting else "ab") as file:
                file.write(b"".join(b"\n" + _checksum(body) + body for body in bodies))
            self._needs_rewriting = False

    def _owner(self) -> int:
        return self._journal.stat().st_uid
