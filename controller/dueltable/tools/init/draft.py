"""A table file whose wiring is being learnt. At every step, its text passes `check`."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import tomlkit
from tomlkit.items import Item, Table

from dueltable.messages.host_lines import Tuning
from dueltable.messages.readings import Button
from dueltable.table_file.loader import parse_table
from dueltable.table_file.pin_map import pin_map
from dueltable.table_file.wiring import Terminal, Wire, wires

LEARNT = "# learnt"
"""The comment that marks a line as heard from the hardware, so that `--resume` passes over it."""

FREE_GPIO = (*range(4, 14), *range(16, 28))
"""The rest are a hat's EEPROM, I2C with its fixed pull-ups, and the serial console."""

_KINDS = {"piezo", "pin", "gpio"}


class InputSlot(NamedTuple):
    """What a wire comes from: a sensor, or one button of a panel."""

    device: str
    button: Button | None = None

    @classmethod
    def of(cls, wire: Wire) -> "InputSlot":
        return cls(wire.device, wire.button)


class Draft:
    def __init__(self, text: str, name: str = "table file") -> None:
        self.start = parse_table(text, name)
        self.planned = {InputSlot.of(wire): wire for wire in wires(self.start)}
        self.roles = {sensor.id: sensor.role for sensor in self.start.sensors}
        self.ports: dict[str, str] = {}
        """Of the nodes that a search of USB would not find."""
        self._text = text
        self._name = name
        document = tomlkit.parse(text)
        self.answers: dict[InputSlot, Wire | None] = {
            place: wire for place, wire in self.planned.items() if _is_learnt(document, wire)
        }
        """None for what the table does not have."""

    def learnt(self) -> list[Wire]:
        return [wire for wire in self.answers.values() if wire]

    def unanswered(self) -> list[Wire]:
        return [wire for place, wire in self.planned.items() if place not in self.answers]

    def panel_terminal(self, panel: str) -> Terminal | None:
        """Where one of that panel's buttons was heard. The others must be on the same board."""
        return next((wire.terminal for wire in self.learnt() if wire.device == panel), None)

    def wiring(self) -> dict[InputSlot, Wire]:
        """What was learnt, and the plan for the rest, moved aside where the two collide."""
        settled = {InputSlot.of(wire): wire for wire in self.learnt()}
        taken = {wire.terminal for wire in settled.values()}
        for wire in sorted(self.unanswered(), key=lambda wire: self._must_move(wire, taken)):
            if terminal := next((t for t in self._terminals_for(wire) if t not in taken), None):
                settled[InputSlot.of(wire)] = wire._replace(terminal=terminal)
                taken.add(terminal)
        return settled

    def text(self) -> str:
        document, wiring = tomlkit.parse(self._text), self.wiring()
        for place, planned in self.planned.items():
            entry, wire = _entry(document, planned), wiring.get(place)
            if wire is None:
                _remove(document, entry, planned)
            elif wire != planned or place in self.answers:
                _connect(entry, wire, learnt=place in self.answers)
        self._list_nodes(document, [wire.terminal.node for wire in wiring.values()])
        text = tomlkit.dumps(document).rstrip() + "\n"
        parse_table(text, self._name)
        return text

    def _must_move(self, wire: Wire, taken: set[Terminal]) -> bool:
        return next(self._terminals_for(wire)) != wire.terminal or wire.terminal in taken

    def _terminals_for(self, wire: Wire) -> Iterator[Terminal]:
        home = self.panel_terminal(wire.device) or wire.terminal
        if home.node == wire.terminal.node:
            yield wire.terminal
        for other in self.planned.values():
            alike = other.terminal.kind == home.kind and bool(other.button) == bool(wire.button)
            if alike and (other.terminal.node == home.node or not wire.button):
                yield other.terminal
        on_node = range(len(pin_map().piezos if home.kind == "piezo" else pin_map().inputs))
        yield from (home._replace(number=n) for n in (on_node if home.node else FREE_GPIO))

    def _list_nodes(self, document: Any, used: list[str | None]) -> None:
        planned = {wire.terminal.node for wire in self.planned.values()}
        nodes = document.get("node", tomlkit.aot())
        for index in reversed(range(len(nodes))):
            if nodes[index]["id"] in planned.difference(used):
                del nodes[index]
        listed = [node["id"] for node in nodes]
        for node_id in dict.fromkeys(used):
            if node_id is not None and node_id not in listed:
                nodes.append({"id": node_id})
        for node in nodes:
            if node["id"] in self.ports:
                node["port"] = self.ports[node["id"]]
            elif node.get("port") in self.ports.values():
                del node["port"]
        if nodes and "node" not in document:
            document["node"] = nodes


def _entry(document: Any, wire: Wire) -> Any:
    section = document["panel" if wire.button else "sensor"]
    return next(entry for entry in section if entry["id"] == wire.device)


def _is_learnt(document: Any, wire: Wire) -> bool:
    entry = _entry(document, wire)
    number: Item = entry["buttons"][wire.button] if wire.button else entry[wire.terminal.kind]
    return number.trivia.comment.endswith(LEARNT)


def _remove(document: Any, entry: Any, wire: Wire) -> None:
    if wire.button:
        del entry["buttons"][wire.button]
    if not entry.get("buttons"):
        section = document["panel" if wire.button else "sensor"]
        del section[[other["id"] for other in section].index(wire.device)]


def _connect(entry: Any, wire: Wire, *, learnt: bool) -> None:
    node, kind, number = wire.terminal
    keys = {"node": node, "invert": wire.invert or None}
    if wire.button:
        holder, key = entry["buttons"], str(wire.button)
        remark = holder[key].trivia.comment
    else:
        holder, key = entry, kind
        remark = next(entry[old].trivia.comment for old in _KINDS if old in entry)
        keys |= dict.fromkeys(_KINDS - {kind})
        if kind != "piezo":
            keys |= dict.fromkeys(Tuning._fields)
    holder[key] = number
    for name, value in keys.items():
        if value is None:
            entry.pop(name, None)
        else:
            entry[name] = value
    # A table written on one line has no room for comments.
    if learnt and isinstance(holder, Table):
        holder[key].comment(f"{remark.removesuffix(LEARNT).rstrip()} {LEARNT}".lstrip())
