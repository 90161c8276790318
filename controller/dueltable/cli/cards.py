"""`dueltable cards`: make, check and list card sets."""

import shlex
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dueltable.cli.options import GameOption, JsonOption, print_json
from dueltable.errors import DuelTableError, Refusal, UsageError
from dueltable.messages.wire import Json
from dueltable.phrases import counted

if TYPE_CHECKING:
    from dueltable.games.cards import CardFormat

_GAME = "disc-duelers"

app = typer.Typer(
    help="Enter your own cards, in a spreadsheet or TOML.",
    no_args_is_help=True,
    rich_markup_mode=None,
)


def _format(game: str) -> "CardFormat":
    from dueltable.cards.rows import format_of
    from dueltable.games.registry import find_game

    try:
        return format_of(find_game(game))
    except Refusal as refusal:
        raise UsageError(refusal.message) from None


@app.command()
def template(
    file: Annotated[
        Path | None,
        typer.Argument(
            metavar="[FILE]", help="A .csv, .xlsx or .toml. Without one, CSV is printed."
        ),
    ] = None,
    game: GameOption = _GAME,
    house: Annotated[
        bool, typer.Option("--house", help="The whole house set, not just a few examples.")
    ] = False,
) -> None:
    """Write a card file to fill in. It never overwrites one."""
    from dueltable.cards.house import house_cards
    from dueltable.cards.writing import as_text, write_cards

    cards = _format(game)
    rows = house_cards(game) if house else cards.examples
    if file is None:
        print(as_text(cards.columns, rows), end="")
        if sys.stdout.isatty():
            print("\nTo save it, give a name: dueltable cards template mine.xlsx", file=sys.stderr)
        return
    write_cards(file, cards.columns, rows)
    print(f"Wrote {file}, with {_count(rows)} {'of the house set' if house else 'as examples'}.")
    check_it = ["dueltable", "cards", "check", str(file), *["--game", game] * (game != _GAME)]
    print(f"Edit it, then run: {shlex.join(check_it)}")


@app.command()
def check(file: Path, game: GameOption = _GAME, as_json: JsonOption = False) -> None:
    """Read a card file as a match would, and show its cards or its mistakes."""
    from dueltable.cards.files import read_cards

    cards = _format(game)
    try:
        rows, warnings = read_cards(game, file)
    except DuelTableError as error:
        raise DuelTableError(f"{error}{_other_game(file, game)}") from None
    for warning in warnings:
        print(f"Warning: {warning}", file=sys.stderr)
    caveat = f", with {counted(len(warnings), 'warning')}" * bool(warnings)
    _show(cards, rows, as_json, f"{file} is valid: {_count(rows)} for {game}{caveat}.")


@app.command("list")
def list_house(game: GameOption = _GAME, as_json: JsonOption = False) -> None:
    """Show the house set."""
    from dueltable.cards.house import house_cards

    cards, rows = _format(game), house_cards(game)
    _show(cards, rows, as_json, f"The house set for {game}: {_count(rows)}. It is not official.")


@app.command()
def columns(game: GameOption = _GAME, as_json: JsonOption = False) -> None:
    """Explain the columns of a game's card file."""
    import textwrap

    from dueltable.cards.writing import KIND_OF_VALUE

    cards = _format(game)
    known = cards.columns
    if as_json:
        print_json([column._asdict() | {"holds": KIND_OF_VALUE[column.holds]} for column in known])
        return
    for column in (*known, *cards.printed):
        also = f"; also headed {' or '.join(column.aliases)}" if column.aliases else ""
        print(
            f"{column.name} ({KIND_OF_VALUE[column.holds]}{', required' * column.required}{also})"
        )
        print(textwrap.indent(textwrap.fill(column.help, 76), "    "))


def _other_game(file: Path, game: str) -> str:
    """A forgotten --game would otherwise read as a file full of mistakes."""
    from dueltable.cards.files import read_cards
    from dueltable.games.registry import game_ids

    for other in game_ids():
        try:
            if other != game and read_cards(other, file):
                return f"\nIt is a valid set for another game. Add --game {other}."
        except DuelTableError:
            continue
    return ""


def _count(rows: Sequence[Json]) -> str:
    return counted(len(rows), "card")


def _show(cards: "CardFormat", rows: Sequence[Json], as_json: bool, summary: str) -> None:
    """A line for each card, since a table of a dozen columns fits no terminal."""
    if as_json:
        print_json(rows)
        return
    width = min(max(len(str(row.get("name", ""))) for row in rows), 28)
    for row in rows:
        values = ((c.name, row.get(c.name)) for c in cards.columns if c.name != "name")
        facts = [
            key if value is True else f"{key}: {value}"
            for key, value in values
            if value not in (None, "") and value is not False
        ]
        print(f"{row.get('name', ''):{width}}  {'; '.join(facts)}")
    print(summary)
