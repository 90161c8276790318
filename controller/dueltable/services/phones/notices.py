"""What everyone must be told, kept long enough for a phone that was asleep to hear it."""

import uuid
from collections import deque

from dueltable.messages.events import Event
from dueltable.messages.wire import Json

ANNOUNCED = ("undo", "redo", "request", "concede")
KEPT_SECONDS = 120.0


class Notices:
    def __init__(self) -> None:
        self._said: deque[tuple[float, object, Json]] = deque(maxlen=3)

    def tell(self, kind: str, text: str, match: object, now: float, seat: str = "") -> None:
        """With a seat, only that seat's page shows it."""
        notice = {"id": uuid.uuid4().hex[:8], "kind": kind, "text": text}
        self._said.append((now, match, notice | {"seat": seat} if seat else notice))

    def hear(self, event: Event, now: float) -> None:
        if event.kind in ANNOUNCED and event.text:
            self.tell(event.kind, event.text, event.match, now)
        elif event.kind == "notice" and event.seat:
            self.tell(event.kind, event.text, event.match, now, event.seat)

    def recent(self, match: object, now: float, seconds: float = KEPT_SECONDS) -> list[Json]:
        return [notice for at, of, notice in self._said if of == match and now - at <= seconds]
