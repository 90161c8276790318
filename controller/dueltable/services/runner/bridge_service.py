"""The bridge in a process of its own, which need not load the rules."""

import asyncio
import time
from collections.abc import Callable

from dueltable.bus.address import BrokerAddress
from dueltable.services.bridge.service import Bridge, Hardware
from dueltable.services.runner.loop import alongside
from dueltable.services.runner.watchdog import Watchdog
from dueltable.table_file.model import TableFile
from dueltable.table_file.wiring import wires


async def serve_bridge(
    table: TableFile, broker: BrokerAddress, on_ready: Callable[[BrokerAddress], None]
) -> None:
    bridge = Bridge(table, broker, Hardware())
    async with alongside(bridge.run()):
        await bridge.bus.connected.wait()
        on_ready(broker)
        # A bridge with no wires has no promises to make.
        progress = (lambda: bridge.promised_at) if any(wires(table)) else time.monotonic
        await Watchdog().follow(progress, bridge.bus)
        await asyncio.Event().wait()
