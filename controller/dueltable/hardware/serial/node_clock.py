"""Maps one node's microseconds onto the host's clock.

A line is only ever late, so the quickest deliveries trace the true relation from above. A Nano's
resonator can be 0.5% off, which is 5 ms in every second, so the rate is fitted as well.
"""

from collections import deque
from itertools import pairwise

from dueltable.messages.serial_lines import MICROS_WRAP

_SAMPLES = 64
_SAMPLE_SECONDS = 0.2
_RECENT_SAMPLES = 12
_WORST_RATE = 0.02
_SHORTEST_FIT_SECONDS = 1.0


class NodeClock:
    def __init__(self) -> None:
        self._micros: int | None = None
        self._elapsed = 0
        self._lags: deque[tuple[float, float]] = deque(maxlen=_SAMPLES)
        """Node seconds, and the host's time of arrival less those."""
        self._bucket = 0
        self._rate = 0.0

    def step_to(self, micros: int) -> float:
        """Seconds from the last line to this one. A hit's onset may lie a little before it."""
        if self._micros is None:
            return 0
        return ((micros - self._micros + MICROS_WRAP // 2) % MICROS_WRAP - MICROS_WRAP // 2) / 1e6

    def observe(self, micros: int, arrived: float) -> float:
        """The node's time in seconds, no longer wrapping."""
        self._elapsed += round(self.step_to(micros) * 1e6)
        self._micros = micros
        seconds = self._elapsed / 1e6
        sample, bucket = (seconds, arrived - seconds), int(seconds / _SAMPLE_SECONDS)
        if not self._lags or bucket > self._bucket:
            self._rate = self._fit_rate()
            self._lags.append(sample)
            self._bucket = bucket
        elif sample[1] < self._lags[-1][1] + self._rate * (seconds - self._lags[-1][0]):
            self._lags[-1] = sample
        return seconds

    def to_host(self, seconds: float) -> float:
        recent = list(self._lags)[-_RECENT_SAMPLES:]
        return seconds + min(lag + self._rate * (seconds - at) for at, lag in recent)

    def _fit_rate(self) -> float:
        """The slope of the lower hull at its middle."""
        if not self._lags or self._lags[-1][0] - self._lags[0][0] < _SHORTEST_FIT_SECONDS:
            return 0
        hull: list[tuple[float, float]] = []
        for x, y in sorted(self._lags):
            while len(hull) > 1:
                (x1, y1), (x2, y2) = hull[-2:]
                if (x2 - x1) * (y - y1) > (y2 - y1) * (x - x1):
                    break
                hull.pop()
            hull.append((x, y))
        middle = (hull[0][0] + hull[-1][0]) / 2
        slope = next(
            (y2 - y1) / (x2 - x1) for (x1, y1), (x2, y2) in pairwise(hull) if x2 >= middle > x1
        )
        return min(max(slope, -_WORST_RATE), _WORST_RATE)
