"""Sets aside a device that floods the bus, so that it cannot crowd out the buttons.

The bridge's readings and numbered presses are not counted: a backlog of those must all arrive.
"""

import math
from dataclasses import dataclass

from dueltable.errors import quote
from dueltable.messages.readings import Heard

MOST_PER_SECOND = 100
MOST_AT_ONCE = 60
"""Well short of the knocks at which the referee gives up on a flick, and asks about it."""
REST_SECONDS = 5.0
SOURCE = "flood-guard"
_MOST_WATCHED = 256


@dataclass(slots=True)
class _Allowance:
    left: float
    at: float
    aside_until: float | None = None
    last_made: float = -math.inf


class Floods:
    def __init__(self) -> None:
        self._devices: dict[str, _Allowance] = {}
        self.flooding: tuple[str, ...] = ()

    def admits(self, device: str, now: float, made: float | None = None) -> bool:
        """`made` is the reading's own time, by which a backlog after an outage is no flood."""
        if device not in self._devices and len(self._devices) >= _MOST_WATCHED:
            calm = next((name for name in self._devices if name not in self.flooding), None)
            if calm is None:
                return False
            del self._devices[calm]
        allowance = self._devices.setdefault(device, _Allowance(MOST_AT_ONCE, now))
        earned = (now - allowance.at) * MOST_PER_SECOND
        allowance.left, allowance.at = min(allowance.left + earned, MOST_AT_ONCE), now
        if made is not None:
            before, allowance.last_made = allowance.last_made, made
            allowance.left += abs(made - before) * MOST_PER_SECOND >= 1
        if allowance.left >= 1:
            allowance.left -= 1
        else:
            if allowance.aside_until is None:
                self.flooding += (device,)
            allowance.aside_until = now + REST_SECONDS
        return allowance.aside_until is None

    def muted(self, now: float) -> set[str]:
        """Those not worth receiving. Each is listened to for the last of its rest, as a trial."""
        return {name for name in self.flooding if self._rest_left(name, now) > REST_SECONDS / 3}

    def time_passes(self, now: float) -> None:
        for name in self.flooding:
            if self._rest_left(name, now) <= 0:
                del self._devices[name]
        self.flooding = tuple(name for name in self.flooding if name in self._devices)

    @property
    def warning(self) -> str | None:
        if not self.flooding:
            return None
        too_many = f"more than {MOST_PER_SECOND} readings a second"
        return f"{quote(self.flooding[0])} sends {too_many}, and is ignored."

    def for_the_referee(self, now: float) -> Heard:
        """The same word that the bridge gives of a chattering sensor."""
        aside = self.flooding
        return Heard(
            source=SOURCE, boot=0, seq=0, oldest=1, t=now, sent=now, down=aside, faulty=aside
        )

    def _rest_left(self, device: str, now: float) -> float:
        return (self._devices[device].aside_until or now) - now
