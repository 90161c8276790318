"""One table's view of the broker.

Topics here are relative to `dueltable/<table>/`. Publishing never blocks and keeps its order.
What is published while disconnected is dropped: `on_connect` is the place to say it again.
"""

import asyncio
import contextlib
import logging
import socket
import uuid
from collections.abc import Callable, Coroutine, Sequence
from typing import Any, NamedTuple

import aiomqtt

from dueltable.bus.address import BrokerAddress
from dueltable.messages.wire import encode

log = logging.getLogger(__name__)

FIRST_RETRY_SECONDS = 0.05
LONGEST_RETRY_SECONDS = 1.0
_OFFLINE = encode({"online": False})
_QUIET = logging.getLogger(f"{__name__}.mqtt")
_QUIET.setLevel(logging.CRITICAL)


class Message(NamedTuple):
    topic: str
    payload: bytes
    retained: bool


class _Client(aiomqtt.Client):
    def _on_socket_register_write(self, client: Any, userdata: Any, sock: Any) -> None:
        """aiomqtt's own goes on to watch a socket that has closed meanwhile, or its successor.

        It also waits to be told that there is room, which there nearly always is.
        """

        def write() -> None:
            try:
                client.loop_write()
            except Exception as error:
                if not self._disconnected.done():
                    self._disconnected.set_exception(error)

        def begin() -> None:
            if sock.fileno() >= 0:
                write()
            if sock.fileno() >= 0 and client.want_write():
                self._loop.add_writer(sock.fileno(), write)

        self._loop.call_soon_threadsafe(begin)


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
        self._client: aiomqtt.Client | None = None
        self._early: list[aiomqtt.Message] | None = []
        """Holds what arrives before `on_connect` has run."""
        self._sending: set[asyncio.Task[object]] = set()

    def publish(self, topic: str, payload: object, *, retain: bool = False) -> None:
        """Bytes go as they are, and anything else as JSON."""
        if self._client is not None:
            data = payload if isinstance(payload, bytes) else encode(payload)
            self._begin(self._client.publish(self._prefix + topic, data, qos=1, retain=retain))

    def listen_to(self, subscriptions: Sequence[str]) -> None:
        """In place of the earlier ones. A message may be missed as they change, but not doubled."""
        before, self._subscriptions = self._subscriptions, subscriptions
        if (client := self._client) is None:
            return
        if dropped := [self._prefix + topic for topic in before if topic not in subscriptions]:
            self._begin(client.unsubscribe(dropped))
        if added := [(self._prefix + topic, 1) for topic in subscriptions if topic not in before]:
            self._begin(client.subscribe(added))

    @property
    def backlog(self) -> int:
        """How many messages the broker has yet to confirm."""
        return len(self._sending)

    async def run(self) -> None:
        """Stay connected until cancelled."""
        delay = FIRST_RETRY_SECONDS
        while True:
            try:
                async with self._new_client() as client:
                    delay = FIRST_RETRY_SECONDS
                    await self._serve(client)
            except aiomqtt.MqttError as error:
                if self.problem is None:
                    log.warning(
                        "No connection to the broker at %s: %s. Retrying.", self.broker, error
                    )
                self.problem = str(error)
            # A disconnection that fails on the way out replaces the cancellation that caused it.
            if (task := asyncio.current_task()) and task.cancelling():
                raise asyncio.CancelledError
            await asyncio.sleep(delay)
            delay = min(delay * 2, LONGEST_RETRY_SECONDS)

    def _new_client(self) -> aiomqtt.Client:
        health = f"{self._prefix}health/{self._service}"
        self._early = []
        arrive = self._arrive

        class Direct(asyncio.Queue[aiomqtt.Message]):
            """aiomqtt's own queue costs two tasks a message, and falls behind in a burst."""

            def put_nowait(self, item: aiomqtt.Message) -> None:
                arrive(item)

        client = _Client(
            self.broker.host,
            self.broker.port,
            username=self.broker.username,
            password=self.broker.password,
            identifier=f"dueltable-{uuid.uuid4().hex[:12]}",
            will=aiomqtt.Will(health, _OFFLINE, qos=1, retain=True) if self._service else None,
            keepalive=5,
            timeout=5,
            logger=_QUIET,
            queue_type=Direct,
            # Nagle's algorithm would add 40 ms to every second hop.
            socket_options=[(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)],
        )
        client.pending_calls_threshold = 10_000
        # Left unread, a lost connection's error would be printed when it is collected.
        client._disconnected.add_done_callback(lambda lost: lost.cancelled() or lost.exception())
        return client

    async def _serve(self, client: aiomqtt.Client) -> None:
        if asked := self._subscriptions:
            await client.subscribe([(self._prefix + topic, 1) for topic in asked])
        if self.problem is not None:
            log.info("Connected to the broker at %s.", self.broker)
        self._client, self.problem = client, None
        wanted, self._subscriptions = self._subscriptions, asked
        self.listen_to(wanted)
        self.connected.set()
        try:
            self._on_connect()
            early, self._early = self._early, None
            for message in early or ():
                self._deliver(message)
            await anext(client.messages)  # It yields none, and raises when the connection is lost.
        except asyncio.CancelledError:
            self._early = []
            # A clean disconnection does not fire the will.
            if self.says_goodbye:
                self.publish(f"health/{self._service}", _OFFLINE, retain=True)
            if self._sending:
                await asyncio.wait(self._sending, timeout=1)
            raise
        finally:
            self._client, self._early = None, []
            self.connected.clear()
            for task in self._sending:
                task.cancel()

    def _arrive(self, message: aiomqtt.Message) -> None:
        if self._early is None:
            self._deliver(message)
        else:
            self._early.append(message)

    def _deliver(self, message: aiomqtt.Message) -> None:
        topic = message.topic.value.removeprefix(self._prefix)
        # A stock amqtt broker also hands over retained messages that others subscribed to.
        if topic == message.topic.value or not self._subscribed(topic):
            return
        try:
            self._on_message(Message(topic, bytes(message.payload), bool(message.retain)))
        except Exception:
            log.exception("A message on %s could not be handled.", topic)

    def _subscribed(self, topic: str) -> bool:
        family = topic.rpartition("/")[0] + "/+"
        return any(wanted in (topic, family, "#") for wanted in self._subscriptions)

    def _begin(self, request: Coroutine[Any, Any, object]) -> None:
        task = asyncio.create_task(request)
        self._sending.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[object]) -> None:
        self._sending.discard(task)
        if not task.cancelled():
            with contextlib.suppress(aiomqtt.MqttError):
                task.result()
