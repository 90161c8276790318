"""A source's readings, numbered and resent until the daemon has journalled them."""

import uuid
from collections import deque
from collections.abc import Callable
from itertools import islice

from dueltable.bus.client import Bus
from dueltable.errors import Refusal
from dueltable.messages.observations import CAMERA, Observation
from dueltable.messages.readings import Button, Reading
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
        self._add(device, Reading(t=t, value=value, button=button))

    def add_held(self, panel: str, t: float, button: Button) -> None:
        self._add(panel, Reading(t=t, value=1, button=button, held=True))

    def add_touch(self, panel: str, t: float, disc: str) -> None:
        self._add(panel, Reading(t=t, value=1, disc=disc))

    def add_text(self, panel: str, t: float, text: str) -> None:
        self._add(panel, Reading(t=t, value=1, text=text))

    def add_sight(self, sight: Observation) -> None:
        self._add(CAMERA, Reading(t=sight.rested, value=sight.condition == "ok", sight=sight))

    def _add(self, device: str, reading: Reading) -> None:
        if not self._waiting:
            self._progress_at = self._clock()
        self.seq += 1
        numbers = {"source": self.source, "boot": self.boot, "seq": self.seq}
        self._waiting.append((f"reading/{device}", _on_the_wire(reading) | numbers))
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


def _on_the_wire(reading: Reading) -> Json:
    """Without the keys that do not apply, and with the whole number that a source measured."""
    keys = reading.model_dump(mode="json").items()
    used = {key: value for key, value in keys if value is not None and value is not False}
    return used | {"value": int(reading.value)}
