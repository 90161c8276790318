"""The broker, the daemon and the bridge in one event loop. They still share only the bus."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator
from dataclasses import dataclass, replace

from dueltable.bus.address import BrokerAddress
from dueltable.bus.broker import embedded_broker
from dueltable.cards.library import FolderLibrary
from dueltable.services.bridge.service import Bridge, Hardware
from dueltable.services.daemon.journalled_table import JournalledTable
from dueltable.services.daemon.service import Daemon
from dueltable.services.runner.loop import alongside
from dueltable.storage.data_folder import TableFiles
from dueltable.table.config import CardLibrary, Shutdown, TableConfig
from dueltable.table_file.model import TableFile

log = logging.getLogger(__name__)


@dataclass
class Stack:
    broker: BrokerAddress
    daemon: Daemon
    bridge: Bridge | None = None


@contextlib.asynccontextmanager
async def running_stack(
    table: TableFile,
    files: TableFiles,
    broker: BrokerAddress | None,
    hardware: Hardware,
    *,
    with_bridge: bool = True,
    preferred_port: int = 0,
    card_library: CardLibrary | None = None,
    shutdown: Shutdown | None = None,
) -> AsyncIterator[Stack]:
    """Ready when entered. With no broker's address, it starts the embedded one."""
    async with contextlib.AsyncExitStack() as services:
        lock = services.enter_context(files.locked())
        card_library = card_library or FolderLibrary(files.table_folder, files.folder)
        config = replace(TableConfig.of(table, card_library=card_library), shutdown=shutdown)
        journalled = JournalledTable(config, files, hardware.clock, lock)
        services.callback(journalled.close)
        address = broker or await services.enter_async_context(embedded_broker(preferred_port))
        stack = Stack(address, Daemon(journalled, table.table.id, address, alone=broker is None))
        await services.enter_async_context(alongside(stack.daemon.run()))
        await stack.daemon.ready.wait()
        if with_bridge:
            stack.bridge = Bridge(table, address, hardware)
            await services.enter_async_context(alongside(_keep_bridge(stack, table, hardware)))
            await stack.bridge.bus.connected.wait()
        yield stack


async def _keep_bridge(stack: Stack, table: TableFile, hardware: Hardware) -> None:
    """The keyboard and the bus can go on scoring, whatever befalls the bridge."""
    while stack.bridge:
        try:
            await stack.bridge.run()
        except Exception:
            log.exception("The bridge failed, and is starting again.")
        await asyncio.sleep(1)
        stack.bridge = Bridge(table, stack.broker, hardware)
