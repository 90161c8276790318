"""The hub: nothing is shown, or sent to a table, before it is in the event's file."""

import asyncio
import contextlib
import logging
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from dueltable.bus.address import BrokerAddress
from dueltable.errors import DuelTableError, Refusal
from dueltable.messages.wire import Json
from dueltable.services.hub import bookings, progress, reconcile
from dueltable.services.hub.event_state import EventState, Spot
from dueltable.services.hub.flags import verdict
from dueltable.services.hub.store import Logged, Store
from dueltable.services.hub.table_bus import TableBus
from dueltable.services.hub.tables import Table

log = logging.getLogger(__name__)

Result = TypeVar("Result")

REST_SECONDS = 10.0
LOG_SHOWN = 100
_LOOK_SECONDS = 0.2
_BACKUP_SECONDS = 300.0
_PASSING = ("stale", "no-answer", "storage", "unconfirmed", "question-open")


class Hub:
    def __init__(self, store: Store, broker: BrokerAddress, rest: float = REST_SECONDS) -> None:
        self.store = store
        self.night = store.load()
        self.log = deque(store.log(LOG_SHOWN), LOG_SHOWN)
        self.floor = TableBus(broker)
        self.floor.tables |= {table: Table(table) for table in self.night.spots}
        self.problem: str | None = None
        self._rest = rest
        self._changing = asyncio.Lock()
        # Pairing and commits take long enough to hold up the spectators.
        self._worker = ThreadPoolExecutor(1, "event")
        self._commands: dict[str, asyncio.Task[None]] = {}
        self._backed_up = (self.night, time.monotonic())

    async def run(self) -> None:
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self.floor.bus.run())
                while True:
                    await asyncio.sleep(_LOOK_SECONDS)
                    await self._look()
                    self._steer(tasks)
        finally:
            self._worker.shutdown()
            with contextlib.suppress(DuelTableError):
                self.store.add_moments(self.floor.moments)

    async def in_worker(self, job: Callable[[], Result]) -> Result:
        return await asyncio.get_running_loop().run_in_executor(self._worker, job)

    async def change(self, edit: Callable[[EventState], list[tuple[str, str]]]) -> list[Logged]:
        """`edit` works on a copy, and gives lines for the log: who, and what."""
        async with self._changing:
            before, night = self.night, self.night.copy()
            lines = [Logged(time.time(), *line) for line in edit(night)]
            if lines or night != before:
                await self.in_worker(lambda: self._save(night, before, lines))
                self.night = night
                self.log.extendleft(lines)
            return lines

    def _save(self, night: EventState, before: EventState, lines: list[Logged]) -> None:
        progress.settle(night)
        self.store.commit(night, before, lines)

    async def _look(self) -> None:
        """What cannot be saved stays in hand, and is tried again."""
        floor = self.floor
        endings, moments = len(floor.endings), floor.moments[:]
        if not floor.bus.connected.is_set():
            for table in floor.tables.values():
                table.lose()
        try:
            await self.in_worker(self.store.keep_on_disk)
            await self.change(self._take_news)
            del floor.endings[:endings]
            await self.change(self._book)
            if moments:
                await self.in_worker(lambda: self.store.add_moments(moments))
                del floor.moments[: len(moments)]
            await self._back_up()
        except DuelTableError as error:
            if self.problem is None:
                log.error("%s", error)
            self.problem = str(error)
        else:
            self.problem = None

    async def _back_up(self) -> None:
        night, at = self._backed_up
        if night is not self.night and time.monotonic() - at > _BACKUP_SECONDS:
            self._backed_up = (self.night, time.monotonic())
            await self.in_worker(self.store.back_up)

    def _reliable(self) -> list[Table]:
        now = time.monotonic()
        return [table for table in self.floor.tables.values() if table.is_reliable(now)]

    def _take_news(self, night: EventState) -> list[tuple[str, str]]:
        lines, wall = [], time.time()
        night.spots |= {table: Spot(table) for table in self.floor.tables.keys() - night.spots}
        for table, ending, tonight in self.floor.endings:
            if booking := bookings.take_result(night, table, ending, wall, tonight=tonight):
                undone = "abandoned" if ending.abandoned else "the end was undone"
                what = verdict(night, booking.outcome) if booking.outcome else undone
                lines.append((f"Table {table}", f"{night.names(booking.players)}: {what}."))
        reconcile.observe(night, self._reliable(), time.monotonic(), wall)
        return lines

    def _book(self, night: EventState) -> list[tuple[str, str]]:
        now = time.monotonic()
        free = [table.id for table in self._reliable() if reconcile.is_free(table, now, self._rest)]
        bookings.book(night, sorted(free, key=natural_order), time.time())
        return []

    def _steer(self, tasks: asyncio.TaskGroup) -> None:
        booked = {pair[1].table: pair for pair in bookings.under_way(self.night)}
        for table in self._reliable():
            if table.id not in self._commands or self._commands[table.id].done():
                due = reconcile.due_command(self.night, table, booked.get(table.id), time.time())
                if due and not reconcile.has_refused(table, time.monotonic()):
                    self._commands[table.id] = tasks.create_task(
                        self._send(table, due, table.state.seq)
                    )

    async def _send(self, table: Table, command: Json, if_seq: int) -> None:
        try:
            await self.floor.command(table, command, if_seq)
        except Refusal as refusal:
            if refusal.code not in _PASSING:
                table.refusal = (time.monotonic(), refusal.message)


def natural_order(table_id: str) -> tuple[str, int, str]:
    """Table 2 comes before table 10."""
    stem = table_id.rstrip("0123456789")
    return stem, int(table_id[len(stem) :] or 0), table_id
