"""The virtual table, with as much of a bridge as it takes to lose a node."""

from dueltable.messages.readings import BRIDGE, Button, Heard
from dueltable.messages.wire import Json
from dueltable.sim.rig import VirtualRig
from dueltable.table.step import Input, Stepped
from dueltable.table.view import announcement
from dueltable.table_file.model import TableFile
from dueltable.table_file.wiring import wires

_BEAT_SECONDS = 0.25


class VirtualBackend(VirtualRig):
    broker = None

    def __init__(self, file: TableFile, salt: str) -> None:
        self.rig = self
        self._events: list[Json] = []
        self._node_of = {(wire.device, wire.button): wire.terminal.node for wire in wires(file)}
        self._unplugged: set[str] = set()
        self._lost_at: float | None = None
        super().__init__(file, salt)

    def events(self) -> list[Json]:
        return self._events

    def faults(self) -> list[str]:
        return [f'Node "{node}" is offline.' for node in sorted(self._unplugged)]

    def connect(self, node: str, plugged_in: bool) -> None:
        self._unplugged = self._unplugged - {node} if plugged_in else self._unplugged | {node}
        self._lost_at = self._now
        self._beat()

    def take(self, given: Input) -> Stepped:
        stepped = super().take(given)
        self._events += [announcement(stepped.state, event) for event in stepped.events]
        return stepped

    def signal(self, device: str, value: int, button: Button | None = None) -> None:
        if self._node_of.get((device, button)) not in self._unplugged:
            super().signal(device, value, button)

    def advance(self, seconds: float) -> None:
        if self._lost_at is None:
            super().advance(seconds)
            return
        # A bridge that has once spoken must go on speaking, or it is taken for dead.
        end = self._now + seconds
        while self._now < end:
            self._now = min(self._now + _BEAT_SECONDS, end)
            self._beat()

    def _beat(self) -> None:
        now, sensors = self._now, self._config.bridged
        down = tuple(s for s in sensors if self._node_of.get((s, None)) in self._unplugged)
        numbers: Json = {"source": BRIDGE, "boot": "virtual", "seq": 0, "oldest": 1}
        self.take(Heard(**numbers, t=now, sent=now, lost=self._lost_at, down=down))
