"""A list once it has been read, with the places by which its user knows its cells."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from dueltable.cards.cells import Holds, heading_key
from dueltable.errors import DuelTableError, quote

MOST_MISTAKES = 200
"""More than any real set has cards."""


class SheetError(DuelTableError):
    """Names the file and, where it can, the row and the column. It may have several lines."""


class Heading(NamedTuple):
    name: str
    holds: Holds = str
    required: bool = False
    """The file must have this column. Its cells may still be empty."""
    aliases: Sequence[str] = ()


class Row(NamedTuple):
    place: str
    """Such as "row 4"."""
    values: dict[str, Any]
    """By heading, each of its heading's type. Empty cells are left out."""
    mistakes: list[str]
    """A sentence for each cell that could not be read."""


class Sheet(NamedTuple):
    name: str
    rows: list[Row]
    warnings: list[str]
    labels: Mapping[str, str]
    """Each column that the file has, as its user sees it."""

    def where(self, row: Row, heading: str | None = None) -> str:
        """Such as `mine.csv: row 4, column B ("Moves")`."""
        column = heading and self.labels.get(heading, f"column {quote(heading)}")
        return f"{self.name}: {row.place}" + (f", {column}" if column else "")


def refuse(mistakes: Sequence[str], warnings: Sequence[str] = ()) -> None:
    """The warnings follow the mistakes, since a mistyped heading is often their cause."""
    if mistakes:
        more = len(mistakes) - MOST_MISTAKES
        shown = [*mistakes[:MOST_MISTAKES], *[f"And {more} more."] * (more > 0)]
        raise SheetError("\n".join([*shown, *warnings[:MOST_MISTAKES]]))


def by_key(headings: Sequence[Heading]) -> dict[str, Heading]:
    aliases = {heading_key(alias): heading for heading in headings for alias in heading.aliases}
    return aliases | {heading_key(heading.name): heading for heading in headings}
