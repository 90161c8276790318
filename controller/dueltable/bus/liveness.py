"""Whether the daemon's last state can still be believed. Time is passed in."""

from dataclasses import dataclass
from typing import Literal

SILENCE_SECONDS = 6.0
"""Three heartbeats."""


@dataclass
class DaemonLiveness:
    silence_seconds: float = SILENCE_SECONDS
    online: bool = True
    heard_at: float = 0.0

    def heard(self, now: float) -> None:
        """For a state, or a new connection: the silence is counted from here."""
        self.heard_at = now

    def take_health(self, now: float, *, online: bool) -> None:
        self.online, self.heard_at = online, now

    def why_stale(self, now: float) -> Literal["stopped", "silent"] | None:
        if not self.online:
            return "stopped"
        return "silent" if now - self.heard_at >= self.silence_seconds else None
