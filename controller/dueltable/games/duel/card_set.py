"""What a card set gives a match: character sheets, movement paths and the two roll tables."""

from collections.abc import Sequence
from typing import NamedTuple

from dueltable.games.duel.hexes import ARC, TURNS
from dueltable.messages.wire import Json

WEIGHTINGS = ("back", "centre", "front")
FACE_COLUMNS = ("front", "front_side", "rear_side", "rear")
LIMITS = {"initiative": (1, 12), "attack": (1, 12), "wounds": (1, 99), "modifier": (-5, 5)}

_SPEED = {"back": 1, "centre": 0, "front": -1}


class CharacterSheet(NamedTuple):
    name: str
    initiative: int
    attack: int
    wounds: int
    modifier: int = 0
    """Added to each die of the attack pool before the dice are sorted."""
    weighting: str | None = None
    """Where the weapon's weight starts. None leaves it to the player."""

    def initiative_with(self, weighting: str) -> int:
        return max(self.initiative + _SPEED[weighting], 1)


class Path(NamedTuple):
    number: int
    name: str
    legs: tuple[int, ...]
    """Turns from the facing at the start of the move, as are `facings`."""
    facings: tuple[int, ...]


class Tables(NamedTuple):
    hit: tuple[int, ...]
    """The roll needed, by the face of the target that is touched."""
    parry: tuple[int, ...]
    """The roll needed, by the face of one's own arc that is touched."""


class CardSet(NamedTuple):
    sheets: tuple[CharacterSheet, ...]
    paths: tuple[Path, ...]
    tables: Tables

    def paths_for(self, initiative: int) -> list[Path]:
        """Each leg takes at least one hex, so a path can also be too long to walk."""
        return [path for path in self.paths if max(path.number, len(path.legs)) <= initiative]

    def sheet_named(self, name: str) -> CharacterSheet | None:
        return next((s for s in self.sheets if s.name.casefold() == name.casefold()), None)


def read_card_set(rows: Sequence[Json]) -> CardSet:
    """The rows have passed `cards.check`."""

    def of_kind(kind: str) -> list[Json]:
        return [row for row in rows if row["kind"] == kind]

    sheets = [
        CharacterSheet(**{k: row[k] for k in CharacterSheet._fields if k in row})
        for row in of_kind("sheet")
    ]
    paths = [
        Path(row["number"], row["name"], turns_in(row["legs"]), turns_in(row["facings"]))
        for row in of_kind("path")
    ]
    (hit,), (parry,) = of_kind("hit"), of_kind("parry")
    tables = Tables(
        tuple(hit[face] for face in FACE_COLUMNS), tuple(parry[face] for face in FACE_COLUMNS[:ARC])
    )
    return CardSet(tuple(sheets), tuple(sorted(paths)), tables)


def turns_in(words: str) -> tuple[int, ...]:
    return tuple(TURNS.index(word) for word in words.split(", "))
