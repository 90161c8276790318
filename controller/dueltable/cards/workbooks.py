"""Reads the worksheets of an .xlsx file."""

import io
import re
import warnings
import zipfile
from datetime import date, time, timedelta
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils import range_boundaries

from dueltable.cards.cells import Unreadable, is_empty
from dueltable.cards.grids import MOST_COLUMNS, MOST_ROWS, Grid, Line
from dueltable.cards.lists import SheetError
from dueltable.errors import quote

MOST_UNPACKED_BYTES = 32 * 1024 * 1024
MOST_XML_BYTES = 8 * 1024 * 1024
"""Pictures cost nothing to skip, but every cell is parsed."""

_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]+[0-9]+:[A-Z]+[0-9]+)"')
_DATE = Unreadable("The spreadsheet has made it a date. Format the column as text and retype it.")
_UNCALCULATED = Unreadable("It is a formula with no result yet. Open the file and save it again.")


def worksheets(raw: bytes, name: str) -> list[Grid]:
    """The visible ones, in order."""
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            parts = {part.filename: part.file_size for part in archive.infolist()}
        if "xl/workbook.xml" not in parts:
            raise SheetError(f"{name}: is not an .xlsx workbook. Save it as one, or as CSV.")
        if sum(parts.values()) > MOST_UNPACKED_BYTES:
            raise SheetError(f"{name}: unpacks to more than 32 MiB. Save the one sheet as CSV.")
        if sum(size for part, size in parts.items() if part.endswith(".xml")) > MOST_XML_BYTES:
            raise SheetError(f"{name}: holds more than 8 MiB of cells. Save the one sheet as CSV.")
        with warnings.catch_warnings(action="ignore"):
            values, formulas = (
                load_workbook(io.BytesIO(raw), read_only=True, data_only=results)
                for results in (True, False)
            )
            sheets = zip(values.worksheets, formulas.worksheets, strict=True)
            pairs = [pair for pair in sheets if pair[0].sheet_state == "visible"]
            return [
                _grid(*pair, alone=len(pairs) == 1)._replace(active=pair[0] is values.active)
                for pair in pairs
            ]
    except SheetError:
        raise
    except Exception:  # openpyxl passes on whatever its zip and XML readers raise.
        raise SheetError(f"{name}: is a damaged workbook. Save it again, or as CSV.") from None


def _grid(values: Any, formulas: Any, *, alone: bool) -> Grid:
    for sheet in (values, formulas):
        sheet.reset_dimensions()  # Some programs write a wrong size.
    rows: dict[int, list[object]] = {}
    for number, (row, written) in enumerate(zip(values.rows, formulas.rows, strict=True), 1):
        cells = list(map(_value, row[:MOST_COLUMNS], written))
        if not all(map(is_empty, cells)):
            rows[number] = cells
        if len(rows) > MOST_ROWS:
            break
    _fill_merged(values, rows)
    where = "" if alone else f"sheet {quote(values.title)}, "
    lines = [Line(number, f"{where}row {number}", cells) for number, cells in rows.items()]
    broken = f"has more than {MOST_ROWS:,} rows" * (len(rows) > MOST_ROWS)
    return Grid(lines, worksheet=values.title, broken=broken)


def _value(cell: Any, written: Any) -> object:
    if cell.data_type == "e":
        return Unreadable(f"It shows the error {cell.value}.")
    if isinstance(cell.value, date | time | timedelta):
        return _DATE
    # A formula whose result is empty text is typed as text, and one never calculated is not.
    if cell.value is None and written.data_type == "f" and cell.data_type == "n":
        return _UNCALCULATED
    return cell.value.replace("_x000D_", "") if isinstance(cell.value, str) else cell.value


def _fill_merged(sheet: Any, rows: dict[int, list[object]]) -> None:
    """A cell merged down several rows counts for each. Only the first stores it."""
    with sheet._get_source() as source:  # A read-only worksheet does not list its merges.
        merges = _MERGED.findall(source.read())
    for merge in merges[:MOST_ROWS]:
        column, top, _, bottom = (edge or 0 for edge in range_boundaries(merge.decode()))
        if column > len(rows.get(top, ())):
            continue
        for number in range(top + 1, min(bottom, top + MOST_ROWS) + 1):
            if cells := rows.get(number):
                cells += [None] * (column - len(cells))
                cells[column - 1] = rows[top][column - 1]
