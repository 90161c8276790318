"""The table client, against a real broker and a real daemon."""

import asyncio
import contextlib
import time

import pytest

from dueltable.bus.address import BrokerAddress
from dueltable.bus.broker import embedded_broker
from dueltable.bus.client import Message
from dueltable.bus.commands import CommandSender
from dueltable.bus.table_client import TableClient
from dueltable.errors import Refusal
from dueltable.messages.wire import encode
from dueltable.services.runner.loop import alongside
from live import START, TIMEOUT


@contextlib.asynccontextmanager
async def connected(client):
    async with asyncio.timeout(TIMEOUT), alongside(client.bus.run()):
        await client.bus.connected.wait()
        yield


def test_a_command_whose_results_are_lost_is_resent_and_applied_once(lab):
    broker, results = BrokerAddress.parse(lab.service("daemon").broker), []

    def lose_two(message):
        if message.topic == "result":
            results.append(message.payload)
            if len(results) > 2:
                sender.receive(message.payload)

    async def check():
        async with connected(client):
            result = await sender.send(START, TIMEOUT)
            assert result.ok
            assert len(set(results)) == 1
            assert (client.state.seq, client.state.game) == (result.seq, "disc-duelers")
            with pytest.raises(Refusal, match="dance"):
                await client.commands.apply({"do": "dance"}, TIMEOUT)

    client = TableClient(broker, "main", on_message=lose_two)
    sender = CommandSender(lambda command: client.bus.publish("command", command), 0.05)
    asyncio.run(check())


def test_a_missing_silent_or_stopped_daemon_is_stale_and_junk_changes_nothing():
    state = {"epoch": "e", "seq": 2, "match": "one", "over": False, "players": [], "prompts": []}
    older = state | {"seq": 1, "match": "old"}

    async def check():
        async with embedded_broker() as broker:
            client = TableClient(broker, "main")
            assert client.why_stale(time.monotonic()) == "disconnected"
            async with connected(client):
                assert client.why_stale(time.monotonic()) == "starting"
                with pytest.raises(TimeoutError):
                    await client.commands.send(START, 0.05)
                for payload in (encode(state), encode(older), b'{"seq":3}', b"junk", b""):
                    client.receive(Message("state", payload, False))
                assert client.state.match == "one"
                now = time.monotonic()
                assert (client.why_stale(now), client.why_stale(now + 60)) == (None, "silent")
                client.receive(Message("health/daemon", b'{"online":false}', False))
                assert client.why_stale(now) == "stopped"

    asyncio.run(check())
