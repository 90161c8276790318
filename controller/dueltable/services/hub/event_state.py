"""Everything that the hub must remember. Records are immutable, so a shallow copy is a snapshot.

They are stored as they stand here: a new field needs a default, and any other change a migration.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Literal, NamedTuple

from pydantic import TypeAdapter

from dueltable.messages.wire import Json

Format = Literal["swiss", "round-robin", "single", "double", "pods"]
How = Literal["played", "time", "entered", "bye", "no-show", "drop-out"]

CASUAL = 0
"""The tournament of a walk-up match."""
NOBODY = 0
"""The player in an empty place of a bracket."""


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    name: str
    competing: bool = True
    """On the list for the next tournament."""
    seed: int = 0
    """The place in that list, once the organiser has changed its order."""


@dataclass(frozen=True, slots=True)
class Rules:
    game: str
    mode: str
    options: Json = field(default_factory=dict)
    minutes: float | None = None


@dataclass(frozen=True, slots=True)
class Tournament:
    id: int
    title: str
    format: Format
    rules: Rules
    entrants: tuple[int, ...]
    """Best seed first."""
    rounds: int = 0
    pod_size: int = 2
    pod_sizes: tuple[int, ...] = (2,)
    """The numbers of players that the game allows."""
    stopped: bool = False
    dropped: tuple[int, ...] = ()
    cut_from: int | None = None
    """The tournament whose best players these are."""
    passed_over: tuple[int, ...] = ()
    """Those of its players who had left by then."""

    @property
    def competing(self) -> list[int]:
        return [player for player in self.entrants if player not in self.dropped]

    @property
    def is_bracket(self) -> bool:
        return self.format in ("single", "double")


@dataclass(frozen=True, slots=True)
class Outcome:
    how: How
    winners: tuple[int, ...]
    places: Mapping[int, int]
    scores: Mapping[int, int] = field(default_factory=dict)

    def agrees_with(self, other: "Outcome | None") -> bool:
        return other is not None and self._order() == other._order()

    def _order(self) -> tuple[set[int], dict[int, int]]:
        places = self.places
        ahead = {p: sum(other < own for other in places.values()) for p, own in places.items()}
        return set(self.winners), ahead


def walkover(how: How, players: Sequence[int], absent: Sequence[int] = ()) -> Outcome:
    present = tuple(player for player in players if player not in absent)
    return Outcome(how, present, {p: 1 if p in present else len(present) + 1 for p in players})


class Entry(NamedTuple):
    """Where one side of a bracket's match comes from: a player, or another fixture."""

    kind: Literal["player", "winner", "loser"]
    of: int


@dataclass(frozen=True, slots=True)
class Fixture:
    """A match, on whichever table and at however many attempts. Its outcome is what counts."""

    id: int
    tournament: int
    round: int
    label: str
    players: tuple[int, ...] = ()
    """In seat order."""
    incomplete: bool = False
    """Not all its players are known yet."""
    feeds: tuple[Entry, ...] = ()
    side: Literal["winners", "losers", "final", "decider"] | None = None
    rules: Rules | None = None
    """For a walk-up match."""
    booking: int | None = None
    wanted_table: str | None = None
    entered: Outcome | None = None
    """The organiser's word, or a walkover. It stands above a table's."""
    outcome: Outcome | None = None
    paired_on: Outcome | None = None
    """Its outcome when the next round was paired."""
    drawn: tuple[int, ...] = ()
    """The whole pod, if it plays without some of them."""
    absent: tuple[int, ...] = ()
    """Those of the pod who did not come."""


@dataclass(frozen=True, slots=True)
class Booking:
    """One fixture sent to one table."""

    id: int
    fixture: int
    table: str
    players: tuple[int, ...]
    offered_at: float
    match: str | None = None
    """Known once the players have pressed OK."""
    deadline: float | None = None
    time_called: bool = False
    ended: bool = False
    outcome: Outcome | None = None
    void: bool = False
    """The organiser has thrown it out."""
    withdrawn: bool = False
    """The hub has the table abandon it, and take it up again if it is wanted after all."""


@dataclass(frozen=True, slots=True)
class Report:
    """The latest `match/<id>` of one match. Only in free play is it also the result."""

    id: str
    table: str
    at: float
    said: Json
    tonight: bool
    """False for what a table still held from before the event."""


