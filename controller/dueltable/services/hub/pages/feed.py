"""What each browser has yet to be told. Every piece is encoded once, however many are watching."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice

from dueltable.messages.wire import Json, encode
from dueltable.services.hub.event_state import EventState, Tournament
from dueltable.services.hub.flags import flags
from dueltable.services.hub.notices import notices
from dueltable.services.hub.pages import views
from dueltable.services.hub.service import Hub
from dueltable.services.hub.tables import Table
from dueltable.services.web.broadcast import Broadcaster

_GATHER_SECONDS = 0.1
"""States that arrive within this long share one message."""
_REFRESH_SECONDS = 0.5
_BACKLOG = 4096
"""A browser further behind than this many states skips to the present."""
_PUBLIC = ("event", "standings", "schedule", "bracket")
_PRIVATE = ("results", "players", "steps", "flags", "notices", "health", "log")
_OF_THE_EVENT: dict[str, Callable[[EventState, Tournament | None], object]] = {
    "event": views.summary,
    "standings": views.league,
    "bracket": views.tree,
    "results": views.played,
    "schedule": lambda event, _: views.schedule(event),
    "players": lambda event, _: event.listed,
    "flags": lambda event, _: [flag._asdict() for flag in flags(event)],
    "steps": lambda event, _: [
        {"id": step.id, "text": step.text, "undone": step.undone}
        for step in reversed(event.steps.values())
    ],
}


class Feed:
    def __init__(self, hub: Hub, is_organiser: Callable[[str], bool]) -> None:
        self.broadcaster = Broadcaster(self._updates_for)
        self._hub = hub
        self._is_organiser = is_organiser
        self._boards: dict[str, bytes] = {}
        self._states: deque[tuple[str, bytes]] = deque(maxlen=_BACKLOG)
        self._states_seen = 0
        self._event = hub.event
        self._of_the_event: dict[tuple[str, int | None], bytes] = {}
        """By name and tournament. Each is made when a browser first wants it."""
        self._of_the_moment: dict[str, bytes] = {}
        self._changed = asyncio.Event()
        hub.table_bus.on_state = self._add_state
        self.refresh()

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._keep_fresh())
            while True:
                await self._changed.wait()
                self._changed.clear()
                self.broadcaster.changed()
                await asyncio.sleep(_GATHER_SECONDS)

    async def _keep_fresh(self) -> None:
        while True:
            await asyncio.sleep(_REFRESH_SECONDS)
            self.refresh()

    def _board(self, table: Table) -> bytes:
        online = table.is_online(time.monotonic())
        return encode(views.scoreboard(self._hub.event, table, online=online))

    def _add_state(self, table: Table) -> None:
        self._boards[table.id] = board = self._board(table)
        self._states.append((table.id, board))
        self._states_seen += 1
        self._changed.set()

    def refresh(self) -> None:
        hub, now = self._hub, time.monotonic()
        for table in hub.table_bus.tables.values():
            if self._boards.get(table.id) != self._board(table):
                self._add_state(table)
        unavailable = hub.unavailable_tables()
        fresh = {
            "notices": encode(notices(hub, now, time.time())),
            "health": encode(
                {
                    table.id: _health(hub.event, table) | {"available": table.id not in unavailable}
                    for table in hub.table_bus.tables.values()
                }
            ),
            "log": encode([line._asdict() for line in hub.log]),
        }
        if hub.event is not self._event or fresh != self._of_the_moment:
            self._changed.set()
        if hub.event is not self._event:
            self._event, self._of_the_event = hub.event, {}
        self._of_the_moment = fresh

    def _section(self, name: str, wanted: object) -> bytes:
        if name in self._of_the_moment:
            return self._of_the_moment[name]
        tournament = views.chosen(self._event, wanted) or self._event.tournament
        key = name, tournament.id if tournament else None
        if key not in self._of_the_event:
            self._of_the_event[key] = encode(_OF_THE_EVENT[name](self._event, tournament))
        return self._of_the_event[key]

    def _updates_for(self, opening: Json) -> Iterator[bytes]:
        """An overlay names its `table`. The list of `results` is long, so it must be asked for."""
        only = str(opening["table"]) if opening.get("table") else None
        token, public = str(opening.get("token")), _PUBLIC + ("results",) * ("results" in opening)
        organiser, seen = self._is_organiser(token), None
        sent: dict[str, bytes] = {}
        while True:
            if organiser and not self._is_organiser(token):
                # Greeted afresh as one of the crowd, the page asks for the password again.
                organiser, seen, sent = False, None, {}
            parts = self._tables_since(seen, only)
            if seen is None:
                parts["hello"] = encode({"now": time.time(), "organiser": organiser})
            seen = self._states_seen
            for name in ("schedule",) if only else public + _PRIVATE * organiser:
                if (section := self._section(name, opening.get("tournament"))) != sent.get(name):
                    parts[name] = section
                sent[name] = section
            yield _joined(tuple(parts.items()))

    def _tables_since(self, seen: int | None, only: str | None) -> dict[str, bytes]:
        if seen is None or self._states_seen - seen > len(self._states):
            boards = list(self._boards.items())
        else:
            boards = list(islice(reversed(self._states), self._states_seen - seen))[::-1]
        wanted = [board for table, board in boards if only in (None, table)]
        return {"tables": _as_list(tuple(wanted))} if wanted else {}


@lru_cache(maxsize=8)
def _joined(parts: tuple[tuple[str, bytes], ...]) -> bytes:
    """Most browsers are due the same message, and so share one copy of it."""
    members = b",".join(b'"%s":%s' % (name.encode(), section) for name, section in parts)
    return members and b"{" + members + b"}"


@lru_cache(maxsize=8)
def _as_list(boards: tuple[bytes, ...]) -> bytes:
    return b"[" + b",".join(boards) + b"]"


def _health(event: EventState, table: Table) -> Json:
    sensors = table.health["bridge"].sensors if "bridge" in table.health else {}
    return {
        "closed": table.id in event.spots and event.spots[table.id].closed,
        "sensors": {name: sensor.condition for name, sensor in sensors.items()},
        "faults": table.faults(),
    }
