"""Finds the column of a sign-up sheet that holds the players' names."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from itertools import pairwise, zip_longest
from typing import NamedTuple

from dueltable.cards.cells import Unreadable, is_empty, tidy, unguarded, value_of
from dueltable.cards.grids import Grid, column_label
from dueltable.cards.sheets import TITLE_ROWS
from dueltable.errors import quote
from dueltable.services.hub.name_headings import (
    Kind,
    is_heading_of_names,
    kind_of,
    may_be_a_player,
    may_name_the_player,
)
from dueltable.services.hub.name_lines import (
    Entry,
    Review,
    is_not_playing,
    is_summary,
    is_title,
    review,
)

_DATA = re.compile(r"\W*\d[\W\d]*(?:[ap]m.*)?|[^\s@]+@[^\s@]+|https?://\S+", re.IGNORECASE)
_ANSWER = re.compile(
    r"yes|no|y|n|x|true|false|paid|anonymous|player|spectator|judge|guest|organi[sz]er",
    re.IGNORECASE,
)
_ANSWER_TYPE = re.compile(r"(?:open[ -]ended )?response|other \(please specify\)", re.IGNORECASE)
_ATTENDANCE = re.compile(r"rsvp|attend|coming|going|play|taking part|confirm", re.IGNORECASE)


class _Row(NamedTuple):
    place: str
    cells: list[str]
    set_apart: bool

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


class NameColumn(NamedTuple):
    """One column, or those of a first name and a surname."""

    label: str
    indexes: tuple[int, ...]
    texts: list[str]


def _text(cell: object) -> str:
    if is_empty(cell) or isinstance(cell, Unreadable):
        return ""
    return unguarded(" ".join(tidy(str(cell)).split()))


def _is_data(cell: str) -> bool:
    return bool(_DATA.fullmatch(cell))


def _could_be_name(cell: str) -> bool:
    return bool(cell) and not (_is_data(cell) or _ANSWER.fullmatch(cell))


def _could_be_names(cells: Sequence[str]) -> bool:
    return 2 * sum(map(_could_be_name, cells)) > sum(map(bool, cells))


def _includes(whole: str, part: str) -> bool:
    return set(re.findall(r"\w+", part.casefold())) <= set(re.findall(r"\w+", whole.casefold()))


def _joined(parts: Sequence[str]) -> str:
    """Some people write their whole name in one of the cells. Others are called Lee Lee."""
    whole = max(parts, key=lambda part: len(part.split()))
    others = [part for part in parts if len(part.split()) < len(whole.split())]
    if len(others) == len(parts) - 1 and all(_includes(whole, part) for part in others):
        return whole
    return " ".join(filter(None, parts))


def _names_a_column(row: _Row) -> bool:
    return len(row.filled) > 1 and any(
        kind_of(c) in ("full", "name", "first") and is_heading_of_names(c) for c in row.filled
    )


def _with_one_header(rows: list[_Row]) -> list[_Row]:
    """A survey's export has a second row of headings, for the fields of each question."""
    for index, (upper, lower) in enumerate(pairwise(rows[:TITLE_ROWS])):
        is_second = _names_a_column(lower) or any(map(_ANSWER_TYPE.fullmatch, lower.filled))
        if is_second and len(upper.filled) > 1 and upper.cell(0) and not lower.cell(0):
            cells = [
                question if not field or _ANSWER_TYPE.fullmatch(field) else field
                for question, field in zip_longest(upper.cells, lower.cells, fillvalue="")
            ]
            return [*rows[:index], upper._replace(cells=cells), *rows[index + 2 :]]
    return rows


