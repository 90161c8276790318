"""A match as one immutable value. Its only secrets are `Fighter.locked` and `Match.chance`."""

from typing import Any, Literal, NamedTuple

from dueltable.games.chance import Chance
from dueltable.games.duel.card_set import CardSet, CharacterSheet, Path
from dueltable.games.duel.hexes import Hex, Position
from dueltable.games.duel.movement import Route, routes
from dueltable.games.duel.pools import Needs, Pool, needs

Phase = Literal["sheet", "weighting", "advantage", "path", "move", "stance", "duel", "round-over"]

SEATS = ("A", "B")
BOTH = (0, 1)


class Lineup(NamedTuple):
    """What the set-up fixes for the whole match."""

    names: tuple[str, ...]
    own_dice: tuple[bool, ...]
    """Who enters real dice. A bot has no hands, so the table always rolls for it."""
    card_set: CardSet
    house: bool
    radius: int
    first: int | None
    """Who is given the first round's Advantage."""


class Fighter(NamedTuple):
    sheet: CharacterSheet
    life: int
    place: Position
    picking: bool = False
    """The sheet is a placeholder until the player picks one."""
    score: int = 0
    weighting: str = "centre"
    initiative: int = 0
    """As it was when the round began."""
    locked: str | int | None = None
    """A weighting or a path's number, until both are shown."""
    path: int | None = None
    trail: tuple[Hex, ...] = ()
    dice: tuple[int, ...] = ()
    """Entered so far, for the roll that is being waited on."""
    advantage_die: int | None = None


class Exchange(NamedTuple):
    round: int
    pools: tuple[Pool, ...]


class Match(NamedTuple):
    lineup: Lineup
    chance: Chance
    fighters: tuple[Fighter, ...]
    phase: Phase = "sheet"
    """It stays as it was when a fighter falls, so that a correction can resume the match."""
    round: int = 1
    advantage: int | None = None
    actor: int = 0
    """Who moves, or takes a stance."""
    exchange: Exchange | None = None
    """The latest in which dice were rolled."""

    @property
    def over(self) -> bool:
        return not (self.fighters[0].life and self.fighters[1].life)

    @property
    def armed(self) -> bool:
        """Whether the starting weightings have been shown."""
        return self.phase not in ("sheet", "weighting")

    def name(self, who: int) -> str:
        return self.lineup.names[who]

    def with_fighter(self, who: int, **changes: Any) -> "Match":
        changed, other = self.fighters[who]._replace(**changes), self.fighters[1 - who]
        return self._replace(fighters=(other, changed) if who else (changed, other))

    def open_paths(self, who: int) -> list[Path]:
        return self.lineup.card_set.paths_for(self.fighters[who].initiative)

    def path_of(self, who: int) -> Path:
        return next(p for p in self.lineup.card_set.paths if p.number == self.fighters[who].path)

    def routes(self, who: int, path: Path) -> tuple[Route, ...]:
        own, other = self.fighters[who], self.fighters[1 - who]
        return routes(own.place, path, own.initiative, other.place.hex, self.lineup.radius)

    def needs(self, who: int) -> Needs | None:
        own, other = self.fighters[who], self.fighters[1 - who]
        return needs(own.place, other.place, self.lineup.card_set.tables)

    def dice_to_roll(self, who: int) -> int:
        if self.phase == "advantage":
            return 1
        return self.fighters[who].sheet.attack if self.phase == "duel" and self.needs(who) else 0

    def dice_owed(self, who: int) -> int:
        """How many real dice that player has yet to enter."""
        if not self.lineup.own_dice[who]:
            return 0
        return self.dice_to_roll(who) - len(self.fighters[who].dice)
