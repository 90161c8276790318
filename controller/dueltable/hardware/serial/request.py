"""One line for a node, repeated until the node answers it. It does no I/O."""

import math
from collections.abc import Callable

from dueltable.messages.host_lines import WHO, answer_to
from dueltable.messages.serial_lines import NodeLine


class Request:
    def __init__(
        self, line: bytes, send: Callable[[bytes], object], tries: int, seconds_each: float
    ) -> None:
        self.line = line
        self.answer: NodeLine | None = None
        self._send = send
        self._tries_left = tries
        self._seconds_each = seconds_each
        self._sent_at = -math.inf

    def __str__(self) -> str:
        return self.line.decode().strip()

    @property
    def obeyed(self) -> bool:
        return self.answer is not None and self.answer.kind != "NAK"

    def poll(self, now: float) -> bool:
        """Sends the line if it is due. False once it is answered, or the last try has timed out."""
        if self.answer is None and now - self._sent_at >= self._seconds_each:
            if not self._tries_left:
                return False
            self._tries_left, self._sent_at = self._tries_left - 1, now
            self._send(self.line)
        return self.answer is None

    def take(self, line: NodeLine) -> bool:
        """Whether this line from the node is the answer."""
        if line.kind == "HELLO" if self.line == WHO else answer_to(self.line, line) is not None:
            self.answer = line
        return self.answer is line
