"""A file's cells, before anything is known of its headings."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dueltable.cards.cells import is_empty, tidy
from dueltable.cards.lists import SheetError
from dueltable.errors import quote
from dueltable.text_files import Decoded, decode_text

MOST_ROWS = 10_000
MOST_COLUMNS = 256
LONGEST_TEXT = 2 * 1024 * 1024
"""The daemon does nothing else while it reads a file."""

_SEPARATOR_LINE = re.compile(r'\s*"?sep=([^\n"])"?[,;\t ]*\n', re.IGNORECASE)


class Line(NamedTuple):
    number: int
    """The row, as a spreadsheet counts it."""
    place: str
    """The same in words, with the worksheet or the text's line where that helps."""
    cells: Sequence[object]


class Grid(NamedTuple):
    lines: Sequence[Line]
    """Without the empty ones."""
    separator: str = ""
    worksheet: str = ""
    broken: str = ""
    """Why it could not be read to its end."""
    active: bool = False
    """The worksheet that was open when the workbook was saved."""
    doubt: str = ""
    """Why its letters may be wrong."""


def text_grids(raw: bytes, name: str) -> list[Grid]:
    """Each way to split a text into cells."""
    decoded = short_text(raw, name)
    if stated := _SEPARATOR_LINE.match(text := decoded.text):
        grids = [_split(text[stated.end() :], stated[1], stated[0].count("\n"))]
    else:
        grids = [_split(text, separator, 0) for separator in ",;\t|"]
    doubt = decoded.doubt
    return [grid._replace(doubt=doubt) for grid in grids]


def short_text(raw: bytes, name: str) -> Decoded:
    """Without the empty rows at its end, of which a spreadsheet may save a million."""
    text, doubt = decode_text(raw, name, SheetError)
    text = text[: text.find("\n", len(text.rstrip(",;\t \n"))) + 1 or None]
    if len(text) > LONGEST_TEXT:
        raise SheetError(f"{name}: holds more than 2 MiB of text.")
    return Decoded(text, doubt)


def column_label(index: int, heading: object) -> str:
    """Such as `column B ("Moves")`."""
    first, last = divmod(index, 26)
    letters = (chr(ord("A") + first - 1) if first else "") + chr(ord("A") + last)
    return f"column {letters}" + ("" if is_empty(heading) else f" ({quote(tidy(str(heading)))})")


def _split(text: str, separator: str, hidden_lines: int) -> Grid:
    """A spreadsheet hides a `sep=` line, so rows are counted without it."""
    ran_out = False

    def source() -> Iterator[str]:
        nonlocal ran_out
        yield from io.StringIO(text)
        ran_out = True

    reader = csv.reader(source(), delimiter=separator, skipinitialspace=True)
    lines: list[Line] = []
    number = 0
    while len(lines) <= MOST_ROWS:
        number, line = number + 1, reader.line_num + 1 + hidden_lines
        place = f"row {number}" + f" (line {line})" * (line != number)
        try:
            cells = next(reader, None)
        except csv.Error:
            cells, ran_out = [], True
        if cells is None:
            return Grid(lines, separator)
        if ran_out:
            why = 'a quote (") is opened and never closed' if '"' in text else "it is far too long"
            return Grid(lines, separator, broken=f"{place}: {why}")
        if not all(map(is_empty, cells[:MOST_COLUMNS])):
            lines.append(Line(number, place, cells[:MOST_COLUMNS]))
    return Grid(lines, separator, broken=f"has more than {MOST_ROWS:,} rows")
