"""The wired table: mock pins and serial bytes, the bridge, a broker, the daemon and its journal."""

import contextlib
import time
from collections import deque
from collections.abc import Iterator
from pathlib import Path

from dueltable.errors import DuelTableError, Refusal, quote
from dueltable.messages.wire import Json
from dueltable.sim.fake_node import BEAT_SECONDS
from dueltable.sim.wired_rig import WiredRig, wired_rig
from dueltable.table_file.model import TableFile

_PATIENCE_SECONDS = 20
_TO_OPEN_A_PORT_SECONDS = 0.02


class WiredBackend:
    def __init__(self, rig: WiredRig) -> None:
        self.rig = rig
        self.broker: str | None = str(rig.simulated.stack.broker)
        rig.simulated.events = deque()

    def events(self) -> list[Json]:
        self._hear_the_daemon_out()
        return list(self.rig.simulated.events)

    def faults(self) -> list[str]:
        return list(self.rig.simulated.bridge_health.get("warnings", ()))

    def connect(self, node: str, plugged_in: bool) -> None:
        """Table time passes until the bridge has noticed."""
        board = self.rig.simulated.nodes[node]
        if self.is_online(node) == plugged_in:
            return
        self.rig.call(board.plug_in if plugged_in else board.unplug)
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while self.is_online(node) != plugged_in:
            if time.monotonic() > deadline:
                raise DuelTableError(f"The bridge did not notice node {quote(node)} come or go.")
            # Ports are opened by threads, which the table's clock cannot hurry.
            time.sleep(_TO_OPEN_A_PORT_SECONDS)
            self.rig.advance(BEAT_SECONDS)

    def is_online(self, node: str) -> bool:
        return bool(self.rig.simulated.bridge_health.get("nodes", {}).get(node, {}).get("online"))

    def _hear_the_daemon_out(self) -> None:
        """The answer to a command that changes nothing arrives behind all that was said before."""
        with contextlib.suppress(Refusal):
            self.rig.send({"do": "back", "if_seq": -1})


@contextlib.contextmanager
def wired_backend(file: TableFile, data: Path) -> Iterator[WiredBackend]:
    with wired_rig(file, data=data) as rig:
        backend = WiredBackend(rig)
        rig.wait_for(rig.simulated.until(lambda: all(backend.is_online(n.id) for n in file.nodes)))
        yield backend
