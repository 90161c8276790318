"""One table's view of the broker.

Topics here are relative to `dueltable/<table>/`. Publishing never blocks and keeps its order.
What is published while disconnected is dropped: `on_connect` is the place to say it again.
"""

import asyncio
import contextlib
import logging
from collections.abc import Callable, Sequence
from typing import NamedTuple

from paho.mqtt.client import MQTTMessage

from dueltable.bus.address import BrokerAddress
from dueltable.bus.connection import Connection, ConnectionLost
from dueltable.messages.wire import encode

log = logging.getLogger(__name__)

FIRST_RETRY_SECONDS = 0.05
LONGEST_RETRY_SECONDS = 1.0
_OFFLINE = encode({"online": False})


class Message(NamedTuple):
    topic: str
    payload: bytes
    retained: bool


class Bus:
    def __init__(
        self,
        broker: BrokerAddress,
        table_id: str,
        subscriptions: Sequence[str],
        on_message: Callable[[Message], None],
        on_connect: Callable[[], None] = lambda: None,
        service: str | None = None,
    ) -> None:
        """With `service`, `health/<service>` goes offline when this client does."""
        self.broker = broker
        self.connected = asyncio.Event()
        self.problem: str | None = None
        self.says_goodbye = service is not None
        self._prefix = f"dueltable/{table_id}/"
        self._subscriptions = subscriptions
        self._on_message = on_message
        self._on_connect = on_connect
        self._service = service
        self._connection: Connection | None = None
        self._early: list[MQTTMessage] | None = []
        """Holds what arrives before `on_connect` has run."""

    def publish(self, topic: str, payload: object, *, retain: bool = False) -> None:
        """Bytes go as they are, and anything else as JSON."""
        if self._connection is not None:
            data = payload if isinstance(payload, bytes) else encode(payload)
            try:
                self._connection.publish(self._prefix + topic, data, retain=retain)
            except ValueError as error:
                log.warning("Nothing can be published on %r: %s", topic, error)

    def listen_to(self, subscriptions: Sequence[str]) -> None:
        """In place of the earlier ones. A message may be missed as they change, but not doubled."""
        before, self._subscriptions = self._subscriptions, subscriptions
        if connection := self._connection:
            connection.unsubscribe([self._prefix + t for t in before if t not in subscriptions])
            connection.subscribe([self._prefix + t for t in subscriptions if t not in before])

    @property
    def backlog(self) -> int:
        """How many messages the broker has yet to confirm."""
        return len(self._connection.unconfirmed) if self._connection else 0

    async def run(self) -> None:
        """Stay connected until cancelled."""
        delay = FIRST_RETRY_SECONDS
        will = (f"{self._prefix}health/{self._service}", _OFFLINE) if self._service else None
        while True:
            self._early = []
            try:
                with contextlib.closing(Connection(self.broker, self._arrive, will)) as connection:
                    await connection.open()
                    delay = FIRST_RETRY_SECONDS
                    await self._serve(connection)
            except ConnectionLost as error:
                if self.problem is None:
                    log.warning(
                        "No connection to the broker at %s: %s. Retrying.", self.broker, error
                    )
                self.problem = str(error)
            await asyncio.sleep(delay)
            delay = min(delay * 2, LONGEST_RETRY_SECONDS)

    async def _serve(self, connection: Connection) -> None:
        asked = self._subscriptions
        connection.subscribe([self._prefix + topic for topic in asked])
        await connection.all_confirmed()
        if self.problem is not None:
            log.info("Connected to the broker at %s.", self.broker)
        self._connection, self.problem = connection, None
        wanted, self._subscriptions = self._subscriptions, asked
        self.listen_to(wanted)
        self.connected.set()
        try:
            self._on_connect()
            early, self._early = self._early, None
            for message in early or ():
                self._deliver(message)
            await connection.keep_alive()
        except asyncio.CancelledError:
            self._early = []
            # A clean disconnection does not fire the will.
            if self.says_goodbye:
                self.publish(f"health/{self._service}", _OFFLINE, retain=True)
            with contextlib.suppress(ConnectionLost):
                await connection.all_confirmed(1)
            raise
        finally:
            self._connection, self._early = None, []
            self.connected.clear()

    def _arrive(self, message: MQTTMessage) -> None:
        if self._early is None:
            self._deliver(message)
        else:
            self._early.append(message)

    def _deliver(self, message: MQTTMessage) -> None:
        topic = message.topic.removeprefix(self._prefix)
        # A stock amqtt broker also hands over retained messages that others subscribed to.
        if topic == message.topic or not self._subscribed(topic):
            return
        try:
            self._on_message(Message(topic, bytes(message.payload), bool(message.retain)))
        except Exception:
            log.exception("A message on %s could not be handled.", topic)

    def _subscribed(self, topic: str) -> bool:
        family = topic.rpartition("/")[0] + "/+"
        return any(wanted in (topic, family, "#") for wanted in self._subscriptions)
