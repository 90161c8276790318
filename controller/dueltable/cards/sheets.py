"""Reads a list that a person keeps in a spreadsheet: CSV, tab-separated text or .xlsx.

It knows nothing of what the list is about.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from dueltable.cards.cells import heading_key, is_empty, says_nothing, tidy, unguarded, value_of
from dueltable.cards.grids import Grid, Line, column_label, text_grids
from dueltable.cards.lists import Heading, Row, Sheet, SheetError, by_key, refuse
from dueltable.errors import nearest, quote

TITLE_ROWS = 50
_TOTALS = ("total", "totals", "sum", "grandtotal")


class _Header(NamedTuple):
    grid: Grid
    line: Line
    found: Mapping[int, Heading]
    """By the column's index."""

    @property
    def body(self) -> list[Line]:
        return [line for line in self.grid.lines if line.number > self.line.number]


def read_grids(raw: bytes, name: str) -> list[Grid]:
    """Each worksheet of a workbook, or each way to split a text. The content tells which."""
    if raw.startswith(b"\xd0\xcf\x11\xe0"):
        why = "is an old .xls workbook, or has a password"
        raise SheetError(f"{name}: {why}. Save it as .xlsx with none, or as CSV.")
    if raw.startswith(b"PK\x03\x04"):
        # Imported here because openpyxl is slow to load.
        from dueltable.cards.workbooks import worksheets

        return worksheets(raw, name)
    return text_grids(raw, name)


def read_sheet(raw: bytes, name: str, headings: Sequence[Heading]) -> Sheet:
    """Raises SheetError for a fault of the whole file. Each row holds its own mistakes."""
    header, warnings = _find_header(read_grids(raw, name), name, headings)
    named, header = header.found, _without_second_choices(header)
    sheet = Sheet(name, [], warnings, _labels(header, name))
    if header.grid.doubt:
        warnings.append(f"{name}: {header.grid.doubt}")
    known = by_key(headings)
    for line in header.body:
        if _matches(line, known) == named:
            continue  # The headings again, as at the top of each printed page.
        if (first := line.cells[0]) == "```":
            continue  # It came along when the sheet was copied from a chat.
        if isinstance(first, str) and first.startswith("# "):
            warnings.append(f'{name}: {line.place} starts with "# ", so it is left out.')
        elif _spills(header, line):
            spilt = (
                f"{name}: {line.place}: It has more cells than there are headings. "
                f"Put text that holds {quote(header.grid.separator)} in double quotes."
            )
            sheet.rows.append(Row(line.place, {}, [spilt]))
        elif (row := _row(sheet, header, line)).values or row.mistakes:
            sheet.rows.append(row)
    if _ends_in_totals(sheet.rows):
        warnings.append(f"{name}: {sheet.rows.pop().place} holds totals, so it is left out.")
    warnings += _unused_columns(header, named, name, headings)
    return sheet


def headings_named(raw: bytes, name: str, headings: Sequence[Heading]) -> int:
    """The most of them that one row near the top names. Raises SheetError."""
    known = by_key(headings)
    lines = (line for grid in read_grids(raw, name) for line in grid.lines[:TITLE_ROWS])
    return max((len({h.name for h in _matches(line, known).values()}) for line in lines), default=0)


def _matches(line: Line, known: Mapping[str, Heading]) -> dict[int, Heading]:
    keys = (heading_key(cell) if isinstance(cell, str) else "" for cell in line.cells)
    return {index: known[key] for index, key in enumerate(keys) if key in known}


