"""Tells systemd that a service is ready, and that it is still doing its work.

Outside systemd, all of this does nothing.
"""

import asyncio
import contextlib
import os
import socket
import time
from collections.abc import Callable

from dueltable.bus.client import Bus

_FEEDS_PER_TIMEOUT = 4


class Watchdog:
    def __init__(self) -> None:
        # Taken out, so that a child process cannot speak for this one.
        address = os.environ.pop("NOTIFY_SOCKET", "")
        timeout = os.environ.pop("WATCHDOG_USEC", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._seconds = int(timeout) / 1e6 / _FEEDS_PER_TIMEOUT if timeout.isdecimal() else 0
        self._fed_at = float("-inf")
        self._ready = False

    def ready(self) -> None:
        if not self._ready:
            self._ready = True
            self._send("READY=1")

    def feed(self) -> None:
        """For a loop to call at every turn."""
        if self._seconds and time.monotonic() - self._fed_at >= self._seconds:
            self._fed_at = time.monotonic()
            self._send("WATCHDOG=1")

    async def follow(self, progress: Callable[[], object], bus: Bus) -> None:
        """Feeds it for as long as `progress` keeps changing.

        A lost broker is only reported: a restart would not bring it back, and would lose the
        readings that are waiting for it.
        """
        self.ready()
        seen = progress()
        while self._seconds:
            await asyncio.sleep(self._seconds)
            before, seen = seen, progress()
            if seen != before:
                state = "Connected to" if bus.connected.is_set() else "Waiting for"
                self._send(f"WATCHDOG=1\nSTATUS={state} the broker at {bus.broker}")

    def _send(self, words: str) -> None:
        if self._address:
            with (
                contextlib.suppress(OSError),
                socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as link,
            ):
                link.setblocking(False)
                link.sendto(words.encode(), self._address)
