"""Gladiator's own keys of the state."""

from typing import Annotated

from pydantic import Field

from dueltable_display.view import Count, Lenient, Text

Figure = Annotated[int, Field(gt=-10_000, lt=10_000)]
Dice = Annotated[tuple[Annotated[int, Field(ge=1, le=6)], ...], Field(max_length=2)]


class Card(Lenient):
    name: Text = ""
    attack: Figure = 0
    defence: Figure = 0
    uses: Annotated[int, Field(ge=0, le=9)] = 0
    used: bool = False
    seat: Text = ""
    status: Text = ""


class Gladiator(Lenient):
    seat: Text = "?"
    name: Text = ""
    score: Count = 0
    attack: Figure = 0
    defence: Figure = 0
    equipment: tuple[Card, ...] = ()
    techniques: tuple[Card, ...] = ()
    hand_size: Count = 0
    locked: bool = False
    bot: bool = False
    passing: Text | None = None
    dice: Dice = ()
    odds: Count | None = None


class Side(Lenient):
    seat: Text = "?"
    dice: Dice = ()
    bonus: Figure = 0
    total: Figure | None = None


class Outcome(Lenient):
    cheered: tuple[Text, ...] = ()


class Combat(Lenient):
    attacker: Side = Side()
    defender: Side = Side()
    played: tuple[Card, ...] = ()
    outcome: Outcome | None = None


class Arena(Lenient):
    phase: Text = ""
    round: Count = 1
    rounds: Count = 0
    target: Count = 0
    centre: Count = 0
    house_cards: bool = False
    asked: tuple[Text, ...] = ()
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
