"""A match as a value. Players are numbered from 0, clockwise, and cards go by name."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from dueltable.games.chance import Chance
from dueltable.games.gladiator.cards import Card
from dueltable.games.protocol import Event
from dueltable.games.setup import SEATS

TOKENS_EACH, TOKENS_IN_CENTRE = 7, 5

Phase = Literal[
    "equipment-draft",
    "technique-draft",
    "start-roll",
    "attack",
    "before-roll",
    "roll",
    "after-roll",
    "market",
    "over",
]
DRAFTS = ("equipment-draft", "technique-draft")
WINDOWS = ("before-roll", "after-roll")
Passing = Literal["combat", "until-fight"]
Names = tuple[str, ...]
Dice = tuple[int, ...]
Log = list[Event]
"""The rules add to it as they go."""


class Lineup(NamedTuple):
    """What the set-up fixes."""

    names: Names
    cards: Mapping[str, Card]
    house: bool
    rounds: int
    target: int
    own_dice: frozenset[int]
    """The players who roll real dice and enter them."""
    first: int | None


class FaceUp(NamedTuple):
    card: str
    uses: int
    used: bool
    """In this combat."""


class Player(NamedTuple):
    tokens: int = TOKENS_EACH
    equipment: Names = ()
    """Secret until the equipment draft ends."""
    hand: Names = ()
    face_up: tuple[FaceUp, ...] = ()
    pack: Names = ()
    """The cards being chosen from, in a draft or a purchase."""
    pick: str | None = None
    passing: Passing | None = None
    dice: Dice = ()
    """The roll for first turn, and then the roll in the latest combat."""
    out: bool = False
    """They have conceded."""


class Pile(NamedTuple):
    deck: Names
    discard: Names = ()
    seen: Names = ()
    """Those in the discard that everyone saw go there."""


class Activation(NamedTuple):
    player: int
    card: str
    target: int | None = None
    cancelled: bool = False


class Outcome(NamedTuple):
    attack_bonus: int
    defence_bonus: int
    """Kept, since the market may change equipment while this combat is still on show."""
    won: bool
    stolen: bool
    cheered: tuple[int, ...]


class Combat(NamedTuple):
    attacker: int
    defender: int
    to_ask: tuple[int, ...]
    """Who has yet to pass, in order."""
    played: tuple[Activation, ...] = ()
    pending: tuple[Activation, ...] = ()
    """An activation that has not resolved, and each attempt to cancel the one before."""
    outcome: Outcome | None = None


class Visit(NamedTuple):
    """One player's turn at the market."""

    player: int
    paid: int = 0
    swapped: bool = False


class Match(NamedTuple):
    lineup: Lineup
    chance: Chance
    phase: Phase
    players: tuple[Player, ...]
    equipment: Pile
    techniques: Pile
    row: Names = ()
    """The face-up equipment at the market."""
    contenders: tuple[int, ...] = ()
    """Who is still rolling for first turn."""
    starter: int = 0
    turns: int = 0
    """How many combats have been settled."""
    combat: Combat | None = None
    """It stays after it is settled, until the next attack."""
    visit: Visit | None = None

    @property
    def seats(self) -> list[str]:
        return list(SEATS[: len(self.players)])

    @property
    def centre(self) -> int:
        """Every token that no player holds. Only a correction can hand out more than exist."""
        total = TOKENS_EACH * len(self.players) + TOKENS_IN_CENTRE
        return max(total - sum(player.tokens for player in self.players), 0)

    @property
    def attacker(self) -> int:
        return (self.starter + self.turns) % len(self.players)

    @property
    def rounds_played(self) -> int:
        return self.turns // len(self.players)

    @property
    def fight(self) -> Combat:
        assert self.combat is not None
        return self.combat

    def name(self, who: int) -> str:
        return self.lineup.names[who]

    def card(self, name: str) -> Card:
        return self.lineup.cards[name]

    def clockwise(self, first: int) -> tuple[int, ...]:
        count = len(self.players)
        return tuple((first + step) % count for step in range(count))

    @property
    def still_in(self) -> list[int]:
        return [who for who, player in enumerate(self.players) if not player.out]

    def with_player(self, who: int, **changes: Any) -> "Match":
        changed = self.players[who]._replace(**changes)
        return self._replace(players=(*self.players[:who], changed, *self.players[who + 1 :]))

    def with_tokens(self, who: int, change: int) -> "Match":
        return self.with_player(who, tokens=self.players[who].tokens + change)

    def with_fight(self, **changes: Any) -> "Match":
        return self._replace(combat=self.fight._replace(**changes))


def about(who: int, kind: str, text: str = "", **data: object) -> Event:
    return Event(kind, text, {"seat": SEATS[who], **data})
