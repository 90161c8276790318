"""Where the results go: thresholds and the lens to the table file, and rates to the referee."""

import contextlib
import itertools
import os
import shutil
import time
from collections.abc import AsyncIterator, Callable, Mapping
from pathlib import Path
from typing import Any

import tomlkit

from dueltable.bus.address import BrokerAddress
from dueltable.bus.client import Message
from dueltable.bus.commands import with_new_id
from dueltable.bus.table_client import TableClient
from dueltable.errors import DuelTableError
from dueltable.hardware.camera.devices import may_hold_a_password
from dueltable.messages.results import Refused, Result
from dueltable.messages.wire import Json, encode
from dueltable.services.daemon import inbox
from dueltable.services.daemon.journalled_table import JournalledTable
from dueltable.services.daemon.presence import HEARTBEAT_SECONDS
from dueltable.services.runner.loop import alongside
from dueltable.storage.data_folder import TableFiles
from dueltable.table.config import TableConfig
from dueltable.table.step import DeviceReading
from dueltable.table_file.loader import parse_table, read_table_text
from dueltable.table_file.model import Lens, Section, TableFile, TableSection
from dueltable.tools.calibrate.hardware_reader import (
    CONNECT_SECONDS,
    STOP_THE_TABLE,
    HardwareReader,
    within,
)


def write_thresholds(path: Path, thresholds: Mapping[str, int]) -> Path | None:
    def change(document: tomlkit.TOMLDocument) -> None:
        for sensor in document.get("sensor", ()):
            if sensor["id"] in thresholds:
                sensor["threshold"] = thresholds[sensor["id"]]

    return _edit(path, change)


def write_lens(path: Path, lens: Lens) -> Path | None:
    def change(document: tomlkit.TOMLDocument) -> None:
        # On one line, which is valid however [camera] was written.
        document.setdefault("camera", {})["lens"] = _on_one_line(lens.model_dump())

    return _edit(path, change)


def write_changes(path: Path, old: TableFile, new: TableFile, *, with_backup: bool) -> Path | None:
    """To the table's size, its camera and its pitch. Every other line stays as it was."""

    def change(document: tomlkit.TOMLDocument) -> None:
        for name in ("table", "camera", "pitch"):
            was, now = (_settings(getattr(each, name)) for each in (old, new))
            for key in was.keys() - now.keys():
                document.get(name, {}).pop(key, None)
            for key, value in now.items():
                if value != was.get(key):
                    document.setdefault(name, {})[key] = _on_one_line(value)

    return _edit(path, change, with_backup=with_backup)


def _settings(section: Section) -> dict[str, Any]:
    is_round = isinstance(section, TableSection) and section.shape == "round"
    unsaid = {"width_mm", "depth_mm"} if is_round else {"shape"}
    settings = section.model_dump(exclude=unsaid, exclude_none=True)
    return {key: value for key, value in settings.items() if value not in ({}, [])}


def _on_one_line(value: Any) -> Any:
    if isinstance(value, dict):
        (line := tomlkit.inline_table()).update({k: _on_one_line(v) for k, v in value.items()})
        return line
    if isinstance(value, list):
        return [_on_one_line(each) for each in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _edit(
    path: Path, change: Callable[[tomlkit.TOMLDocument], None], *, with_backup: bool = True
) -> Path | None:
    """Gives the backup, or None if the file already said all this."""
    text = read_table_text(path)
    parse_table(text, str(path))
    change(document := tomlkit.parse(text))
    if (changed := tomlkit.dumps(document)) == text:
        return None
    camera = parse_table(changed, str(path)).camera
    path = path.resolve()
    backups = (Path(f"{path}.backup-{number}") for number in itertools.count(1))
    backup, partial = next(b for b in backups if not b.exists()), Path(f"{path}.partial")
    try:
        if with_backup:
            shutil.copy2(path, backup)
        partial.touch(0o600)
        partial.write_text(changed, encoding="utf-8")
        shutil.copymode(path, partial)
        if camera and may_hold_a_password(camera):
            _close_to_others(partial, path.stat())
        partial.replace(path)
    except OSError as error:
        raise DuelTableError(f"{path}: cannot be written: {error.strerror}.") from None
    return backup if with_backup else None


def _close_to_others(file: Path, earlier: os.stat_result) -> None:
    """An installed table's services read it through its group."""
    file.chmod(earlier.st_mode & 0o770)
    if file.stat().st_gid != earlier.st_gid:
        os.chown(file, -1, earlier.st_gid)


class Referee:
    """A running daemon, if the broker has one; otherwise its journal, held for the while."""

    def __init__(self, table: TableFile, files: TableFiles, reader: HardwareReader | None) -> None:
        self._table, self._files, self._reader = table, files, reader
        self._client: TableClient | None = None
        self._daemon_runs = False

    @contextlib.asynccontextmanager
    async def reached(self, broker: BrokerAddress | None) -> AsyncIterator[None]:
        async with contextlib.AsyncExitStack() as held:
            if broker:
                self._client = TableClient(
                    broker, self._table.table.id, ["reading/+"], self._receive
                )
                bus = self._client.bus
                await held.enter_async_context(alongside(bus.run()))
                if not await within(CONNECT_SECONDS, bus.connected.is_set):
                    raise DuelTableError(f"The broker at {broker} did not answer.")
                await within(1.5 * HEARTBEAT_SECONDS, lambda: self._daemon_runs)
            if not self._daemon_runs:
                if not self._files.writable:
                    raise DuelTableError(
                        f"This user may not write the journal in {self._files.folder}. For an "
                        "installed table, leave its daemon running and stop only dueltable-bridge."
                    )
                try:
                    held.enter_context(self._files.locked())
                except DuelTableError as error:
                    raise DuelTableError(f"{error}\n{STOP_THE_TABLE}") from None
            yield

    async def give(self, rates: Json) -> None:
        command = with_new_id({"do": "calibrate", "rates": rates, "merge": True})
        if self._client and self._daemon_runs:
            try:
                result = await self._client.commands.send(command, CONNECT_SECONDS)
            except TimeoutError:
                raise DuelTableError("The daemon did not confirm the rates.") from None
        else:
            journalled = JournalledTable(TableConfig.of(self._table), self._files, time.monotonic)
            with contextlib.closing(journalled):
                arrival = inbox.read(Message("command", encode(command), False))
                result = Result.model_validate((await journalled.take([arrival])).replies[0]).root
        if isinstance(result, Refused):
            raise DuelTableError(f"The referee refused the rates: {result.error.message}")

    def _receive(self, message: Message) -> None:
        if message.retained:
            return
        if self._client and message.topic == "health/daemon":
            self._daemon_runs = self._client.health.online
        elif (
            self._reader
            and message.topic.startswith("reading/")
            and isinstance(given := inbox.read(message).given, DeviceReading)
        ):
            self._pass_on(self._reader, given)

    def _pass_on(self, reader: HardwareReader, given: DeviceReading) -> None:
        """A device that publishes for itself, timed by its arrival."""
        if given.reading.button:
            reader.push(given.reading.button, bool(given.reading.value), reader.clock())
        elif any(sensor.mqtt and sensor.id == given.device for sensor in self._table.sensors):
            reader.add_reading(given.device, given.reading.value, reader.clock())
