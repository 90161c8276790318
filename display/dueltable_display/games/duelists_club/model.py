"""The keys of the state that this scene draws."""

from typing import Annotated

from pydantic import Field

from dueltable.messages.base import Model
from dueltable.messages.state import Amount


class Card(Model):
    name: str = ""
    type: str = ""
    rank: str = "basic"
    rider: str = ""


class Flip(Model):
    round: Amount = 0
    winner: str | None = None
    cards: dict[str, Card] = {}  # noqa: RUF012 - pydantic copies it


class Duelist(Model):
    duelist: str | None = None
    task: str | None = None
    locked: bool = False
    hand: Annotated[int, Field(ge=0, le=6)] = 0
    known: dict[str, Annotated[int, Field(ge=0, le=6)]] = {}  # noqa: RUF012
    unseen: dict[str, Amount] = {}  # noqa: RUF012


class Club(Model):
    round: Amount = 0
    target: Annotated[int, Field(ge=1, le=24)] = 7
    house_cards: bool = False
    flip: Flip | None = None
    players: tuple[Duelist, ...] = ()
