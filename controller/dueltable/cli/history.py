"""The commands that read past matches and scripts."""

import json
import secrets
import sys
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from dueltable.cli.options import DataOption, JsonOption, print_json
from dueltable.cli.scoreboard import outcome, scoreboard
from dueltable.errors import UsageError


def history(data: DataOption = None, as_json: JsonOption = False) -> None:
    """List the matches that have been played, oldest first."""
    from dueltable.storage.data_folder import data_folder
    from dueltable.storage.history import list_matches, warnings

    matches = list_matches(data_folder(data))
    for warning in warnings(data_folder(data)):
        print(warning, file=sys.stderr)
    if as_json:
        print_json(matches)
        return
    if not matches:
        print(f"No match has been played from {data_folder(data)}.")
    for match in matches:
        began = datetime.fromisoformat(match["started_at"]).astimezone()
        names = " v ".join(player["name"] for player in match["players"])
        played = f"{match['game']} {match['mode']}, table {match['table']}, id {match['match'][:8]}"
        print(f"{began:%Y-%m-%d %H:%M}  {names}: {outcome(match)}  ({played})")


def export(
    match: Annotated[str, typer.Argument(help='Its id, the start of its id, or "last".')],
    data: DataOption = None,
    force: Annotated[bool, typer.Option("--force", help="Export an unfinished match.")] = False,
    readings: Annotated[
        bool, typer.Option("--readings", help="Print its raw readings, which rejudge takes.")
    ] = False,
) -> None:
    """Print a match as a script that replay takes, or as a recording."""
    from dueltable.storage.data_folder import data_folder
    from dueltable.storage.history import export_match, warnings, whole_match

    if readings:
        from dueltable.tools.rejudge.recording import recording_lines

        lines = list(recording_lines(whole_match(data_folder(data), match, force=force)))
    else:
        lines = export_match(data_folder(data), match, force=force)
    for warning in warnings(data_folder(data)):
        print(warning, file=sys.stderr)
    for line in lines:
        print(json.dumps(line, separators=(",", ":")))


def rejudge(
    recording: Annotated[Path, typer.Argument(help="What export --readings printed.")],
    table: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Use this table file's sensors and settings."),
    ] = None,
    settle_ms: Annotated[
        int | None, typer.Option(min=100, max=5000, help="The quiet that ends a flick.")
    ] = None,
    confidence: Annotated[
        float | None, typer.Option(help="Rule at this chance, from 0.5 to 1, and ask below it.")
    ] = None,
    threshold: Annotated[
        list[str] | None,
        typer.Option(metavar="SENSOR=N", help="Leave out that sensor's peaks below N."),
    ] = None,
    calibration: Annotated[
        str | None,
        typer.Option(metavar="FILE", help='What calibrate --json printed, or "none".'),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Run a match's readings through the referee again, and list the rulings that change."""
    from dueltable.table_file.loader import load_table
    from dueltable.tools.rejudge import report as reporting
    from dueltable.tools.rejudge.recording import load_recording
    from dueltable.tools.rejudge.settings import Settings, load_calibration, thresholds_from

    if confidence is not None and not 0.5 <= confidence <= 1:
        raise UsageError(f"--confidence is a chance from 0.5 to 1, such as 0.95, not {confidence}.")
    settings = Settings(
        load_table(table) if table else None,
        settle_ms,
        confidence,
        thresholds_from(threshold or ()),
        load_calibration(calibration) if calibration else None,
    )
    report = reporting.rejudge(load_recording(recording), settings)
    if as_json:
        print_json(report)
    else:
        print("\n".join(reporting.in_lines(report)))


def replay(
    script: Annotated[Path, typer.Argument(help="A JSON Lines file of commands.")],
    as_json: JsonOption = False,
) -> None:
    """Apply a script of commands, and print the final public state."""
    from dueltable.cards.library import PathLibrary
    from dueltable.table import replay as replaying
    from dueltable.table.view import view
    from dueltable.text_files import read_text

    state = replaying.replay(
        read_text(script),
        secrets.token_hex(32),
        warn=lambda line: print(line, file=sys.stderr),
        card_library=PathLibrary([script.parent]),
    )
    if as_json:
        print_json(view(state))
    else:
        print(scoreboard(view(state)))
