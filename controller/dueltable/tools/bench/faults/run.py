"""Strikes at random moments, times each recovery, and has the journal audited."""

import asyncio
import logging
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from random import Random

from dueltable.bus.client import Bus
from dueltable.errors import DuelTableError
from dueltable.messages.wire import Json
from dueltable.services.runner.loop import run_loop
from dueltable.tools.bench.faults import damage
from dueltable.tools.bench.faults.audit import audit
from dueltable.tools.bench.faults.installation import Installation
from dueltable.tools.bench.faults.kinds import FAULTS
from dueltable.tools.bench.machine import described, scratch_folder

RESUME_SECONDS = 3.0
_TIMEOUT_SECONDS = 60
_MOST_PLAY_SECONDS = 0.5
_LAST_WORDS_SECONDS = 1.0
_MOST_FINDINGS = 20


def measure(
    faults: int,
    seed: int,
    progress: Callable[[int], None] = lambda _: None,
    *,
    kinds: Sequence[str] = tuple(FAULTS),
    daemon_module: str = "dueltable",
) -> Json:
    """`daemon_module` lets a test show that a faulty daemon is caught."""
    if sys.platform != "linux":
        raise DuelTableError("--faults needs Linux, to limit the size of the daemon's files.")
    logging.getLogger(Bus.__module__).setLevel(logging.ERROR)  # The broker is meant to go away.
    plan = list(islice(_shuffled(kinds, Random(seed)), faults))
    with scratch_folder() as folder:
        report = run_loop(_run(folder, plan, Random(seed), progress, daemon_module))
    report["missed"] = [name for name in ("lost", "doubled", "slow", "crashes") if report[name]]
    return report | {"seed": seed} | described()


def _shuffled(kinds: Sequence[str], rng: Random) -> Iterator[str]:
    """Each kind comes once before any comes again, so that a short run has them all."""
    while True:
        yield from rng.sample(kinds, len(kinds))


async def _run(
    folder: Path, plan: list[str], rng: Random, progress: Callable[[int], None], daemon_module: str
) -> Json:
    table = Installation(folder, rng, daemon_module)
    waits: dict[str, list[float]] = defaultdict(list)
    stuck = []
    async with table.running(), asyncio.TaskGroup() as tasks:
        playing = tasks.create_task(table.player.play())
        started = await _seconds_to_resume(table) < _TIMEOUT_SECONDS
        for done, kind in enumerate(plan if started else (), 1):
            await asyncio.sleep(rng.uniform(0, _MOST_PLAY_SECONDS))
            await FAULTS[kind](table)
            waits[kind].append(await _seconds_to_resume(table))
            progress(done)
            if waits[kind][-1] >= _TIMEOUT_SECONDS:
                stuck.append(f"Play did not resume after fault {done}, {kind}.")
                break
            await damage.check(table)
        table.player.stop()
        await asyncio.sleep(_LAST_WORDS_SECONDS)
        playing.cancel()
    crashes = [crash for service in table.services.values() for crash in service.crashes]
    if not started:
        raise DuelTableError(" ".join(["The benchmark's table did not start.", *crashes[:1]]))
    ledger = table.player.ledger
    found = audit(table.files, ledger)
    every = [seconds for some in waits.values() for seconds in some]
    return {
        "faults": len(every),
        "lost": len(found.lost),
        "doubled": len(found.doubled),
        "slow": sum(seconds > RESUME_SECONDS for seconds in every),
        "crashes": len(crashes),
        "resume_s": _spread(every),
        "kinds": {kind: _spread(waits[kind]) for kind in FAULTS if kind in waits},
        "commands": len(ledger.results),
        "readings": found.readings,
        "unheard": found.unheard,
        "storage_refusals": ledger.storage_refusals,
        "matches": len(ledger.endings),
        "replayed": ledger.replayed,
        "announced_losses": ledger.announced_losses,
        "findings": [*stuck, *crashes, *found.doubled, *found.lost][:_MOST_FINDINGS],
        "broker": table.broker_name,
    }


async def _seconds_to_resume(table: Installation) -> float:
    began = time.monotonic()
    try:
        await asyncio.wait_for(table.resumed(), _TIMEOUT_SECONDS)
    except TimeoutError:
        return _TIMEOUT_SECONDS
    return time.monotonic() - began


def _spread(seconds: Sequence[float]) -> Json:
    return {
        "count": len(seconds),
        "p50": round(statistics.median(seconds), 2),
        "max": round(max(seconds), 2),
        "slow": sum(each > RESUME_SECONDS for each in seconds),
    }


def print_report(report: Json) -> None:
    print(
        f"{report['faults']:,} faults in {report['matches']:,} matches, with "
        f"{report['commands']:,} commands and {report['readings']:,} readings."
    )
    print(f"  Simulated nodes, {report['broker']} broker, {report['machine']}.")
    print(f"  Lost: {report['lost']}. Doubled: {report['doubled']}. Crashes: {report['crashes']}.")
    print(f"  Announced losses of what no file still held: {report['announced_losses']}.")
    print(f"  {'Play resumed after':<20}{'faults':>7}{'median':>9}{'longest':>9}{'over 3 s':>10}")
    for kind, waits in report["kinds"].items():
        seconds = f"{waits['p50']:>7.2f} s{waits['max']:>7.2f} s"
        print(f"  {kind:<20}{waits['count']:>7}{seconds}{waits['slow']:>10}")
    for finding in report["findings"]:
        print(f"  {finding}")
