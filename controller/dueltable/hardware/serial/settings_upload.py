"""Gives one node its settings, a line and its answer at a time. It does no I/O.

Waiting for each answer is what paces the lines. Firmware that never answers is soon left in peace.
"""

import logging
from collections import deque
from collections.abc import Callable, Sequence

from dueltable.hardware.serial.request import Request
from dueltable.messages.serial_lines import NodeLine

log = logging.getLogger(__name__)

_ANSWER_SECONDS = 1.0
_TRIES = 5


class SettingsUpload:
    def __init__(self, node_id: str, lines: Sequence[bytes], send: Callable[[bytes], None]) -> None:
        self.listens = False
        """Whether the node has answered anything since it connected."""
        self._node_id = node_id
        self._lines = lines
        self._send = send
        self._unanswered: deque[Request] = deque()

    @property
    def done(self) -> bool:
        return not self._unanswered

    def begin(self, now: float) -> None:
        self.listens = False
        self._unanswered = deque(
            Request(line, self._send, _TRIES, _ANSWER_SECONDS) for line in self._lines
        )
        self.poll(now)

    def take(self, line: NodeLine, now: float) -> None:
        if self.done or not self._unanswered[0].take(line):
            return
        request = self._unanswered.popleft()
        if not request.obeyed:
            log.warning('Node "%s" refused %s. Flash it again.', self._node_id, request)
        self.listens = True
        self.poll(now)

    def poll(self, now: float) -> None:
        if self.done or (request := self._unanswered[0]).poll(now):
            return
        if self.listens:
            log.warning('Node "%s" did not confirm %s. Replug it.', self._node_id, request)
        self._unanswered.clear()
