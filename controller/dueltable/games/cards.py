"""What a game says about its cards, so that one reader and one `cards` command serve all games.

A card is a flat row of values. A match holds its rows in `Setup.cards`, so that it never depends
on a file that may change.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from dueltable.errors import quote, suggest
from dueltable.games.protocol import AnyGame
from dueltable.games.setup import Setup
from dueltable.messages.wire import Json

HOUSE = "house"
"""The name of the set that ships in `config/cards/<game id>.toml`."""


class Column(NamedTuple):
    name: str
    holds: type[str] | type[int] | type[bool]
    help: str
    required: bool = False
    """A file must have this column. Whether a cell may be empty is for `check` to say."""
    aliases: Sequence[str] = ()


class CardError(Exception):
    def __init__(self, index: int | None, column: str | None, message: str) -> None:
        """`index` counts the rows given to `check` from 0. None is the set as a whole."""
        super().__init__(message)
        self.index, self.column, self.message = index, column, message
        self.others: Sequence[CardError] = ()
        """Further mistakes that the same check found."""


class Mistakes:
    """Lets a check go on past a faulty row, so that one run reports them all."""

    def __init__(self) -> None:
        self._found: list[CardError] = []

    @contextmanager
    def collect(self) -> Iterator[None]:
        try:
            yield
        except CardError as error:
            self._found.append(error)

    def raise_any(self) -> None:
        if self._found:
            first, *others = self._found
            first.others = others
            raise first


class Translation(NamedTuple):
    row: Json
    unapplied: Sequence[tuple[str, str]] = ()
    """The column and the wording of each power that the table will not apply."""


SPECIAL_POWER = Column(
    "special_power",
    str,
    "A power as the card prints it. A warning names each that the table will not apply.",
    aliases=(
        *("special powers", "special", "special effect", "special effects", "special ability"),
        *("special abilities", "special rule", "special rules", "ability", "abilities"),
        *("powers", "card text", "rules text"),
    ),
)


def without_special_power(given: Json) -> Translation:
    """The translation for a game that reads no printed wording."""
    row = dict(given)
    wording = row.pop(SPECIAL_POWER.name, "")
    return Translation(row, [(SPECIAL_POWER.name, wording)] * bool(wording.strip("-–— ")))


def one_of(index: int, column: str, text: str, known: Collection[str]) -> str:
    """The word in a cell, whatever its capitals."""
    if (word := text.strip().lower()) not in known:
        message = f"There is no {column} {quote(text)}. {suggest(word, known)}"
        raise CardError(index, column, message)
    return word


class CardFormat(NamedTuple):
    columns: Sequence[Column]
    check: Callable[[Sequence[Json]], list[Json]]
    """Takes rows whose values have their columns' types, with empty cells left out. Gives them
    back with defaults filled in, in a form that it would accept unchanged. Raises CardError."""
    examples: Sequence[Json]
    """A short set that passes `check`, for the template."""
    needed: Callable[[Setup], bool] = lambda setup: True
    """Whether such a match uses the set at all."""
    printed: Sequence[Column] = ()
    """Further columns, for those who copy a card as it is printed. Templates leave them out."""
    translate: Callable[[Json], Translation] = Translation
    """Puts a row's `printed` columns into the others, before `check`. Raises CardError."""


def card_format(game: AnyGame) -> CardFormat | None:
    """A game with cards has the attribute `cards`."""
    return getattr(game, "cards", None)
