"""One thread that has one node report every input, and passes on what it reports."""

import threading
import time
from collections.abc import Callable, Mapping

from dueltable.errors import quote
from dueltable.hardware.serial.connection import READ_SECONDS, NodeConnection
from dueltable.hardware.serial.port_reader import open_port, trouble_in_words
from dueltable.messages import host_lines
from dueltable.messages.host_lines import UNNAMED, NodeRole
from dueltable.messages.serial_lines import PROTOCOL, NodeLine
from dueltable.table_file.node_settings import NodeSettings, id_problem
from dueltable.table_file.wiring import Terminal
from dueltable.tools.init.events import Event, Notice, Signal

_REOPEN_SECONDS = 0.5
_SETTING_TRIES = 3


class _Unusable(Exception):
    pass


class NodeListener:
    def __init__(
        self, port: str, roles: Mapping[str, NodeRole], report: Callable[[Event], None]
    ) -> None:
        self.port = port
        self.node: str | None = None
        self.trouble: str | None = None
        self.ready = threading.Event()
        """Set once `node` or `trouble` is."""
        self._roles = roles
        self._report = report
        self._obeys = False
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name=f"init {port}", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stop.set()
        self._thread.join()

    def _run(self) -> None:
        while not self._stop.is_set():
            try:
                with open_port(self.port, READ_SECONDS) as link:
                    self._listen(NodeConnection(link))
            # An unplug raises SerialException, OSError or termios.error.
            except Exception as error:
                unusable = isinstance(error, _Unusable)
                why = str(error) if unusable else trouble_in_words(error, self.port)
                if self.node and not self.trouble and not self._stop.is_set():
                    self._report(Notice(f'Node "{self.node}" is gone: {why}. Plug it in again.'))
                self.trouble = why
                self.ready.set()
                if not self.node:
                    return
                self._stop.wait(_REOPEN_SECONDS)

    def _listen(self, connection: NodeConnection) -> None:
        node = self._identify(connection)
        self._enable_every_input(connection, node)
        self.node, self.trouble = node, None
        if self.ready.is_set():
            self._report(Notice(f'Node "{node}" is back.'))
        self.ready.set()
        while not self._stop.is_set():
            for line in connection.lines(READ_SECONDS):
                if line.kind == "HELLO" and line.seq == 0 and self._obeys:
                    self._enable_every_input(connection, node)
                elif signal := self._signal(node, line):
                    self._report(signal)

    def _identify(self, connection: NodeConnection) -> str:
        hello = connection.request(host_lines.WHO, cancelled=self._stop.is_set).answer
        if hello is None:
            raise _Unusable("it does not answer; a new board needs `dueltable flash ID`")
        name, protocol = hello.fields[:2]
        if name == UNNAMED or id_problem(name):
            raise _Unusable(f"its node has no name; run `dueltable flash ID --port {self.port}`")
        if protocol != str(PROTOCOL):
            raise _Unusable(f"it speaks protocol {quote(protocol)}, not {PROTOCOL}; flash it again")
        if self.node not in (None, name):
            raise _Unusable(f"its port now has node {quote(name)}")
        return name

    def _enable_every_input(self, connection: NodeConnection, node: str) -> None:
        """Undoes its last table file, which turned off unused piezos, until its next reset.

        With every input active when low, a PIN line gives the level, and so the polarity.
        """
        usual = NodeSettings.defaults(self._roles.get(node, "sensor"))
        lines = usual._replace(inputs=["low" for _ in usual.inputs]).lines()
        unwanted = [host_lines.SAVE]
        if node not in self._roles:
            unwanted.append(host_lines.role_line(usual.role))
        self._obeys = all(
            connection.request(line, _SETTING_TRIES, self._stop.is_set).obeyed
            for line in lines
            if line not in unwanted
        )

    def _signal(self, node: str, line: NodeLine) -> Signal | None:
        if line.kind not in ("HIT", "PIN"):
            return None
        number, value = map(int, line.fields[:2])
        if line.kind == "HIT":
            return Signal(Terminal(node, "piezo", number), time.monotonic(), peak=value)
        signal = Signal(Terminal(node, "pin", number), time.monotonic())
        if self._obeys:
            return signal._replace(low=bool(value))
        return signal if value else None
