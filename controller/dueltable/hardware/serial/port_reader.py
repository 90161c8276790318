"""One thread that owns one serial port, and only passes bytes to and from the event loop."""

import asyncio
import contextlib
import os
import sys
import threading
from collections import deque
from collections.abc import Callable
from pathlib import Path

import serial

from dueltable.messages.host_lines import WHO
from dueltable.messages.serial_lines import BAUD

_READ_SECONDS = 0.25
_MOST_BYTES_WAITING = 2048
"""More stay in the port, so that one babbling node cannot queue its lines before the others'."""


class PortReader:
    def __init__(
        self,
        port: str,
        clock: Callable[[], float],
        on_bytes: Callable[[bytes, float], None],
        on_closed: Callable[[str], None],
    ) -> None:
        self.asking = True
        """While set, WHO is repeated: opening a port resets most boards, which miss the first."""
        self.has_opened = False
        self._port = port
        self._clock = clock
        self._on_bytes = on_bytes
        self._on_closed = on_closed
        self._loop = asyncio.get_running_loop()
        self._stop = threading.Event()
        self._outgoing: deque[bytes] = deque(maxlen=16)
        self._handed_over = self._dealt_with = 0
        self._room = threading.Event()
        self._wake: Callable[[], None] | None = None
        self._closing = threading.Lock()
        self._thread = threading.Thread(target=self._run, name=f"serial {port}", daemon=True)
        self._thread.start()

    def send(self, line: bytes) -> None:
        """Never blocks, even on a port that has stopped taking bytes."""
        self._outgoing.append(line)
        with self._closing:
            if self._wake:
                self._wake()

    def stop(self) -> None:
        self._stop.set()

    def join(self) -> None:
        self._thread.join(2 * _READ_SECONDS)

    def _run(self) -> None:
        why = "it stopped answering"
        try:
            with open_port(self._port, _READ_SECONDS) as link:
                self.has_opened = True
                # A port that is a URL cannot be woken, and writes after its next read.
                self._wake = getattr(link, "cancel_read", None)
                try:
                    self._read(link)
                finally:
                    with self._closing:
                        self._wake = None
        # An unplug raises SerialException, OSError or termios.error, which share no other base.
        except Exception as error:
            why = trouble_in_words(error, self._port)
        with contextlib.suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._on_closed, why)

    def _read(self, link: serial.Serial) -> None:
        asked_at = None
        while not self._stop.is_set():
            now = self._loop.time()
            if self.asking and (asked_at is None or now - asked_at >= _READ_SECONDS):
                link.write(WHO)
                asked_at = now
            while self._outgoing:
                link.write(self._outgoing.popleft())
            self._room.clear()
            if self._handed_over - self._dealt_with >= _MOST_BYTES_WAITING:
                self._room.wait(_READ_SECONDS)
                continue
            data = link.read(1)
            while data and len(data) < 4096 and (waiting := link.in_waiting):
                data += link.read(waiting)
            if data:
                self._handed_over += len(data)
                self._loop.call_soon_threadsafe(self._hand_over, data, self._clock())

    def _hand_over(self, data: bytes, arrived: float) -> None:
        try:
            self._on_bytes(data, arrived)
        finally:
            self._dealt_with += len(data)
            self._room.set()


def open_port(port: str, read_seconds: float) -> serial.Serial:
    return serial.serial_for_url(port, BAUD, timeout=read_seconds, write_timeout=1, exclusive=True)


def device_of(port: str) -> str:
    """One name for all of a port's names. Windows would open a port to resolve its name."""
    return port if "://" in port or sys.platform == "win32" else os.path.realpath(port)


def trouble_in_words(error: Exception, port: str) -> str:
    text = str(error)
    if "Permission denied" in text:
        if _has_no_group(port):
            return "the system has not yet given it to the dialout group"
        return "permission denied; add this user to the dialout group"
    # On Windows, pyserial gives the error's class, and words in the user's language.
    if any(cue in text for cue in ("exclusively lock", "busy", "PermissionError")):
        return "another program has the port"
    if any(cue in text for cue in ("No such file", "Connection refused", "FileNotFoundError")):
        return "it is not plugged in"
    return text if isinstance(error, ValueError) or "configure" in text else "it was unplugged"


def _has_no_group(port: str) -> bool:
    """A new port is root's alone until udev has dealt with it, so joining a group is no help."""
    try:
        return not Path(port).stat().st_mode & 0o060
    except OSError:
        return False
