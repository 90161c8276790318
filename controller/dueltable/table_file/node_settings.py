"""What the table file asks of each node's firmware."""

from typing import NamedTuple, Self

from dueltable.messages import host_lines
from dueltable.messages.host_lines import MAX_ID_BYTES, InputMode, NodeRole, Tuning
from dueltable.table_file.model import Sensor, TableFile
from dueltable.table_file.pin_map import pin_map

_OFF = Tuning(threshold=0)
"""An analog pin with nothing soldered to it floats, and would ring with its neighbour."""


class NodeSettings(NamedTuple):
    role: NodeRole
    piezos: list[Tuning]
    inputs: list[InputMode]

    @classmethod
    def defaults(cls, role: NodeRole) -> Self:
        """Those of a new node, which listens to everything."""
        return cls(role, [Tuning()] * len(pin_map().piezos), ["auto"] * len(pin_map().inputs))

    def lines(self) -> list[bytes]:
        return [
            host_lines.role_line(self.role),
            *(host_lines.piezo_line(*numbered) for numbered in enumerate(self.piezos)),
            *(host_lines.input_line(*numbered) for numbered in enumerate(self.inputs)),
            host_lines.SAVE,
        ]


def settings_of(table: TableFile) -> dict[str, NodeSettings]:
    return {node.id: _settings_for(table, node.id) for node in table.nodes}


def _settings_for(table: TableFile, node_id: str) -> NodeSettings:
    sensors = [sensor for sensor in table.sensors if sensor.node == node_id]
    panels = [panel for panel in table.panels if panel.node == node_id]
    piezos = {sensor.piezo: tuning_of(sensor) for sensor in sensors}
    modes: dict[int | None, InputMode] = {s.pin: "low" if s.invert else "high" for s in sensors}
    modes |= {number: "button" for panel in panels for number in panel.buttons.values()}
    return NodeSettings(
        "panel" if panels and not sensors else "sensor",
        [piezos.get(number, _OFF) for number in range(len(pin_map().piezos))],
        [modes.get(number, "auto") for number in range(len(pin_map().inputs))],
    )


def tuning_of(sensor: Sensor) -> Tuning:
    return Tuning(**sensor.model_dump(include=set(Tuning._fields), exclude_none=True))


def id_problem(node_id: str) -> str | None:
    """Why our firmware cannot be given that name."""
    if not node_id.strip() or len(node_id.encode(errors="replace")) > MAX_ID_BYTES:
        return f"a node stores 1 to {MAX_ID_BYTES} bytes of id."
    if not node_id.isprintable() or any(mark in node_id for mark in ",$*/+#"):
        return "a node's id may not hold , $ * / + # or control characters."
    return None


def notes(table: TableFile) -> list[str]:
    """What a valid table asks that our firmware cannot do. Another firmware might."""
    found = []
    for node_id, settings in settings_of(table).items():
        if problem := id_problem(node_id):
            found.append(f'node "{node_id}" cannot be flashed with that id: {problem}')
        if settings.role == "sensor" and "button" in settings.inputs:
            found.append(
                f'node "{node_id}" has sensors, so its buttons work but their LEDs stay dark. '
                "For LEDs, give the panel a node of its own."
            )
    return found
