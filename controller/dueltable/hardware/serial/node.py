"""One node's stream of lines, across unplugs and reboots. It does no I/O."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from dueltable.hardware.serial.node_clock import NodeClock
from dueltable.messages.serial_lines import SEQ_WRAP, NodeLine
from dueltable.table_file.wiring import Terminal

SILENT_SECONDS = 2.0
_LONGEST_DELIVERY_SECONDS = 0.1
"""A clock that puts a line further behind its arrival than this has stalled."""
_BACKLOG_SECONDS = 0.25
_CLOCK_RESTART_SECONDS = 1.0


class Signal(NamedTuple):
    terminal: Terminal
    value: int
    t: float
    """When it happened, as closely as the node's clock tells."""
    latest: float
    """When it happened at the latest, going by its arrival."""


class Node:
    def __init__(self, node_id: str) -> None:
        self.id = node_id
        self.port: str | None = None
        self.firmware: str | None = None
        self.online = False
        self.seen_at: float | None = None
        self.heard_to: float | None = None
        self.lost = 0
        self.breaks = 0
        """How often lines may have gone missing: gaps, reboots and outages."""
        self.reboots = 0
        self.bad_lines = 0
        self.last_seq: int | None = None
        self._clock = NodeClock()
        self._recent: deque[NodeLine] = deque(maxlen=256)

    def go_offline(self) -> None:
        if self.online:
            self.online = False
            self.breaks += 1

    def take(self, lines: Sequence[NodeLine], arrived: float) -> list[Signal]:
        """Lines that arrived together."""
        self.online, self.seen_at = True, arrived
        signals: list[Signal] = []
        timed: list[tuple[NodeLine, float]] = []
        for line in lines:
            if self._has_rebooted(line):
                signals += self._signals(timed, arrived)
                timed = []
                self._forget()
            elif line in self._recent:
                continue
            self._count(line)
            timed.append((line, self._clock.observe(line.micros, arrived)))
        return signals + self._signals(timed, arrived)

    def _has_rebooted(self, line: NodeLine) -> bool:
        if self.last_seq is None:
            return False
        follows = line.seq == (self.last_seq + 1) % SEQ_WRAP
        if line.kind == "HELLO" and line.seq == 0 and not follows:
            return True
        # The HELLO may have been lost, but the clock starts again too.
        return (
            self._clock.step_to(line.micros) < -_CLOCK_RESTART_SECONDS and line not in self._recent
        )

    def _forget(self) -> None:
        self.reboots += 1
        self.breaks += 1
        self.last_seq, self._clock = None, NodeClock()
        self._recent.clear()

    def _count(self, line: NodeLine) -> None:
        if self.last_seq is not None and (skipped := (line.seq - self.last_seq - 1) % SEQ_WRAP):
            self.lost += skipped if skipped < SEQ_WRAP // 2 else 1
            self.breaks += 1
        self.last_seq = line.seq
        self._recent.append(line)
        if line.kind == "HELLO":
            self.firmware = line.fields[2]

    def _signals(self, timed: Sequence[tuple[NodeLine, float]], arrived: float) -> list[Signal]:
        signals = []
        newest = max((seconds for _, seconds in timed), default=0)
        # Lines that really waited to be read have a BEAT among them.
        stalled = any(line.kind == "BEAT" for line, _ in timed)
        for line, seconds in timed:
            age = newest - seconds
            t = max(self._clock.to_host(seconds), arrived - age - _LONGEST_DELIVERY_SECONDS)
            self.heard_to = t = min(t, arrived)
            if line.kind in ("HIT", "PIN"):
                number, value = map(int, line.fields[:2])
                terminal = Terminal(self.id, "piezo" if line.kind == "HIT" else "pin", number)
                waited = max(age - _BACKLOG_SECONDS, 0) if stalled else 0
                signals.append(Signal(terminal, value, t, arrived - waited))
        return signals
