"""Talks to one node on a serial port, a line and its answer at a time."""

import contextlib
import time
from collections import deque
from collections.abc import Callable, Iterator

import serial

from dueltable.errors import DuelTableError
from dueltable.hardware.serial.port_reader import open_port, trouble_in_words
from dueltable.hardware.serial.request import Request
from dueltable.messages.host_lines import WHO
from dueltable.messages.serial_lines import BadLine, LineSplitter, NodeLine, parse

READ_SECONDS = 0.05
_REPEAT_SECONDS = 0.5
_TRIES = 16
"""The old bootloader holds a board for a few seconds after its port is opened."""


class NodeConnection:
    def __init__(self, link: serial.Serial) -> None:
        self._link = link
        self._splitter = LineSplitter()
        self._unread: deque[NodeLine] = deque()

    def lines(self, seconds: float) -> Iterator[NodeLine]:
        """What the node says in that time. Lines that the caller does not get to are kept."""
        deadline = time.monotonic() + seconds
        while self._unread or time.monotonic() < deadline:
            if self._unread:
                yield self._unread.popleft()
                continue
            for raw in self._splitter.feed(self._link.read(self._link.in_waiting or 1)):
                with contextlib.suppress(BadLine):
                    if line := parse(raw):
                        self._unread.append(line)

    def request(
        self, sent: bytes, tries: int = _TRIES, cancelled: Callable[[], bool] = lambda: False
    ) -> Request:
        """Waits for the answer. Whatever else the node says meanwhile is dropped."""
        request = Request(sent, self._link.write, tries, _REPEAT_SECONDS)
        while not cancelled() and request.poll(time.monotonic()):
            any(map(request.take, self.lines(READ_SECONDS)))
        return request

    def hello(self) -> NodeLine:
        return self._require(WHO)

    def tell(self, *lines: bytes) -> None:
        """Returns once each is obeyed."""
        for sent in lines:
            self._require(sent)

    def _require(self, sent: bytes) -> NodeLine:
        request = self.request(sent)
        if request.answer is None:
            raise DuelTableError(
                f"{self._link.port}: no answer to {request}. "
                "Check that the board is a 16 MHz Nano or Uno with Duel Table's firmware."
            )
        if not request.obeyed:
            raise DuelTableError(f"{self._link.port}: the node refused {request}.")
        return request.answer


@contextlib.contextmanager
def connect(port: str) -> Iterator[NodeConnection]:
    """Opening a port resets the board, so begin with `hello`."""
    try:
        with open_port(port, READ_SECONDS) as link:
            yield NodeConnection(link)
    except OSError as error:
        raise DuelTableError(f"{port}: {trouble_in_words(error, port)}.") from None
