"""What the table asks of a game.

A game is pure. Its states are immutable values, its chance comes from the match's seed, and the
only way from one state to the next is `apply`. It says what may happen next as prompts, so panels,
phones and bots need no rules. Several seats may have prompts at once (simultaneous choices), a
prompt may go to a seat whose turn it is not (interrupts), and only `view(state, seat)` and that
seat's secret prompts may depend on that seat's secrets.

A game may also have a `bot` (see `bots.py`), and `sensed(state, trigger)`, which gives the command
that a sensor's Trigger stands for, or None. Only our own have `cards` (`cards.py`) and flicks
(`flicking.py`).

For three sides or more, `withdraw(state, seat)` gives the state and events with which play goes on
after that seat has conceded. `terms` maps the game's own words to their meanings.
Our own also have pages of help, and lessons (`help.py`).
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

from dueltable.games.setup import Setup
from dueltable.messages.wire import Json

State = TypeVar("State")

REVEAL = "reveal"
"""The kind of an event in which anyone learns something hidden: a choice, a card or a roll."""


class Event(NamedTuple):
    """Something public that happened. Those with text make up the log."""

    kind: str
    text: str = ""
    data: Mapping[str, object] = MappingProxyType({})


class Choice(NamedTuple):
    """It either sends a command or opens a further prompt."""

    label: str
    then: "Json | Callable[[], Prompt]"
    key: int | Literal["move", "attack", "ok"] | None = None
    """A named button, or a fixed number from 1. Without one it takes the lowest free number."""
    detail: str = ""
    """A second line, such as what a card does."""


@dataclass(frozen=True, slots=True)
class Prompt:
    seat: str | None
    text: str
    choices: Sequence[Choice]
    """Any number: the table splits a long list into pages."""
    detail: str = ""
    kind: Literal["play", "ruling"] = "play"
    secret: bool = False
    """Only its seat may see it."""
    waiting: str = ""
    """What everyone else is told of a secret prompt, such as "choosing a card"."""
    optional: bool = False
    """The match does not wait for it, as when a seat may still change what it locked in."""
    anyone: bool = False
    """Any seat's panel may answer it."""
    aside: bool = False
    """It is offered only to a seat with its own panel, and stays off the shared screen."""
    to_read: bool = False
    """Its `detail` is a page of text, with a paragraph on each line."""


class Result(NamedTuple):
    winners: Sequence[str]
    places: Mapping[str, int]
    scores: Mapping[str, int]


class Offer(NamedTuple):
    """An option of `start` that the lobby lets the players change."""

    option: str
    label: str
    values: Sequence[tuple[str, object]]
    """Each with its label. The first is the default."""


class ModeInfo(NamedTuple):
    id: str
    title: str
    player_counts: Sequence[int]
    offers: Sequence[Offer] = ()
    score_only: bool = False
    """People bring their own cards, so it has no bots or card sets. The lobby offers it on the
    last page of the game's other modes."""
    about: str = ""
    """A line for the lobby. The first mode's stands for the game, unless that has an `about`."""


class Trigger(NamedTuple):
    """A beam was broken or a piezo struck, after at least `settle_ms` of quiet from that sensor."""

    sensor: str
    role: str
    seat: str | None
    """The sensor's `seat` in the table file."""
    value: float
    """1, or a piezo's peak."""


class Game(Protocol[State]):
    id: str
    title: str
    modes: Sequence[ModeInfo]
    """The first is the default."""
    rules_version: int
    """Rises when the same commands could lead to another result."""
    state_version: int
    """Rises when `save` changes shape."""

    def start(self, setup: Setup) -> tuple[State, Sequence[Event]]:
        """The opening state. Raises Refusal for a set-up that cannot be played."""

    def apply(self, state: State, command: Json) -> tuple[State, Sequence[Event]]:
        """Raises Refusal, naming the broken rule. A command with `seat` acts for that seat only."""

    def prompts(self, state: State) -> Sequence[Prompt]:
        """At most one for each seat, and at least one until the match is over."""

    def view(self, state: State, seat: str | None) -> Json:
        """What a seat, or with None the public, may see: `players` and the game's own keys.

        A screen that does not know the game shows each player's `summary`, a line of text, and the
        piles in `shown` and, for a seat, `secrets`: lists of a `title` and its `cards`, each of
        which has a `name` and a `text`.
        """

    def result(self, state: State) -> Result | None:
        """None until the match is over."""

    def round(self, state: State) -> int:
        """Rises when a round of turns is complete. A match called on time stops there."""

    def standing(self, state: State) -> Result:
        """Who leads, if the match stopped now."""

    def corrections(self, state: State) -> Sequence[Choice]:
        """Ways to put the match right from a panel, `adjust` first."""

    def save(self, state: State) -> Json:
        """All that the set-up does not already hold."""

    def restore(self, setup: Setup, saved: Json, version: int) -> State:
        """The inverse of `save`, upgrading what any earlier `state_version` wrote."""


AnyGame = Game[Any]
