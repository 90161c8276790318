"""Reads a card file: TOML, or anything that a spreadsheet saves."""

import re
import tomllib
from functools import lru_cache
from pathlib import Path

from dueltable.cards.cells import heading_key
from dueltable.cards.grids import short_text
from dueltable.cards.lists import SheetError, by_key
from dueltable.cards.rows import CardSet, checked, format_of, from_tables, headings_of
from dueltable.cards.sheets import headings_named, read_sheet
from dueltable.errors import quote
from dueltable.games.cards import card_format
from dueltable.games.registry import find_game, working_games
from dueltable.text_files import read_bytes

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".toml")
_TOML_KEY = re.compile(r"\[card\]|^[^=\n#]+(?==)", re.MULTILINE)
"""Found without parsing, since the fault may be in the syntax."""


def read_cards(game_id: str, path: Path, name: str | None = None) -> CardSet:
    """Raises SheetError. `name` is what messages call the file, if not its path."""
    name = name or str(path)
    return _parsed(game_id, read_bytes(path, name, SheetError), name, path.suffix.lower())


@lru_cache(maxsize=2)
def _parsed(game_id: str, raw: bytes, name: str, suffix: str) -> CardSet:
    """Remembered by content, since a simulation starts thousands of matches from one file."""
    cards = format_of(find_game(game_id))
    if suffix == ".toml":
        decoded = short_text(raw, name)
        rows, warnings = from_tables(cards, _card_tables(decoded.text, name), name)
        return CardSet(rows, [*warnings, *[f"{name}: {decoded.doubt}"] * bool(decoded.doubt)])
    return checked(cards, read_sheet(raw, name, headings_of(cards)))


def meant_for(path: Path) -> list[str]:
    """The games whose columns a file names most, even if its cards are faulty.

    A file that cannot be read that far may be any game's.
    """
    formats = {game.id: cards for game in working_games() if (cards := card_format(game))}
    try:
        raw = read_bytes(path, path.name, SheetError)
        if path.suffix.lower() != ".toml":
            fit = {g: headings_named(raw, path.name, headings_of(f)) for g, f in formats.items()}
        else:
            text = short_text(raw, path.name).text
            keys = {heading_key(key) for key in _TOML_KEY.findall(text)}
            fit = {g: len(keys & by_key(headings_of(f)).keys()) for g, f in formats.items()}
            fit = fit if "[card]" in keys else {}
    except SheetError:
        return list(formats)
    # Any list of people has a column of names.
    best = max([2, *fit.values()])
    return [game_id for game_id in fit if fit[game_id] == best]


def _card_tables(text: str, name: str) -> list[object]:
    try:
        data = tomllib.loads(text.replace("\xa0", " "))  # As pasted from a web page.
    except (ValueError, RecursionError) as error:
        raise SheetError(f"{name}: is not valid TOML: {error}.") from None
    tables = data.pop("card", [])
    if data or not isinstance(tables, list):
        stray = f"{quote(next(iter(data)))} does not belong here. " if data else ""
        raise SheetError(f"{name}: {stray}Write each card under the heading [[card]].")
    return tables
