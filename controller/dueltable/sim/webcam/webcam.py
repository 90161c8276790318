"""Plays what the hands do before a camera, and gathers what the camera reports."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple, Protocol

from dueltable.messages.observations import Observation
from dueltable.sim.webcam.clips import FPS, Clip
from dueltable.sim.webcam.hands import Hands

_STILL_SECONDS, _LONGEST_WAIT_SECONDS = 0.1, 4.0


class ClipObserver(Protocol):
    @property
    def busy(self) -> bool:
        """It has seen something that it has not yet made sense of."""

    def feed(self, clip: Clip, into: float, t: float) -> Observation | None:
        """The frame that many seconds into the clip, at `t` on the camera's clock."""


class Watched(NamedTuple):
    seconds: float
    reports: list[tuple[float, Observation]]
    """Each with the time at which it is sent. Its own times count from then."""


class Webcam:
    """Its clock runs only while something happens, so that a player's thinking costs no frames."""

    def __init__(self, observer: ClipObserver, rng: Random) -> None:
        self.observer, self.hands = observer, Hands(rng)
        self._frames, self._t = 0, 0.0

    def watch(self, clips: Iterable[Clip], *, to_rest: bool = True) -> Watched:
        start, reports = self._t, list[tuple[float, Observation]]()

        def play(clips: Iterable[Clip]) -> None:
            for clip in clips:
                while (t := self._frames / FPS) < self._t + clip.seconds:
                    self._frames += 1
                    if seen := self.observer.feed(clip, t - self._t, t):
                        times = {"began": seen.began - t, "rested": seen.rested - t}
                        reports.append((t - start, seen.model_copy(update=times)))
                self._t += clip.seconds

        play(clips)
        until = self._t + _LONGEST_WAIT_SECONDS * to_rest
        while self._t < until:
            play(self.hands.wait(_STILL_SECONDS))
            if not self.observer.busy:
                break
        return Watched(self._t - start, reports)
