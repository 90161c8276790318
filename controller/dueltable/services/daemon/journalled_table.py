"""Holds the table's state, and lets it advance only as far as the journal has it."""

import asyncio
import contextlib
import logging
import sqlite3
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from dueltable.errors import DuelTableError
from dueltable.messages.wire import Json
from dueltable.services.daemon.batch import Batch, repeated
from dueltable.services.daemon.inbox import Arrival
from dueltable.storage import backup, recovery, serialization
from dueltable.storage.data_folder import TableFiles
from dueltable.storage.databases import Damaged, is_damage
from dueltable.storage.file_watch import FileWatch
from dueltable.storage.folder_lock import FolderLock
from dueltable.storage.journal import Transaction
from dueltable.table.config import TableConfig
from dueltable.table.state import TableState
from dueltable.table.step import Command, DeviceReading

log = logging.getLogger(__name__)

_QUICK_COMMIT_SECONDS = 0.003


class JournalledTable:
    def __init__(
        self,
        config: TableConfig,
        files: TableFiles,
        clock: Callable[[], float],
        lock: FolderLock | None = None,
    ) -> None:
        self.config = config
        self._files, self._lock = files, lock
        try:
            files.make_private()
            self.journal, self.state = recovery.open_table(files)
        except (OSError, sqlite3.Error) as error:
            raise files.unwritable(error) from None
        self.repairs = 0
        self._stored: TableState | None = None
        # The monotonic clock starts again at a reboot, and the table's must not go back.
        behind = max(self.state.now - clock(), 0)
        self.now: Callable[[], float] = lambda: clock() + behind
        self._writer = ThreadPoolExecutor(1, "journal")
        self._checker = ThreadPoolExecutor(1, "backup")
        self._commit_seconds = _QUICK_COMMIT_SECONDS
        self._damage: Exception | None = None
        self._unsaved = False
        self._backup_watch = FileWatch()
        self._first_check = self._checker.submit(
            self._check, lambda: backup.seems_sound(files.journal, thorough=True)
        )
        if files.backup.exists() or self.results(1):
            self._back_up()

    @property
    def in_doubt(self) -> bool:
        """Whether an input that could not be saved may take effect all the same."""
        return self._unsaved or self.journal.in_doubt

    def activity(self) -> object:
        """It changes at each step and as a repair goes on, so it stops when a commit hangs."""
        return self.state.now, recovery.bytes_rebuilt(self._files) if self._damage else 0

    def close(self) -> None:
        self._writer.shutdown()
        self._checker.submit(lambda: None).result()
        try:
            self._check_files()
            if self._damage:
                self._repair()
        except (OSError, sqlite3.Error, DuelTableError) as error:
            log.error("The journal could not be written out again: %s", error)
        self._checker.shutdown()
        self.journal.close()

    async def take(self, arrivals: Sequence[Arrival]) -> Batch:
        """Raises DuelTableError if it cannot be saved. Nothing has changed, unless `in_doubt`."""
        try:
            if not self._first_check.done() and any(arrival.key for arrival in arrivals):
                # Damage could hide the id of a command that is being resent.
                await asyncio.shield(asyncio.wrap_future(self._first_check))
            try:
                batch = await self._take(arrivals)
            except sqlite3.DatabaseError as error:
                if not is_damage(error):
                    raise
                self._damage = error
                batch = await self._take(arrivals)
            if batch.transaction.inputs:
                # The files may have gone during the commit.
                self._unsaved = True
                await self._repair_if_needed()
                self._unsaved = False
        except (OSError, sqlite3.Error) as error:
            raise self._files.unwritable(error) from None
        if batch.transaction.results:
            self._back_up()
        return batch

    async def back_up(self) -> None:
        """Returns when the backup is written."""
        self._back_up()
        await asyncio.wrap_future(self._checker.submit(lambda: None))

    def first_result(self, arrival: Arrival) -> Json | None:
        """What this command was answered before, as far as a failing journal can tell."""
        with contextlib.suppress(sqlite3.Error):
            if arrival.key and not self._unsaved and (first := self.journal.answer_to(arrival.key)):
                return repeated(arrival, first)
        return None

    def results(self, limit: int) -> list[Json]:
        """Of the latest matches, newest first. None while the journal awaits its repair."""
        try:
            return self.journal.latest_results(limit)
        except sqlite3.Error as error:
            if is_damage(error):
                self._damage = error
            return []

    async def _take(self, arrivals: Sequence[Arrival]) -> Batch:
        await self._repair_if_needed()
        batch = Batch(self.config, self.journal, self.state)

        def step_all() -> None:
            for arrival in arrivals:
                batch.add(arrival, self.now())

        if any(self._may_read_cards(arrival.given) for arrival in arrivals):
            await self._in_writer(step_all)
        else:
            step_all()
        if batch.transaction.inputs:
            batch.transaction.parts += serialization.changed_parts(batch.state, self._stored)
            await self._commit(batch.transaction)
            self._stored = batch.state
        self.state = batch.state
        return batch

    def _may_read_cards(self, given: object) -> bool:
        """The lobby and `start` read card files, and a slow one must not stall the event loop."""
        if isinstance(given, Command):
            return given.body.get("do") == "start" or not self.state.unfinished
        pressed = isinstance(given, DeviceReading) and bool(
            given.reading.button and given.reading.value
        )
        return pressed and not self.state.unfinished

    async def _commit(self, transaction: Transaction) -> None:
        """An SD card's commits would stall the loop; a fast disk's cost less than the handover."""

        def commit() -> None:
            # Timed without the handover, which on a busy machine would pass for a slow disk.
            began = time.monotonic()
            self.journal.commit(transaction)
            self._commit_seconds += (time.monotonic() - began - self._commit_seconds) / 8

        if self._commit_seconds < _QUICK_COMMIT_SECONDS:
            commit()
        else:
            await self._in_writer(commit)

    async def _in_writer(self, job: Callable[[], None]) -> None:
        await asyncio.get_running_loop().run_in_executor(self._writer, job)

    def _back_up(self) -> None:
        self._backup_watch = FileWatch()  # Making a backup may itself replace the file.
        self._checker.submit(self._check, self._write_backup)

    def _write_backup(self) -> bool:
        is_sound = backup.back_up(self._files)
        self._backup_watch = FileWatch(self._files.backup)
        return is_sound

    def _check(self, passes: Callable[[], bool]) -> None:
        # A file that has gone is noticed at the next input.
        with contextlib.suppress(OSError):
            if not passes():
                self._damage = Damaged("it fails its integrity check")

    def _check_files(self) -> None:
        try:
            self.journal.check_files()
        except Damaged as damage:
            self._damage = damage
        if not self._damage and (problem := self._backup_watch.problem()):
            log.warning("The backup is written again, since %s.", problem)
            self._back_up()
        if self._lock:
            self._lock.renew()

    async def _repair_if_needed(self) -> None:
        self._check_files()
        if self._damage:
            await self._in_writer(self._repair)

    def _repair(self) -> None:
        assert self._damage is not None
        self._checker.submit(lambda: None).result()  # No backup may be reading the files.
        self._files.make_private()
        self.journal = recovery.repair(self._files, self.journal, self.state, self._damage)
        self._damage = self._stored = None
        self._unsaved = False
        self.repairs += 1
        self._back_up()
