"""The test screen's loop. It follows a running table, or else reads the hardware itself."""

import asyncio
import contextlib
import time
from typing import Protocol

from dueltable.bus.broker import embedded_broker
from dueltable.bus.client import Bus, Message
from dueltable.errors import DuelTableError
from dueltable.messages.readings import BRIDGE
from dueltable.services.bridge.service import Bridge
from dueltable.services.runner.loop import alongside
from dueltable.tools.doctor.broker import check_broker, check_services
from dueltable.tools.doctor.broker_probe import BrokerReport, connected
from dueltable.tools.doctor.checks import find_table, hardware_is_free
from dueltable.tools.doctor.permissions import check_permissions
from dueltable.tools.doctor.target import Target
from dueltable_display.checkup.monitor import TOPICS, Monitor, Status

_FRAME_SECONDS = 1 / 30
_FOLLOWING = "The table is running: presses and taps count in its match."
_ALONE = "No match is affected."


class Viewer(Protocol):
    def show(self, status: Status) -> bool:
        """Returns whether to go on."""


async def watch(target: Target, board: Monitor, viewer: Viewer) -> None:
    running = await _table_to_follow(target)
    board.note = _FOLLOWING if running else _ALONE

    def receive(message: Message) -> None:
        if not (message.retained and message.topic.startswith("reading/")):
            board.receive(message.topic, message.payload, time.monotonic())
        if not running and (latest := board.latest.get(BRIDGE)):
            # With no daemon to acknowledge them, the bridge would stop after a hundred readings.
            bus.publish(f"ack/{BRIDGE}", {"boot": latest[0], "seq": latest[1]})

    async with contextlib.AsyncExitStack() as stack:
        address = running.broker if running else await stack.enter_async_context(embedded_broker())
        bus = Bus(address, target.table.table.id, TOPICS, receive)
        await stack.enter_async_context(connected(bus))
        if not running:
            bridge = Bridge(target.table, address, target.machine.hardware)
            await stack.enter_async_context(alongside(bridge.run()))
        while viewer.show(board.status(time.monotonic(), connected=bus.connected.is_set())):  # noqa: ASYNC110
            await asyncio.sleep(_FRAME_SECONDS)


async def _table_to_follow(target: Target) -> BrokerReport | None:
    found = await find_table(target)
    in_play = found and found.is_running("bridge" if target.has_wires else "daemon")
    if found and in_play and found.echo_seconds is not None:
        return found
    if not in_play and hardware_is_free(target, found):
        return None
    causes = [
        *check_permissions(target, bridge_is_running=True),
        *([check_broker(found)] if found else []),
        *check_services(target, found),
    ]
    reasons = [f"{cause.summary} {cause.remedy}" for cause in causes if cause.remedy]
    raise DuelTableError("\n".join(["The table cannot be followed.", *reasons]))
