"""A table as its clients see it: commands, the latest state, and whether that is stale."""

import time
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from dueltable.bus.address import BrokerAddress
from dueltable.bus.client import Bus, Message
from dueltable.bus.commands import CommandSender
from dueltable.bus.liveness import DaemonLiveness
from dueltable.errors import Refusal
from dueltable.messages.health import DaemonHealth
from dueltable.messages.state import State
from dueltable.messages.wire import Json, decode

Staleness = Literal["disconnected", "stopped", "starting", "silent"]

_KEYS_OF_A_STATE = {"epoch", "match", "over", "players", "prompts"}


class View(NamedTuple):
    """A message on `state` or `seat/<seat>`."""

    state: State
    json: Json
    """All of it, with the game's own keys."""

    @classmethod
    def read(cls, payload: bytes) -> "View | None":
        try:
            state = State.lenient(json := decode(payload))
        except (Refusal, ValueError):
            return None
        return cls(state, json) if state.model_fields_set >= _KEYS_OF_A_STATE else None

    def or_newer(self, held: "View | None") -> "View":
        """A broker can hand over a retained message after a newer one."""
        if held and held.state.epoch == self.state.epoch and held.state.seq > self.state.seq:
            return held
        return self


class TableClient:
    """It works while `bus.run()` does."""

    def __init__(
        self,
        broker: BrokerAddress,
        table_id: str,
        topics: Sequence[str] = (),
        on_message: Callable[[Message], None] = lambda _: None,
        on_connect: Callable[[], None] = lambda: None,
        service: str | None = None,
    ) -> None:
        """`on_message` hears the extra `topics`, and the client's own once it has read them."""
        topics = ("state", "result", "health/daemon", *topics)
        self.bus = Bus(broker, table_id, topics, self.receive, self._connected, service)
        self.commands = CommandSender(lambda command: self.bus.publish("command", command))
        self.view: View | None = None
        self.health = DaemonHealth(online=True)
        self._liveness = DaemonLiveness()
        self._on_message = on_message
        self._on_connect = on_connect

    @property
    def state(self) -> State | None:
        return self.view.state if self.view else None

    def why_stale(self, now: float) -> Staleness | None:
        """`now` is on the monotonic clock."""
        if not self.bus.connected.is_set():
            return "disconnected"
        if self.view is None and self.health.online:
            return "starting"
        return self._liveness.why_stale(now)

    def receive(self, message: Message) -> None:
        if message.topic == "result" and not message.retained:
            self.commands.receive(message.payload)
        elif message.topic == "state" and (view := View.read(message.payload)):
            self.view = view.or_newer(self.view)
            self._liveness.heard(time.monotonic())
        elif message.topic == "health/daemon" and (health := DaemonHealth.read(message.payload)):
            self.health = health
            self._liveness.take_health(time.monotonic(), online=health.online)
        self._on_message(message)

    def _connected(self) -> None:
        self._liveness.heard(time.monotonic())
        self._on_connect()
