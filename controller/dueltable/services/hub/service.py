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
from dueltable.services.hub.event_state import EventState, KnownTable
from dueltable.services.hub.flags import verdict
from dueltable.services.hub.store import Logged, Store
from dueltable.services.hub.table_bus import TableBus
from dueltable.services.hub.tables import Table

log = logging.getLogger(__name__)

Result = TypeVar("Result")

REST_SECONDS = 10.0
LOG_SHOWN = 100
_UPDATE_SECONDS = 0.2
_BACKUP_SECONDS = 300.0
_TRANSIENT_REFUSALS = ("stale", "no-answer", "storage", "unconfirmed", "question-open")


class Hub:
    def __init__(self, store: Store, broker: BrokerAddress, rest: float = REST_SECONDS) -> None:
        self.store = store
        self.event = store.load()
        self.log = deque(store.log(LOG_SHOWN), LOG_SHOWN)
        self.table_bus = TableBus(broker)
        self.table_bus.tables |= {table: Table(table) for table in self.event.spots}
        self.problem: str | None = None
        self._rest = rest
        self._changing = asyncio.Lock()
        # Pairing and commits take long enough to hold up the spectators.
        self._worker = ThreadPoolExecutor(1, "event")
        self._commands: dict[str, asyncio.Task[None]] = {}
        self._backed_up = (self.event, time.monotonic())

    async def run(self) -> None:
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self.table_bus.bus.run())
                while True:
                    await asyncio.sleep(_UPDATE_SECONDS)
                    await self._update()
                    self._send_due_commands(tasks)
        finally:
            self._worker.shutdown()
            with contextlib.suppress(DuelTableError):
                self.store.add_moments(self.table_bus.moments)

    async def in_worker(self, job: Callable[[], Result]) -> Result:
        return await asyncio.get_running_loop().run_in_executor(self._worker, job)

    async def change(self, edit: Callable[[EventState], list[tuple[str, str]]]) -> list[Logged]:
        """`edit` works on a copy, and gives lines for the log: who, and what."""
        async with self._changing:
            before, event = self.event, self.event.copy()
            lines = [Logged(time.time(), *line) for line in edit(event)]
            if lines or event != before:
                await self.in_worker(lambda: self._save(event, before, lines))
                self.event = event
                self.log.extendleft(lines)
            return lines

    def _save(self, event: EventState, before: EventState, lines: list[Logged]) -> None:
        progress.settle(event)
        self.store.commit(event, before, lines)

    async def _update(self) -> None:
        """What cannot be saved stays in hand, and is tried again."""
        table_bus = self.table_bus
        endings, moments = len(table_bus.endings), table_bus.moments[:]
        if not table_bus.bus.connected.is_set():
            for table in table_bus.tables.values():
                table.lose()
        try:
            await self.in_worker(self.store.keep_on_disk)
            await self.change(self._take_reports)
            del table_bus.endings[:endings]
            await self.change(self._book)
            if moments:
                await self.in_worker(lambda: self.store.add_moments(moments))
                del table_bus.moments[: len(moments)]
            await self._back_up()
        except DuelTableError as error:
            if self.problem is None:
                log.error("%s", error)
            self.problem = str(error)
        else:
            self.problem = None

    async def _back_up(self) -> None:
        event, at = self._backed_up
        if event is not self.event and time.monotonic() - at > _BACKUP_SECONDS:
            self._backed_up = (self.event, time.monotonic())
            await self.in_worker(self.store.back_up)

    def _reliable(self) -> list[Table]:
        now = time.monotonic()
        return [table for table in self.table_bus.tables.values() if table.is_reliable(now)]

    def _take_reports(self, event: EventState) -> list[tuple[str, str]]:
        lines, wall = [], time.time()
        event.spots |= {
            table: KnownTable(table) for table in self.table_bus.tables.keys() - event.spots
        }
        for table, ending, tonight in self.table_bus.endings:
            if booking := bookings.take_result(event, table, ending, wall, tonight=tonight):
                abandoned = "ended by the hub" if booking.withdrawn else "abandoned"
                undone = abandoned if ending.abandoned else "the end was undone"
                what = verdict(event, booking.outcome) if booking.outcome else undone
                lines.append((f"Table {table}", f"{event.names(booking.players)}: {what}."))
        reconcile.observe(event, self._reliable(), time.monotonic(), wall)
        return lines

    def _book(self, event: EventState) -> list[tuple[str, str]]:
        reconcile.book(event, self._reliable(), time.monotonic(), time.time(), self._rest)
        return []

    def unavailable_tables(self) -> dict[str, str]:
        return reconcile.unavailable(self.table_bus.tables.values(), time.monotonic())

    def _send_due_commands(self, tasks: asyncio.TaskGroup) -> None:
        booked = {pair[1].table: pair for pair in bookings.under_way(self.event)}
        for table in self._reliable():
            if table.id not in self._commands or self._commands[table.id].done():
                due = reconcile.due_command(self.event, table, booked.get(table.id), time.time())
                if due and not reconcile.has_refused(table, time.monotonic()):
                    self._commands[table.id] = tasks.create_task(
                        self._send(table, due, table.state.seq)
                    )

    async def _send(self, table: Table, command: Json, if_seq: int) -> None:
        try:
            await self.table_bus.command(table, command, if_seq)
        except Refusal as refusal:
            if refusal.code not in _TRANSIENT_REFUSALS:
                table.refusal = (time.monotonic(), refusal.message)
