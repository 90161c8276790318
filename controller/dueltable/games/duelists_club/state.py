"""A match as a value."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from dueltable.games.chance import Chance
from dueltable.games.duelists_club.cards import Card

Pile = tuple[Card, ...]
Phase = Literal["pick", "choose", "effects"]
Ending = Literal["points", "no-cards", "stalemate"]
Source = Literal["hand", "discard", "deck"]

SEATS = ("A", "B")
HAND = 4
LARGEST_HAND = 6
FEWEST_CARDS = 4
"""No removal takes a duelist below this many circulating cards."""


class Lineup(NamedTuple):
    """What the set-up fixes."""

    names: tuple[str, ...]
    decks: Mapping[str, Pile]
    target: int
    first: int
    house: bool
    peek_discards: bool


class Answer(NamedTuple):
    """A secret choice, held until everyone who is asked has made theirs. No card is a pass."""

    card: Card | None = None
    source: Source = "hand"


class Side(NamedTuple):
    duelist: str | None = None
    score: int = 0
    deck: Pile = ()
    """Its top card is first."""
    hand: Pile = ()
    played: Pile = ()
    """The flipped card, unless it lost."""
    discard: Pile = ()
    set_aside: Pile = ()
    removed: Pile = ()
    known: Pile = ()
    """The part of the hand that is exposed, or that anyone could work out by counting."""
    answer: Answer | None = None
    removals: int = 0
    peeks: int = 0
    extra: int = 0
    """What the next hand gains, or below 0 loses."""
    exposed: int = 0
    """How much of the next hand is shown."""

    @property
    def circulating(self) -> Pile:
        return self.deck + self.hand + self.played + self.discard

    @property
    def next_hand(self) -> int:
        return max(1, min(HAND + self.extra, LARGEST_HAND))

    def pile(self, source: Source) -> Pile:
        return {"hand": self.hand, "discard": self.discard, "deck": self.deck}[source]


class Flip(NamedTuple):
    round: int
    cards: Pile
    winner: int | None

    def outcome(self, player: int) -> str:
        return "draw" if self.winner is None else "win" if self.winner == player else "lose"


class Match(NamedTuple):
    lineup: Lineup
    chance: Chance
    sides: tuple[Side, ...] = (Side(), Side())
    phase: Phase = "pick"
    round: int = 0
    flip: Flip | None = None
    queue: tuple[int, ...] = ()
    """The players whose effects have yet to begin."""
    halted: Ending | None = None
    """Why no further round can be played."""

    @property
    def ending(self) -> Ending | None:
        reached = any(side.score >= self.lineup.target for side in self.sides)
        return "points" if reached else self.halted

    @property
    def leader(self) -> int | None:
        """The winner, if the match has ended."""
        marks = [(self.ending != "no-cards" or bool(s.circulating), s.score) for s in self.sides]
        return None if marks[0] == marks[1] else marks.index(max(marks))

    def task(self, player: int) -> Literal["pick", "play", "remove", "peek"] | None:
        """What a player is asked, even if they have answered. It never depends on a secret."""
        side, rival = self.sides[player], self.sides[1 - player]
        if self.ending:
            return None
        if self.phase == "pick":
            in_turn = player == self.lineup.first or rival.duelist
            return "pick" if side.duelist is None and in_turn else None
        if self.phase == "choose":
            # A lone card plays itself, unless nobody would be left to start the flip.
            return "play" if len(side.hand) > 1 or len(rival.hand) == 1 else None
        return "remove" if side.removals else "peek" if side.peeks else None

    @property
    def awaited(self) -> list[int]:
        return [p for p, side in enumerate(self.sides) if self.task(p) and side.answer is None]
