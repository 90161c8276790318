"""Reads the join codes from the bus, for a table that has no overlay to show them."""

import asyncio

from dueltable.bus.address import BrokerAddress
from dueltable.bus.client import Bus, Message
from dueltable.errors import DuelTableError
from dueltable.messages.health import Health
from dueltable.messages.join import Join

_TIMEOUT_SECONDS = 5.0


async def invitation(broker: BrokerAddress, table_id: str) -> Join:
    latest = {"join": b"", "health/web": b""}
    found: asyncio.Queue[Join] = asyncio.Queue()

    def receive(message: Message) -> None:
        latest[message.topic] = message.payload
        join, health = Join.read(latest["join"]), Health.read(latest["health/web"])
        if join and health and health.online:
            found.put_nowait(join)

    bus = Bus(broker, table_id, list(latest), receive)
    listener = asyncio.create_task(bus.run())
    try:
        return await asyncio.wait_for(found.get(), _TIMEOUT_SECONDS)
    except TimeoutError:
        raise DuelTableError(
            f'No web server is giving out codes for table "{table_id}" at {broker}, or this '
            "account may not read them. Start one with: dueltable run --web 0.0.0.0:8080"
        ) from None
    finally:
        listener.cancel()
        await asyncio.wait([listener])
