"""The web service's side of the bus: it follows the table, and says what each browser may see.

Secrets leave by two ways only: a seat's view and token go to the phone that holds the seat, and
the codes go to the topic `join`, which spectators may not read.
"""

import asyncio
import time
from collections.abc import Iterator
from pathlib import Path

from dueltable import __version__
from dueltable.bus.address import BrokerAddress
from dueltable.bus.client import Message
from dueltable.bus.table_client import Staleness, TableClient
from dueltable.messages.events import Event
from dueltable.messages.health import WebHealth
from dueltable.messages.join import Join, JoinSeat
from dueltable.messages.state import State
from dueltable.messages.stats import Stats
from dueltable.messages.wire import Json, encode
from dueltable.services.phones.notices import Notices
from dueltable.services.phones.relay import Relay
from dueltable.services.phones.seat_store import SeatFile
from dueltable.services.phones.seat_views import SeatViews
from dueltable.services.phones.seating import Seating
from dueltable.services.web.address import WebAddress
from dueltable.services.web.broadcast import Broadcaster

OPENING_SECONDS = 60.0
"""How long the overlay shows the codes of free seats in a new match."""
_TICK_SECONDS = 1.0
_TICKS_PER_HEALTH = 5
_NOTICE_SECONDS = 5.0
_SEEN_SECONDS = 300.0
"""How coarsely a phone's presence in the lobby is stored, to spare an SD card."""
_STALE: dict[Staleness, str] = {
    "disconnected": "The web server has lost the table's broker.",
    "stopped": "The table has stopped.",
    "starting": "Waiting for the table to start.",
    "silent": "The table is not answering.",
}


class Gateway:
    def __init__(self, table_id: str, broker: BrokerAddress, seat_file: Path) -> None:
        topics = ("seat/+", "event", "stats/full")
        self.table = TableClient(broker, table_id, topics, self._receive, self._connected, "web")
        self.relay = Relay(self.table.commands)
        self.broadcaster = Broadcaster(self._updates_for)
        self._seat_views = SeatViews()
        self.informed = asyncio.Event()
        """Set once the first state has come."""
        self.ticks = 0
        self.address = WebAddress()
        """As phones see it."""
        self.stats: Stats | None = None
        self._notices = Notices()
        self._file = SeatFile(seat_file)
        self.seating = Seating(self._file.load())
        self._saved: Json | None = None
        self._invited: Join | None = None
        self._reported: object = None

    async def run(self, address: WebAddress) -> None:
        self.address = address.as_others_see_it()
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self.table.bus.run())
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
        why = self.table.why_stale(time.monotonic())
        return _STALE[why] if why else None

    def seen_from(self, seat: str, match: str | None) -> Json | None:
        public = self.table.view
        return self._seat_views.seen_from(seat, match, public).json if public else None

    def settle(self) -> None:
        """After any change: store the seats, and only then tell the overlay and the browsers."""
        if state := self.table.state:
            self.informed.set()
            self.seating.follow(state, time.time())
            if (stored := self.seating.stored.model_dump()) != self._saved:
                self._file.save(self.seating.stored)
                self._saved = stored
            self._report_phones(state)
            if (invitation := self._invitation(state)) != self._invited:
                self.table.bus.publish("join", invitation.dump(), retain=True)
                self._invited = invitation
        self.broadcaster.changed()

    def _report_phones(self, state: State) -> None:
        """Said again each tick until the state agrees, since a command can be lost."""
        seats = sorted(self.seating.open.holders)
        attempt = seats, state.match, self.ticks
        if seats != list(state.phones) and attempt != self._reported and not self.stale:
            self._reported = attempt
            self.table.commands.post({"do": "phones", "seats": seats})

    def announce(self, text: str) -> None:
        self._notices.tell("phone", text, self.seating.stored.current.match, time.monotonic())

    def _connected(self) -> None:
        self._invited = None
        self._say_online()
        self.settle()

    def _say_online(self) -> None:
        health = WebHealth(online=True, version=__version__, url=self.address.url)
        self.table.bus.publish("health/web", health.dump(), retain=True)

    def _receive(self, message: Message) -> None:
        family, _, seat = message.topic.partition("/")
        if family == "seat":
            self._seat_views.receive(seat, message.payload)
        elif family == "stats":
            self.stats = Stats.read(message.payload)
        elif family == "event" and not message.retained and (event := Event.read(message.payload)):
            self._notices.hear(event, time.monotonic())
        if family == "state":
            self.settle()
        elif family != "result":
            self.broadcaster.changed()

    def _invitation(self, state: State) -> Join:
        seating, now = self.seating, time.time()
        holders = seating.open.holders
        recent = self._notices.recent(state.match, time.monotonic(), _NOTICE_SECONDS)
        return Join(
            url=self.address.url,
            loopback=self.address.is_loopback,
            match=seating.open.match,
            opening=not seating.in_lobby and now - seating.open.began_at < OPENING_SECONDS,
            notice=next((n["text"] for n in reversed(recent) if n["kind"] == "phone"), ""),
            seats=tuple(
                JoinSeat(
                    seat=seat,
                    url=f"{self.address.url}/seat/{seat}#{seating.code(seat, now)}",
                    taken=seat in holders,
                    name=holders[seat].name if seat in holders else "",
                )
                for seat in seating.seats
            ),
        )

    def _updates_for(self, opening: Json) -> Iterator[bytes]:
        """All that the browser may see, whenever that differs."""
        sent = b""
        while True:
            latest = encode(self._visible_to(opening))
            yield b"" if latest == sent else latest
            sent = latest

    def _visible_to(self, opening: Json) -> Json:
        view, seat, key = self.table.view, opening.get("seat"), opening.get("key")
        visible: Json = {
            "view": view.json if view else None,
            "stale": self.stale,
            "problem": self.table.health.problem,
            "notices": self._notices.recent(view and view.state.match, time.monotonic()),
        }
        if view and isinstance(seat, str) and isinstance(key, str):
            visible |= self._own_part(seat, key)
            last = self.seating.held(seat, key, self.seating.stored.current)
            if last and view.state.over:
                # The last tap of a match can be a slip too.
                visible["you"]["last_token"] = last.token
        return visible

    def _own_part(self, seat: str, key: str) -> Json:
        seating, now = self.seating, time.time()
        current, coming = seating.stored.current, seating.stored.coming
        if not seating.in_lobby and (holder := seating.held(seat, key)):
            you = {"standing": "playing", "token": holder.token}
            return {"you": you, "view": self.seen_from(seat, current.match)}
        if holder := seating.held(seat, key, coming):
            if now - holder.seen_at > _SEEN_SECONDS:
                holder.seen_at = now
            return {"you": {"standing": "waiting", "token": holder.token, "name": holder.name}}
        if seating.offer(seat, key, now):
            return {"you": {"standing": "offered"}}
        if seat not in seating.seats:
            return {"you": {"standing": "unused"}}
        return {"you": {"standing": "taken" if seat in seating.open.holders else "free"}}