def _find_header(
    grids: Sequence[Grid], name: str, headings: Sequence[Heading]
) -> tuple[_Header, list[str]]:
    """The row that names the most columns. That also settles the separator, or the worksheet."""
    known, required = by_key(headings), [h for h in headings if h.required]

    def fit(header: _Header) -> tuple[bool, int]:
        found = header.found.values()
        return all(heading in found for heading in required), len({h.name for h in found})

    headers = [
        max((_Header(g, line, _matches(line, known)) for line in g.lines[:TITLE_ROWS]), key=fit)
        for g in grids
        if g.lines
    ]
    if not headers:
        raise SheetError(f"{name}: {next((g.broken for g in grids if g.broken), 'is empty')}.")

    def merit(header: _Header) -> tuple[bool, bool, int, int]:
        complete, named = fit(header)
        was_open = header.grid.active and named > 1 and bool(header.body)
        return complete, was_open, named, -sum(_spills(header, line) for line in header.body)

    best = max(headers, key=merit)
    if not best.found:
        wanted = ", ".join(heading.name for heading in required or headings)
        raise SheetError(f"{name}: has no row of headings. It needs one with: {wanted}.")
    if best.grid.broken:
        raise SheetError(f"{name}: {best.grid.broken}.")
    refuse([_missing(best, name, h) for h in required if h not in best.found.values()])
    return best, [
        f"{name}: only sheet {quote(best.grid.worksheet)} is read, not {quote(h.grid.worksheet)}."
        for h in headers
        # A page of notes may happen to name one column.
        if h.grid.worksheet and h is not best and fit(h) >= (True, min(len(best.found), 2))
    ]


def _missing(header: _Header, name: str, heading: Heading) -> str:
    others = {
        heading_key(cell): column_label(index, cell)
        for index, cell in enumerate(header.line.cells)
        if isinstance(cell, str) and index not in header.found
    }
    near = nearest(heading.name, others)
    advice = f"Is that {others[near]}?" if near else "Add it."
    return f"{name}: {header.line.place}: There is no column {quote(heading.name)}. {advice}"


def _without_second_choices(header: _Header) -> _Header:
    """Beside a column "name", one headed "character" is something else."""
    cells = header.line.cells
    exact = {
        i for i, h in header.found.items() if heading_key(str(cells[i])) == heading_key(h.name)
    }
    taken = [header.found[index] for index in exact]
    found = {i: h for i, h in header.found.items() if i in exact or h not in taken}
    return header._replace(found=found)


def _labels(header: _Header, name: str) -> dict[str, str]:
    labels: dict[str, str] = {}
    for index, heading in header.found.items():
        label = column_label(index, header.line.cells[index])
        if heading.name in labels:
            twice = f"It repeats {labels[heading.name]}. Rename or delete one of them."
            raise SheetError(f"{name}: {header.line.place}, {label}: {twice}")
        labels[heading.name] = label
    return labels


def _spills(header: _Header, line: Line) -> bool:
    """An unquoted separator has shifted the rest of the row, so none of it can be trusted."""
    beyond = line.cells[len(header.line.cells) :]
    return bool(header.grid.separator) and not all(map(is_empty, beyond))


def _row(sheet: Sheet, header: _Header, line: Line) -> Row:
    row = Row(line.place, {}, [])
    for index, heading in header.found.items():
        if index >= len(line.cells) or says_nothing(cell := line.cells[index], heading.holds):
            continue
        try:
            plain = unguarded(cell.strip()) if isinstance(cell, str) else cell
            row.values[heading.name] = value_of(plain, heading.holds)
        except ValueError as error:
            row.mistakes.append(f"{sheet.where(row, heading.name)}: {error}")
    return row


def _ends_in_totals(rows: Sequence[Row]) -> bool:
    """A card may be called Total, so the figures must add up too."""
    if len(rows) < 3 or rows[-1].mistakes:
        return False
    *above, last = (row.values for row in rows)
    words = [heading_key(value) for value in last.values() if isinstance(value, str)]
    figures = {key: value for key, value in last.items() if type(value) is int}
    adds_up = all(sum(row.get(key, 0) for row in above) == n for key, n in figures.items())
    return len(words) == 1 and words[0] in _TOTALS and bool(figures) and adds_up


def _unused_columns(
    header: _Header, named: Mapping[int, Heading], name: str, headings: Sequence[Heading]
) -> list[str]:
    absent = [heading.name for heading in headings if heading not in header.found.values()]
    used = {i for line in header.body for i, cell in enumerate(line.cells) if not is_empty(cell)}
    warnings = []
    for index in sorted(used - header.found.keys()):
        cell = header.line.cells[index] if index < len(header.line.cells) else None
        near = isinstance(cell, str) and nearest(tidy(cell), absent)
        why = "has no heading" if is_empty(cell) else "is not known"
        if index in named:
            why = f"repeats the column {quote(named[index].name)}"
        advice = f' Did you mean "{near}"?' if near else ""
        warnings.append(f"{name}: {column_label(index, cell)} {why}, so it is left out.{advice}")
    return warnings
