"""Players' names from a spreadsheet, or from text that was typed or pasted."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from dueltable.cards.cells import is_empty
from dueltable.cards.grids import Grid, Line
from dueltable.cards.lists import MOST_MISTAKES, SheetError
from dueltable.cards.sheets import TITLE_ROWS, read_grids
from dueltable.errors import Refusal, quote
from dueltable.messages.wire import Json
from dueltable.services.hub.name_columns import NameColumn, SignUpSheet
from dueltable.services.hub.name_headings import is_heading_of_names

_NOTES = re.compile(r"notes?|read ?me|instructions|help|info|cover|summary", re.IGNORECASE)


class Roster(NamedTuple):
    names: list[str]
    """In the order of the column "seed", if there is one. Empty until a column is chosen."""
    warnings: list[str]
    """What was left out, and what may not be a player."""
    columns: list[Json]
    """Where else the names may be: each has a `label` and a `sample`."""


def read_names(raw: bytes, source: str, column: str | None = None) -> Roster:
    """`column` is the label of one that an earlier reading offered."""
    try:
        grids = read_grids(raw, source)
    except SheetError as error:
        raise Refusal("bad-list", str(error)) from None
    warnings: list[str] = []
    if grids and not grids[0].worksheet:
        grids = [_best_split(grids)]
    if broken := next((grid.broken for grid in grids if grid.broken), None):
        raise Refusal("bad-list", f"{source}: {broken}.")
    grids.sort(key=lambda grid: (bool(_NOTES.fullmatch(grid.worksheet)), not grid.active))
    sheets = [SignUpSheet(_as_column(grid, warnings)) for grid in grids if grid.lines]
    sheets = [sheet for sheet in sheets if sheet.choices or sheet.clear]
    if not sheets:
        raise Refusal("bad-list", f"{source}: has no names.")
    offered = [_offer(choice) for sheet in sheets for choice in sheet.choices]
    sheet, found = (sheets[0], sheets[0].clear) if column is None else _chosen(sheets, column)
    if found is None:
        return Roster([], ["Which column holds the players' names?"], offered)
    others = _passed_over(sheets, found) if column is None else []
    names, doubts = sheet.names_in(found)
    if not (names or doubts or others):
        raise Refusal("bad-list", f"{source}: has no names.")
    warnings += [*others, *[f"{source} {sheet.grid.doubt}"] * bool(sheet.grid.doubt), *doubts]
    if (more := len(warnings) - MOST_MISTAKES) > 0:
        warnings[MOST_MISTAKES:] = [f"And {more} more."]
    return Roster(names, warnings, offered if others or column else [])


def _offer(column: NameColumn) -> Json:
    return {"label": column.label, "sample": [text[:60] for text in column.texts if text][:3]}


def _chosen(sheets: Sequence[SignUpSheet], label: str) -> tuple[SignUpSheet, NameColumn]:
    for sheet in sheets:
        for column in sheet.choices:
            if column.label == label:
                return sheet, column
    raise Refusal("bad-list", f"The list has no {quote(label)}. Choose one of its columns.")


def _passed_over(sheets: Sequence[SignUpSheet], found: NameColumn) -> list[str]:
    first, *others = sheets
    unread = [f"sheet {quote(sheet.grid.worksheet)}" for sheet in others]
    unread += [column.label for column in first.nicknames if column.label != found.label]
    return [f"The names are from {found.label}, not from {other}." for other in unread]


def _best_split(grids: Sequence[Grid]) -> Grid:
    """A separator counts if it parts a row of headings, or most rows alike."""
    whole = min(grids, key=lambda g: (bool(g.broken), sum(len(line.cells) for line in g.lines)))

    def merit(grid: Grid) -> tuple[bool, int, int]:
        split = [line.cells for line in grid.lines if len(line.cells) > 1]
        width, rows = max(Counter(map(len, split)).items(), key=lambda n: n[::-1], default=(0, 0))
        headed = any(is_heading_of_names(str(c)) for cells in split[:TITLE_ROWS] for c in cells)
        # People put a space after the comma of "Reis, Ana". Spreadsheets put none.
        typed = (
            grid.separator == ","
            and len(whole.lines) > 1
            and not any(
                re.search(r",(?! )|, \S+@", str(cell))
                for line in whole.lines
                for cell in line.cells
            )
        )
        alike = 2 * rows > len(grid.lines) and not typed
        return (headed, rows, width) if headed or alike else (False, 0, 0)

    best = max(grids, key=merit)
    if any(merit(best)):
        return best
    return whole._replace(
        lines=[
            line._replace(cells=[whole.separator.join(map(str, line.cells))])
            for line in whole.lines
        ]
    )


def _as_column(grid: Grid, warnings: list[str]) -> Grid:
    """Names side by side in a single row are put one below another."""
    if len(grid.lines) > 1:
        return grid
    (line,) = grid.lines
    cells = [cell for cell in line.cells if not is_empty(cell)]
    if len(cells) < 2:
        return grid
    if any(is_heading_of_names(str(cell)) for cell in cells):
        return grid
    if grid.separator:
        cells[-1:] = filter(None, re.split(r"^and | and | & ", str(cells[-1])))
    if len(cells) == 2 and grid.separator == ",":
        warnings.append(f"{quote(f'{cells[0]}, {cells[1]}')} is read as two players.")
    return grid._replace(lines=[Line(n, line.place, [cell]) for n, cell in enumerate(cells)])
