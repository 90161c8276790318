"""The people who play at this table, known by their names."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from dueltable.games.setup import SEATS, unnamed

MOST_REGULARS = 200


@dataclass(frozen=True, slots=True)
class NameChange:
    """A rename, a merge or, with no new name, a player who is forgotten."""

    name: str
    to: str | None
    steps_made: int
    """It applies to the matches that had begun by then. The name is free afterwards."""


@dataclass(frozen=True, slots=True)
class PlayersMenu:
    """With a seat or a regular, a name is being entered for that."""

    seat: str | None = None
    regular: str | None = None
    text: str = ""

    @property
    def typing(self) -> bool:
        return bool(self.seat or self.regular)


@dataclass(frozen=True, slots=True)
class StoredPlayers:
    """An input: the names that the journal's matches hold, the latest first."""

    names: tuple[str, ...]


def key_of(name: str) -> str:
    """The same for two spellings of one player's name."""
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()


_GUESTS = frozenset(key_of(unnamed(seat)) for seat in SEATS)


def is_guest(name: str) -> bool:
    return key_of(name) in _GUESTS


def listed(*names: str) -> tuple[str, ...]:
    """Each person once, under the first spelling."""
    people: dict[str, str] = {}
    for name in names:
        if not is_guest(name):
            people.setdefault(key_of(name), name)
    return tuple(people.values())[:MOST_REGULARS]


def name_now(name: str, first_step: int, changes: Iterable[NameChange]) -> str | None:
    """Of a player in the match that began with that step. None is one who was forgotten."""
    for change in changes:
        if first_step <= change.steps_made and key_of(change.name) == key_of(name):
            if change.to is None:
                return None
            name = change.to
    return name