class SignUpSheet:
    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        gaps = [below.number - above.number > 1 for above, below in pairwise(grid.lines)]
        rows = [
            _Row(line.place, list(map(_text, line.cells)), gap)
            for line, gap in zip(grid.lines, [*gaps, False], strict=False)
        ]
        self._rows = _with_one_header(rows)
        self._used = sorted({i for row in self._rows for i, cell in enumerate(row.cells) if cell})
        top = self._header_index()
        self._above = self._rows[: top or 0]
        self._header = None if top is None else self._rows[top]
        below = self._rows[0 if top is None else top + 1 :]
        self._body = [r for r in below if not (self._header and r.cells == self._header.cells)]

    def _header_index(self) -> int | None:
        """Only titles stand above the headings, so no answer further down is taken for one."""
        width = max((len(row.filled) for row in self._rows), default=0)
        for index, row in enumerate(self._rows[:TITLE_ROWS]):
            if width <= 1:
                if any(map(is_heading_of_names, row.filled)):
                    return index
                if not ((row.set_apart and index == 0) or all(map(is_title, row.filled))):
                    return None
            elif len(row.filled) > 1 and self._is_header(index):
                return index
            elif any(map(is_heading_of_names, row.filled)) and len(row.filled) == 1:
                if not any(map(_names_a_column, self._rows[index + 1 : index + 4])):
                    return index
            elif len(row.filled) == width and not (row.set_apart or is_title(row.filled[0])):
                return None
        return None

    def _is_header(self, index: int) -> bool:
        row, below = self._rows[index], self._rows[index + 1 :]
        if _names_a_column(row):
            return True
        if any(map(_names_a_column, below[:5])) or any(map(_is_data, row.filled)):
            return False
        for column, cell in enumerate(row.cells):
            cells = [other.cell(column) for other in below if other.cell(column)]
            if (
                not cell
                or not cells
                or (cell in cells and row.cells not in (r.cells for r in below))
            ):
                continue
            if _ANSWER.fullmatch(cell) and kind_of(cell) == "person":
                # "Player" is also an answer, beside a name, to "Coming as".
                if _could_be_names(cells) and (
                    column == self._used[0]
                    or all(
                        _is_data(below[0].cell(i)) or kind_of(row.cell(i)) for i in range(column)
                    )
                ):
                    return True
            elif is_heading_of_names(cell) or all(map(_is_data, cells)):
                return True
        # One such word may be chance, as in "Ana, Chess Club".
        known = [cell for cell in row.filled if kind_of(cell) and not _ANSWER.fullmatch(cell)]
        return len(known) > 1 or any(
            "name" in c.lower() or (" " not in c and not may_be_a_player(c)) for c in known
        )

    def _column(self, *indexes: int) -> NameColumn:
        labels = (column_label(i, self._header and self._header.cell(i)) for i in indexes)
        sheet = f"sheet {quote(self.grid.worksheet)}, " * bool(self.grid.worksheet)
        texts = [_joined([row.cell(index) for index in indexes]) for row in self._body]
        return NameColumn(sheet + " with ".join(labels), indexes, texts)

    def _headed(self, *kinds: Kind) -> list[int]:
        cells = self._header.cells if self._header else []
        return [index for index, cell in enumerate(cells) if kind_of(cell) in kinds]

    def _of_kind(self, *kinds: Kind) -> list[NameColumn]:
        return [
            column
            for column in map(self._column, self._headed(*kinds))
            if _could_be_names(column.texts)
            or (self._kind(column) in ("full", "name") and any(map(_could_be_name, column.texts)))
        ]

    def _kind(self, column: NameColumn) -> Kind | None:
        return kind_of(self._header.cell(column.indexes[0])) if self._header else None

    @cached_property
    def _named(self) -> list[NameColumn]:
        """The columns whose headings promise a whole name, with its parts joined."""
        firsts, lasts = self._of_kind("first"), self._of_kind("last")
        found = self._of_kind("full")
        for name in self._of_kind("name", "person"):
            part = next(iter(lasts or firsts), None)
            if part and not (firsts and lasts):
                # Beside a surname, "name" is the first name, and the other way round.
                order = name.indexes + part.indexes if lasts else part.indexes + name.indexes
                name = self._column(*order)
            found.append(name)
        if lasts:
            found += [
                self._column(*f.indexes, *last.indexes)
                for f, last in zip(firsts, lasts, strict=False)
            ]
        return found or firsts

    @cached_property
    def choices(self) -> list[NameColumn]:
        """Every column that could hold names, the likeliest first."""
        plain = [c for c in map(self._column, self._used) if _could_be_names(c.texts)]
        if self._header is None and len(plain) > 1:
            plain.append(self._column(*plain[0].indexes, *plain[1].indexes))
        return list({c.label: c for c in (*self._named, *self.nicknames, *plain)}.values())

    @property
    def nicknames(self) -> list[NameColumn]:
        return self._of_kind("nickname")

    @cached_property
    def clear(self) -> NameColumn | None:
        """The names, if there is no doubt where they are."""
        if len(self._used) == 1:
            return self._column(*self._used)
        if not (columns := self._named or self.nicknames):
            alone = len(self.choices) == 1 and self._kind(self.choices[0]) is None
            return self.choices[0] if alone else None
        headings = self._header.cells if self._header else []
        unsure = (self._column(i) for i, cell in enumerate(headings) if may_name_the_player(cell))
        if any(_could_be_names(column.texts) for column in unsure):
            return None
        rows = list(zip(*(column.texts for column in columns), strict=True))
        longest = [max(texts, key=len) for texts in rows]
        for whole, texts in zip(longest, rows, strict=True):
            if not all(_includes(whole, text) for text in texts):
                return None
        return columns[0]._replace(texts=longest)

    def names_in(self, column: NameColumn) -> Review:
        warnings = [
            f"{row.place}: {quote(', '.join(row.filled))} is left out, as it is above the headings."
            for row in self._above
        ]
        warnings += [
            f"{line.place}: A name cannot be read. {cell.why}"
            for line in self.grid.lines
            for index, cell in enumerate(line.cells)
            if index in column.indexes and isinstance(cell, Unreadable)
        ]
        heading = self._header.cell(column.indexes[0]) if self._header else ""
        if heading and kind_of(heading) in (None, "other"):
            warnings.append(f"{quote(heading)} is taken as the heading of the names, and left out.")
        entries = []
        for row, text in self._seeded(list(zip(self._body, column.texts, strict=True)), warnings):
            if text and not (_is_data(text) and any(map(is_summary, row.filled))):
                entries.append(Entry(row.place, text, row.set_apart, self._remark(row, text)))
            elif any(not re.fullmatch(r"\d+[.)]?", cell) for cell in row.filled):
                rest = quote(", ".join(row.filled))
                warnings.append(f"{row.place}: {rest} is left out, as it has no name.")
        names, doubts = review(entries, headed=self._header is not None)
        return Review(names, warnings + doubts)

    def _seeded(self, rows: list[tuple[_Row, str]], warnings: list[str]) -> list[tuple[_Row, str]]:
        headed = self._headed("seed")
        if not (self._header and headed):
            return rows
        cells = self._header.cells
        index = min(headed, key=lambda i: "seed" not in cells[i].lower())
        seeds = {}
        for row, _ in rows:
            with suppress(ValueError):
                seeds[row.place] = int(value_of(row.cell(index), int))
        warnings += [
            f"{row.place}: {quote(text)} is put last, as {quote(row.cell(index))} is not a seed."
            for row, text in rows
            if seeds and row.cell(index) and row.place not in seeds
        ]
        return sorted(rows, key=lambda pair: seeds.get(pair[0].place, float("inf")))

    def _remark(self, row: _Row, name: str) -> str:
        if self._header and self.grid.separator and any(row.cells[len(self._header.cells) :]):
            return "may be cut short, as its row has more cells than there are headings"
        for index, cell in enumerate(row.cells):
            heading = self._header.cell(index) if self._header else ""
            said_no = re.match(r"(?i)(?:no|n|false)\b", cell) and _ATTENDANCE.search(heading)
            if cell != name and (is_not_playing(cell) or (said_no and len(cell) < 6)):
                return f"may not be playing, as {column_label(index, heading)} says {quote(cell)}"
        return ""
