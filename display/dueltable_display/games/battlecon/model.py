"""BattleCON's own keys of the state."""

from typing import Annotated

from pydantic import Field

from dueltable.messages.base import Model
from dueltable.messages.state import Amount

SPACES = range(1, 8)

Space = Annotated[int, Field(ge=SPACES[0], le=SPACES[-1])]
Few = Annotated[int, Field(ge=0, le=12)]


class Card(Model):
    name: str = ""
    text: str = ""
    returns_in: Few = 0


Cards = Annotated[tuple[Card, ...], Field(max_length=12)]


class Fighter(Model):
    seat: str = "?"
    name: str = ""
    score: Few = 0
    fighter: str | None = None
    life: Amount = 0
    max_life: Annotated[int, Field(ge=1, le=99)] = 20
    space: Space = 1
    ability: Card = Card()
    styles: Cards = ()
    bases: Cards = ()
    overdrive_ready: bool = False
    token: str = ""
    tokens: Few = 0
    max_tokens: Few = 0
    anted: Few = 0
    locked: bool = False
    bonus: str = ""


class Attack(Model):
    cards: tuple[str, ...] = ()
    priority: Annotated[int, Field(gt=-(10**6), lt=10**6)] = 0
    range: str = ""
    distances: tuple[Few, ...] = ()
    power: Amount | None = None
    guard: Amount = 0


class Moment(Model):
    kind: str = ""
    seat: str | None = None
    amount: Amount = 0
    spaces: tuple[Space, Space] = (2, 5)
    lives: tuple[Amount, Amount] = (0, 0)


class Reveal(Model):
    duel: Amount = 1
    beat: Amount = 1
    attacks: tuple[Attack, Attack] = (Attack(), Attack())
    moments: Annotated[tuple[Moment, ...], Field(max_length=64)] = ()


class Duel(Model):
    phase: str = ""
    duel: Amount = 1
    beat: Amount = 1
    last_beat: Amount = 15
    wins_needed: Few = 2
    first: str = "A"
    players: tuple[Fighter, Fighter] = (Fighter(seat="A"), Fighter(seat="B"))
    roster: tuple[Card, ...] = ()
    reveal: Reveal = Reveal()
