"""Takes frames on a thread of its own, so that a driver that hangs holds nothing else up."""

import contextlib
import math
import threading
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

import cv2

from dueltable.hardware.camera.patterns import Array
from dueltable.hardware.camera.sources import Ended, Frames, NoFrames

OPENING_SECONDS, STALL_SECONDS, RETRY_SECONDS = 10.0, 2.5, 1.0
HUNG_SECONDS = 20.0
"""Longer than any driver's own timeout, of which OpenCV's is 10 s."""


class TimedFrame(NamedTuple):
    frame: Array
    t: float


class Capture:
    """It keeps only the newest frame, and opens the source again whenever that fails."""

    def __init__(self, open_source: Callable[[], Frames]) -> None:
        self._open_source = open_source
        self._news = threading.Condition()
        self._newest: TimedFrame | None = None
        self._problem: str | None = None
        self._expected_by = time.monotonic() + OPENING_SECONDS
        self._answered_at = time.monotonic()
        self._stopped = threading.Event()

    @property
    def hung(self) -> bool:
        """The driver has given neither a frame nor an error, and a thread cannot be ended."""
        return time.monotonic() - self._answered_at > HUNG_SECONDS

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        cv2.setNumThreads(1)
        thread = threading.Thread(target=self._keep_taking, name="capture", daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._stopped.set()
            thread.join(STALL_SECONDS)

    def take(self, seconds: float) -> TimedFrame | None:
        """None if no frame came in that time. Raises `NoFrames` once none is to be expected."""
        with self._news:
            self._news.wait_for(lambda: self._newest, seconds)
            shot, self._newest = self._newest, None
            if shot is None and (self._problem or time.monotonic() > self._expected_by):
                raise NoFrames(self._problem or "it sends no pictures: unplug it and plug it in")
            return shot

    def _keep_taking(self) -> None:
        while not self._stopped.is_set():
            try:
                with contextlib.closing(self._open_source()) as frames:
                    for frame in frames:
                        if self._stopped.is_set():
                            return
                        self._offer(TimedFrame(frame, time.monotonic()))
            except (NoFrames, cv2.error) as error:
                self._problem = str(error).strip()
                if isinstance(error, Ended):
                    self._answered_at = math.inf
                    return
                self._answered_at = time.monotonic()
            self._stopped.wait(RETRY_SECONDS)

    def _offer(self, shot: TimedFrame) -> None:
        with self._news:
            self._newest, self._problem, self._expected_by = shot, None, shot.t + STALL_SECONDS
            self._answered_at = shot.t
            self._news.notify()
