"""A source's readings, numbered and resent until the daemon has journalled them."""

import uuid
from collections import deque
from collections.abc import Callable
from itertools import islice

from dueltable.bus.client import Bus
from dueltable.errors import Refusal
from dueltable.messages.observations import CAMERA, Observation
from dueltable.messages.readings import Button
from dueltable.messages.wire import Json, decode

CAPACITY = 10_000
IN_FLIGHT = 100
"""Readings sent ahead of the acknowledgement: few enough for any broker's queue."""
RESEND_SECONDS = 0.5


class Outbox:
    """Its owner subscribes to `ack/<source>`, and calls `resend_overdue` a few times a second."""

    def __init__(self, bus: Bus, source: str, clock: Callable[[], float]) -> None:
        self.source = source
        self.boot = uuid.uuid4().hex[:12]
        self.seq = 0
        self._bus = bus
        self._clock = clock
        self._waiting: deque[tuple[str, Json]] = deque(maxlen=CAPACITY)
        self._sent = 0
        self._progress_at = clock()

    def __len__(self) -> int:
        return len(self._waiting)

    @property
    def oldest(self) -> int:
        return self.seq - len(self._waiting) + 1

    def add(self, device: str, t: float, value: int, button: Button | None = None) -> None:
        self._add(device, t, value, {"button": button} if button else {})

    def add_held(self, panel: str, t: float, button: Button) -> None:
        self._add(panel, t, 1, {"button": button, "held": True})

    def add_sight(self, sight: Observation) -> None:
        seen = sight.model_dump(mode="json")
        self._add(CAMERA, sight.rested, int(sight.condition == "ok"), {"sight": seen})

    def _add(self, device: str, t: float, value: int, more: Json) -> None:
        if not self._waiting:
            self._progress_at = self._clock()
        self.seq += 1
        reading = {
            "source": self.source,
            "boot": self.boot,
            "seq": self.seq,
            "t": t,
            "value": value,
            **more,
        }
        self._waiting.append((f"reading/{device}", reading))
        self._send_next()

    def acknowledge(self, payload: bytes) -> None:
        try:
            ack = decode(payload)
        except Refusal:
            return
        if ack.get("boot") != self.boot or type(ack.get("seq")) is not int:
            return
        while self._waiting and self.oldest <= ack["seq"]:
            self._waiting.popleft()
            self._progress_at = self._clock()
        self._send_next()

    def resend_overdue(self) -> None:
        if self._clock() - self._progress_at >= RESEND_SECONDS and self._bus.backlog < IN_FLIGHT:
            self.resend()

    def resend(self) -> None:
        self._sent = 0
        self._progress_at = self._clock()
        self._send_next()

    def _send_next(self) -> None:
        already = max(self._sent - self.oldest + 1, 0)
        for topic, reading in islice(self._waiting, already, IN_FLIGHT):
            self._bus.publish(topic, {**reading, "sent": self._clock()})
            self._sent = reading["seq"]
