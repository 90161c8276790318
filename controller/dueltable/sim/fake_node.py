"""A node without a microcontroller: real serial bytes, over a pty or else a loopback socket."""

import asyncio
import contextlib
import os
import socket
from collections.abc import Callable
from pathlib import Path

from dueltable.bus.address import LOOPBACK
from dueltable.messages.serial_lines import (
    MICROS_WRAP,
    PROTOCOL,
    SEQ_WRAP,
    BadLine,
    LineSplitter,
    frame,
    unframe,
)

BEAT_SECONDS = 0.25
HAS_PTY = hasattr(os, "openpty")


class FakeNode:
    """Use it only from the event loop in which it was made."""

    def __init__(self, node_id: str, clock: Callable[[], float], folder: Path | None) -> None:
        """Its port is a link in `folder`, which outlasts an unplug; with no folder, a socket."""
        self.id = node_id
        self.seq = -1
        self.silent = False
        self.dropped = 0
        self._clock = clock
        self._loop = asyncio.get_running_loop()
        self._booted_at = clock()
        self._splitter = LineSplitter()
        self._fds: list[int] = []
        self._peer: socket.socket | None = None
        self._listener: socket.socket | None = None
        if folder:
            self.port = str(folder / f"tty{len(list(folder.glob('tty*')))}")
        else:
            self._listener = socket.create_server((LOOPBACK, 0))
            self.port = f"socket://{LOOPBACK}:{self._listener.getsockname()[1]}"
        self.plug_in()

    @property
    def plugged_in(self) -> bool:
        return bool(self._fds or self._peer)

    def plug_in(self) -> None:
        if self._listener:
            self._loop.add_reader(self._listener, self._accept, self._listener)
            return
        import tty

        self._fds = [*os.openpty()]
        tty.setraw(self._fds[1])
        os.set_blocking(self._fds[0], False)
        Path(self.port).unlink(missing_ok=True)
        Path(self.port).symlink_to(os.ttyname(self._fds[1]))
        self._loop.add_reader(self._fds[0], lambda: self._receive(os.read(self._fds[0], 4096)))

    def unplug(self) -> None:
        if self._fds:
            self._loop.remove_reader(self._fds[0])
            # Left dangling, since the next pty may be given this one's number.
            Path(self.port).unlink()
            Path(self.port).symlink_to(f"{self.port}.unplugged")
        while self._fds:
            os.close(self._fds.pop())
        if self._listener:
            self._loop.remove_reader(self._listener)
        self._hang_up()

    def close(self) -> None:
        self.unplug()
        if self._listener:
            self._listener.close()

    def reboot(self) -> None:
        self.seq, self._booted_at = -1, self._clock()
        self.write(b"\x00\xfe\xf8")
        self._hello()

    def say(self, kind: str, *fields: object, at: float | None = None) -> None:
        self.seq = (self.seq + 1) % SEQ_WRAP
        seconds = (self._clock() if at is None else at) - self._booted_at
        self.write(frame(kind, self.seq, round(seconds * 1e6) % MICROS_WRAP, *fields))

    def strike(self, piezo: int, peak: int) -> None:
        self.say("HIT", piezo, peak)

    def write(self, data: bytes) -> None:
        """As on a real board, what nobody reads is lost."""
        taken = 0
        with contextlib.suppress(OSError):
            if self._fds and not self.silent:
                taken = os.write(self._fds[0], data)
            elif self._peer and not self.silent:
                taken = self._peer.send(data)
        self.dropped += taken < len(data)

    def _hello(self) -> None:
        self.say("HELLO", self.id, PROTOCOL, "simulated")

    def _receive(self, data: bytes) -> None:
        for line in self._splitter.feed(data):
            with contextlib.suppress(BadLine):
                self._obey(unframe(line), line)

    def _obey(self, fields: list[str], line: bytes) -> None:
        if fields == ["WHO"]:
            self._hello()

    def _accept(self, listener: socket.socket) -> None:
        self._hang_up()
        self._peer = peer = listener.accept()[0]
        peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        peer.setblocking(False)
        self._loop.add_reader(peer, self._read_socket, peer)

    def _read_socket(self, peer: socket.socket) -> None:
        try:
            data = peer.recv(4096)
        except OSError:
            data = b""
        self._receive(data) if data else self._hang_up()

    def _hang_up(self) -> None:
        if self._peer:
            self._loop.remove_reader(self._peer)
            self._peer.close()
            self._peer = None
