"""Finds each node by the id in its HELLO, whichever port it has today. A port has one reader."""

import logging
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from dueltable.errors import quote
from dueltable.hardware.serial.node import SILENT_SECONDS, Node
from dueltable.hardware.serial.port_reader import PortReader, device_of
from dueltable.messages.serial_lines import PROTOCOL, BadLine, LineSplitter, NodeLine, parse

log = logging.getLogger(__name__)

_GIVE_UP_SECONDS = 8.0
_RETRY_SECONDS = 0.2
_STRANGER_SECONDS = 30.0
"""Opening a port resets the board on it, so one that is not ours is left alone for a while."""
_SCAN_SECONDS = 1.0


def usb_serial_ports() -> list[str]:
    from serial.tools.list_ports import comports

    return [port.device for port in comports() if port.vid is not None]


@dataclass
class _Link:
    port: str
    active_at: float
    reader: PortReader = field(init=False)
    node: Node | None = None
    rejected: bool = False
    splitter: LineSplitter = field(default_factory=LineSplitter)
    before_hello: deque[NodeLine] = field(default_factory=lambda: deque(maxlen=64))


class Ports:
    def __init__(
        self,
        named_ports: Mapping[str, str | None],
        clock: Callable[[], float],
        on_lines: Callable[[Node, list[NodeLine], float], None],
        on_change: Callable[[], None],
        list_ports: Callable[[], Iterable[str]],
    ) -> None:
        self.nodes = {node_id: Node(node_id) for node_id in named_ports}
        self._named_ports = named_ports
        self._clock = clock
        self._on_lines = on_lines
        self._on_change = on_change
        self._list_ports = list_ports
        self._links: dict[str, _Link] = {}
        self._rest_until: dict[str, float] = {}
        self._trouble: dict[str, str] = {}
        self._found: list[str] = []
        self._scanned_at: float | None = None

    def why_offline(self, node: Node) -> str:
        port = node.port or self._named_ports[node.id]
        if port is None:
            return next(iter(self._trouble.values()), "no USB port answers with that id")
        return self._trouble.get(port, f"{port} is silent")

    def send(self, node_id: str, line: bytes) -> None:
        """To a node that is not connected, it is dropped."""
        for link in self._links.values():
            if link.node is self.nodes[node_id]:
                link.reader.send(line)

    def poll(self) -> None:
        now = self._clock()
        for link in self._links.values():
            if link.node and now - link.active_at > SILENT_SECONDS:
                link.node.go_offline()
                link.reader.asking = True
            if now - link.active_at > _GIVE_UP_SECONDS:
                link.reader.stop()
        if not all(node.online for node in self.nodes.values()):
            self._open_candidates(now)

    def close(self) -> None:
        links, self._on_change = list(self._links.values()), lambda: None
        for link in links:
            link.rejected = True
            link.reader.stop()
        for link in links:
            link.reader.join()

    def _open_candidates(self, now: float) -> None:
        if self._scanned_at is None or now - self._scanned_at >= _SCAN_SECONDS:
            found = list(self._list_ports())
            for gone in set(self._found).difference(found):
                self._rest_until.pop(gone, None)
                self._trouble.pop(gone, None)
            self._found, self._scanned_at = found, now
        named = [port for port in self._named_ports.values() if port]
        unexplained = any(
            not node.online and (self._named_ports[node.id] is None or self._trouble)
            for node in self.nodes.values()
        ) or any(
            node.online and node.port != self._named_ports[node.id] for node in self.nodes.values()
        )
        for port in named + (self._found if unexplained else []):
            device = device_of(port)
            if device not in self._links and now >= self._rest_until.get(port, now):
                self._open(port, device, now)

    def _open(self, port: str, device: str, now: float) -> None:
        link = self._links[device] = _Link(port, now)
        link.reader = PortReader(
            port,
            self._clock,
            lambda data, arrived: self._received(link, data, arrived),
            lambda why: self._closed(device, why),
        )

    def _closed(self, device: str, why: str) -> None:
        link = self._links.pop(device)
        ours = link.node or (link.port in self._named_ports.values() and not link.rejected)
        # A port that would not open has not been reset, and may yet prove to be ours.
        others_rest = _STRANGER_SECONDS if link.reader.has_opened else _SCAN_SECONDS
        self._rest_until[link.port] = self._clock() + (_RETRY_SECONDS if ours else others_rest)
        if not link.rejected:
            self._trouble[link.port] = f"{link.port}: {why}"
        if link.node:
            link.node.go_offline()
        self._on_change()

    def _received(self, link: _Link, data: bytes, arrived: float) -> None:
        lines: list[NodeLine] = []
        for raw in link.splitter.feed(data):
            try:
                line = parse(raw)
            except BadLine as error:
                if link.node:
                    link.node.bad_lines += 1
                    if link.node.bad_lines <= 3:
                        log.warning('Node "%s" sent a bad line: %s.', link.node.id, error)
                continue
            if line is None or link.rejected:
                continue
            if line.kind == "HELLO" and not (link.node and link.node.id == line.fields[0]):
                self._deliver(link, lines, arrived)
                self._identify(link, line)
                # What came before a boot's HELLO is stale; before an answer to WHO, it is play.
                lines = list(link.before_hello) if line.seq else []
                link.before_hello.clear()
            (lines if link.node else link.before_hello).append(line)
        self._deliver(link, lines, arrived)

    def _deliver(self, link: _Link, lines: list[NodeLine], arrived: float) -> None:
        if link.node and lines:
            link.active_at, link.reader.asking = arrived, False
            self._on_lines(link.node, lines, arrived)

    def _identify(self, link: _Link, hello: NodeLine) -> None:
        name, protocol = hello.fields[:2]
        if link.node:
            link.node.go_offline()
        node, link.node = self.nodes.get(name), None
        if node is None:
            trouble = f"it is node {quote(name)}, which the table file does not have"
        elif protocol != str(PROTOCOL):
            trouble = f"it speaks protocol {quote(protocol)}, not {PROTOCOL}"
        elif node.online:
            trouble = f"it is a second node with the id {quote(name)}"
        else:
            for other in self._links.values():
                if other.node is node:
                    other.node = None
                    other.reader.stop()
            link.node, node.port = node, link.port
            self._trouble.pop(link.port, None)
            return
        log.warning("Leaving %s alone: %s.", link.port, trouble)
        link.rejected, self._trouble[link.port] = True, f"{link.port}: {trouble}"
        link.reader.stop()
