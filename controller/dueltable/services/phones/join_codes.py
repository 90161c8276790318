"""Reads the join codes from the bus, for a table that has no overlay to show them."""

import asyncio

from dueltable.bus.address import BrokerAddress
from dueltable.bus.client import Bus, Message
from dueltable.errors import DuelTableError
from dueltable.messages.wire import Json
from dueltable.services.phones.mirror import read

_PATIENCE_SECONDS = 5.0


async def invitation(broker: BrokerAddress, table_id: str) -> Json:
    said: dict[str, Json] = {}
    heard = asyncio.Event()

    def receive(message: Message) -> None:
        said[message.topic] = read(message) or {}
        if said.get("join") and said.get("health/web", {}).get("online"):
            heard.set()

    bus = Bus(broker, table_id, ("join", "health/web"), receive)
    listener = asyncio.create_task(bus.run())
    try:
        await asyncio.wait_for(heard.wait(), _PATIENCE_SECONDS)
    except TimeoutError:
        raise DuelTableError(
            f'No web server is giving out codes for table "{table_id}" at {broker}, or this '
            "account may not read them. Start one with: dueltable run --web 0.0.0.0:8080"
        ) from None
    finally:
        listener.cancel()
        await asyncio.wait([listener])
    return said["join"]
