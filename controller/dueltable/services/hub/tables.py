"""What the hub hears of one table. None of it is stored: the broker tells it all again."""

from contextlib import suppress
from dataclasses import dataclass, field

from pydantic_core import from_json

from dueltable.bus.liveness import DaemonLiveness
from dueltable.errors import Refusal
from dueltable.messages import state as published
from dueltable.messages.health import AnyHealth
from dueltable.messages.wire import Json, decode
from dueltable.table.match import time_limit

_CATCH_UP_SECONDS = 0.5
"""After an outage, a table's results follow its state."""
_TWIN_SECONDS = 15.0
_INTRODUCTION_SECONDS = 5.0
"""A table that is new to the event begins by telling results from before it."""


class Player(published.Player):
    life: int | None = None
    """In a game that has no discs."""

    @property
    def total_life(self) -> int | None:
        return sum(disc.life for disc in self.discs) if self.discs else self.life


class State(published.State):
    players: tuple[Player, ...] = ()


@dataclass
class Table:
    """Its times are on the hub's monotonic clock."""

    id: str
    found_at: float | None = None
    """When it was first heard, unless an earlier run of the hub knew it."""
    said: bytes = b""
    """Its latest state, as it was sent."""
    state: State = field(default_factory=lambda: State(seq=-1))
    health: dict[str, AnyHealth] = field(default_factory=dict)
    liveness: DaemonLiveness = field(default_factory=lambda: DaemonLiveness(online=False))
    live_since: float | None = None
    """Since when heartbeats have come from the table itself, not from the broker's store."""
    moved_at: float = 0
    """When the match last moved."""
    switched_at: float = 0
    """When another match took its place."""
    ended_at: float | None = None
    followed: bool = False
    """No state can have been missed since the last."""
    refusal: tuple[float, str] | None = None
    _instances: list[str | None] = field(default_factory=list)
    _twin_at: float | None = None
    _whole: Json | None = None

    def take_state(self, said: bytes, now: float) -> None:
        """Most states are replaced before anyone wants more than `State`, so only that is read."""
        before, state = self.state, State.lenient(from_json(said))
        if (state.match, state.log) != (before.match, before.log) or not before.question:
            self.moved_at = now
        if state.match != before.match:
            self.switched_at = now
        if before.unfinished and not state.unfinished:
            self.ended_at = now
        self.said, self.state, self._whole = said, state, None

    def whole_state(self) -> Json | None:
        if self._whole is None:
            with suppress(Refusal):
                self._whole = decode(self.said)
        return self._whole

    def take_health(self, service: str, said: Json, now: float, *, retained: bool) -> None:
        self.health[service] = health = AnyHealth.lenient(said)
        if service != "daemon":
            return
        if not health.online:
            self.lose()
            return
        if not self.is_online(now):
            self.live_since = None
        self.liveness.take_health(now, online=True)
        if not retained:
            self.live_since = now if self.live_since is None else self.live_since
            self._note_instance(health.instance, now)

    def lose(self) -> None:
        self.liveness.online, self.live_since = False, None
        self.followed = False

    def _note_instance(self, instance: str | None, now: float) -> None:
        """A restarted daemon is new for good. Only twins take turns."""
        if instance in self._instances[:-1]:
            self._twin_at = now
        self._instances = [*(i for i in self._instances[-8:] if i != instance), instance]

    def is_online(self, now: float) -> bool:
        return self.liveness.why_stale(now) is None

    def has_twin(self, now: float) -> bool:
        return self._twin_at is not None and now - self._twin_at < _TWIN_SECONDS

    def is_reliable(self, now: float) -> bool:
        """Whether its state is current enough to act on."""
        caught_up = self.live_since is not None and now - self.live_since >= _CATCH_UP_SECONDS
        return caught_up and bool(self.said) and self.is_online(now) and not self.has_twin(now)

    def played_in_event(self, match: str, now: float) -> bool:
        introduced = self.found_at is None or now - self.found_at > _INTRODUCTION_SECONDS
        return introduced or (match == self.state.match and self.ended_at is not None)

    def faults(self) -> list[str]:
        found = [warning for warning in self.state.warnings if warning != time_limit.WARNING]
        for service, health in self.health.items():
            found += [*health.warnings, *filter(None, [health.problem])]
            if service == "bridge" and not health.online:
                found.append("Its sensors and buttons are not being read.")
        return found


def natural_order(table_id: str) -> tuple[str, int, str]:
    """Table 2 comes before table 10."""
    stem = table_id.rstrip("0123456789")
    return stem, int(table_id[len(stem) :] or 0), table_id
