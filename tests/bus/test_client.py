import asyncio
import contextlib
import time

from dueltable.bus.address import LOOPBACK, BrokerAddress
from dueltable.bus.client import Bus
from dueltable.services.runner.loop import alongside, run_loop
from dueltable.tools.bench.own_broker import own_broker


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


@contextlib.asynccontextmanager
async def echoing(folder):
    """A client that hears what it publishes on `echo`."""
    heard = []
    async with own_broker(folder) as (_, broker):
        bus = Bus(broker, "main", ["echo"], lambda message: heard.append(message.payload))
        async with alongside(bus.run()):
            await until(bus.connected.is_set)
            yield bus, heard


def test_a_burst_that_overfills_the_socket_arrives_whole_and_in_order(tmp_path):
    sent = [bytes([number]) * 500_000 for number in range(40)]

    async def scenario():
        async with echoing(tmp_path) as (bus, heard):
            for payload in sent:
                bus.publish("echo", payload)
            assert bus.backlog == len(sent)
            await until(lambda: len(heard) == len(sent) and not bus.backlog)
            return heard

    assert run_loop(scenario()) == sent


def test_a_busy_loop_takes_many_messages_in_each_of_its_turns(tmp_path):
    async def scenario():
        async with echoing(tmp_path) as (bus, heard):
            other = Bus(bus.broker, "main", [], print)
            async with alongside(other.run()):
                await other.connected.wait()
                for _ in range(200):
                    other.publish("echo", b"news")
                turns = 0
                while len(heard) < 200:
                    time.sleep(0.01)  # noqa: ASYNC251  The other work of a turn.
                    await asyncio.sleep(0)
                    turns += 1
                return turns

    assert run_loop(scenario()) < 150


def test_a_topic_that_mqtt_forbids_is_logged_and_stops_nothing(tmp_path, caplog):
    async def scenario():
        async with echoing(tmp_path) as (bus, heard):
            bus.publish("ack/#", b"lost")
            bus.publish("echo", b"kept")
            await until(lambda: heard)
            return heard

    assert run_loop(scenario()) == [b"kept"]
    assert "ack/#" in caplog.text


def test_a_server_that_is_no_broker_is_a_problem_and_is_tried_again():
    visits = []

    def answer(_, writer):
        visits.append(writer)
        writer.write(b"HTTP/1.1 400 Bad Request\r\n\r\n")
        writer.close()

    async def scenario():
        async with await asyncio.start_server(answer, LOOPBACK, 0) as server:
            address = BrokerAddress(LOOPBACK, server.sockets[0].getsockname()[1])
            bus = Bus(address, "main", [], print)
            async with alongside(bus.run()):
                await until(lambda: len(visits) > 1)
                assert bus.problem
                assert not bus.connected.is_set()

    run_loop(scenario())
