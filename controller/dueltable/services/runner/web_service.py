"""The web server, inside `run` or on its own."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable

from dueltable.bus.address import BrokerAddress
from dueltable.services.phones.gateway import Gateway
from dueltable.services.phones.routes import table_app
from dueltable.services.runner.loop import alongside
from dueltable.services.runner.watchdog import Watchdog
from dueltable.services.web.address import WebAddress
from dueltable.services.web.site import listening
from dueltable.storage.data_folder import TableFiles

_FIRST_STATE_SECONDS = 2.0


@contextlib.asynccontextmanager
async def running_web(
    files: TableFiles, broker: BrokerAddress, address: WebAddress
) -> AsyncIterator[Gateway]:
    """Ready when entered. It also serves without a daemon, so that its pages can say so."""
    gateway = Gateway(files.table_id, broker, files.phones)
    async with listening(table_app(gateway), address) as bound, alongside(gateway.run(bound)):
        await gateway.table.bus.connected.wait()
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(gateway.informed.wait(), _FIRST_STATE_SECONDS)
        yield gateway


async def serve_web(
    files: TableFiles,
    broker: BrokerAddress,
    address: WebAddress,
    on_ready: Callable[[WebAddress], None],
) -> None:
    async with running_web(files, broker, address) as gateway:
        on_ready(gateway.address)
        await Watchdog().follow(lambda: gateway.ticks, gateway.table.bus)
        await asyncio.Event().wait()
