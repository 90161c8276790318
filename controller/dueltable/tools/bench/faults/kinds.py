"""The faults. Each returns when its cause has passed, and the table is then timed.

They touch only the bench's own processes, ptys and files.
"""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

import psutil

from dueltable.tools.bench.faults.damage import damage_files, remove_files
from dueltable.tools.bench.faults.installation import Installation

Fault = Callable[[Installation], Awaitable[None]]

_YEAR = 365 * 86_400


def _kill(service: str) -> Fault:
    return lambda table: table.services[service].kill()


async def _reboot(table: Installation) -> None:
    """Everything dies at once, and comes back with its clocks begun again."""
    services = table.services.values()
    await asyncio.gather(*(service.kill(stay_down=True) for service in services))
    uptime, date = table.rng.uniform(5, 60), table.rng.uniform(-_YEAR, 0)
    for clocks in table.clocks.values():
        clocks.boot(uptime)
        clocks.set_date(date)
    for node in table.nodes:
        node.reboot()
    for service in services:
        service.allow_start()


async def _unplug(table: Installation) -> None:
    node = table.nodes[table.rng.random() < 0.3]
    node.unplug()
    await asyncio.sleep(table.rng.uniform(0, 1))
    node.plug_in()
    node.reboot()


async def _corrupt(table: Installation) -> None:
    for node in table.nodes:
        node.to_spoil = table.rng.randint(1, 10)
    await asyncio.sleep(table.rng.uniform(0.2, 0.6))
    for node in table.nodes:
        node.to_spoil = 0


def _log_size(table: Installation) -> int:
    return Path(f"{table.files.journal}-wal").stat().st_size


async def _fill_disk(table: Installation) -> None:
    """A limit on the size of the daemon's files. Some fall inside a commit, which is then torn."""
    assert sys.platform == "linux"
    daemon = psutil.Process(table.services["daemon"].pid)
    log_size = _log_size(table)
    room = table.rng.choice([0, 0, log_size + table.rng.randrange(20_000)])
    usual = daemon.rlimit(psutil.RLIMIT_FSIZE)
    daemon.rlimit(psutil.RLIMIT_FSIZE, (room, usual[1]))
    await asyncio.sleep(table.rng.uniform(0.3, 0.8))
    daemon.rlimit(psutil.RLIMIT_FSIZE, usual)


async def _jump_date(table: Installation) -> None:
    seconds = table.rng.choice([-1, 1]) * table.rng.choice([1, 3600, 30 * _YEAR])
    for clocks in table.clocks.values():
        clocks.set_date(seconds)


async def _jump_clock(table: Installation) -> None:
    """One monotonic clock parts from the others, as when a machine has slept."""
    seconds = table.rng.choice([0.5, 5, 600, 86_400])
    whose = table.rng.choice([*table.clocks, "node"])
    if whose == "node":
        table.nodes[0].clock_off += table.rng.choice([-1, 1]) * seconds
    else:
        table.clocks[whose].jump(seconds)


FAULTS: dict[str, Fault] = {
    **{f"kill-{name}": _kill(name) for name in ("daemon", "bridge", "display", "broker")},
    "reboot": _reboot,
    "unplug": _unplug,
    "corrupt": _corrupt,
    "full-disk": _fill_disk,
    "jump-date": _jump_date,
    "jump-clock": _jump_clock,
    "damage-log": partial(damage_files, names=["log"]),
    "damage-journal": partial(damage_files, names=["journal"]),
    "damage-backup": partial(damage_files, names=["backup"]),
    "damage-all": partial(damage_files, names=["journal", "log", "backup"]),
    "remove-files": remove_files,
}
