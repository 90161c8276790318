"""Where the results go: thresholds and the lens to the table file, and rates to the referee."""

import contextlib
import itertools
import shutil
import time
import uuid
from collections.abc import AsyncIterator, Callable, Mapping
from pathlib import Path

import tomlkit

from dueltable.bus.address import BrokerAddress
from dueltable.bus.client import Bus, Message
from dueltable.errors import DuelTableError, Refusal
from dueltable.messages.wire import Json, decode, encode
from dueltable.services.daemon import inbox
from dueltable.services.daemon.journalled_table import JournalledTable
from dueltable.services.daemon.presence import HEARTBEAT_SECONDS
from dueltable.services.runner.loop import alongside
from dueltable.storage.data_folder import TableFiles
from dueltable.table.config import TableConfig
from dueltable.table.step import DeviceReading
from dueltable.table_file.loader import parse_table, read_table_text
from dueltable.table_file.model import Lens, TableFile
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
        (line := tomlkit.inline_table()).update(lens.model_dump())
        document.setdefault("camera", {})["lens"] = line

    return _edit(path, change)


def _edit(path: Path, change: Callable[[tomlkit.TOMLDocument], None]) -> Path | None:
    """Gives the backup, or None if the file already said all this."""
    text = read_table_text(path)
    parse_table(text, str(path))
    change(document := tomlkit.parse(text))
    if (changed := tomlkit.dumps(document)) == text:
        return None
    parse_table(changed, str(path))
    path = path.resolve()
    backups = (Path(f"{path}.backup-{number}") for number in itertools.count(1))
    backup, partial = next(b for b in backups if not b.exists()), Path(f"{path}.partial")
    try:
        shutil.copy2(path, backup)
        partial.write_text(changed, encoding="utf-8")
        shutil.copymode(path, partial)
        partial.replace(path)
    except OSError as error:
        raise DuelTableError(f"{path}: cannot be written: {error.strerror}.") from None
    return backup


class Referee:
    """A running daemon, if the broker has one; otherwise its journal, held for the while."""

    def __init__(self, table: TableFile, files: TableFiles, ears: HardwareReader | None) -> None:
        self._table, self._files, self._ears = table, files, ears
        self._bus: Bus | None = None
        self._daemon_runs = False
        self._results: dict[object, Json] = {}

    @contextlib.asynccontextmanager
    async def reached(self, broker: BrokerAddress | None) -> AsyncIterator[None]:
        async with contextlib.AsyncExitStack() as held:
            if broker:
                topics = ("result", "health/daemon", "reading/+")
                self._bus = bus = Bus(broker, self._table.table.id, topics, self._receive)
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
        command = {"do": "calibrate", "rates": rates, "merge": True, "id": uuid.uuid4().hex}
        if self._bus and self._daemon_runs:
            self._bus.publish("command", command)
            if not await within(CONNECT_SECONDS, lambda: command["id"] in self._results):
                raise DuelTableError("The daemon did not confirm the rates.")
            result = self._results[command["id"]]
        else:
            journalled = JournalledTable(TableConfig.of(self._table), self._files, time.monotonic)
            with contextlib.closing(journalled):
                arrival = inbox.read(Message("command", encode(command), False))
                result = (await journalled.take([arrival])).replies[0]
        if not result["ok"]:
            raise DuelTableError(f"The referee refused the rates: {result['error']['message']}")

    def _receive(self, message: Message) -> None:
        if message.retained:
            return
        with contextlib.suppress(Refusal):
            said = decode(message.payload)
            if message.topic == "health/daemon":
                self._daemon_runs = said.get("online") is True
            elif message.topic == "result":
                self._results[str(said.get("id"))] = said
            elif self._ears and isinstance(felt := inbox.read(message).given, DeviceReading):
                self._hear(self._ears, felt)

    def _hear(self, ears: HardwareReader, felt: DeviceReading) -> None:
        """A device that publishes for itself, timed by its arrival."""
        if felt.reading.button:
            ears.push(felt.reading.button, bool(felt.reading.value), ears.clock())
        elif any(sensor.mqtt and sensor.id == felt.device for sensor in self._table.sensors):
            ears.feel(felt.device, felt.reading.value, ears.clock())
