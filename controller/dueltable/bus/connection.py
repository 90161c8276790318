"""One connection to the broker: paho-mqtt, driven by the running event loop.

A message is written to the socket as it is published, with no task or thread in between.
"""

import asyncio
import contextlib
import socket
import uuid
from collections.abc import Callable, Sequence
from typing import Any

from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.enums import CallbackAPIVersion, MQTTErrorCode
from paho.mqtt.reasoncodes import ReasonCode

from dueltable.bus.address import BrokerAddress

_KEEPALIVE_SECONDS = _ANSWER_SECONDS = 5
_PING_CHECK_SECONDS = 1
_MOST_READS_A_TURN = 50


class ConnectionLost(Exception):
    """Or it could not be made."""


class Connection:
    def __init__(
        self,
        broker: BrokerAddress,
        on_message: Callable[[MQTTMessage], None],
        will: tuple[str, bytes] | None,
    ) -> None:
        self.unconfirmed: set[int] = set()
        """The numbers of the requests that the broker has yet to answer."""
        self._broker, self._on_message = broker, on_message
        self._loop = asyncio.get_running_loop()
        self._arrived: list[MQTTMessage] = []
        self._answered = asyncio.Event()
        self._ended: asyncio.Future[None] = self._loop.create_future()
        self._accepted = False
        self._problem: str | None = None
        self._descriptor: int | None = None
        self._client = client = Client(
            CallbackAPIVersion.VERSION2,
            f"dueltable-{uuid.uuid4().hex[:12]}",
            reconnect_on_failure=False,
            manual_ack=True,
        )
        client.username_pw_set(broker.username, broker.password)
        if will:
            client.will_set(*will, qos=1, retain=True)

    async def open(self) -> None:
        client, broker = self._client, self._broker
        try:
            await asyncio.to_thread(client.connect, broker.host, broker.port, _KEEPALIVE_SECONDS)
        except OSError as error:
            raise ConnectionLost(str(error)) from None
        if not isinstance(sock := client.socket(), socket.socket):
            raise ConnectionLost("it closed the connection")
        # Nagle's algorithm would add 40 ms to every second hop.
        with contextlib.suppress(OSError):
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        client.on_connect = self._greeted
        client.on_message = lambda _client, _data, message: self._arrived.append(message)
        client.on_publish = client.on_subscribe = client.on_unsubscribe = self._confirmed
        client.on_socket_close = lambda *_: self._end("it closed the connection")
        self._descriptor = sock.fileno()
        self._loop.add_reader(self._descriptor, self._drive, self._read)
        await self._until(lambda: self._accepted, _ANSWER_SECONDS)

    async def keep_alive(self) -> None:
        """Ends only in `ConnectionLost`."""
        while self._problem is None:
            self._drive(self._client.loop_misc)
            await asyncio.wait([self._ended], timeout=_PING_CHECK_SECONDS)
        raise ConnectionLost(self._problem)

    async def all_confirmed(self, seconds: float = _ANSWER_SECONDS) -> None:
        await self._until(lambda: not self.unconfirmed, seconds)

    def close(self) -> None:
        if self._descriptor is not None:
            sock = self._client.socket()
            self._client.disconnect()
            self._end("it was closed")
            if sock:
                sock.close()

    def publish(self, topic: str, payload: bytes, *, retain: bool) -> None:
        sent = self._client.publish(topic, payload, qos=1, retain=retain)
        self._requested(sent.rc, sent.mid)

    def subscribe(self, topics: Sequence[str]) -> None:
        if topics:
            self._requested(*self._client.subscribe([(topic, 1) for topic in topics]))

    def unsubscribe(self, topics: Sequence[str]) -> None:
        if topics:
            self._requested(*self._client.unsubscribe(list(topics)))

    def _requested(self, code: MQTTErrorCode, number: int | None) -> None:
        if code == MQTTErrorCode.MQTT_ERR_SUCCESS and number is not None:
            self.unconfirmed.add(number)
        self._write_rest_later()

    def _read(self) -> None:
        """paho reads one message at a time, which is too few for each turn of a busy loop."""
        for _ in range(_MOST_READS_A_TURN):
            self._client.loop_read()
            # Inside paho's own callback, whatever a handler published would have to wait.
            arrived, self._arrived = self._arrived, []
            if not arrived:
                return
            for message in arrived:
                self._on_message(message)
                # After any task that the message has woken, since a player may be waiting for that.
                self._loop.call_soon(self._drive, self._client.ack, message.mid, message.qos)

    def _write(self) -> None:
        assert self._descriptor is not None
        self._loop.remove_writer(self._descriptor)
        self._client.loop_write()

    def _drive(self, job: Callable[..., object], *arguments: object) -> None:
        if self._descriptor is None:
            return
        try:
            job(*arguments)
        # paho raises errors of many kinds at a packet that is not MQTT.
        except Exception as error:
            self._problem = f"its answer cannot be read ({type(error).__name__})"
            self.close()
        self._write_rest_later()

    def _write_rest_later(self) -> None:
        if self._descriptor is not None and self._client.want_write():
            self._loop.add_writer(self._descriptor, self._drive, self._write)

    def _greeted(self, _client: Client, _data: Any, _flags: Any, code: ReasonCode, _: Any) -> None:
        if code.is_failure:
            self._problem = str(code)
        self._accepted = not code.is_failure
        self._answered.set()

    def _confirmed(self, _client: Client, _data: Any, number: int, *_: Any) -> None:
        self.unconfirmed.discard(number)
        if not self.unconfirmed:
            self._answered.set()

    def _end(self, problem: str) -> None:
        self._problem = self._problem or problem
        if self._descriptor is not None:
            self._loop.remove_reader(self._descriptor)
            self._loop.remove_writer(self._descriptor)
            self._descriptor = None
            self._ended.set_result(None)
            self._answered.set()

    async def _until(self, condition: Callable[[], bool], seconds: float) -> None:
        try:
            async with asyncio.timeout(seconds):
                while not (self._problem or condition()):
                    self._answered.clear()
                    await self._answered.wait()
        except TimeoutError:
            raise ConnectionLost("it does not answer") from None
        if self._problem:
            raise ConnectionLost(self._problem)
