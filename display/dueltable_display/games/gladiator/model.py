"""Gladiator's own keys of the state."""

from typing import Annotated

from pydantic import Field

from dueltable.messages.base import Model
from dueltable.messages.state import Amount

Figure = Annotated[int, Field(gt=-10_000, lt=10_000)]
Dice = Annotated[tuple[Annotated[int, Field(ge=1, le=6)], ...], Field(max_length=2)]


class Card(Model):
    name: str = ""
    attack: Figure = 0
    defence: Figure = 0
    uses: Annotated[int, Field(ge=0, le=9)] = 0
    used: bool = False
    seat: str = ""
    status: str = ""


class Gladiator(Model):
    seat: str = "?"
    name: str = ""
    score: Amount = 0
    attack: Figure = 0
    defence: Figure = 0
    equipment: tuple[Card, ...] = ()
    techniques: tuple[Card, ...] = ()
    hand_size: Amount = 0
    locked: bool = False
    out: bool = False
    bot: bool = False
    passing: str | None = None
    dice: Dice = ()
    odds: Amount | None = None


class Side(Model):
    seat: str = "?"
    dice: Dice = ()
    bonus: Figure = 0
    total: Figure | None = None


class Outcome(Model):
    cheered: tuple[str, ...] = ()


class Combat(Model):
    attacker: Side = Side()
    defender: Side = Side()
    played: tuple[Card, ...] = ()
    outcome: Outcome | None = None


class Arena(Model):
    phase: str = ""
    round: Amount = 1
    rounds: Amount = 0
    target: Amount = 0
    centre: Amount = 0
    house_cards: bool = False
    asked: tuple[str, ...] = ()
    players: Annotated[tuple[Gladiator, ...], Field(max_length=6)] = ()
    combat: Combat | None = None
    market: Annotated[tuple[Card, ...], Field(max_length=3)] = ()

    @property
    def asks_a_hidden_hand(self) -> bool:
        """Whether a person is deciding on a technique in secret."""
        asked = (player for player in self.players if player.seat in self.asked)
        in_window = self.phase in ("before-roll", "after-roll")
        return in_window and any(player.hand_size and not player.bot for player in asked)

    def name(self, seat: str) -> str:
        return next((player.name for player in self.players if player.seat == seat), seat)
