"""The bridge: signals become numbered readings, beside a promise of how far it has listened."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from dueltable.bus.address import BrokerAddress
from dueltable.bus.client import Bus, Message
from dueltable.bus.outbox import Outbox
from dueltable.hardware.gpio import Gpio
from dueltable.hardware.serial.node import SILENT_SECONDS, Node
from dueltable.hardware.serial.ports import Ports, usb_serial_ports
from dueltable.messages.health import BridgeHealth
from dueltable.messages.readings import BRIDGE, Heard
from dueltable.messages.serial_lines import NodeLine
from dueltable.services.bridge.downlink import Downlink
from dueltable.services.bridge.faults import FaultWatch
from dueltable.services.bridge.report import Report, report_of
from dueltable.table_file.model import TableFile
from dueltable.table_file.wiring import Terminal, Wire, wires

log = logging.getLogger(__name__)

POLL_SECONDS = 0.25
_IDLE_PROMISE_SECONDS = 0.45
_BUSY_SECONDS = 3.0
"""For this long after a reading, the daemon is waiting on each promise."""
_IN_TRANSIT_SECONDS = 0.01
_HEALTH_SECONDS = 5.0
_CROWD = 5
"""Readings go in order, so a press waits for all that are unacknowledged."""


@dataclass(frozen=True)
class Hardware:
    """The simulator replaces these."""

    clock: Callable[[], float] = time.monotonic
    pin_factory: Any = None
    list_ports: Callable[[], Iterable[str]] = usb_serial_ports


class Bridge:
    """Make it inside the event loop that runs it."""

    def __init__(self, table: TableFile, broker: BrokerAddress, hardware: Hardware) -> None:
        self._clock = clock = hardware.clock
        self.downlink = Downlink(table, lambda node_id, line: self.ports.send(node_id, line))
        topics = [f"ack/{BRIDGE}", *["state"] * self.downlink.has_leds]
        self.bus = Bus(broker, table.table.id, topics, self._receive, self._connected, "bridge")
        self.outbox = Outbox(self.bus, BRIDGE, clock)
        self.promised_at: float | None = None
        self._wires = {wire.terminal: wire for wire in wires(table)}
        self._watches = {
            wire: FaultWatch(has_level=wire.terminal.kind != "piezo", may_chatter=not wire.button)
            for wire in self._wires.values()
        }
        named_ports = {node.id: node.port for node in table.nodes}
        self.ports = Ports(named_ports, clock, self._take_lines, self._tell, hardware.list_ports)
        on_pi = [wire for wire in self._wires.values() if wire.terminal.node is None]
        self._gpio = Gpio(on_pi, clock, self._publish, hardware.pin_factory)
        self._started_at = clock()
        self._felt_at = self._health_at = float("-inf")
        self._lost_at: float | None = None
        self._breaks = 0
        self._report: Report | None = None
        self._health: BridgeHealth | None = None
        self._pressed: dict[Terminal, float] = {}
        self._strays: set[Terminal] = set()

    async def run(self) -> None:
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self.bus.run())
                while True:
                    self.poll()
                    await asyncio.sleep(POLL_SECONDS)
        finally:
            self._gpio.close()
            self.ports.close()

    def poll(self) -> None:
        self._gpio.poll()
        self.ports.poll()
        self.outbox.resend_overdue()
        self._tell()
        now = self._clock()
        self.downlink.poll(now)
        pause = 0 if now - self._felt_at < _BUSY_SECONDS else _IDLE_PROMISE_SECONDS
        if self._wires and (self.promised_at is None or now - self.promised_at > pause):
            self._promise()

    def _connected(self) -> None:
        self._health = None
        self._tell()
        self.outbox.resend()
        if self._wires:
            self._promise()

    def _receive(self, message: Message) -> None:
        if message.topic == "state":
            self.downlink.take_state(message.payload, self._clock())
        else:
            self.outbox.acknowledge(message.payload)

    def _take_lines(self, node: Node, lines: list[NodeLine], arrived: float) -> None:
        before = (node.online, node.breaks)
        was_online, reboots = node.online, node.reboots
        signals = node.take(lines, arrived)
        if was_online and node.reboots == reboots:
            self.downlink.take_lines(node.id, lines, arrived)
        else:
            self.downlink.node_arrived(node.id, arrived)
        if (node.online, node.breaks) != before:
            for watched, watch in self._watches.items():
                if watched.terminal.node == node.id:
                    watch.release()
            # The daemon must know of a gap before it gets the readings that follow it.
            self._tell()
        for terminal, value, t, latest in signals:
            if (wire := self._wires.get(terminal)) is None:
                if terminal not in self._strays:
                    log.warning("The table file does not use %s, so it is ignored.", terminal)
                self._strays.add(terminal)
            elif not wire.button:
                self._publish(wire, value, t)
            elif value:
                # A press dated too early would be refused as older than its prompt.
                self._pressed[terminal] = latest - t
                self._publish(wire, value, latest)
            else:
                self._publish(wire, value, t + self._pressed.pop(terminal, 0))

    def _publish(self, wire: Wire, value: int, t: float) -> None:
        now, watch = self._clock(), self._watches[wire]
        fault = watch.fault(now)
        watch.note(value, t)
        if watch.fault(now) != fault and self._report:
            self._tell()
        if watch.worth_sending(now, crowded=len(self.outbox) >= _CROWD):
            self._felt_at = now
            self.outbox.add(wire.device, t, value, wire.button)

    def _tell(self) -> None:
        """Publish any change in the hardware's condition."""
        now = self._clock()
        starting = now - self._started_at < SILENT_SECONDS + 1
        report = report_of(self.ports, self._gpio.failures, self._watches, now, starting=starting)
        before, self._report = self._report, report
        for warning in report.health.warnings:
            if before is None or warning not in before.health.warnings:
                log.warning("%s", warning)
        breaks = sum(node.breaks for node in self.ports.nodes.values())
        if breaks != self._breaks:
            self._breaks, self._lost_at = breaks, now
            self._promise()
        elif before and (report.down, report.faulty) != (before.down, before.faulty):
            self._promise()
        if report.health != self._health or now - self._health_at > _HEALTH_SECONDS:
            self._health, self._health_at = report.health, now
            self.bus.publish("health/bridge", report.health, retain=True)

    def _promise(self) -> None:
        assert self._report is not None
        self.promised_at = now = self._clock()
        nodes = self.ports.nodes.values()
        listening = [node.heard_to for node in nodes if node.online and node.heard_to is not None]
        promise = Heard(
            source=BRIDGE,
            boot=self.outbox.boot,
            seq=self.outbox.seq,
            oldest=self.outbox.oldest,
            t=min([now, *listening]) - _IN_TRANSIT_SECONDS,
            sent=now,
            lost=now if self._report.searching else self._lost_at,
            down=tuple(self._report.down),
            faulty=tuple(self._report.faulty),
        )
        self.bus.publish(f"heard/{BRIDGE}", promise.model_dump(exclude_unset=True))
