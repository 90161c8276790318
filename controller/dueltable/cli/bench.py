"""The command that measures this machine, and the table's promises."""

import sys
from collections.abc import Callable
from itertools import compress
from pathlib import Path
from typing import Annotated, Any

import typer

from dueltable.cli.options import BrokerOption, JsonOption, NoiseLevel, print_json, progress_bar
from dueltable.errors import UsageError

_DAY_HOURS = 12
_FLOOD_SECONDS = 30


def bench(
    broker: BrokerOption = None,
    presses: Annotated[int, typer.Option(min=10, help="Button presses to time.")] = 1000,
    plain: Annotated[
        bool, typer.Option("--plain", help="Time them with plain discs, and no draft.")
    ] = False,
    quick: Annotated[
        bool, typer.Option("--quick", help="A tenth of the work, for a smoke test.")
    ] = False,
    event: Annotated[
        bool, typer.Option("--event", help="Measure a hub instead, with 64 tables and a crowd.")
    ] = False,
    camera: Annotated[
        bool, typer.Option("--camera", help="Measure the vision code instead, on rendered frames.")
    ] = False,
    faults: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Play through N faults, and count what is lost."),
    ] = None,
    flood: Annotated[
        bool, typer.Option("--flood", help="Time presses while a sensor floods the table.")
    ] = False,
    stored: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Time start-up and commands with N matches stored."),
    ] = None,
    day: Annotated[
        bool, typer.Option("--day", help="Watch memory through 12 simulated hours of play.")
    ] = False,
    scenes: Annotated[int | None, typer.Option(min=1, help="For --camera; 200 by default.")] = None,
    noise: Annotated[NoiseLevel | None, typer.Option(help="For --camera.")] = None,
    seed: Annotated[
        int | None, typer.Option(help="For --camera, --faults and --day; 1 by default.")
    ] = None,
    table: Annotated[
        Path | None, typer.Option(metavar="FILE", help="For --camera: its sizes, if not 1080p.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Measure latency, speed, memory and idle load on this machine."""
    flags = ("--event", "--camera", "--faults", "--flood", "--stored", "--day")
    chosen = list(compress(flags, (event, camera, faults, flood, stored, day)))
    if len(chosen) > 1:
        raise UsageError(f"Give {chosen[0]} or {chosen[1]}, not both.")
    if (scenes or noise or table) and not camera:
        raise UsageError("--scenes, --noise and --table go with --camera.")
    if seed is not None and not (camera or faults or day):
        raise UsageError("--seed goes with --camera, --faults or --day.")
    seed, effort = 1 if seed is None else seed, 0.1 if quick else 1
    if camera:
        _bench_camera(table, scenes or (20 if quick else 200), noise or "typical", seed, as_json)
    elif faults:
        _bench_faults(faults, seed, as_json)
    elif flood:
        from dueltable.tools.bench import flood as flooding

        _show(flooding.measure(_FLOOD_SECONDS * effort), flooding.print_report, as_json)
    elif stored:
        from dueltable.tools.bench import stored as storing

        with progress_bar("Matches", stored) as progress:
            report = storing.measure(stored, effort, progress)
        _show(report, storing.print_report, as_json)
    elif day:
        from dueltable.tools.bench import day as lasting

        with progress_bar("Minutes", _DAY_HOURS * effort * 60) as progress:
            report = lasting.measure(round(_DAY_HOURS * effort, 1), seed, progress)
        _show(report, lasting.print_report, as_json)
    else:
        _bench_speed(broker, presses, plain=plain, event=event, quick=quick, as_json=as_json)


def _show(report: dict[str, Any], in_words: Callable[[Any], None], as_json: bool) -> None:
    (print_json if as_json else in_words)(report)


def _bench_faults(faults: int, seed: int, as_json: bool) -> None:
    """A slow machine may be slow to resume, but on none may a game be harmed."""
    from dueltable.tools.bench.faults.run import measure, print_report

    with progress_bar("Faults", faults) as progress:
        report = measure(faults, seed, progress)
    _show(report, print_report, as_json)
    if report["findings"]:
        print(f"The table did not come through whole. {report['findings'][0]}", file=sys.stderr)
        raise typer.Exit(1)


def _bench_speed(
    broker: str | None, presses: int, *, plain: bool, event: bool, quick: bool, as_json: bool
) -> None:
    from dueltable.bus.address import BrokerAddress
    from dueltable.tools.bench import event_report
    from dueltable.tools.bench.report import measure, print_report

    address = BrokerAddress.if_given(broker)
    if event:
        _show(event_report.measure(address, quick=quick), event_report.print_report, as_json)
    else:
        _show(
            measure(address, presses, effort=0.1 if quick else 1, plain=plain),
            print_report,
            as_json,
        )


def _bench_camera(table: Path | None, scenes: int, noise: str, seed: int, as_json: bool) -> None:
    from dueltable.hardware.camera.extra import require_camera
    from dueltable.table_file.loader import load_table

    require_camera()
    from dueltable.tools.bench.camera import measure, print_report

    _show(measure(load_table(table), scenes, noise, seed), print_report, as_json)
