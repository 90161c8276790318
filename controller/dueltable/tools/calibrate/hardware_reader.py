"""The table's hardware, read directly: calibration needs lines that the bridge never sends."""

import asyncio
import contextlib
import math
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from functools import partial
from typing import NamedTuple

from dueltable.errors import DuelTableError
from dueltable.hardware.gpio import Gpio
from dueltable.hardware.serial.node import Node
from dueltable.hardware.serial.ports import Ports
from dueltable.hardware.serial.request import Request
from dueltable.messages.serial_lines import NodeLine
from dueltable.messages.waveforms import Waveform, WaveformReader
from dueltable.referee.sounds import KIND_BY_ROLE, Knock
from dueltable.services.bridge.service import POLL_SECONDS, Hardware
from dueltable.services.runner.loop import alongside
from dueltable.table_file.model import TableFile
from dueltable.table_file.wiring import Terminal, Wire, wires

CONNECT_SECONDS = 10.0
ANSWER_SECONDS = 1.0
_TRIES = 3
STOP_THE_TABLE = (
    "If the table is running, stop it first: Ctrl+C in `dueltable run`, or "
    "`sudo systemctl stop dueltable-bridge dueltable-daemon`."
)


class Press(NamedTuple):
    button: str
    t: float


async def within(seconds: float, condition: Callable[[], object]) -> bool:
    began = time.monotonic()
    while not condition():
        if (waited := time.monotonic() - began) > seconds:
            return False
        await asyncio.sleep(0.0002 if waited < 0.02 else 0.005)
    return True


class HardwareReader:
    def __init__(self, table: TableFile, hardware: Hardware) -> None:
        self.clock = hardware.clock
        self.knocks: list[Knock] = []
        self.touches: deque[float] = deque(maxlen=50)
        self.presses: asyncio.Queue[Press] = asyncio.Queue()
        self.waveforms: dict[str, Waveform] = {}
        """The latest of each sensor."""
        self._kinds = {s.id: KIND_BY_ROLE.get(s.role) for s in table.sensors}
        self._wires = {wire.terminal: wire for wire in wires(table)}
        self._readers = {node.id: WaveformReader() for node in table.nodes}
        self._requests: dict[str, Request] = {}
        named = {node.id: node.port for node in table.nodes}
        self.ports = Ports(named, self.clock, self._take_lines, lambda: None, hardware.list_ports)
        on_pi = [wire for wire in self._wires.values() if wire.terminal.node is None]
        self._gpio = Gpio(on_pi, self.clock, self._take_edge, hardware.pin_factory)

    @property
    def breaks(self) -> int:
        return sum(node.breaks for node in self.ports.nodes.values())

    @contextlib.asynccontextmanager
    async def connected(self) -> AsyncIterator[None]:
        try:
            async with alongside(self._poll()):
                for wire, why in self._gpio.failures.items():
                    if not wire.button:
                        raise DuelTableError(f"{wire}: {why}. {STOP_THE_TABLE}")
                await self.await_nodes()
                yield
        finally:
            self._gpio.close()
            self.ports.close()

    async def await_nodes(self) -> None:
        nodes = self.ports.nodes.values()
        if not await within(CONNECT_SECONDS, lambda: all(node.online for node in nodes)):
            lost = next(node for node in nodes if not node.online)
            why = self.ports.why_offline(lost)
            raise DuelTableError(f'Node "{lost.id}" cannot be reached: {why}. {STOP_THE_TABLE}')

    async def tell(self, node_id: str, line: bytes) -> bool:
        """Whether the node obeyed."""
        request = Request(line, partial(self.ports.send, node_id), _TRIES, ANSWER_SECONDS)
        self._requests[node_id] = request
        await within(math.inf, lambda: not request.poll(time.monotonic()))
        return request.obeyed

    def add_reading(self, sensor: str, value: float, t: float) -> None:
        if value and (kind := self._kinds.get(sensor)):
            self.knocks.append(Knock(sensor, kind, t, value))

    def push(self, button: str, down: bool, t: float) -> None:
        self.touches.append(t)
        if down:
            self.presses.put_nowait(Press(button, t))

    async def _poll(self) -> None:
        while True:
            self._gpio.poll()
            self.ports.poll()
            await asyncio.sleep(POLL_SECONDS)

    def _take_edge(self, wire: Wire, value: int, t: float) -> None:
        if wire.button:
            self.push(wire.button, bool(value), t)
        else:
            self.add_reading(wire.device, value, t)

    def _take_lines(self, node: Node, lines: list[NodeLine], arrived: float) -> None:
        for terminal, value, t, _ in node.take(lines, arrived):
            if wire := self._wires.get(terminal):
                self._take_edge(wire, value, t)
        for line in lines:
            if request := self._requests.get(node.id):
                request.take(line)
            waveform = self._readers[node.id].take(line)
            if waveform and (wire := self._wires.get(Terminal(node.id, "piezo", waveform.piezo))):
                self.waveforms[wire.device] = waveform
