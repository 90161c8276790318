"""`dueltable stats`: the leagues and records."""

import gc
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dueltable.cli.options import DataOption, JsonOption, print_json
from dueltable.errors import DuelTableError, UsageError, quote, suggest

if TYPE_CHECKING:
    from dueltable.messages.stats import Stats
    from dueltable.stats.matches import Match

_COUNTING_SECONDS = 0.2
_QUICK_TO_READ = 2000
"""Of more matches than this, only the running table counts the flicks."""


def stats(
    data: DataOption = None,
    game: Annotated[str | None, typer.Option(help="Only this game, such as disc-duelers.")] = None,
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the leagues to this CSV file.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Show each game's league and records. --json lists the players, over all games or one."""
    from dueltable.stats.ratings import Ratings
    from dueltable.stats.report import rated, report
    from dueltable.storage.data_folder import data_folder
    from dueltable.storage.history import warnings

    # The collector would search every match again and again, and free nothing.
    gc.disable()
    folder = data_folder(data)
    matches = _of_game(game, _finished(folder, with_flicks=not (as_json or csv)))
    for warning in warnings(folder):
        print(warning, file=sys.stderr)
    if csv:
        _write(csv, report(matches))
    if as_json:
        print_json([rated(member).dump() for member in Ratings(matches).best_first()])
    elif csv:
        print(f"Wrote {csv}.")
    else:
        nobody = f"No named player has finished a match{f' of {game}' if game else ''} in {folder}."
        print("\n".join(_in_lines(report(matches))).strip() or nobody)


def _finished(folder: Path, *, with_flicks: bool) -> list["Match"]:
    from heapq import merge

    from dueltable.stats.matches import MatchReader
    from dueltable.storage.history import journals

    tables = []
    for reader in map(MatchReader, journals(folder)):
        matches = reader.read().finished
        if with_flicks and len(matches) <= _QUICK_TO_READ and not all(m.flicks for m in matches):
            reader.count_more(_COUNTING_SECONDS)
            matches = reader.read().finished
        tables.append(matches)
    # Within a table the order of play stands, even if its clock went back.
    return list(merge(*tables, key=lambda match: match.ended_at))


def _of_game(game: str | None, matches: list["Match"]) -> list["Match"]:
    from dueltable.games.registry import game_ids

    wanted = [match for match in matches if game in (None, match.game)]
    if game is not None and not wanted and game not in game_ids():
        raise UsageError(f"There is no game {quote(game)}. {suggest(game, game_ids())}")
    return wanted


def _write(path: Path, stats: "Stats") -> None:
    from dueltable.stats.spreadsheet import as_csv

    if path.suffix.lower() != ".csv" and path.is_file():
        raise UsageError(f"{path}: exists, and is not a .csv file. Name another.")
    try:
        path.write_bytes(as_csv(stats))
    except OSError as error:
        raise DuelTableError(f"{path}: cannot be written: {error.strerror}.") from None


def _in_lines(stats: "Stats") -> list[str]:
    lines = []
    for league in stats.leagues:
        lines += ["", league.title, "     Rating  Played    Won  Name"]
        lines += [
            f"{rank:>3}  {each.rating:>6.0f}  {each.played:>6}  {each.won:>5}  {each.name}"
            for rank, each in enumerate(league.players, 1)
        ]
        lines += [
            f"  {record.title}: {record.value}, {record.name}, {record.date}"
            for record in stats.records
            if record.game == league.game
        ]
    if lines and stats.uncounted:
        left_out = f"The damage records leave out {stats.uncounted:,} of the matches for now."
        lines += ["", f"{left_out} The table counts them while it runs."]
    return lines
