"""Gives one node its settings, a line and its answer at a time. It does no I/O.

Waiting for each answer is what paces the lines. Firmware that never answers is soon left in peace.
"""

import logging
from collections import deque
from collections.abc import Callable, Sequence

from dueltable.messages.host_lines import answer_to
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
        self._unanswered: deque[bytes] = deque()
        self._tries = 0
        self._sent_at = 0.0

    @property
    def done(self) -> bool:
        return not self._unanswered

    def begin(self, now: float) -> None:
        self.listens, self._unanswered, self._tries = False, deque(self._lines), 0
        self._offer(now)

    def take(self, line: NodeLine, now: float) -> None:
        if self.done or (obeyed := answer_to(self._unanswered[0], line)) is None:
            return
        sent = self._unanswered.popleft()
        if not obeyed:
            log.warning('Node "%s" refused %s. Flash it again.', self._node_id, _words(sent))
        self.listens, self._tries = True, 0
        self._offer(now)

    def poll(self, now: float) -> None:
        if self.done or now - self._sent_at < _ANSWER_SECONDS:
            return
        if self._tries == _TRIES:
            if self.listens:
                waiting = _words(self._unanswered[0])
                log.warning('Node "%s" did not confirm %s. Replug it.', self._node_id, waiting)
            self._unanswered.clear()
        self._offer(now)

    def _offer(self, now: float) -> None:
        if not self.done:
            self._tries, self._sent_at = self._tries + 1, now
            self._send(self._unanswered[0])


def _words(line: bytes) -> str:
    return line.decode().strip()