@dataclass(frozen=True, slots=True)
class KnownTable:
    """A table that has been seen."""

    id: str
    closed: bool = False


@dataclass(frozen=True, slots=True)
class Loss:
    """Words for what a damaged file has lost."""

    text: str
    at: float
    tournaments: int
    """How many there were. The words are shown until the end of the latest, or of the first."""


@dataclass(frozen=True, slots=True)
class Change:
    """The fields of one record that an action changed. None is a record that did not exist."""

    kind: str
    key: int | str
    before: Json | None
    after: Json | None


@dataclass(frozen=True, slots=True)
class Step:
    """An organiser's action, or the undoing of one."""

    id: int
    text: str
    changes: tuple[Change, ...]
    undone: bool = False


@dataclass(frozen=True, slots=True)
class Header:
    id: str
    last_id: int = 0
    paused: bool = False
    dismissed: tuple[str, ...] = ()
    loss: Loss | None = None


@dataclass(slots=True)
class EventState:
    header: Header
    players: dict[int, Player] = field(default_factory=dict)
    tournaments: dict[int, Tournament] = field(default_factory=dict)
    fixtures: dict[int, Fixture] = field(default_factory=dict)
    bookings: dict[int, Booking] = field(default_factory=dict)
    reports: dict[str, Report] = field(default_factory=dict)
    spots: dict[str, KnownTable] = field(default_factory=dict)
    steps: dict[int, Step] = field(default_factory=dict)

    def copy(self) -> "EventState":
        return EventState(self.header, **{name: dict(getattr(self, name)) for name in COLLECTIONS})

    def new_id(self) -> int:
        """Never used twice, so a late result cannot land on another match."""
        self.header = replace(self.header, last_id=self.header.last_id + 1)
        return self.header.last_id

    @property
    def tournament(self) -> Tournament | None:
        """The latest."""
        return self.tournaments[max(self.tournaments)] if self.tournaments else None

    @property
    def listed(self) -> list[Player]:
        """Those who are entered come first, best seed first."""
        return sorted(
            self.players.values(), key=lambda p: (not p.competing, not p.seed, p.seed, p.id)
        )

    def fixtures_of(self, tournament: Tournament) -> list[Fixture]:
        return [f for f in self.fixtures.values() if f.tournament == tournament.id]

    def add_fixture(self, tournament: int, number: int, label: str, **more: Any) -> Fixture:
        fixture = Fixture(self.new_id(), tournament, number, label, **more)
        self.fixtures[fixture.id] = fixture
        return fixture

    def change(self, fixture: Fixture, **changes: Any) -> Fixture:
        fixture = self.fixtures[fixture.id]
        if any(getattr(fixture, name) != value for name, value in changes.items()):
            fixture = self.fixtures[fixture.id] = replace(fixture, **changes)
        return fixture

    def booking_of(self, fixture: Fixture) -> Booking | None:
        return None if fixture.booking is None else self.bookings[fixture.booking]

    def rules_of(self, fixture: Fixture) -> Rules:
        return fixture.rules or self.tournaments[fixture.tournament].rules

    def has_begun(self, fixture: Fixture) -> bool:
        """Whether people have acted on it, so that only the organiser may rewrite it."""
        booking, entered = self.booking_of(fixture), fixture.entered
        return bool(booking and booking.match) or bool(
            entered and entered.how not in ("bye", "drop-out")
        )

    def names(self, players: Sequence[int], between: str = " v ") -> str:
        """A table may still report on a player whose entry has been undone."""
        known = self.players
        return between.join(known[p].name if p in known else "(removed)" for p in players)

    def title_of(self, fixture: Fixture) -> str:
        return f"{self.names(fixture.players)} ({fixture.label})"


COLLECTIONS: dict[str, type] = {
    "players": Player,
    "tournaments": Tournament,
    "fixtures": Fixture,
    "bookings": Booking,
    "reports": Report,
    "spots": KnownTable,
    "steps": Step,
}


@cache
def adapter_for(kind: str) -> TypeAdapter[Any]:
    """Reads and writes the records of one collection, or the header."""
    return TypeAdapter(COLLECTIONS.get(kind, Header))
