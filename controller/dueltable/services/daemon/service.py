"""The daemon: take what has queued, commit it, and only then say so."""

import asyncio
import logging
from collections import deque

from dueltable.bus.address import BrokerAddress
from dueltable.bus.client import Bus, Message
from dueltable.errors import DuelTableError, Refusal
from dueltable.messages.observations import CAMERA
from dueltable.messages.readings import BRIDGE
from dueltable.services.daemon import floods, hub_commands, inbox, presence
from dueltable.services.daemon.batch import failure
from dueltable.services.daemon.inbox import Arrival
from dueltable.services.daemon.journalled_table import JournalledTable
from dueltable.services.daemon.publisher import Publisher
from dueltable.services.daemon.statistics import Statistics
from dueltable.table.step import DeviceReading, Input, Opened, Tick, awaits_time

log = logging.getLogger(__name__)

_TOPICS = ("command", hub_commands.COMMANDS, "heard/+", *presence.TOPICS)
_READINGS = "reading/+"
_LARGEST_BATCH = 200
_TICK_SECONDS, _IDLE_TICK_SECONDS = 0.05, 0.5
_FLOOD_NEWS_SECONDS = 0.2
_GATHER_SECONDS = 0.01


def _may_flood(arrival: Arrival) -> bool:
    if not isinstance(arrival.given, DeviceReading):
        return arrival.topic.startswith("reading/")
    reading = arrival.given.reading
    return reading.source != BRIDGE and not (reading.button and reading.seq is not None)


def _can_wait(arrival: Arrival) -> bool:
    pressed = isinstance(arrival.given, DeviceReading) and arrival.given.reading.button
    return _may_flood(arrival) and not pressed


