"""The real stack wired to simulated hardware: gpiozero's mock pins, and nodes that write bytes.

On a stepped clock nothing happens until `advance`, and every call returns only once the stack has
dealt with it. That is what lets a whole match run in seconds, the same way each time.
"""

import asyncio
import contextlib
import tempfile
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from pathlib import Path

from gpiozero.pins.mock import MockFactory

from dueltable.bus.address import BrokerAddress
from dueltable.bus.client import Message
from dueltable.bus.commands import with_new_id
from dueltable.bus.outbox import Outbox
from dueltable.bus.table_client import TableClient
from dueltable.cards.library import PathLibrary
from dueltable.errors import DuelTableError
from dueltable.messages.observations import Observation
from dueltable.messages.readings import Button
from dueltable.messages.wire import Json, decode
from dueltable.services.bridge.service import Hardware
from dueltable.services.runner.loop import alongside
from dueltable.services.runner.stack import Stack, running_stack
from dueltable.sim.fake_node import BEAT_SECONDS, HAS_PTY, FakeNode
from dueltable.storage.data_folder import TableFiles
from dueltable.table_file.model import TableFile
from dueltable.table_file.wiring import wires

_TIMEOUT_SECONDS = 20
_MOST_LAG_SECONDS = 0.05
_NO_ANSWER = "The simulated table stopped answering."


class SimulatedStack:
    stack: Stack

    def __init__(self, file: TableFile, *, stepped: bool) -> None:
        self.bridge_health: Json = {}
        self.events: deque[Json] = deque(maxlen=100)
        self.nodes: dict[str, FakeNode] = {}
        self._file = file
        self._stepped = stepped
        self._now = self._beat_at = time.monotonic()
        self.clock: Callable[[], float] = (lambda: self._now) if stepped else time.monotonic
        self._pins = MockFactory()
        self._wires = {(wire.device, wire.button): wire for wire in wires(file)}

    @property
    def state(self) -> Json:
        return self._client.view.json if self._client.view else {"seq": -1}

    @contextlib.asynccontextmanager
    async def running(
        self, data: Path | None, broker: BrokerAddress | None, *, pty: bool = HAS_PTY
    ) -> AsyncIterator[None]:
        async with contextlib.AsyncExitStack() as parts:
            scratch = Path(parts.enter_context(tempfile.TemporaryDirectory(prefix="dueltable-")))
            for node in self._file.nodes:
                self.nodes[node.id] = FakeNode(node.id, self.clock, scratch if pty else None)
                parts.callback(self.nodes[node.id].close)
            # The file's own ports are real ones, so the nodes are left to be found by id.
            anywhere = [node.model_copy(update={"port": None}) for node in self._file.nodes]
            file = self._file.model_copy(update={"nodes": anywhere})
            hardware = Hardware(self.clock, self._pins, self._ports)
            files = TableFiles(data or scratch, file.table.id)
            self.stack = await parts.enter_async_context(
                running_stack(file, files, broker, hardware, card_library=PathLibrary())
            )
            topics = ("event", "health/bridge", "ack/simulator")
            self._client = TableClient(self.stack.broker, file.table.id, topics, self._receive)
            bus = self._client.bus
            # For the keyboard, and for devices that publish for themselves.
            self._own = Outbox(bus, "simulator", self.clock)
            await parts.enter_async_context(alongside(bus.run()))
            if not self._stepped:
                await parts.enter_async_context(alongside(self._keep_beating()))
            await self.until(lambda: bus.connected.is_set() and all(map(self._found, self.nodes)))
            await self.advance(2 * BEAT_SECONDS if self._stepped else 0)
            await self.catch_up()
            yield

    async def send(self, command: Json) -> None:
        try:
            await self._client.commands.apply(with_new_id(command), _TIMEOUT_SECONDS)
        except TimeoutError:
            raise DuelTableError(_NO_ANSWER) from None
        await self.catch_up()

    async def signal(self, device: str, value: int, button: Button | None) -> None:
        wire = self._wires.get((device, button))
        if wire is None:
            self._own.add(device, self.clock(), value, button)
        elif wire.terminal.node is None:
            pin = self._pins.pin(wire.terminal.number)
            pin.drive_high() if bool(value) == wire.invert else pin.drive_low()
            pin.clear_states()  # A mock pin would remember every change for good.
            await asyncio.sleep(0)
        else:
            kind = "HIT" if wire.terminal.kind == "piezo" else "PIN"
            # Dated by the schedule, so that a busy machine cannot pull one impact's lines apart.
            at = max(self._now, self.clock() - _MOST_LAG_SECONDS)
            self.nodes[wire.terminal.node].say(kind, wire.terminal.number, value, at=at)
        if self._stepped:
            await self.catch_up()

    async def see(self, sight: Observation) -> None:
        times = {"began": self.clock() + sight.began, "rested": self.clock() + sight.rested}
        self._own.add_sight(sight.model_copy(update=times))
        if self._stepped:
            await self.catch_up()

    async def advance(self, seconds: float) -> None:
        if not self._stepped:
            self._now = max(self._now, self.clock() - _MOST_LAG_SECONDS) + seconds
            await asyncio.sleep(self._now - self.clock())
            return
        end = self._now + seconds
        while self._beat_at + BEAT_SECONDS <= end:
            self._now = self._beat_at = self._beat_at + BEAT_SECONDS
            self._beat()
            await self.until(self._lines_read)
            if self.stack.bridge:
                self.stack.bridge.poll()
            self.stack.daemon.tick()
            await self.catch_up()
        self._now = end

    async def catch_up(self) -> None:
        await self.until(self._caught_up)

    async def until(self, condition: Callable[[], bool]) -> None:
        started = time.monotonic()
        while not condition():
            waited = time.monotonic() - started
            if waited > _TIMEOUT_SECONDS:
                raise DuelTableError(_NO_ANSWER)
            await asyncio.sleep(0 if waited < 0.002 else 0.001)

    def _ports(self) -> list[str]:
        return [n.port for n in self.nodes.values() if n.plugged_in or n.port.startswith("socket")]

    def _found(self, node_id: str) -> bool:
        return bool(self.stack.bridge and self.stack.bridge.ports.nodes[node_id].online)

    def _lines_read(self) -> bool:
        bridge = self.stack.bridge
        return not bridge or all(
            bridge.ports.nodes[node.id].last_seq == node.seq
            for node in self.nodes.values()
            if node.plugged_in and not node.silent and self._found(node.id)
        )

    def _caught_up(self) -> bool:
        bridge, daemon = self.stack.bridge, self.stack.daemon
        state = daemon.journalled.state
        if bridge and bridge.promised_at is not None:
            cursor = next((c for c in state.cursors if c.boot == bridge.outbox.boot), None)
            if len(bridge.outbox) or bridge.bus.backlog or not cursor:
                return False
            if (
                self._stepped
                and cursor.seen_at
                < daemon.journalled.now() - (self._now - bridge.promised_at) - 1e-6
            ):
                return False
        journalled = self._lines_read() and not len(self._own) and daemon.idle
        return journalled and self.state["seq"] == state.seq

    def _beat(self) -> None:
        for node in self.nodes.values():
            node.say("BEAT")

    async def _keep_beating(self) -> None:
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            self._beat()

    def _receive(self, message: Message) -> None:
        if message.topic == "event":
            self.events.append(decode(message.payload))
        elif message.topic == "health/bridge":
            self.bridge_health = decode(message.payload)
        elif message.topic == "ack/simulator":
            self._own.acknowledge(message.payload)
