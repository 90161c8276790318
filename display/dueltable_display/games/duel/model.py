"""Duel's keys of the state, as far as its scene draws them."""

from typing import Annotated, Literal

from pydantic import Field

from dueltable.messages.base import Model
from dueltable.messages.state import Amount

COMPASS = ("east", "south-east", "south-west", "west", "north-west", "north-east")
TURNS = ("ahead", "ahead-right", "back-right", "back", "back-left", "ahead-left")

_Axis = Annotated[int, Field(ge=-20, le=20)]
Hex = tuple[_Axis, _Axis]
Dice = Annotated[tuple[Annotated[int, Field(ge=1, le=6)], ...], Field(max_length=24)]
Outcome = Literal["double", "hit", "parry", "miss"]


def heading(word: str, words: tuple[str, ...] = COMPASS) -> int:
    """Sixths of a turn clockwise."""
    return words.index(word) if word in words else 0


class CharacterSheet(Model):
    name: str = ""
    attack: Amount = 0
    modifier: Annotated[int, Field(ge=-9, le=9)] = 0


class Needs(Model):
    hit: Amount = 0
    parry: Amount = 0


class ToHit(Model):
    front: Amount = 0
    front_side: Amount = 0
    rear_side: Amount = 0
    rear: Amount = 0

    def clockwise(self) -> tuple[int, ...]:
        """By face, from the front."""
        sides = (self.front_side, self.rear_side)
        return self.front, *sides, self.rear, *reversed(sides)


class Fighter(Model):
    seat: str = "?"
    name: str = ""
    life: Amount = 0
    sheet: CharacterSheet | None = None
    hex: Hex = (0, 0)
    facing: str = COMPASS[0]
    weighting: str | None = None
    initiative: Amount = 0
    advantage_die: Annotated[int, Field(ge=1, le=6)] | None = None
    open_paths: tuple[int, ...] = ()
    locked: bool = False
    path: int | None = None
    trail: tuple[Hex, ...] = ()
    needs: Needs | None = None
    dice: Dice = ()


class Path(Model):
    number: Amount = 0
    name: str = ""
    legs: Annotated[tuple[str, ...], Field(max_length=8)] = ()


class Route(Model):
    label: str = ""
    legs: tuple[int, ...] = ()
    trail: Annotated[tuple[Hex, ...], Field(min_length=1)] = ((0, 0),)


class Pool(Model):
    seat: str = "?"
    dice: Dice = ()
    outcomes: tuple[Outcome, ...] = ()
    dealt: Amount = 0


class Exchange(Model):
    round: Amount = 0
    pools: tuple[Pool, ...] = ()


class Command(Model):
    legs: tuple[int, ...] = ()
    facing: str = ""


class Choice(Model):
    button: str = ""
    label: str = ""
    command: Command = Command()


class Prompt(Model):
    choices: tuple[Choice, ...] = ()


class Duel(Model):
    phase: str = ""
    round: Amount = 0
    advantage: str | None = None
    radius: Annotated[int, Field(ge=1, le=20)] = 4
    house: bool = False
    players: Annotated[tuple[Fighter, ...], Field(max_length=2)] = ()
    paths: Annotated[tuple[Path, ...], Field(max_length=6)] = ()
    to_hit: ToHit = ToHit()
    routes: tuple[Route, ...] = ()
    exchange: Exchange | None = None
    prompts: tuple[Prompt, ...] = ()

    def fresh_pool(self, seat: str) -> Pool | None:
        """A round's dice stay out until the fighters move again."""
        lingers = self.phase in ("advantage", "path")
        if self.exchange is None or self.exchange.round != self.round - lingers:
            return None
        return next((pool for pool in self.exchange.pools if pool.seat == seat), None)
