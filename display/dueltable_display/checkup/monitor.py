"""Turns readings and the bridge's health into the status to show now. Time is passed in."""

import contextlib
from dataclasses import dataclass, replace
from typing import NamedTuple

from pydantic import ValidationError

from dueltable.errors import Refusal
from dueltable.messages.health import BridgeHealth, SensorHealth
from dueltable.messages.readings import BUTTONS, Reading
from dueltable.messages.state import State
from dueltable.messages.wire import decode
from dueltable.table_file.model import TableFile
from dueltable.table_file.wiring import Terminal, wires
from dueltable_display.view import clipped

TOPICS = ("reading/+", "health/bridge", "state")
FULL_PEAK = 511
LIT_SECONDS = 0.4
"""A disc breaks a beam for 10 ms, which no eye would catch."""

_Key = tuple[str, str | None]


@dataclass(frozen=True)
class Input:
    name: str
    full_name: str
    terminal: Terminal | None
    """None for a device that publishes its own readings."""
    peak: int | None = None
    """A piezo's latest."""
    count: int = 0
    lit: bool = False
    condition: str = "ok"

    @property
    def is_faulty(self) -> bool:
        return self.condition != "ok"


class NodeLamp(NamedTuple):
    name: str
    online: bool
    words: str


@dataclass(frozen=True)
class Status:
    title: str
    note: str
    warnings: tuple[str, ...]
    nodes: tuple[NodeLamp, ...]
    sensors: tuple[Input, ...]
    panels: tuple[tuple[str, tuple[Input, ...]], ...]

    @property
    def inputs(self) -> list[Input]:
        return [*self.sensors, *(button for _, buttons in self.panels for button in buttons)]

    @property
    def progress(self) -> str:
        return f"{sum(shown.count > 0 for shown in self.inputs)} of {len(self.inputs)} have fired"


def sensor_warnings(state: bytes) -> tuple[str, ...]:
    """A dead sensor shows only in play, so it is the daemon that tells of it."""
    said = State.read(state)
    warnings = said.warnings if said else ()
    return tuple(clipped(warning) for warning in warnings if warning.startswith("Sensor "))


def _inputs_of(table: TableFile) -> dict[_Key, Input]:
    terminals = {(wire.device, wire.button): wire.terminal for wire in wires(table)}
    inputs: dict[_Key, Input] = {}
    for sensor in table.sensors:
        name, peak = sensor.id, None if sensor.piezo is None else 0
        inputs[name, None] = Input(name, f'sensor "{name}"', terminals.get((name, None)), peak)
    for panel in table.panels:
        for button in BUTTONS:
            if panel.mqtt or button in panel.buttons:
                full_name, key = f'panel "{panel.id}", button "{button}"', (panel.id, button)
                inputs[key] = Input(button, full_name, terminals.get(key))
    return inputs


class Monitor:
    def __init__(self, table: TableFile) -> None:
        self.note = ""
        self.latest: dict[str, tuple[str | float | None, int]] = {}
        """Each source's boot, and its highest seq."""
        self._table = table
        self._inputs = _inputs_of(table)
        self._lit_until: dict[_Key, float] = {}
        self._held: set[_Key] = set()
        self._health = BridgeHealth(online=True)
        self._from_daemon: tuple[str, ...] = ()

    def receive(self, topic: str, payload: bytes, now: float) -> None:
        with contextlib.suppress(Refusal, ValidationError):
            if topic == "state":
                self._from_daemon = sensor_warnings(payload)
            elif topic == "health/bridge":
                self._health = BridgeHealth.lenient(clipped(decode(payload)))
            else:
                self._take(topic.partition("/")[2], Reading.model_validate(decode(payload)), now)

    def status(self, now: float, *, connected: bool = True) -> Status:
        shown = {key: self._as_shown(key, now) for key in self._inputs}
        warnings = self._health.warnings + self._from_daemon
        if not connected:
            warnings = ("No connection to the broker.",)
        elif not self._health.online and any(wires(self._table)):
            warnings = ("The bridge is offline: sensors and panels are not heard.",)
        return Status(
            f'Test of table "{self._table.table.id}"',
            self.note,
            warnings,
            tuple(self._lamp(node.id) for node in self._table.nodes),
            tuple(shown[sensor.id, None] for sensor in self._table.sensors),
            tuple(
                (panel.id, tuple(button for key, button in shown.items() if key[0] == panel.id))
                for panel in self._table.panels
            ),
        )

    def summary(self) -> str:
        silent = [shown.full_name for shown in self._inputs.values() if not shown.count]
        return f"Never fired: {'; '.join(silent)}." if silent else "Every sensor and button fired."

    def _take(self, device: str, reading: Reading, now: float) -> None:
        if reading.source and reading.seq is not None:
            boot, seq = self.latest.get(reading.source, (None, -1))
            if reading.boot == boot and reading.seq <= seq:
                return
            self.latest[reading.source] = reading.boot, reading.seq
        key = (device, reading.button)
        if (before := self._inputs.get(key)) is None:
            return
        self._held.discard(key)
        if reading.value:
            has_peak = before.peak is not None or reading.value > 1
            peak = round(reading.value) if has_peak else None
            self._inputs[key] = replace(before, count=before.count + 1, peak=peak)
            self._lit_until[key] = now + LIT_SECONDS
            # A device of its own need not report a release.
            if before.terminal and not has_peak:
                self._held.add(key)

    def _as_shown(self, key: _Key, now: float) -> Input:
        shown, health = self._inputs[key], self._health
        condition = health.sensors.get(key[0], SensorHealth()).condition
        if any(words.startswith(f'Sensor "{key[0]}" seems dead') for words in self._from_daemon):
            condition = "dead"
        if terminal := shown.terminal:
            node = health.nodes.get(terminal.node or "")
            if not health.online or (node and not node.online) or self._pin_failed(terminal):
                condition = "offline"
            elif f'Button "{key[1]}" of panel "{key[0]}" is stuck.' in health.warnings:
                condition = "stuck"
        held = key in self._held and condition == "ok"
        return replace(shown, condition=condition, lit=held or now < self._lit_until.get(key, now))

    def _pin_failed(self, terminal: Terminal) -> bool:
        """The bridge gives a button no condition, so its warnings must tell."""
        return terminal.node is None and any(
            f"{terminal} cannot" in warning or "no GPIO" in warning
            for warning in self._health.warnings
        )

    def _lamp(self, node_id: str) -> NodeLamp:
        node = self._health.nodes.get(node_id)
        if not (node and node.online):
            return NodeLamp(node_id, False, "offline")
        lost = f", {node.lost} lost" if node.lost else ""
        return NodeLamp(node_id, True, f"{node.port}{lost}")
