"""A simulated node on a bad cable."""

import time
from pathlib import Path
from random import Random

from dueltable.sim.fake_node import FakeNode


class CabledNode(FakeNode):
    def __init__(self, node_id: str, folder: Path, rng: Random) -> None:
        self.to_spoil = 0
        """How many of the next lines are corrupted."""
        self.clock_off = 0.0
        self._rng = rng
        super().__init__(node_id, lambda: time.monotonic() + self.clock_off, folder)

    def write(self, data: bytes) -> None:
        if self.to_spoil:
            self.to_spoil -= 1
            data = spoilt(data, self._rng)
        super().write(data)


def spoilt(line: bytes, rng: Random) -> bytes:
    at = rng.randrange(len(line))
    flipped = bytes([line[at] ^ 1 << rng.randrange(8)])
    return rng.choice(
        [
            line[:at] + flipped + line[at + 1 :],
            line[:at] + line[at + 1 :],
            line[:at],
            line[:at] + rng.randbytes(rng.randint(1, 200)) + line[at:],
            line + line,
            b"",
        ]
    )
