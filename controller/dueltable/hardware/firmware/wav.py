"""Reads the first channel of a WAV file, as the voltage that a piezo would give.

The standard library's `wave` reads neither floats nor, before Python 3.12, extensible headers.
"""

import struct
from array import array
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from dueltable.errors import DuelTableError

PEAK_MILLIVOLTS = 2000
_MAX_BYTES = 256 * 1024 * 1024
_PCM, _FLOAT, _EXTENSIBLE = 1, 3, 0xFFFE
_FLOAT_CODES = {4: "f", 8: "d"}


class Recording(NamedTuple):
    rate: int
    millivolts: Sequence[int]

    @property
    def seconds(self) -> float:
        return len(self.millivolts) / self.rate


class _Unplayable(Exception):
    pass


def read_wav(path: Path) -> Recording:
    """Without its DC offset, which a piezo cannot pass, and scaled to a 2 V peak."""
    try:
        with path.open("rb") as file:
            rate, samples = _decode(file.read(_MAX_BYTES + 1))
    except OSError as error:
        raise DuelTableError(f"{path}: cannot be read: {error.strerror}.") from None
    except _Unplayable as error:
        raise DuelTableError(f"{path}: {error}") from None
    spread = sorted(samples[:: len(samples) // 10_000 + 1])
    rest = spread[len(spread) // 2]
    peak = max(max(samples) - rest, rest - min(samples)) or 1
    scaled = (round((sample - rest) / peak * PEAK_MILLIVOLTS) for sample in samples)
    return Recording(rate, array("h", scaled))


def _decode(raw: bytes) -> tuple[int, Sequence[float]]:
    if len(raw) > _MAX_BYTES:
        raise _Unplayable("is larger than 256 MiB. Cut it shorter.")
    if raw[:4] not in (b"RIFF", b"RIFX", b"RF64") or raw[8:12] != b"WAVE":
        raise _Unplayable("is not a WAV file.")
    order = ">" if raw[:4] == b"RIFX" else "<"
    chunks = _chunks(memoryview(raw), order)
    header, data = chunks.get(b"fmt ", b""), chunks.get(b"data", b"")
    if len(header) < 16:
        raise _Unplayable("is damaged: its format header is missing or cut short.")
    encoding, channels, rate, _, frame_size, bits = struct.unpack_from(f"{order}HHIIHH", header)
    if encoding == _EXTENSIBLE and len(header) >= 28:
        (encoding,) = struct.unpack_from(f"{order}I", header, 24)
    if encoding not in (_PCM, _FLOAT):
        raise _Unplayable(f"is compressed (format {encoding}). Save it as PCM or float.")
    width = frame_size // channels if channels else 0
    widths = _FLOAT_CODES if encoding == _FLOAT else range(1, 9)
    if not rate or width not in widths or bits > 8 * width:
        raise _Unplayable(f"is damaged: it claims {channels} channels of {bits} bits at {rate} Hz.")
    starts = range(0, len(data) - frame_size + 1, frame_size)
    if not starts:
        raise _Unplayable("holds no samples.")
    if encoding == _FLOAT:
        read = struct.Struct(order + _FLOAT_CODES[width]).unpack_from
        samples = array("d", (read(data, at)[0] for at in starts))
        if not all(abs(sample) < 1e300 for sample in samples):
            raise _Unplayable("holds samples that are not finite numbers.")
        return rate, samples
    # Only 8-bit samples are unsigned.
    signed, little = width > 1, order == "<"
    numbers = (
        int.from_bytes(data[at : at + width], "little" if little else "big", signed=signed)
        for at in starts
    )
    return rate, array("d", numbers)


def _chunks(raw: memoryview, order: str) -> dict[bytes, memoryview]:
    chunks: dict[bytes, memoryview] = {}
    at = 12
    while at + 8 <= len(raw):
        name, size = struct.unpack_from(f"{order}4sI", raw, at)
        # A recorder that was stopped short leaves the size at 0, or too large.
        if name == b"data" and size == 0:
            size = len(raw)
        chunks.setdefault(name, raw[at + 8 : at + 8 + size])
        at += 8 + size + size % 2
    return chunks
