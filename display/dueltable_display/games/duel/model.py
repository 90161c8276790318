"""Duel's keys of the state, as far as its scene draws them."""

from typing import Annotated, Literal

from pydantic import Field

from dueltable_display.view import Count, Lenient, Text

COMPASS = ("east", "south-east", "south-west", "west", "north-west", "north-east")
TURNS = ("ahead", "ahead-right", "back-right", "back", "back-left", "ahead-left")

_Axis = Annotated[int, Field(ge=-20, le=20)]
Hex = tuple[_Axis, _Axis]
Dice = Annotated[tuple[Annotated[int, Field(ge=1, le=6)], ...], Field(max_length=24)]
Outcome = Literal["double", "hit", "parry", "miss"]


def heading(word: str, words: tuple[str, ...] = COMPASS) -> int:
    """Sixths of a turn clockwise."""
    return words.index(word) if word in words else 0


class CharacterSheet(Lenient):
    name: Text = ""
    attack: Count = 0
    modifier: Annotated[int, Field(ge=-9, le=9)] = 0


class Needs(Lenient):
    hit: Count = 0
    parry: Count = 0


class ToHit(Lenient):
    front: Count = 0
    front_side: Count = 0
    rear_side: Count = 0
    rear: Count = 0

    def clockwise(self) -> tuple[int, ...]:
        """By face, from the front."""
        sides = (self.front_side, self.rear_side)
        return self.front, *sides, self.rear, *reversed(sides)


class Fighter(Lenient):
    seat: Text = "?"
    name: Text = ""
    life: Count = 0
    sheet: CharacterSheet | None = None
    hex: Hex = (0, 0)
    facing: Text = COMPASS[0]
    weighting: Text | None = None
    initiative: Count = 0
    advantage_die: Annotated[int, Field(ge=1, le=6)] | None = None
    open_paths: tuple[int, ...] = ()
    locked: bool = False
    path: int | None = None
    trail: tuple[Hex, ...] = ()
    needs: Needs | None = None
    dice: Dice = ()


class Path(Lenient):
    number: Count = 0
    name: Text = ""
    legs: Annotated[tuple[Text, ...], Field(max_length=8)] = ()


class Route(Lenient):
    label: Text = ""
    legs: tuple[int, ...] = ()
    trail: Annotated[tuple[Hex, ...], Field(min_length=1)] = ((0, 0),)


class Pool(Lenient):
    seat: Text = "?"
    dice: Dice = ()
    outcomes: tuple[Outcome, ...] = ()
    dealt: Count = 0


class Exchange(Lenient):
    round: Count = 0
    pools: tuple[Pool, ...] = ()


class Command(Lenient):
    legs: tuple[int, ...] = ()
    facing: Text = ""


class Choice(Lenient):
    button: Text = ""
    label: Text = ""
    command: Command = Command()


class Prompt(Lenient):
    choices: tuple[Choice, ...] = ()


class Duel(Lenient):
    phase: Text = ""
    round: Count = 0
    advantage: Text | None = None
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
