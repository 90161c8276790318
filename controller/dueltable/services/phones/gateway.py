"""The web service's side of the bus: it follows the table, and says what each browser may see.

Secrets leave by two ways only: a seat's view and token go to the phone that holds the seat, and
the codes go to the topic `join`, which spectators may not read.
"""

import asyncio
import time
from pathlib import Path

from dueltable import __version__
from dueltable.bus.address import BrokerAddress
from dueltable.bus.client import Bus, Message
from dueltable.messages.wire import Json
from dueltable.services.phones import mirror
from dueltable.services.phones.notices import Notices
from dueltable.services.phones.relay import Relay
from dueltable.services.phones.seat_store import SeatFile, new_secret
from dueltable.services.phones.seating import Seating
from dueltable.services.web.address import WebAddress
from dueltable.services.web.broadcast import Audience

OPENING_SECONDS = 60.0
"""How long the overlay shows the codes of free seats in a new match."""
_TICK_SECONDS = 1.0
_TICKS_PER_HEALTH = 5
_NOTICE_SECONDS = 5.0
_SEEN_SECONDS = 300.0
"""How coarsely a phone's presence in the lobby is stored, to spare an SD card."""


class Gateway:
    def __init__(self, table_id: str, broker: BrokerAddress, seat_file: Path) -> None:
        topics = (*mirror.TOPICS, "result", "event")
        self.bus = Bus(broker, table_id, topics, self._receive, self._connected, "web")
        self.mirror = mirror.Mirror()
        self.relay = Relay(self.bus.publish)
        self.audience = Audience(self._picture)
        self.informed = asyncio.Event()
        """Set once the first state has come."""
        self.ticks = 0
        self.address = WebAddress()
        """As phones see it."""
        self._notices = Notices()
        self._file = SeatFile(seat_file)
        self.seating = Seating(self._file.load())
        self._saved: Json | None = None
        self._invited: Json | None = None
        self._reported: object = None

    async def run(self, address: WebAddress) -> None:
        self.address = address.as_others_see_it()
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self.bus.run())
            while True:
                await asyncio.sleep(_TICK_SECONDS)
                self.ticks += 1
                if self.ticks % _TICKS_PER_HEALTH == 0:
                    self.address = address.as_others_see_it()
                    # An old connection's will may have said otherwise.
                    self._say_online()
                self.settle()

    @property
    def stale(self) -> str | None:
        if not self.bus.connected.is_set():
            return "The web server has lost the table's broker."
        return self.mirror.why_stale(time.monotonic())

    def settle(self) -> None:
        """After any change: store the seats, and only then tell the overlay and the browsers."""
        if state := self.mirror.state:
            self.informed.set()
            self.seating.follow(state, time.time())
            if (sittings := self.seating.sittings.model_dump()) != self._saved:
                self._file.save(self.seating.sittings)
                self._saved = sittings
            self._report_phones(state)
            if (invitation := self._invitation(state)) != self._invited:
                self.bus.publish("join", invitation, retain=True)
                self._invited = invitation
        self.audience.changed()

    def _report_phones(self, state: Json) -> None:
        """Said again each tick until the state agrees, since a command can be lost."""
        seats = sorted(self.seating.open.holders)
        attempt = seats, state["match"], self.ticks
        if seats != state.get("phones") and attempt != self._reported and not self.stale:
            self._reported = attempt
            self.bus.publish(
                "command", {"id": f"web-{new_secret()}", "do": "phones", "seats": seats}
            )

    def announce(self, text: str) -> None:
        self._notices.tell("phone", text, self.seating.sittings.current.match, time.monotonic())

    def _connected(self) -> None:
        self.mirror.connected(time.monotonic())
        self._invited = None
        self._say_online()
        self.settle()

    def _say_online(self) -> None:
        health = {"online": True, "version": __version__, "url": self.address.url}
        self.bus.publish("health/web", health, retain=True)

    def _receive(self, message: Message) -> None:
        if message.topic in ("result", "event") and message.retained:
            return
        if message.topic == "result":
            self.relay.receive(mirror.read(message) or {})
            return
        if message.topic == "event":
            self._notices.hear(mirror.read(message) or {}, time.monotonic())
        else:
            self.mirror.receive(message, time.monotonic())
        if message.topic == "state":
            self.settle()
        else:
            self.audience.changed()

    def _invitation(self, state: Json) -> Json:
        seating, now = self.seating, time.time()
        holders = seating.open.holders
        recent = self._notices.recent(state["match"], time.monotonic(), _NOTICE_SECONDS)
        return {
            "url": self.address.url,
            "loopback": self.address.is_loopback,
            "match": seating.open.match,
            "opening": not seating.in_lobby and now - seating.open.began_at < OPENING_SECONDS,
            "notice": next((n["text"] for n in reversed(recent) if n["kind"] == "phone"), ""),
            "seats": [
                {
                    "seat": seat,
                    "url": f"{self.address.url}/seat/{seat}#{seating.code(seat, now)}",
                    "taken": seat in holders,
                    "name": holders[seat].name if seat in holders else "",
                }
                for seat in seating.seats
            ],
        }

    def _picture(self, opening: Json) -> Json:
        state, seat, key = self.mirror.state, opening.get("seat"), opening.get("key")
        picture: Json = {
            "view": state,
            "stale": self.stale,
            "problem": self.mirror.problem,
            "notices": self._notices.recent(state and state["match"], time.monotonic()),
        }
        if state and isinstance(seat, str) and isinstance(key, str):
            picture |= self._own_part(seat, key)
        return picture

    def _own_part(self, seat: str, key: str) -> Json:
        seating, now = self.seating, time.time()
        current, coming = seating.sittings.current, seating.sittings.coming
        if not seating.in_lobby and (holder := seating.held(seat, key)):
            you = {"standing": "playing", "token": holder.token}
            return {"you": you, "view": self.mirror.seen_from(seat, current.match)}
        if holder := seating.held(seat, key, coming):
            if now - holder.seen_at > _SEEN_SECONDS:
                holder.seen_at = now
            return {"you": {"standing": "waiting", "token": holder.token, "name": holder.name}}
        if seating.offer(seat, key, now):
            return {"you": {"standing": "offered"}}
        if seat not in seating.seats:
            return {"you": {"standing": "unused"}}
        return {"you": {"standing": "taken" if seat in seating.open.holders else "free"}}
