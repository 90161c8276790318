"""Many tables' real daemons and journals in one process. It says when all are ready."""

import asyncio
import gc
import sys
from collections.abc import Sequence
from pathlib import Path

from dueltable.bus.address import BrokerAddress
from dueltable.services.bridge.service import Hardware
from dueltable.services.runner.loop import until_stopped
from dueltable.services.runner.stack import running_stack
from dueltable.storage.data_folder import TableFiles
from dueltable.table_file.model import TableFile, TableSection


async def serve_all(broker: BrokerAddress, folder: Path, ids: Sequence[str]) -> None:
    ready = asyncio.Barrier(len(ids) + 1)

    async def serve(table_id: str) -> None:
        file, files = TableFile(table=TableSection(id=table_id)), TableFiles(folder, table_id)
        async with running_stack(file, files, broker, Hardware(), with_bridge=False):
            await ready.wait()
            await asyncio.Event().wait()

    async with asyncio.TaskGroup() as tasks:
        for table_id in ids:
            tasks.create_task(serve(table_id))
        await ready.wait()
        # A real table never waits while the memory of all the others is searched for garbage.
        gc.freeze()
        print("ready", flush=True)


if __name__ == "__main__":
    until_stopped(serve_all(BrokerAddress.parse(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:]))
