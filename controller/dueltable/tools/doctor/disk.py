"""Room for the journal, and how long a commit takes. The journal itself is never opened."""

import contextlib
import os
import shutil
import sqlite3
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from dueltable.tools.doctor.findings import Check, Finding
from dueltable.tools.doctor.target import Machine, Target, text_of

DISK, COMMIT = Check("disk"), Check("commit")

_MB = 10**6
_FULL, _NEARLY_FULL = 20 * _MB, 300 * _MB
_SLOW_SECONDS, _UNPLAYABLE_SECONDS = 0.05, 0.5
_COMMITS, _MEASURING_SECONDS = 15, 2.0
_FORGETFUL = ("tmpfs", "ramfs")
_FREE_SPACE = "Free some: sudo apt clean && sudo journalctl --vacuum-size=20M"
_BETTER_CARD = "Use an A1 or A2 class SD card or a USB SSD. A card that has slowed is wearing out."


def _nearest(folder: Path) -> Path:
    """The daemon makes its folder when it first starts."""
    return next(path for path in (folder, *folder.parents) if os.path.lexists(path))


def check_disk(target: Target) -> Iterator[Finding]:
    folder = target.files.folder
    place = _nearest(folder)
    if not place.is_dir():
        yield DISK.failure(f"{place} is not a folder.", "Name a folder with --data.")
        return
    kind, options = _mount_of(target.machine, place)
    if "ro" in options:
        yield DISK.failure(
            f"{folder} is on a disk that is mounted read-only.",
            "Linux does that after disk errors. Copy the folder, then check or replace the card.",
        )
    elif not target.installed and not target.machine.may_write(place):
        remedy = "Make it yours with chown, or name another folder with --data."
        yield DISK.failure(f"You may not write in {place}.", remedy)
    else:
        yield judge_space(folder, shutil.disk_usage(place).free)
    if kind in _FORGETFUL or (kind == "overlay" and any("/media/root-rw" in o for o in options)):
        yield DISK.warning(
            f"{folder} is kept in memory, so every match is lost when the power goes.",
            "Name a folder on a disk with --data, or turn off raspi-config's overlay file system.",
        )
    kept = folder.glob(f"{target.files.journal.name}.damaged-*")
    for damaged in sorted({str(path).removesuffix("-wal").removesuffix("-shm") for path in kept}):
        yield DISK.warning(
            f"A damaged journal was set aside as {damaged}.",
            "Shut down before you cut the power, and replace the card if it happens again. "
            "Move that file away, with its -wal and -shm, to clear this warning.",
        )


def judge_space(folder: Path, free: int) -> Finding:
    amount = f"{free / _MB / 1000:.1f} GB" if free >= 1000 * _MB else f"{free // _MB} MB"
    summary = f"{folder} has {amount} free."
    if free < _FULL:
        return DISK.failure(summary, _FREE_SPACE)
    return DISK.warning(summary, _FREE_SPACE) if free < _NEARLY_FULL else DISK.ok(summary)


def _mount_of(machine: Machine, place: Path) -> tuple[str, list[str]]:
    """The kind of file system and its options. Of two mounts at one point, the later shows."""
    mounts = {}
    for line in text_of(machine.path("/proc/self/mounts")).splitlines():
        _, point, kind, options, *_ = line.split(" ")
        mounts[Path(point.replace("\\040", " "))] = kind, options.split(",")
    place = place.resolve()
    return next((mounts[path] for path in (place, *place.parents) if path in mounts), ("", []))


def check_commit(target: Target, clock: Callable[[], float] = time.perf_counter) -> Finding:
    machine, place = target.machine, _nearest(target.files.folder)
    # An installed table's folder is its daemon's alone, so another on that disk stands in.
    usable = [
        path
        for path in (place, machine.path("/var/tmp"))
        if path.is_dir() and place.is_dir() and machine.may_write(path)
        if path.stat().st_dev == place.stat().st_dev
    ]
    if not usable:
        return COMMIT.skipped("You may not write anywhere on the journal's disk.")
    try:
        seconds = _commit_seconds(usable[0], clock)
    except (OSError, sqlite3.Error) as error:
        return COMMIT.failure(
            f"A trial commit in {usable[0]} failed: {getattr(error, 'strerror', error)}.",
            "Free some space, or name a folder on a local disk with --data.",
        )
    summary = f"A commit takes {seconds * 1000:.1f} ms."
    if seconds <= _SLOW_SECONDS:
        return COMMIT.ok(summary)
    judge = COMMIT.failure if seconds > _UNPLAYABLE_SECONDS else COMMIT.warning
    return judge(f"{summary} Every press waits for one.", _BETTER_CARD)


def _commit_seconds(place: Path, clock: Callable[[], float]) -> float:
    """The median, in a scratch database with the journal's settings."""
    times: list[float] = []
    with (
        tempfile.TemporaryDirectory(dir=place, prefix=".doctor-") as folder,
        contextlib.closing(sqlite3.connect(Path(folder, "trial"), isolation_level=None)) as db,
    ):
        db.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE t (data)")
        while len(times) < _COMMITS and sum(times) < _MEASURING_SECONDS:
            began = clock()
            db.execute("INSERT INTO t VALUES (randomblob(8000))")
            times.append(clock() - began)
    return statistics.median(times)