class Daemon:
    def __init__(
        self, journalled: JournalledTable, table_id: str, broker: BrokerAddress, *, alone: bool
    ) -> None:
        """`alone`: the broker was started for this daemon, so no other can be on it."""
        self.journalled = journalled
        topics = (*_TOPICS, _READINGS)
        self.bus = Bus(broker, table_id, topics, self._receive, self._connected, "daemon")
        self.ready = asyncio.Event()
        self.menu_changed = asyncio.Event()
        """Set once the journal holds the change."""
        self._alone = alone
        self._presence = presence.Presence(self.bus, table_id, self._overwritten)
        self._publisher = Publisher(self.bus, journalled.results)
        self._statistics = Statistics(self.bus, journalled, lambda: self.idle, self.give)
        self._queue: deque[Arrival] = deque()
        self._wake = asyncio.Event()
        self._reconnected = False
        self._busy = False
        self._repairs = 0
        self._floods = floods.Floods()
        self._floods_told_at = journalled.now()

    @property
    def idle(self) -> bool:
        return not (self._queue or self._busy or self._publisher.pending)

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self.bus.run())
            await self.bus.connected.wait()
            await self._presence.claim(alone=self._alone)
            await self.journalled.take([Arrival("opened", Opened())])
            tasks.create_task(self._presence.keep())
            tasks.create_task(self._statistics.run())
            while True:
                await self._turn()

    def tick(self) -> None:
        self.give("tick", Tick())

    def give(self, topic: str, given: Input) -> None:
        """An input from this process, which no client of the bus can send."""
        self._queue.append(Arrival(topic, given))
        self._wake.set()

    def _connected(self) -> None:
        self._reconnected = True
        self._wake.set()

    def _overwritten(self) -> None:
        self._publisher.expect_any_seat()
        self._connected()

    def _receive(self, message: Message) -> None:
        if message.topic in presence.TOPICS:
            self._presence.receive(message)
        elif not message.retained and message.payload:
            arrival = inbox.read(message)
            if self._admits(arrival):
                self._queue.append(arrival)
                self._wake.set()

    def _admits(self, arrival: Arrival) -> bool:
        if not _may_flood(arrival):
            return True
        now = self.journalled.now()
        before = self._floods.muted(now)
        made = arrival.given.reading.t if isinstance(arrival.given, DeviceReading) else None
        admitted = self._floods.admits(arrival.topic.partition("/")[2], now, made)
        if self._floods.muted(now) != before:
            kept = (a for a in self._queue if a.topic != arrival.topic or not _may_flood(a))
            self._queue = deque(kept)
            self._follow_floods()
        return admitted

    def _follow_floods(self) -> None:
        now, config = self.journalled.now(), self.journalled.config
        self._floods_told_at = now
        self._floods.time_passes(now)
        heard = self._floods.for_the_referee(now)
        self._queue.append(Arrival(f"heard/{floods.SOURCE}", heard, heard.model_dump_json()))
        self._wake.set()
        if self._presence.warning != self._floods.warning:
            self._presence.warning = self._floods.warning
            log.warning("%s", self._floods.warning or "The flood of readings has ended.")
            self._presence.announce()
        # Merely receiving a flood would fill a Pi's core, and the broker's queue for this client.
        # A topic of the bridge's is never left, or all its readings would wait on the gap.
        readings = [_READINGS]
        if muted := self._floods.muted(now).difference(config.bridged, config.panel_seats):
            known = {*config.roles, *config.panel_seats, CAMERA}
            readings = [f"reading/{device}" for device in sorted(known - muted)]
        self.bus.listen_to((*_TOPICS, *readings))

    def _floods_need_telling(self) -> bool:
        """The journal may also remember a flood from before a restart."""
        cursors = self.journalled.state.cursors
        told = any(cursor.faulty for cursor in cursors if cursor.source == floods.SOURCE)
        due = self.journalled.now() - self._floods_told_at > _FLOOD_NEWS_SECONDS
        return due and (told or bool(self._floods.flooding))

    async def _turn(self) -> None:
        if self._reconnected:
            self._reconnected = False
            self._presence.announce()
            self._publisher.everything(self.journalled.state)
            self._statistics.publish_again()
            self.ready.set()
        if self._floods_need_telling():
            self._follow_floods()
        if not self._queue:
            self._wake.clear()
            delay = _TICK_SECONDS if awaits_time(self.journalled.state) else _IDLE_TICK_SECONDS
            timer = asyncio.get_running_loop().call_later(delay, self.tick)
            await self._wake.wait()
            timer.cancel()
            return
        self._busy = True
        if (due := self.journalled.state.bot_due) is not None and self.journalled.now() >= due:
            # A steady stream of presses would keep the timer from ever firing.
            self.tick()
        if all(map(_can_wait, self._queue)):
            # Committed one by one, a flood would only ever show as the pace of the disk.
            await asyncio.sleep(_GATHER_SECONDS)
        arrivals = [self._queue.popleft() for _ in range(min(len(self._queue), _LARGEST_BATCH))]
        menu = self.journalled.state.menu
        try:
            batch = await self.journalled.take(arrivals)
        except DuelTableError as error:
            self._cannot_write(arrivals, str(error))
        else:
            self._publisher.changes(batch)
            self._statistics.follow(batch)
            if batch.state.menu != menu:
                self.menu_changed.set()
            if self._repairs != self.journalled.repairs:
                # Results could not be read, or were not published, while it was damaged.
                self._repairs, self._reconnected = self.journalled.repairs, True
            if batch.transaction.inputs and self._presence.problem:
                log.info("The journal can be written again.")
                self._presence.problem = None
                self._presence.announce()
        self._busy = False
        # A long queue must not keep the bus from sending what was just said.
        await asyncio.sleep(0)

    def _cannot_write(self, arrivals: list[Arrival], problem: str) -> None:
        """Readings go unacknowledged and come again. Commands are refused, and may be resent."""
        if self._presence.problem is None:
            log.error("%s", problem)
            self._presence.problem = "Nothing can be saved, so play is on hold. Is the disk full?"
            self._presence.announce()
        refusal = Refusal("storage", problem)
        if self.journalled.in_doubt:
            doubt = "The command may or may not take effect. Send it again with the same id."
            refusal = Refusal("unconfirmed", f"{doubt} {problem}")
        for arrival in arrivals:
            if topic := arrival.answered_on:
                first = self.journalled.first_result(arrival)
                self.bus.publish(topic, first or failure(arrival, refusal))
