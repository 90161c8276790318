"""An emulated node behind a pseudo-terminal, at the pace of the wall clock."""

import contextlib
import os
import select
import time
import tty
from collections.abc import Iterator
from typing import Self

from dueltable.hardware.firmware.emulator import Emulator, Sent

_STEP_SECONDS = 0.002
_BOOTLOADER_SECONDS = 0.1
"""A serial library empties its input as it opens a port, so the node waits for that."""


class VirtualPort:
    def __init__(self, chip: Emulator) -> None:
        self.chip = chip
        self._ours, theirs = os.openpty()
        self.path = os.ttyname(theirs)
        tty.setraw(theirs)
        os.close(theirs)
        os.set_blocking(self._ours, False)
        self._poll = select.poll()
        self._poll.register(self._ours, select.POLLIN)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        os.close(self._ours)

    @property
    def is_open(self) -> bool:
        return not any(events & select.POLLHUP for _, events in self._poll.poll(0))

    def exchange(self, seconds: float) -> list[Sent]:
        """Give the chip what the host wrote, run it, and give the host what it said."""
        # The host may not be there, or not be reading. A real node would not know either.
        with contextlib.suppress(OSError):
            self.chip.send(os.read(self._ours, 256))
        sent = self.chip.run(seconds)
        with contextlib.suppress(OSError):
            os.write(self._ours, b"".join(line.raw for line in sent))
        return sent

    def await_host(self) -> None:
        """As on an Arduino, opening the port resets the chip."""
        while not self.is_open:
            time.sleep(0.01)
        time.sleep(_BOOTLOADER_SECONDS)
        self.chip.reset()

    def serve(self) -> Iterator[Sent]:
        """Everything that the node says, until the host closes the port."""
        ahead = time.monotonic() - self.chip.now
        while self.is_open:
            yield from self.exchange(_STEP_SECONDS)
            time.sleep(max(ahead + self.chip.now - time.monotonic(), 0))
