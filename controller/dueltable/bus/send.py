"""Sends one command to a running table."""

import asyncio

from dueltable.bus.address import BrokerAddress
from dueltable.bus.client import Message
from dueltable.bus.table_client import TableClient
from dueltable.errors import DuelTableError
from dueltable.messages.results import Accepted, Refused
from dueltable.messages.wire import Json

_SECONDS = 5.0


async def send_once(broker: BrokerAddress, table_id: str, command: Json) -> Accepted | Refused:
    """Only to a table that is answering, or the broker would keep the command for later."""
    heard = asyncio.Event()

    def receive(message: Message) -> None:
        if message.topic == "health/daemon":
            heard.set()

    client = TableClient(broker, table_id, on_message=receive)
    connection, sent = asyncio.create_task(client.bus.run()), False
    try:
        async with asyncio.timeout(_SECONDS):
            await heard.wait()
        if not client.health.online:
            raise TimeoutError
        sent = True
        return await client.commands.send(command, _SECONDS)
    except TimeoutError:
        advice = "The command may still take effect." if sent else "Nothing was sent."
        raise DuelTableError(f'Table "{table_id}" is not answering at {broker}. {advice}') from None
    finally:
        connection.cancel()
        await asyncio.wait([connection])
