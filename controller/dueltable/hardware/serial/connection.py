"""Talks to one node on a serial port, a line and its answer at a time."""

import contextlib
import time
from collections import deque
from collections.abc import Callable, Iterator

import serial

from dueltable.errors import DuelTableError
from dueltable.hardware.serial.port_reader import trouble_in_words
from dueltable.messages.host_lines import WHO, answer_to
from dueltable.messages.serial_lines import BAUD, BadLine, LineSplitter, NodeLine, parse

_READ_SECONDS = 0.05
_REPEAT_SECONDS = 0.5
_PATIENCE_SECONDS = 8.0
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

    def hello(self) -> NodeLine:
        return self._ask(WHO, lambda line: line.kind == "HELLO")

    def tell(self, *lines: bytes) -> None:
        """Returns once each is obeyed. Whatever else the node says meanwhile is dropped."""
        for sent in lines:
            self._tell(sent)

    def _tell(self, sent: bytes) -> None:
        if self._ask(sent, lambda line: answer_to(sent, line) is not None).kind != "ACK":
            raise DuelTableError(f"{self._link.port}: the node refused {sent.decode().strip()}.")

    def _ask(self, sent: bytes, is_answer: Callable[[NodeLine], bool]) -> NodeLine:
        for _ in range(round(_PATIENCE_SECONDS / _REPEAT_SECONDS)):
            self._link.write(sent)
            if answer := next(filter(is_answer, self.lines(_REPEAT_SECONDS)), None):
                return answer
        raise DuelTableError(
            f"{self._link.port}: no answer to {sent.decode().strip()}. "
            "Check that the board is a 16 MHz Nano or Uno with Duel Table's firmware."
        )


@contextlib.contextmanager
def conversation(port: str) -> Iterator[NodeConnection]:
    """Opening a port resets the board, so begin with `hello`."""
    try:
        with serial.Serial(
            port, BAUD, timeout=_READ_SECONDS, write_timeout=1, exclusive=True
        ) as link:
            yield NodeConnection(link)
    except OSError as error:
        raise DuelTableError(f"{port}: {trouble_in_words(error)}.") from None
