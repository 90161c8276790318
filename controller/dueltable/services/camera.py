"""The camera service: a source of readings like the bridge, in a process of its own."""

import asyncio
import logging
import os
import time
from collections.abc import Callable

from dueltable.bus.address import BrokerAddress
from dueltable.bus.client import Bus, Message
from dueltable.bus.outbox import Outbox
from dueltable.hardware.camera.capture import Capture
from dueltable.hardware.camera.observer import Observer
from dueltable.hardware.camera.sources import Frames, NoFrames
from dueltable.hardware.tracker.observer import TrackingObserver
from dueltable.messages.health import CameraHealth
from dueltable.messages.observations import CAMERA, TROUBLES, Observation
from dueltable.table_file.model import TableFile

log = logging.getLogger(__name__)

_PROMISE_SECONDS = 0.25
_HEALTH_SECONDS = 5.0


def observer_of(table: TableFile) -> Observer | TrackingObserver:
    return TrackingObserver(table) if table.camera and table.camera.tracking else Observer(table)


class CameraService:
    """Make it inside the event loop that runs it."""

    def __init__(
        self, table: TableFile, broker: BrokerAddress, open_source: Callable[[], Frames]
    ) -> None:
        topics = [f"ack/{CAMERA}"]
        self.bus = Bus(broker, table.table.id, topics, self._receive, self._connected, CAMERA)
        self.turned_at = time.monotonic()
        self._outbox = Outbox(self.bus, CAMERA, time.monotonic)
        self._capture, self._observer = Capture(open_source), observer_of(table)
        self._observed_to = time.monotonic()
        self._problem: str | None = None
        self._health = CameraHealth(online=True)
        self._health_at = float("-inf")

    async def run(self) -> None:
        with self._capture.running():
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self.bus.run())
                while True:
                    reading = tasks.create_task(asyncio.to_thread(self._observe))
                    # On a slow computer, silence during one picture would pass for a hang.
                    while not (await asyncio.wait([reading], timeout=_HEALTH_SECONDS))[0]:
                        self.bus.publish(f"health/{CAMERA}", self._health, retain=True)
                    self._report(reading.result())
                    if self._capture.hung:
                        log.error("The camera's driver hangs, so its service starts again.")
                        # An orderly exit would wait for the driver to close.
                        os._exit(1)

    def _observe(self) -> Observation | None:
        """Until there is something to say, since a change of thread for each frame is costly."""
        stirring, until = self._observer.stirring, time.monotonic() + _PROMISE_SECONDS
        while time.monotonic() < until and self._observer.stirring == stirring:
            try:
                timed_frame = self._capture.take(_PROMISE_SECONDS)
            except NoFrames as error:
                self._problem, self._observed_to = str(error), time.monotonic()
                return self._observer.lost(self._observed_to)
            if timed_frame is None:
                break
            observation = self._observer.feed(*timed_frame)
            self._observed_to = timed_frame.t
            if self._observer.condition != "unplugged":
                self._problem = self._observer.problem
            if observation:
                return observation
        return None

    def _report(self, observation: Observation | None) -> None:
        self.turned_at = now = time.monotonic()
        if observation:
            self._outbox.add_sight(observation)
        self._outbox.resend_overdue()
        self._promise()
        if observation or now - self._health_at >= _HEALTH_SECONDS:
            self._tell_health()

    def _promise(self) -> None:
        now, outbox = time.monotonic(), self._outbox
        blind = self._observer.condition != "ok"
        promise = {
            "source": CAMERA,
            "boot": outbox.boot,
            "seq": outbox.seq,
            "oldest": outbox.oldest,
            # The referee must not wait for a camera that is still being opened.
            "t": now if blind else self._observed_to,
            "sent": now,
            "down": [CAMERA] * blind,
            "stirring": self._observer.stirring,
        }
        self.bus.publish(f"heard/{CAMERA}", promise)

    def _tell_health(self) -> None:
        condition, before = self._observer.condition, self._health
        health = CameraHealth(online=True, condition=condition or "starting")
        if condition in TROUBLES:
            warning = f"The camera {TROUBLES[condition]}: {self._problem}."
            health = CameraHealth(online=True, condition=condition, warnings=(warning,))
            if health.warnings != before.warnings:
                log.warning("%s", warning)
        elif condition == "ok" and (quality := self._observer.quality()):
            advice = tuple(quality.advice)
            health = CameraHealth(
                online=True, condition="ok", disc_px=quality.disc_px, advice=advice
            )
            if before.condition != "ok":
                log.info("%s", " ".join(["The camera sees the table.", *advice]))
        self._health, self._health_at = health, time.monotonic()
        self.bus.publish(f"health/{CAMERA}", health, retain=True)

    def _connected(self) -> None:
        self._outbox.resend()
        self.bus.publish(f"health/{CAMERA}", self._health, retain=True)

    def _receive(self, message: Message) -> None:
        self._outbox.acknowledge(message.payload)
