"""Faults that delete, cut and corrupt the daemon's files, and the check of what came back."""

import asyncio
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random

from dueltable.phrases import counted
from dueltable.tools.bench.faults import audit
from dueltable.tools.bench.faults.installation import Installation
from dueltable.tools.bench.faults.stored_rows import Rows, copy_files, inputs_among, read_rows

_PAGE = 4096
_MOST_NAMED = 5


def _delete(path: Path, rng: Random) -> None:
    path.unlink()


def _cut(path: Path, rng: Random) -> None:
    data = path.read_bytes()
    path.write_bytes(data[: rng.choice([0, len(data) // 2, rng.randrange(len(data))])])


def _zero(path: Path, rng: Random) -> None:
    data = bytearray(path.read_bytes())
    first = rng.randrange(len(data)) // _PAGE * _PAGE
    stretch = slice(first, first + rng.choice([1, 8, len(data)]) * _PAGE)
    data[stretch] = bytes(len(data[stretch]))
    path.write_bytes(data)


def _flip(path: Path, rng: Random) -> None:
    data = bytearray(path.read_bytes())
    data[rng.randrange(len(data))] ^= 1 << rng.randrange(8)
    path.write_bytes(data)


HARMS: Sequence[Callable[[Path, Random], None]] = (_delete, _cut, _zero, _flip)


async def damage_files(table: Installation, names: Sequence[str]) -> None:
    """While the daemon is dead. What the files held before and after is noted for `check`."""
    daemon = table.services["daemon"]
    await daemon.kill(stay_down=True)
    await asyncio.to_thread(_damage, table, names)
    table.player.ledger.files_harmed()
    table.loss_logged = False
    daemon.allow_start()


def _damage(table: Installation, names: Sequence[str]) -> None:
    files, ledger = table.files, table.player.ledger
    paths = {"journal": files.journal, "log": Path(f"{files.journal}-wal"), "backup": files.backup}
    for kept in (*files.folder.glob("*.damaged-*"), *files.folder.glob("*.kept-*")):
        kept.unlink()  # Or a long run would fill the disk.
    copy = copy_files(files.folder, files.folder.with_name("copy"))
    before = read_rows(copy / files.journal.name)
    audit.audit_so_far(copy, before, ledger)
    for path in map(paths.__getitem__, names):
        if path.exists() and path.stat().st_size:
            table.rng.choice(HARMS)(path, table.rng)
    copy_files(files.folder, copy)
    held = read_rows(copy / files.journal.name, "immutable=1")
    held |= read_rows(copy / files.journal.name) | read_rows(copy / files.backup.name)
    table.harmed = before, held & before


async def remove_files(table: Installation) -> None:
    """Under a running daemon, which may lose nothing."""
    files = table.files
    table.player.ledger.files_harmed(may_lose=False)
    how = table.rng.choice(["folder", "older folder", "journal", "log"])
    if how in ("journal", "log"):
        files.journal.with_name(files.journal.name + "-wal" * (how == "log")).unlink()
        return
    older = files.folder.with_name("older")
    if how == "older folder":
        older.mkdir()
        if files.backup.exists():
            shutil.copy(files.backup, older / files.journal.name)
    gone = files.folder.rename(files.folder.with_name("gone"))
    if older.exists():
        older.rename(files.folder)
    shutil.rmtree(gone)


async def check(table: Installation) -> None:
    """Once play has resumed: what a file held is back, and any other loss was announced."""
    ledger = table.player.ledger
    if table.harmed:
        (before, held), table.harmed = table.harmed, None
        now = await asyncio.to_thread(read_rows, table.files.journal)
        if dropped := held - now:
            ledger.setbacks.append(f"{len(dropped)} rows that a file still held were not restored.")
        if missing := before - now:
            _excuse(table, missing)
    ledger.files_settled()


def _excuse(table: Installation, missing: Rows) -> None:
    ledger = table.player.ledger
    if not (ledger.loss_shown and table.loss_logged):
        named = ", ".join(sorted(f"{row[0]} {row[1]}" for row in missing)[:_MOST_NAMED])
        ledger.setbacks.append(f"{counted(len(missing), 'row')} went without a word: {named}.")
        return
    ledger.announced_losses += 1
    ledger.lost_inputs += inputs_among(missing)
    ledger.audited |= {row[2] for row in missing if row[0] != "commands"}
