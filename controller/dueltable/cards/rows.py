"""From rows of any origin to a game's checked cards. Nothing here reads a file."""

from collections.abc import Sequence
from typing import NamedTuple

from dueltable.cards.cells import heading_key, is_empty, value_of
from dueltable.cards.lists import MOST_MISTAKES, Heading, Row, Sheet, SheetError, by_key, refuse
from dueltable.errors import UsageError, nearest, quote
from dueltable.games.cards import CardError, CardFormat, card_format
from dueltable.games.protocol import AnyGame
from dueltable.messages.wire import Json

MOST_CARDS = 1000


class CardSet(NamedTuple):
    rows: list[Json]
    warnings: Sequence[str] = ()


def format_of(game: AnyGame) -> CardFormat:
    if (cards := card_format(game)) is None:
        raise UsageError(f"{game.title} has no cards that a file could replace.")
    return cards


def headings_of(cards: CardFormat) -> list[Heading]:
    return [
        Heading(c.name, c.holds, c.required, c.aliases) for c in (*cards.columns, *cards.printed)
    ]


def checked(cards: CardFormat, sheet: Sheet) -> CardSet:
    """Raises SheetError, with the place that the user knows a faulty card by."""
    if not sheet.rows:
        raise SheetError(f"{sheet.name}: holds no cards.")
    if len(sheet.rows) > MOST_CARDS:
        count = f"{len(sheet.rows):,} cards"
        raise SheetError(f"{sheet.name}: holds {count}. A set may have {MOST_CARDS:,}.")
    rows = [_translated(cards, sheet, row) for row in sheet.rows]
    unread = {index for index, row in enumerate(sheet.rows) if row.mistakes}
    of_the_set = []
    try:
        rows = cards.check(rows)
    except CardError as first:
        for error in (first, *first.others):
            if error.index is None:
                of_the_set += [f"{sheet.name}: {error.message}"] * (not unread)
            elif error.index not in unread:
                row = sheet.rows[error.index]
                row.mistakes.append(f"{sheet.where(row, error.column)}: {error.message}")
    refuse([*(said for row in sheet.rows for said in row.mistakes), *of_the_set], sheet.warnings)
    return CardSet(rows, sheet.warnings)


def _translated(cards: CardFormat, sheet: Sheet, row: Row) -> Json:
    """A row that cannot be read is left empty, so that the others can still be checked."""
    if row.mistakes:
        return {}
    try:
        values, unapplied = cards.translate(row.values)
    except CardError as error:
        row.mistakes.append(f"{sheet.where(row, error.column)}: {error.message}")
        return {}
    for column, wording in unapplied:
        whose = f" for {quote(values['name'])}" if "name" in values else ""
        words = f'The table will not apply "{wording}"{whose}, so the players must.'
        sheet.warnings.append(f"{sheet.where(row, column)}: {words}")
    return values


def from_tables(cards: CardFormat, tables: Sequence[object], name: str) -> CardSet:
    """Cards written as keys and values, in TOML or in a command."""
    headings = headings_of(cards)
    known = by_key(headings)
    sheet = Sheet(name, [], [], {h.name: f"key {quote(h.name)}" for h in headings})
    unknown: dict[str, str] = {}
    for number, table in enumerate(tables, 1):
        if not isinstance(table, dict):
            raise SheetError(f"{name}: card {number}: It should hold keys and values.")
        called = f" ({quote(table['name'])})" if isinstance(table.get("name"), str) else ""
        sheet.rows.append(row := Row(f"card {number}{called}", {}, []))
        for key, cell in table.items():
            if (heading := known.get(heading_key(key))) is None:
                unknown.setdefault(key, row.place)
            elif heading.name in row.values:
                row.mistakes.append(f"{sheet.where(row, heading.name)}: It is there twice.")
            elif not is_empty(cell):
                try:
                    row.values[heading.name] = value_of(cell, heading.holds)
                except ValueError as error:
                    row.mistakes.append(f"{sheet.where(row, heading.name)}: {error}")
    for key, place in list(unknown.items())[:MOST_MISTAKES]:
        near = nearest(key, [heading.name for heading in headings])
        advice = f' Did you mean "{near}"?' if near else ""
        sheet.warnings.append(
            f"{name}: {place}: key {quote(key)} is not known, so it is left out.{advice}"
        )
    return checked(cards, sheet)
