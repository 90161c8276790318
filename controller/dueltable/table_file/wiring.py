"""Every physical input of a table, and the mistakes that a table file can make among them."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from dueltable.errors import quote, suggest
from dueltable.messages.host_lines import Tuning
from dueltable.messages.observations import CAMERA
from dueltable.messages.readings import KEYBOARD, Button
from dueltable.table_file.model import Panel, Sensor, TableFile
from dueltable.table_file.pin_map import pin_map

HIGHEST_GPIO = 27
NO_CORNERS = "A round table has no corners for the camera's corner stickers."


class Terminal(NamedTuple):
    """Where a wire ends: on a Pi pin, or on a node's piezo or input."""

    node: str | None
    kind: Literal["gpio", "piezo", "pin"]
    number: int

    @property
    def arduino_pin(self) -> str | None:
        pins = _node_pins(self.kind)
        return pins[self.number] if self.node is not None and self.number < len(pins) else None

    def __str__(self) -> str:
        if self.node is None:
            return f"GPIO {self.number}"
        return f'{self.kind} {self.number} of node "{self.node}"'


class Wire(NamedTuple):
    terminal: Terminal
    device: str
    button: Button | None = None
    invert: bool = False

    def __str__(self) -> str:
        if self.button:
            return f'panel "{self.device}", button "{self.button}"'
        return f'sensor "{self.device}"'


def _node_pins(kind: str) -> list[str]:
    return pin_map().piezos if kind == "piezo" else pin_map().inputs


def wires(table: TableFile) -> Iterator[Wire]:
    for sensor in table.sensors:
        for terminal in _terminals(sensor):
            yield Wire(terminal, sensor.id, invert=sensor.invert)
    for panel in table.panels:
        for button, number in panel.buttons.items():
            terminal = Terminal(panel.node, "pin" if panel.node else "gpio", number)
            yield Wire(terminal, panel.id, button)


def _terminals(sensor: Sensor) -> Iterator[Terminal]:
    if sensor.piezo is not None:
        yield Terminal(sensor.node, "piezo", sensor.piezo)
    if sensor.pin is not None:
        yield Terminal(sensor.node, "pin", sensor.pin)
    if sensor.gpio is not None:
        yield Terminal(None, "gpio", sensor.gpio)


def mistakes(table: TableFile) -> list[str]:
    found = [*_id_mistakes(table), *_device_mistakes(table)]
    if table.table.shape == "round" and table.camera and not table.camera.tracking:
        found.append(f"{NO_CORNERS} Write tracking = true under [camera], which needs none.")
    return found or list(_terminal_mistakes(table))


def _id_mistakes(table: TableFile) -> Iterator[str]:
    devices = [sensor.id for sensor in table.sensors] + [panel.id for panel in table.panels]
    groups = (
        ("sensors or panels have the id", devices),
        ("nodes have the id", [node.id for node in table.nodes]),
        ("nodes have the port", [node.port for node in table.nodes if node.port]),
    )
    for what, names in groups:
        for name, count in Counter(names).items():
            if count > 1:
                yield f"{count} {what} {quote(name)}. Give each its own."
    if KEYBOARD in devices:
        yield f'the id "{KEYBOARD}" belongs to the overlay\'s keyboard. Pick another.'
    if table.camera and CAMERA in devices:
        yield f'the id "{CAMERA}" belongs to the [camera]. Pick another.'
    for node in table.nodes:
        if any(mark in node.id for mark in ",$*"):
            yield f"node {quote(node.id)}: a serial line cannot carry , $ or * in an id."


def _device_mistakes(table: TableFile) -> Iterator[str]:
    nodes = [node.id for node in table.nodes]
    devices: list[Sensor | Panel] = [*table.sensors, *table.panels]
    for device in devices:
        kind = "sensor" if isinstance(device, Sensor) else "panel"
        if device.node is not None and device.node not in nodes:
            problem: str | None = (
                f"no [[node]] has the id {quote(device.node)}. {suggest(device.node, nodes)}"
            )
        elif isinstance(device, Sensor):
            problem = _sensor_mistake(device)
        elif bool(device.buttons) == device.mqtt:
            problem = "give it either buttons = { ok = 8, … } or mqtt = true."
        else:
            problem = None
        if problem:
            yield f'{kind} "{device.id}": {problem}'


def _sensor_mistake(sensor: Sensor) -> str | None:
    if len(list(_terminals(sensor))) + sensor.mqtt != 1:
        return "give it exactly one of piezo or pin (with node), gpio, or mqtt = true."
    on_node = sensor.piezo is not None or sensor.pin is not None
    if on_node and sensor.node is None:
        return 'piezo and pin are inputs of a node. Add node = "…", or use gpio for a Pi pin.'
    if not on_node and sensor.node is not None:
        return "a sensor on a node takes piezo or pin. Use one of those, or remove node."
    if sensor.invert and sensor.gpio is None and sensor.pin is None:
        return "invert applies only to a gpio or pin input. Remove it."
    if sensor.gate is not None and sensor.role != "gate":
        return 'gate applies only to a sensor whose role is "gate". Remove it.'
    tuned = [key for key in Tuning._fields if getattr(sensor, key) is not None]
    if tuned and sensor.piezo is None:
        return f"{tuned[0]} applies only to a piezo. Remove it."
    return None


def _terminal_mistakes(table: TableFile) -> Iterator[str]:
    used: dict[Terminal, Wire] = {}
    for wire in wires(table):
        terminal = wire.terminal
        if terminal.node is None and terminal.number > HIGHEST_GPIO:
            yield f"{wire}: a Pi has no {terminal}. Use a BCM number from 0 to {HIGHEST_GPIO}."
        elif terminal.node is not None and terminal.arduino_pin is None:
            yield (
                f"{wire}: a node has no {terminal.kind} {terminal.number}. "
                f"Use 0 to {len(_node_pins(terminal.kind)) - 1}, or another node."
            )
        elif terminal in used:
            yield f"{wire}: {terminal} is already used by {used[terminal]}. Pick a free one."
        used.setdefault(terminal, wire)
