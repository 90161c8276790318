"""The web server beside a demo."""

import asyncio
import contextlib
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from dueltable.services.web.address import WebAddress
from dueltable.sim.wired_rig import WiredRig
from dueltable.storage.data_folder import TableFiles


class Phones(NamedTuple):
    address: WebAddress
    on_ready: Callable[[WebAddress], None]


@contextlib.contextmanager
def serving_phones(rig: WiredRig, table_id: str, phones: Phones | None) -> Iterator[None]:
    if phones is None:
        yield
        return
    from dueltable.services.runner.web_service import running_web

    async def serve(files: TableFiles, ready: asyncio.Event) -> None:
        async with running_web(files, rig.simulated.stack.broker, phones.address) as gateway:
            phones.on_ready(gateway.address)
            ready.set()
            await asyncio.Event().wait()

    async def start(files: TableFiles) -> asyncio.Task[None]:
        ready = asyncio.Event()
        server = asyncio.create_task(serve(files, ready))
        server.add_done_callback(lambda _: ready.set())
        await ready.wait()
        if server.done():
            server.result()
        return server

    async def stop(server: asyncio.Task[None]) -> None:
        server.cancel()
        await asyncio.wait([server])

    # A demo's match is never resumed, so neither are its seats.
    with tempfile.TemporaryDirectory(prefix="dueltable-") as scratch:
        server = rig.wait_for(start(TableFiles(Path(scratch), table_id)))
        try:
            yield
        finally:
            rig.wait_for(stop(server))
