"""`bench --flood`: times presses while one sensor sends 5,000 readings a second."""

import asyncio
import contextlib
import statistics
import sys
import time
from collections.abc import AsyncIterator
from pathlib import Path

from dueltable.errors import DuelTableError
from dueltable.messages.readings import BUTTONS
from dueltable.messages.wire import Json
from dueltable.services.runner.loop import run_loop
from dueltable.sim.fake_node import FakeNode
from dueltable.tools.bench import flooder, wiring
from dueltable.tools.bench.machine import described, scratch_folder
from dueltable.tools.bench.measured_process import MeasuredProcess, child
from dueltable.tools.bench.own_broker import own_broker

PER_SECOND = 5000
MOST_DELAY_MS = 100
ROUTES = ("serial", "mqtt")
_TABLE_ID = "bench-flood"
_REST_SECONDS = 0.02
_ENOUGH = 0.95


def measure(seconds: float) -> Json:
    if sys.platform == "win32":
        raise DuelTableError("--flood needs ptys, which Windows lacks.")
    report: Json = {"seconds": seconds}
    for route in ROUTES:
        with scratch_folder() as folder:
            report["broker"], report[route] = run_loop(_measure(folder, route, seconds))
    return report | {"missed": [route for route in ROUTES if not _met(report[route])]} | described()


def _met(figures: Json) -> bool:
    """A flood that fell short proves nothing."""
    return bool(
        figures["delay_ms"] <= MOST_DELAY_MS and figures["per_second"] >= _ENOUGH * PER_SECOND
    )


async def _measure(folder: Path, route: str, seconds: float) -> tuple[str, Json]:
    async with contextlib.AsyncExitStack() as parts:
        panel, sensor_node = nodes = [
            parts.enter_context(contextlib.closing(FakeNode(name, time.monotonic, folder)))
            for name in ("panel", "sensors")
        ]
        wire = "mqtt = true" if route == "mqtt" else 'node = "sensors"\npiezo = 0'
        sensors = wiring.sensor("loud", "terrain", wire)
        sensors += wiring.sensor("calm", "surface", 'node = "sensors"\npiezo = 1')
        file = wiring.table_file(folder, _TABLE_ID, nodes, sensors)
        name, broker = await parts.enter_async_context(own_broker(folder))
        table = MeasuredProcess(_TABLE_ID, nodes)
        run = ["run", str(file), "--headless", f"--data={folder}", f"--broker={broker}"]
        await parts.enter_async_context(table.running(broker, "dueltable", *run))
        await table.send(wiring.START)
        await table.send({"do": "activate", "disc": "A1"})
        await asyncio.sleep(1)  # Time for the bridge to find its nodes.
        quiet = await _presses(table, panel, min(seconds, 2))
        topic = f"dueltable/{_TABLE_ID}/reading/loud"
        flood = _over_mqtt(broker.port, topic) if route == "mqtt" else _over_serial(sensor_node)
        async with flood as rates:
            flooded = await _presses(table, panel, seconds)
    usual = statistics.median(quiet)
    return name, {
        "per_second": round(rates[0]),
        "presses": len(flooded),
        "quiet_ms": round(usual, 1),
        "p50_ms": round(statistics.median(flooded), 1),
        "max_ms": round(max(flooded), 1),
        "delay_ms": round(max(flooded) - usual, 1),
    }


async def _presses(table: MeasuredProcess, panel: FakeNode, seconds: float) -> list[float]:
    """Back turns the corrections on and off, which no reading does."""
    times, end = [], time.monotonic() + seconds
    while (pressed_at := time.monotonic()) < end:
        wanted = not table.state["correcting"]
        for value in (1, 0):
            panel.say("PIN", BUTTONS.index("back"), value)
        with contextlib.suppress(TimeoutError):
            await table.until(lambda: table.state["correcting"] == wanted)  # noqa: B023
        times.append((time.monotonic() - pressed_at) * 1000)
        await asyncio.sleep(_REST_SECONDS)
    return times


@contextlib.asynccontextmanager
async def _over_serial(sensor_node: FakeNode) -> AsyncIterator[list[float]]:
    """A pty has no baud rate. A real port would carry under a fifth of this."""
    rates: list[float] = []
    began, sent, sensor_node.dropped = time.monotonic(), 0, 0

    async def pour() -> None:
        nonlocal sent
        while True:
            while sent < (time.monotonic() - began) * PER_SECOND:
                sensor_node.strike(0, 100 + sent % 300)
                sent += 1
            await asyncio.sleep(0.002)

    pouring = asyncio.create_task(pour())
    try:
        yield rates
    finally:
        pouring.cancel()
    rates.append((sent - sensor_node.dropped) / (time.monotonic() - began))


@contextlib.asynccontextmanager
async def _over_mqtt(port: int, topic: str) -> AsyncIterator[list[float]]:
    rates: list[float] = []
    async with child(flooder.__name__, str(port), topic, str(PER_SECOND)) as process:
        assert process.stdout is not None
        await process.stdout.readline()
        yield rates
        rates.append(float((await process.communicate(b"\n"))[0]))


def print_report(report: Json) -> None:
    print(f"One simulated sensor floods for {report['seconds']:g} s. {report['broker']} broker.")
    for route in ROUTES:
        got = report[route]
        print(
            f"  Over {route:<7}{got['per_second']:>6,} a second: a press takes {got['p50_ms']} ms, "
            f"against {got['quiet_ms']}. The slowest of {got['presses']} was delayed "
            f"{got['delay_ms']} ms; at most {MOST_DELAY_MS}: {'met' if _met(got) else 'MISSED'}"
        )
