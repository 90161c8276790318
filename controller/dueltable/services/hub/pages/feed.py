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
    edition: int = 0


class Feed:
    def __init__(self, hub: Hub, is_organiser: Callable[[str], bool]) -> None:
        self.broadcaster = Broadcaster(self._updates_for)
        self._hub = hub
        self._is_organiser = is_organiser
        self._boards: dict[str, tuple[bool, bytes]] = {}
        self._states: deque[tuple[str, bytes]] = deque(maxlen=_BACKLOG)
        self._states_seen = 0
        self._sections: dict[str, tuple[int, bytes]] = {}
        """Each with the edition in which it last changed."""
        self._edition = 0
        self._drawn_from: EventState | None = None
        self._news = asyncio.Event()
        hub.floor.on_state = self._add_state
        self.refresh()

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._keep_fresh())
            while True:
                await self._news.wait()
                self._news.clear()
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
        self._news.set()

    def refresh(self) -> None:
        hub, now = self._hub, time.monotonic()
        for table in hub.floor.tables.values():
            if table.id not in self._boards or self._boards[table.id][0] != table.is_online(now):
                self._add_state(table)
        fresh: Json = {
            "notices": notices(hub, now, time.time()),
            "health": {table.id: _health(hub.night, table) for table in hub.floor.tables.values()},
            "log": [line._asdict() for line in hub.log],
        }
        if hub.night is not self._drawn_from:
            self._drawn_from = hub.night
            fresh |= _of_night(hub.night)
        for name, value in fresh.items():
            encoded = encode(value)
            if name not in self._sections or encoded != self._sections[name][1]:
                self._edition += 1
                self._sections[name] = self._edition, encoded
                self._news.set()

    def _updates_for(self, opening: Json) -> Iterator[bytes]:
        only = str(opening["table"]) if opening.get("table") else None
        token = str(opening.get("token"))
        cursor = _Cursor(token if self._is_organiser(token) else "", only)
        while True:
            update, cursor = self._news_for(cursor)
            yield update

    def _news_for(self, cursor: _Cursor) -> tuple[bytes, _Cursor]:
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
            edition, section = self._sections[name]
            if edition > cursor.edition:
                parts.append(b'"%s":%s' % (name.encode(), section))
        news = b"{" + b",".join(parts) + b"}" if parts else b""
        return news, cursor._replace(states=self._states_seen, edition=self._edition)


def _of_night(night: EventState) -> Json:
    current = (CASUAL, night.tournament and night.tournament.id)
    return {
        "event": views.event(night),
        "standings": views.league(night),
        "schedule": views.schedule(night),
        "bracket": views.tree(night),
        "recent": views.recent(night),
        "players": list(night.players.values()),
        "fixtures": [
            views.fixture_view(night, fixture)
            for fixture in night.fixtures.values()
            if fixture.tournament in current and fixture.outcome and len(fixture.players) > 1
        ],
        "flags": [flag._asdict() for flag in flags(night)],
    }


def _health(night: EventState, table: Table) -> Json:
    sensors = table.health["bridge"].sensors if "bridge" in table.health else {}
    return {
        "closed": table.id in night.spots and night.spots[table.id].closed,
        "sensors": {name: sensor.condition for name, sensor in sensors.items()},
        "faults": table.faults(),
    }
