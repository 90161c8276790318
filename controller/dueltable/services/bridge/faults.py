"""Notices an input that is stuck or chattering, and when it has recovered."""

from collections import deque
from typing import Literal

Fault = Literal["stuck", "chattering"]

STUCK_SECONDS = 5.0
CHATTER = ((30, 3.0), (90, 60.0))
"""This many activations within this many seconds are more than any play makes."""
RECOVERY_SECONDS = 10.0
_BURST, _SUSTAINED_PER_SECOND = 1000, 20


class FaultWatch:
    def __init__(self, *, has_level: bool, may_chatter: bool) -> None:
        self._has_level = has_level
        self._may_chatter = may_chatter
        self._active_since: float | None = None
        self._activations: deque[float] = deque(maxlen=max(count for count, _ in CHATTER))
        self._chattering = False
        self._allowance = float(_BURST)
        self._allowance_at = 0.0

    def note(self, value: int, t: float) -> None:
        if self._has_level:
            self._active_since = t if value else None
        if value and self._may_chatter:
            recent = self._activations
            recent.append(t)
            self._chattering |= any(
                len(recent) >= count and t - recent[-count] < seconds for count, seconds in CHATTER
            )

    def release(self) -> None:
        """Its node went away, so its level is unknown."""
        self._active_since = None

    def fault(self, now: float) -> Fault | None:
        if self._chattering and now - self._activations[-1] > RECOVERY_SECONDS:
            self._chattering = False
            self._activations.clear()
        if self._chattering:
            return "chattering"
        if self._active_since is not None and now - self._active_since > STUCK_SECONDS:
            return "stuck"
        return None

    def worth_sending(self, now: float, *, crowded: bool) -> bool:
        """A flood from a sensor that is already set aside must not crowd out the buttons."""
        earned = (now - self._allowance_at) * _SUSTAINED_PER_SECOND
        self._allowance, self._allowance_at = min(self._allowance + max(earned, 0), _BURST), now
        if self._allowance < 1:
            return not self._chattering
        self._allowance -= 1
        return not (self._chattering and crowded)
