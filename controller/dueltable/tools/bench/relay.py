"""The least that any design must do for a press: serial read, publish, one committed row, publish.

It is the yardstick for latency, so it shares no code with the bridge or the daemon.
"""

import asyncio
import contextlib
import socket
import sqlite3
import sys
import threading

import aiomqtt
import serial

from dueltable.bus.address import BrokerAddress
from dueltable.bus.broker import embedded_broker
from dueltable.messages.serial_lines import BAUD
from dueltable.services.runner.loop import until_stopped

TABLE_ID = "bench-relay"


async def relay(port: str, database: str, url: str | None = None) -> None:
    db = sqlite3.connect(database, isolation_level=None)
    db.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE lines (line)")
    async with contextlib.AsyncExitStack() as parts:
        broker = (
            BrokerAddress.parse(url) if url else await parts.enter_async_context(embedded_broker())
        )
        sender, receiver = [await parts.enter_async_context(_client(broker)) for _ in range(2)]
        await receiver.subscribe(f"dueltable/{TABLE_ID}/reading", qos=1)
        link, loop = serial.serial_for_url(port, BAUD), asyncio.get_running_loop()

        def read() -> None:
            with contextlib.suppress(OSError):
                while data := link.read(1):
                    if b"PIN" in (data := data + link.read(link.in_waiting)):
                        sending = sender.publish(f"dueltable/{TABLE_ID}/reading", data, qos=1)
                        asyncio.run_coroutine_threadsafe(sending, loop)

        threading.Thread(target=read, daemon=True).start()
        print(f"The relay is ready at {broker}", flush=True)
        async for message in receiver.messages:
            row = db.execute("INSERT INTO lines VALUES (?)", (message.payload,)).lastrowid
            await receiver.publish(
                f"dueltable/{TABLE_ID}/state", f'{{"seq":{row}}}', qos=1, retain=True
            )


def _client(broker: BrokerAddress) -> aiomqtt.Client:
    return aiomqtt.Client(
        broker.host,
        broker.port,
        username=broker.username,
        password=broker.password,
        socket_options=[(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)],
    )


if __name__ == "__main__":
    until_stopped(relay(*sys.argv[1:]))
