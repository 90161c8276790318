"""Writes cards as a file for a person to edit, which reads back the same."""

import csv
import io
import textwrap
from collections.abc import Sequence
from pathlib import Path

from dueltable.cards.cells import guarded
from dueltable.cards.files import SUFFIXES
from dueltable.errors import DuelTableError, UsageError
from dueltable.games.cards import Column
from dueltable.messages.wire import Json

KIND_OF_VALUE = {str: "text", int: "whole number", bool: "yes or no"}


def write_cards(path: Path, columns: Sequence[Column], rows: Sequence[Json]) -> None:
    """In the format that the suffix names, and never over another file."""
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise UsageError(f"{path}: should end in one of {', '.join(SUFFIXES)}.")
    if suffix == ".xlsx":
        content = _workbook(columns, rows)
    elif suffix == ".toml":
        content = _toml(columns, rows).encode()
    else:
        # Without the byte-order mark, Excel takes UTF-8 for the local code page.
        content = as_text(columns, rows, "," if suffix == ".csv" else "\t").encode("utf-8-sig")
    try:
        with path.open("xb") as file:
            file.write(content)
    except FileExistsError:
        raise DuelTableError(
            f"{path}: already exists, and was left alone. Pick another name."
        ) from None
    except OSError as error:
        raise DuelTableError(f"{path}: cannot be written: {error.strerror}.") from None


def _cell(value: object) -> object:
    return ("yes" if value else "no") if isinstance(value, bool) else value


def as_text(columns: Sequence[Column], rows: Sequence[Json], separator: str = ",") -> str:
    writer = csv.writer(text := io.StringIO(), delimiter=separator, lineterminator="\n")
    writer.writerow(column.name for column in columns)
    for row in rows:
        cells = (_cell(row.get(column.name)) for column in columns)
        writer.writerow(guarded(cell) if isinstance(cell, str) else cell for cell in cells)
    return text.getvalue()


def _toml(columns: Sequence[Column], rows: Sequence[Json]) -> str:
    import tomlkit

    notes = [
        textwrap.fill(
            f"{c.name}{' (required)' * c.required}: {c.help}",
            100,
            initial_indent="# ",
            subsequent_indent="#     ",
        )
        for c in columns
    ]
    tables = [{c.name: row[c.name] for c in columns if not _blank(row, c)} for row in rows]
    return "\n".join([*notes, "", tomlkit.dumps({"card": tables})])


def _blank(row: Json, column: Column) -> bool:
    return row.get(column.name) in (None, "")


def _workbook(columns: Sequence[Column], rows: Sequence[Json]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    sheet, notes = book.worksheets[0], book.create_sheet("Help")
    sheet.title, sheet.freeze_panes = "Cards", "A2"
    for number, column in enumerate(columns, 1):
        values = [None if _blank(row, column) else _cell(row[column.name]) for row in rows]
        # As text, a range such as 1-2 is not turned into a date when it is typed.
        form = "@" if column.holds is str else "General"
        whole_column = sheet.column_dimensions[get_column_letter(number)]
        whole_column.number_format = form
        whole_column.width = min(3 + max(len(str(v or "")) for v in (column.name, *values)), 60)
        sheet.cell(1, number, column.name).font = Font(bold=True)
        for line, value in enumerate(values, 2):
            cell = sheet.cell(line, number)
            cell.number_format = form
            if isinstance(value, str):
                cell.value = guarded(value) if value.startswith("'") else value
                cell.data_type = "s"
            elif isinstance(value, int):
                cell.value = value
        holds = KIND_OF_VALUE[column.holds] + ", required" * column.required
        notes.append([column.name, holds, column.help])
    for letter, width in zip("ABC", (16, 24, 120), strict=True):
        notes.column_dimensions[letter].width = width
    book.save(saved := io.BytesIO())
    return saved.getvalue()
