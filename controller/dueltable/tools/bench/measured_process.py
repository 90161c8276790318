"""A process under measurement, with nodes on its serial ports and a subscriber on its broker."""

import asyncio
import contextlib
import sys
import time
from collections.abc import AsyncIterator, Callable, Sequence

from dueltable.bus.address import BrokerAddress
from dueltable.bus.client import Bus, Message
from dueltable.bus.commands import CommandSender
from dueltable.errors import DuelTableError
from dueltable.messages.wire import Json, decode
from dueltable.services.runner.loop import alongside
from dueltable.sim.fake_node import BEAT_SECONDS, FakeNode

_TIMEOUT_SECONDS = 20


@contextlib.asynccontextmanager
async def child(*arguments: str) -> AsyncIterator[asyncio.subprocess.Process]:
    process = await asyncio.create_subprocess_exec(
        sys.executable,
        "-m",
        *arguments,
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        yield process
    finally:
        with contextlib.suppress(ProcessLookupError):
            process.terminate()
        if process.stdin:
            process.stdin.close()
        await process.communicate()


async def keep_beating(nodes: Sequence[FakeNode]) -> None:
    while True:
        await asyncio.sleep(BEAT_SECONDS)
        for node in nodes:
            node.say("BEAT")


class MeasuredProcess:
    def __init__(self, table_id: str, nodes: Sequence[FakeNode]) -> None:
        self.table_id = table_id
        self.state: Json = {"seq": -1}
        self.arrived_at = 0.0
        self._nodes = nodes
        self._changed = asyncio.Event()

    @contextlib.asynccontextmanager
    async def running(self, broker: BrokerAddress | None, *arguments: str) -> AsyncIterator[None]:
        started = time.monotonic()
        async with child(*arguments) as process, alongside(keep_beating(self._nodes)):
            assert process.stdout is not None
            ready = process.stdout.readline()
            line = await asyncio.wait_for(ready, _TIMEOUT_SECONDS)
            if b"ready" not in line:
                raise DuelTableError(f"{arguments[0]} did not start.")
            self.ready_seconds, self.pid = time.monotonic() - started, process.pid
            self.broker = broker or BrokerAddress.parse(line.split()[-1].decode())
            # Not a TableClient: a state is timed before it is read, and the relay's is not whole.
            bus = Bus(self.broker, self.table_id, ["state", "result"], self._receive)
            self._commands = CommandSender(lambda command: bus.publish("command", command))
            async with alongside(bus.run()):
                await bus.connected.wait()
                yield

    async def press(self, number: int, patience: float = _TIMEOUT_SECONDS) -> float:
        """Seconds from the press's first serial byte to the next state at the subscriber."""
        self._changed.clear()
        written = time.monotonic()
        self._nodes[0].say("PIN", number, 1)
        await asyncio.wait_for(self._changed.wait(), patience)
        return self.arrived_at - written

    async def send(self, command: Json) -> float:
        """Seconds from publishing it to its state. It must be one that the table accepts."""
        await self.until(lambda: self.state["seq"] >= 0)
        seq, sent = self.state["seq"], time.monotonic()
        await self._commands.apply(command, _TIMEOUT_SECONDS)
        await self.until(lambda: self.state["seq"] > seq)
        return self.arrived_at - sent

    async def until(self, condition: Callable[[], bool]) -> None:
        async with asyncio.timeout(_TIMEOUT_SECONDS):
            while not condition():
                self._changed.clear()
                await self._changed.wait()

    def release(self, number: int) -> None:
        self._nodes[0].say("PIN", number, 0)

    def _receive(self, message: Message) -> None:
        if message.topic == "result":
            self._commands.receive(message.payload)
            return
        self.arrived_at = time.monotonic()
        self.state = decode(message.payload)
        self._changed.set()
