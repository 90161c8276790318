"""A simulated operator at a simulated table, heard through serial bytes and mock pins."""

import asyncio
import contextlib
import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random

from gpiozero.pins.mock import MockFactory

from dueltable.errors import DuelTableError
from dueltable.referee.calibration.drills import Drill
from dueltable.services.bridge.service import Hardware
from dueltable.sim.fake_node import HAS_PTY, FakeNode
from dueltable.sim.noise import Noise
from dueltable.sim.practice import Practice
from dueltable.sim.rig import VirtualRig
from dueltable.sim.table import SimTable
from dueltable.sim.tunable_node import TunableNode
from dueltable.table_file.model import TableFile
from dueltable.table_file.wiring import wires
from dueltable.tools.calibrate.hardware_reader import CONNECT_SECONDS, HardwareReader, within
from dueltable.tools.calibrate.operator import Operator

_SETTING_UP_SECONDS, _TO_REACH_OK_SECONDS = 3.2, 0.6
_PULSE_SECONDS = 0.01


class SimulatedOperator(Operator):
    """Its clock moves only once every line so far has been read, however busy the machine."""

    def __init__(self, table: TableFile, noise: Noise, seed: int) -> None:
        self.now = 100.0
        self.nodes: dict[str, FakeNode] = {}
        self._file, self._pins = table, MockFactory()
        self._table = SimTable(table, VirtualRig(table), noise, Random(seed))
        self._practice = Practice(self._table)
        self._wires = {(wire.device, wire.button): wire for wire in wires(table)}
        self._ok = next((key for key in self._wires if key[1] == "ok"), None)
        self._reader: HardwareReader | None = None

    @contextlib.contextmanager
    def wired(self, node_type: type[FakeNode] = TunableNode) -> Iterator[HardwareReader]:
        with contextlib.ExitStack() as parts:
            folder = Path(parts.enter_context(tempfile.TemporaryDirectory(prefix="dueltable-")))
            for node in self._file.nodes:
                self.nodes[node.id] = node_type(node.id, self._clock, folder if HAS_PTY else None)
                parts.callback(self.nodes[node.id].close)
            nodes = [n.model_copy(update={"port": self.nodes[n.id].port}) for n in self._file.nodes]
            hardware = Hardware(self._clock, self._pins, list)
            self._reader = HardwareReader(self._file.model_copy(update={"nodes": nodes}), hardware)
            yield self._reader

    def say(self, words: str) -> None:
        pass

    def arrive(self, reader: HardwareReader) -> None:
        pass

    async def keep_still(self, seconds: float) -> None:
        await self.wait_until(self.now + seconds)

    async def shoot(self, drill: Drill) -> None:
        assert self._reader is not None
        rings, began = self._practice.take(drill), self.now + _SETTING_UP_SECONDS
        await self._ring([(began + t, sensor, peak) for t, sensor, peak in rings or ()])
        await self.wait_until(max(self.now, began) + _TO_REACH_OK_SECONDS)
        await self._ring([(self.now + t, s, peak) for t, s, peak in self._table.sensors.of_press()])
        if rings is None or self._ok is None:
            self._reader.push("move" if rings is None else "ok", True, self.now)
            return
        for level in (1, 0):
            await self._signal(*self._ok, level)
            await self.wait_until(self.now + 0.08)

    async def wait_until(self, t: float) -> None:
        while t - self.now > 0.3:
            self.now = min(self.now + 1, t)
            for node in self.nodes.values():
                node.say("BEAT")
            await self._lines_read()
        self.now = max(self.now, t)

    def _clock(self) -> float:
        return self.now

    async def _ring(self, rings: list[tuple[float, str, int]]) -> None:
        on_or_off = {s.id for s in self._file.sensors if s.piezo is None and not s.mqtt}
        ends = [(t + _PULSE_SECONDS, sensor, 0) for t, sensor, _ in rings if sensor in on_or_off]
        for t, sensor, peak in sorted(rings + ends):
            await self.wait_until(t)
            await self._signal(sensor, None, min(peak, 1) if sensor in on_or_off else peak)

    async def _signal(self, device: str, button: object, value: int) -> None:
        assert self._reader is not None
        wire = next((w for key, w in self._wires.items() if key == (device, button)), None)
        if wire is None:
            self._reader.add_reading(device, value, self.now)
        elif wire.terminal.node is None:
            pin = self._pins.pin(wire.terminal.number)
            pin.drive_high() if bool(value) == wire.invert else pin.drive_low()
            await asyncio.sleep(0)
        elif wire.terminal.kind == "piezo":
            self.nodes[wire.terminal.node].strike(wire.terminal.number, value)
        else:
            self.nodes[wire.terminal.node].say("PIN", wire.terminal.number, value)
        await self._lines_read()

    async def _lines_read(self) -> None:
        assert self._reader is not None
        read = self._reader.ports.nodes
        if not await within(
            CONNECT_SECONDS, lambda: all(read[n.id].last_seq == n.seq for n in self.nodes.values())
        ):
            raise DuelTableError("The simulated table stopped answering.")
