"""What each browser has yet to be told. Every piece is encoded once, however many are watching."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from dueltable.messages.wire import Json, encode
from dueltable.services.hub.event_state import CASUAL, EventState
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
_PUBLIC = ("event", "standings", "schedule", "bracket", "recent")
_PRIVATE = ("players", "fixtures", "flags", "notices", "health", "log")


class _Cursor(NamedTuple):
    token: str
    """The organiser's. A spectator's is empty."""
    only: str | None
    """The one table that an overlay shows."""
    states: int | None = None
    revision: int = 0


class Feed:
    def __init__(self, hub: Hub, is_organiser: Callable[[str], bool]) -> None:
        self.broadcaster = Broadcaster(self._updates_for)
        self._hub = hub
        self._is_organiser = is_organiser
        self._boards: dict[str, tuple[bool, bytes]] = {}
        self._states: deque[tuple[str, bytes]] = deque(maxlen=_BACKLOG)
        self._states_seen = 0
        self._sections: dict[str, tuple[int, bytes]] = {}
        """Each with the revision in which it last changed."""
        self._revision = 0
        self._drawn_from: EventState | None = None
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

    def _add_state(self, table: Table) -> None:
        online = table.is_online(time.monotonic())
        board = encode(views.scoreboard(table, online=online))
        self._boards[table.id] = online, board
        self._states.append((table.id, board))
        self._states_seen += 1
        self._changed.set()

    def refresh(self) -> None:
        hub, now = self._hub, time.monotonic()
        for table in hub.table_bus.tables.values():
            if table.id not in self._boards or self._boards[table.id][0] != table.is_online(now):
                self._add_state(table)
        fresh: Json = {
            "notices": notices(hub, now, time.time()),
            "health": {
                table.id: _health(hub.event, table) for table in hub.table_bus.tables.values()
            },
            "log": [line._asdict() for line in hub.log],
        }
        if hub.event is not self._drawn_from:
            self._drawn_from = hub.event
            fresh |= _event_sections(hub.event)
        for name, value in fresh.items():
            encoded = encode(value)
            if name not in self._sections or encoded != self._sections[name][1]:
                self._revision += 1
                self._sections[name] = self._revision, encoded
                self._changed.set()

    def _updates_for(self, opening: Json) -> Iterator[bytes]:
        only = str(opening["table"]) if opening.get("table") else None
        token = str(opening.get("token"))
        cursor = _Cursor(token if self._is_organiser(token) else "", only)
        while True:
            update, cursor = self._update_for(cursor)
            yield update

    def _update_for(self, cursor: _Cursor) -> tuple[bytes, _Cursor]:
        if cursor.token and not self._is_organiser(cursor.token):
            # Greeted afresh as one of the crowd, the page asks for the password again.
            cursor = _Cursor("", cursor.only)
        parts, only, organiser = [], cursor.only, bool(cursor.token)
        if cursor.states is None:
            parts.append(b'"hello":' + encode({"now": time.time(), "organiser": organiser}))
        behind = _BACKLOG + 1 if cursor.states is None else self._states_seen - cursor.states
        if behind > len(self._states):
            boards = [(table, board) for table, (_, board) in self._boards.items()]
        else:
            boards = list(islice(reversed(self._states), behind))[::-1]
        if wanted := [board for table, board in boards if only in (None, table)]:
            parts.append(b'"tables":[' + b",".join(wanted) + b"]")
        for name in ("schedule",) if only else _PUBLIC + _PRIVATE * organiser:
            revision, section = self._sections[name]
            if revision > cursor.revision:
                parts.append(b'"%s":%s' % (name.encode(), section))
        update = b"{" + b",".join(parts) + b"}" if parts else b""
        return update, cursor._replace(states=self._states_seen, revision=self._revision)


def _event_sections(event: EventState) -> Json:
    current = (CASUAL, event.tournament and event.tournament.id)
    return {
        "event": views.summary(event),
        "standings": views.league(event),
        "schedule": views.schedule(event),
        "bracket": views.tree(event),
        "recent": views.recent(event),
        "players": list(event.players.values()),
        "fixtures": [
            views.fixture_view(event, fixture)
            for fixture in event.fixtures.values()
            if fixture.tournament in current and fixture.outcome and len(fixture.players) > 1
        ],
        "flags": [flag._asdict() for flag in flags(event)],
    }


def _health(event: EventState, table: Table) -> Json:
    sensors = table.health["bridge"].sensors if "bridge" in table.health else {}
    return {
        "closed": table.id in event.spots and event.spots[table.id].closed,
        "sensors": {name: sensor.condition for name, sensor in sensors.items()},
        "faults": table.faults(),
    }
