"""The table that is being checked, and the machine that it is on."""

import contextlib
import os
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from dueltable.bus.address import BrokerAddress
from dueltable.errors import DuelTableError
from dueltable.services.bridge.service import Hardware
from dueltable.storage.data_folder import TableFiles, data_folder
from dueltable.table_file.loader import load_table
from dueltable.table_file.model import TableFile
from dueltable.table_file.wiring import wires
from dueltable.tools.install import accounts, paths


@dataclass(frozen=True)
class Machine:
    root: Path = paths.MACHINE
    hardware: Hardware = field(default_factory=Hardware)
    may_write: Callable[[Path], bool] = lambda path: os.access(path, os.R_OK | os.W_OK)

    def path(self, place: PurePosixPath | str) -> Path:
        return paths.under(self.root, place)

    def find(self, *patterns: str) -> list[Path]:
        return sorted(path for pattern in patterns for path in self.root.glob(pattern))


def text_of(path: Path) -> str:
    """Files in /sys come and go."""
    try:
        return path.read_text(encoding="utf-8", errors="replace").strip()
    except OSError:
        return ""


@dataclass(frozen=True)
class Target:
    table: TableFile
    files: TableFiles
    machine: Machine
    broker: BrokerAddress | None = None
    """None for the embedded broker."""
    installed: bool = False
    """It is this machine's installed table, so its services should be running."""

    @property
    def has_wires(self) -> bool:
        return any(wires(self.table))

    @property
    def uses_gpio(self) -> bool:
        return any(wire.terminal.node is None for wire in wires(self.table))

    @property
    def last_broker(self) -> BrokerAddress | None:
        """Where the table is, if it is running."""
        with contextlib.suppress(DuelTableError):
            return self.broker or BrokerAddress.parse(text_of(self.files.broker_note))
        return None


def load_target(
    table_file: Path | None, broker_url: str | None, data: Path | None, machine: Machine
) -> Target:
    """What is not given is taken from the installed table, if this is that table."""
    has_install = machine.path(paths.TARGET).exists()
    installed_file = machine.path(paths.TABLE) if has_install else None
    table_file = table_file or installed_file
    table = load_table(table_file)
    installed = has_install and load_table(installed_file).table.id == table.table.id
    broker = BrokerAddress.if_given(broker_url)
    if installed:
        data = data or machine.path(paths.DATA)
        with contextlib.suppress(DuelTableError):
            broker = broker or accounts.stored_account(machine.root, "operator")
    files = TableFiles(data_folder(data), table.table.id, table_file and table_file.parent)
    return Target(table, files, machine, broker, installed)
