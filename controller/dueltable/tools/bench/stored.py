"""`bench --stored N`: start-up and commands on a full journal, against an empty one."""

import asyncio
import contextlib
import os
import statistics
import subprocess
import sys
import time
from collections.abc import AsyncIterator, Callable
from pathlib import Path

from dueltable.messages.wire import Json
from dueltable.services.runner.loop import run_loop
from dueltable.storage.data_folder import STATS_SUFFIX, TableFiles
from dueltable.tools.bench import archive
from dueltable.tools.bench.machine import described, scratch_folder
from dueltable.tools.bench.measured_process import MeasuredProcess
from dueltable.tools.bench.wiring import START

MOST_RATIO = 1.2
MOST_STATS_SECONDS = 1.0
_TABLE_ID = "main"
_COMMANDS_A_MATCH = 50
_REST_SECONDS = 0.012
_NAMES = {"start_up": "Start-up", "command": "A command, p50", "command_mean": "A command, mean"}


def measure(matches: int, effort: float, progress: Callable[[int], None] = lambda _: None) -> Json:
    with scratch_folder() as folder:
        files = TableFiles(folder / "full", _TABLE_ID)
        archive.play_one_match(files, discs=max(round(5 * effort), 1))
        archive.multiply(files, matches, progress)
        if sys.platform != "win32":
            for path in (files.journal, files.backup):
                with path.open("rb") as file:
                    os.fsync(file.fileno())  # Or the first commit would pay for the building.
        report = {"stored": matches, "journal_mb": round(files.journal.stat().st_size / 1e6, 1)}
        stats = _time_stats(files, max(round(5 * effort), 1))
        figures = run_loop(_compare(folder, max(round(15 * effort), 1), round(1000 * effort)))
    missed = [name for name, got in figures.items() if got["ratio"] > MOST_RATIO]
    missed += ["stats"] if max(stats.values()) > MOST_STATS_SECONDS else []
    return report | figures | {"stats": stats, "missed": missed} | described()


def _time_stats(files: TableFiles, runs: int) -> dict[str, float]:
    """The median of `dueltable stats`, without its cache and with it."""
    command = [sys.executable, "-m", "dueltable", "stats", f"--data={files.folder}"]
    taken: dict[str, list[float]] = {"first_s": [], "cached_s": []}
    for _ in range(runs):
        files.journal.with_suffix(STATS_SUFFIX).unlink(missing_ok=True)
        for seconds in taken.values():
            began = time.monotonic()
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
            seconds.append(time.monotonic() - began)
    return {name: round(statistics.median(seconds), 2) for name, seconds in taken.items()}


@contextlib.asynccontextmanager
async def _table(data: Path) -> AsyncIterator[MeasuredProcess]:
    table = MeasuredProcess(_TABLE_ID, [])
    async with table.running(None, "dueltable", "run", "--headless", f"--data={data}"):
        await table.until(lambda: table.state["seq"] >= 0)
        yield table


async def _compare(folder: Path, starts: int, commands: int) -> Json:
    """The two take turns, so that whatever else the machine is doing falls on both."""
    folders = folder / "empty", folder / "full"
    started: tuple[list[float], ...] = [], []
    for _ in range(starts):
        for data, seconds in zip(folders, started, strict=True):
            began = time.monotonic()
            async with _table(data) as table:
                seconds.append(table.arrived_at - began)
    answered: tuple[list[float], ...] = [], []
    async with _table(folders[0]) as empty, _table(folders[1]) as full:
        for number in range(commands):
            for table, seconds in zip((empty, full), answered, strict=True):
                seconds.append(await table.send(_command(number % _COMMANDS_A_MATCH)))
                await asyncio.sleep(_REST_SECONDS)
    return {
        "start_up": _beside(*map(statistics.median, started)),
        "command": _beside(*map(statistics.median, answered)),
        "command_mean": _beside(*map(statistics.mean, answered)),
    }


def _command(number: int) -> Json:
    """Matches end often, so that the mean includes their results and backups."""
    if number == 0:
        return START
    if number == _COMMANDS_A_MATCH - 1:
        return {"do": "abandon"}
    return {"do": "adjust", "disc": "B1", "life": 3 + number % 2}


def _beside(empty: float, full: float) -> Json:
    return {
        "empty_ms": round(empty * 1000, 2),
        "full_ms": round(full * 1000, 2),
        "ratio": round(full / empty, 2),
    }


def print_report(report: Json) -> None:
    print(f"{report['stored']:,} simulated matches in a journal of {report['journal_mb']:,} MB.")
    for key, name in _NAMES.items():
        got = report[key]
        figure = f"{got['full_ms']} ms, {got['ratio']}× the {got['empty_ms']} ms with none"
        verdict = "MISSED" if key in report["missed"] else "met"
        print(f"  {name:<18}{figure:<46}at most {MOST_RATIO}×  {verdict}")
    figure = "{cached_s} s, and {first_s} s with no cache".format_map(report["stats"])
    verdict = "MISSED" if "stats" in report["missed"] else "met"
    print(f"  {'dueltable stats':<18}{figure:<46}at most {MOST_STATS_SECONDS:g} s   {verdict}")
