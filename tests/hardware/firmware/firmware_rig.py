"""Emulated nodes on ptys, into the real bridge, broker and daemon, all on the chips' clock.

Time moves only once the bridge has read every line so far, so a busy machine changes nothing.
"""

import asyncio
import contextlib
import json
import time
import uuid

from dueltable.bus.client import Bus
from dueltable.hardware.firmware.emulator import BOOT_SECONDS, Emulator
from dueltable.hardware.firmware.virtual_port import VirtualPort
from dueltable.messages.host_lines import SAVE, name_line
from dueltable.services.bridge.service import Hardware
from dueltable.services.runner.loop import alongside
from dueltable.services.runner.stack import running_stack
from dueltable.storage.data_folder import TableFiles
from dueltable.table_file.wiring import wires
from hardware.firmware.helpers import knock

STEP_SECONDS = 0.004
TICK_SECONDS = 0.25


class FirmwareRig:
    """Its nodes have only a name; everything else must come from the bridge."""

    def __init__(self, table, loop):
        self.table = table
        self.state = {"seq": None}
        self.readings = []
        self.ports = {}
        self.now = self._ticked_at = 100.0
        self._loop = loop
        self._wires = {(wire.device, wire.button): wire.terminal for wire in wires(table)}
        self._results = {}

    @property
    def table_state(self):
        return self.stack.daemon.journalled.state

    def chip(self, node_id):
        return self.ports[node_id].chip

    def send(self, command):
        self._loop.run(self._send(command | {"id": uuid.uuid4().hex}))

    def signal(self, device, value, button=None):
        node, kind, number = self._wires[device, button]
        if kind == "piezo":
            knock(self.chip(node), number, value)
        else:
            self.chip(node).set_input(number, high=bool(value) != bool(button))

    def advance(self, seconds):
        self._loop.run(self._advance(seconds))

    def advance_until(self, condition):
        """For what needs the bridge's threads to write, which takes no emulated time."""
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline
            self.advance(STEP_SECONDS)

    def await_briefings(self):
        briefings = self.stack.bridge.downlink.briefings.values()
        self.advance_until(lambda: all(each.listens and each.done for each in briefings))

    @contextlib.asynccontextmanager
    async def running(self, folder):
        async with contextlib.AsyncExitStack() as parts:
            for node in self.table.nodes:
                chip = parts.enter_context(Emulator())
                chip.run(BOOT_SECONDS)
                chip.tell(name_line(node.id), SAVE)
                self.ports[node.id] = parts.enter_context(VirtualPort(chip))
            for sensor in self.table.sensors:
                if sensor.pin is not None:
                    self.signal(sensor.id, 0)
            for port in self.ports.values():
                port.chip.reset()
                port.chip.run(BOOT_SECONDS)
            paths = [port.path for port in self.ports.values()]
            hardware = Hardware(lambda: self.now, None, lambda: paths)
            files = TableFiles(folder, self.table.table.id)
            self.stack = await parts.enter_async_context(
                running_stack(self.table, files, None, hardware)
            )
            topics = ("state", "result", "reading/+")
            self._bus = Bus(self.stack.broker, self.table.table.id, topics, self._receive)
            await parts.enter_async_context(alongside(self._bus.run()))
            await until(self._bus.connected.is_set)
            await until(lambda: all(port.is_open for port in self.ports.values()))
            yield

    async def _send(self, command):
        self._bus.publish("command", command)
        await until(lambda: command["id"] in self._results)
        assert self._results[command["id"]]["ok"], self._results[command["id"]]
        await until(self._caught_up)

    async def _advance(self, seconds):
        end = self.now + seconds
        while (step := min(end - self.now, STEP_SECONDS)) > 1e-6:
            self.now += step
            for node_id, port in self.ports.items():
                node, sent = self.stack.bridge.ports.nodes[node_id], port.exchange(step)
                if sent and node.online:
                    await until(lambda node=node, seq=sent[-1].line.seq: node.last_seq == seq)
            if self.now - self._ticked_at >= TICK_SECONDS:
                self._ticked_at = self.now
                self.stack.bridge.poll()
                await until(self._caught_up)
                self.stack.daemon.tick()
            await asyncio.sleep(0)
            await until(self._caught_up)

    def _caught_up(self):
        bridge, daemon = self.stack.bridge, self.stack.daemon
        delivered = not len(bridge.outbox) and not bridge.bus.backlog and daemon.idle
        return delivered and self.state["seq"] == daemon.journalled.state.seq

    def _receive(self, message):
        said = json.loads(message.payload)
        if message.topic == "state":
            self.state = said
        elif message.topic == "result":
            self._results[said["id"]] = said
        elif said["seq"] > len(self.readings):
            self.readings.append((message.topic.removeprefix("reading/"), said["value"]))


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.0005)


@contextlib.contextmanager
def firmware_rig(table, folder):
    async def serve():
        async with rig.running(folder):
            ready.set()
            await stop.wait()

    async def finish():
        stop.set()
        await task

    ready, stop = asyncio.Event(), asyncio.Event()
    with asyncio.Runner() as loop:
        rig = FirmwareRig(table, loop)
        task = loop.get_loop().create_task(serve())
        try:
            loop.run(until(lambda: ready.is_set() or task.done()))
            if not task.done():
                rig.await_briefings()
                rig.advance(0.5)
                yield rig
        finally:
            loop.run(finish())
