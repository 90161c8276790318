"""The daemon's health, which also keeps two daemons from sharing one table id."""

import asyncio
import time
import uuid
from collections.abc import Callable

from dueltable import __version__
from dueltable.bus.client import Bus, Message
from dueltable.errors import DuelTableError
from dueltable.messages.health import DaemonHealth

TOPICS = ("probe", "health/daemon")
HEARTBEAT_SECONDS = 2.0
_ANSWER_SECONDS = 0.3
_LONGEST_ANSWER_SECONDS = 1.0


class _Announcement(DaemonHealth):
    """Another daemon's health, or its probe."""

    online: bool = False
    leaving: bool = False


class Presence:
    def __init__(self, bus: Bus, table_id: str, on_overwritten: Callable[[], None]) -> None:
        """`on_overwritten` is called when another daemon may have replaced what is retained."""
        self.problem: str | None = None
        self.warning: str | None = None
        """A lesser problem, which is shown while there is no other."""
        self._bus = bus
        self._table_id = table_id
        self._instance = uuid.uuid4().hex
        self._since: float | None = None
        self._suspicious = False
        self._on_overwritten = on_overwritten
        self._contested = False
        self._rival = asyncio.Event()
        bus.says_goodbye = False

    async def claim(self, *, alone: bool) -> None:
        """Ask whether the table has a daemon already, unless the broker is new and our own."""
        if not alone:
            self._bus.publish("probe", {"instance": self._instance})
            await self._listen(_ANSWER_SECONDS)
            if self._suspicious:
                await self._listen(_LONGEST_ANSWER_SECONDS - _ANSWER_SECONDS)
        self._since, self._bus.says_goodbye = time.monotonic(), True

    async def keep(self) -> None:
        while True:
            await self._listen(HEARTBEAT_SECONDS)
            if self._contested:
                # By now the other has said its last, even if it was killed.
                self._contested = False
                self._on_overwritten()
            self.announce()

    def announce(self) -> None:
        if self._since is not None:
            health = DaemonHealth(
                online=True,
                version=__version__,
                instance=self._instance,
                uptime=round(time.monotonic() - self._since, 3),
                problem=self.problem or self.warning,
            )
            self._bus.publish("health/daemon", health, retain=True)

    def receive(self, message: Message) -> None:
        said = _Announcement.read(message.payload)
        if said is None or said.instance == self._instance:
            return
        if self._since is not None and (said.leaving or said.online):
            self._contested = True
            if said.leaving:
                self._on_overwritten()
        if message.topic == "probe" or not said.online:
            # An earlier connection's will can arrive late.
            self.announce()
        elif message.retained:
            self._suspicious = True
        elif said.uptime is not None and (
            self._since is None or said.uptime > time.monotonic() - self._since
        ):
            self._rival.set()

    async def _listen(self, seconds: float) -> None:
        try:
            async with asyncio.timeout(seconds):
                await self._rival.wait()
        except TimeoutError:
            return
        self._bus.says_goodbye = False
        if self._since is not None:
            self._bus.publish("probe", {"instance": self._instance, "leaving": True})
        raise DuelTableError(
            f'Another daemon is already running table "{self._table_id}" on {self._bus.broker}. '
            "Stop it, or give this table another id."
        )
