"""The bus, on a thread of its own so that a slow frame never holds up a press or a ping."""

import asyncio
import contextlib
import queue
import threading
import time
import uuid

from dueltable.bus.address import BrokerAddress
from dueltable.bus.client import Bus, Message
from dueltable.bus.outbox import Outbox
from dueltable.messages.health import DisplayHealth
from dueltable.messages.readings import DISPLAY_PREFIX, KEYBOARD, Button
from dueltable_display.frame_builder import TOPICS
from dueltable_display.keys import Change

TICK_SECONDS = 0.25
TICKS_PER_HEALTH = 20
MOST_MESSAGES_PER_FRAME = 200


class Link:
    """A context manager. Its public methods are for the window's thread."""

    def __init__(self, broker: BrokerAddress, table_id: str) -> None:
        self.source = source = f"{DISPLAY_PREFIX}{uuid.uuid4().hex[:6]}"
        self._sound = "", ""
        self._table_id = table_id
        self._seat: str | None = None
        self._following: asyncio.Task[None] | None = None
        self._ack_topic = f"ack/{source}"
        self._inbox: queue.SimpleQueue[Message] = queue.SimpleQueue()
        topics = (*TOPICS, self._ack_topic)
        self._bus = Bus(broker, table_id, topics, self._receive, self._greet, service="display")
        self._outbox = Outbox(self._bus, source, time.monotonic)
        # The bus needs a selector loop, which is not the default on Windows.
        self._loop = asyncio.SelectorEventLoop()
        self._closing = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="overlay-bus", daemon=True)

    def __enter__(self) -> "Link":
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join(timeout=2)

    @property
    def connected(self) -> bool:
        return self._bus.connected.is_set()

    def send(self, button: Button, change: Change, t: float) -> None:
        if change == "held":
            self._loop.call_soon_threadsafe(self._outbox.add_held, KEYBOARD, t, button)
        else:
            value = int(change == "down")
            self._loop.call_soon_threadsafe(self._outbox.add, KEYBOARD, t, value, button)

    def touch(self, disc: str, t: float) -> None:
        self._loop.call_soon_threadsafe(self._outbox.add_touch, KEYBOARD, t, disc)

    def send_text(self, text: str, t: float) -> None:
        self._loop.call_soon_threadsafe(self._outbox.add_text, KEYBOARD, t, text)

    def follow_seat(self, seat: str | None) -> None:
        """A seat's secrets come on a connection of their own, which lasts as long as the look."""
        if seat != self._seat:
            self._seat = seat
            self._loop.call_soon_threadsafe(self._follow, seat)

    def report_sound(self, output: str, problem: str) -> None:
        if (output, problem) != self._sound:
            self._sound = output, problem
            if self.connected:
                self._loop.call_soon_threadsafe(self._say_online)

    def wait(self, seconds: float) -> list[Message]:
        """What has arrived. Returns as soon as anything has."""
        messages = []
        with contextlib.suppress(queue.Empty):
            messages.append(self._inbox.get(timeout=max(seconds, 0)))
            while len(messages) < MOST_MESSAGES_PER_FRAME:
                messages.append(self._inbox.get_nowait())
        return messages

    def _follow(self, seat: str | None) -> None:
        if self._following:
            self._following.cancel()
        if seat:
            bus = Bus(self._bus.broker, self._table_id, [f"seat/{seat}"], self._inbox.put)
            self._following = self._loop.create_task(bus.run())

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(self._bus.run()), group.create_task(self._keep_up())]
            await self._closing.wait()
            for task in tasks:
                task.cancel()

    async def _keep_up(self) -> None:
        while True:
            for _ in range(TICKS_PER_HEALTH):
                await asyncio.sleep(TICK_SECONDS)
                self._outbox.resend_overdue()
            # An old connection's will, or another overlay leaving, may have said otherwise.
            self._say_online()

    def _greet(self) -> None:
        self._say_online()
        self._outbox.resend()

    def _say_online(self) -> None:
        sound, problem = self._sound
        health = DisplayHealth(online=True, source=self.source, sound=sound, sound_problem=problem)
        self._bus.publish("health/display", health, retain=True)

    def _receive(self, message: Message) -> None:
        if message.topic == self._ack_topic:
            self._outbox.acknowledge(message.payload)
        elif not (message.topic == "event" and message.retained):
            self._inbox.put(message)
