"""A hub in its own process, with many real daemons and a crowd of spectators."""

import asyncio
import contextlib
import json
import math
import os
import tempfile
import time
from collections.abc import AsyncIterator
from pathlib import Path
from random import Random
from typing import NamedTuple

import aiohttp
import psutil
from pydantic_core import from_json

from dueltable.bus.address import BrokerAddress
from dueltable.bus.client import Message
from dueltable.bus.commands import with_new_id
from dueltable.bus.venue import VenueBus
from dueltable.errors import DuelTableError
from dueltable.messages.wire import Json
from dueltable.services.runner.loop import alongside
from dueltable.tools.bench.crowd import LOST_AFTER_SECONDS, until_nothing_is_due
from dueltable.tools.bench.measured_process import child
from dueltable.tools.bench.own_broker import find_mosquitto, own_broker
from dueltable.tools.bench.wiring import START

COMMANDS_A_SECOND = 2
_MEMORY_DISK = "/dev/shm" if Path("/dev/shm").is_dir() else None
_CLOCK_MINUTES = 0.1
_SHARE_OF_OK = 0.5
"""It ends turns, so that many matches end within the run."""
_TABLES_A_PROCESS = 16
_WARM_UP_SECONDS = 3
_TIMEOUT_SECONDS = 180


class Load(NamedTuple):
    tables: int
    spectators: int
    seconds: float


class _TableDriver:
    """Plays every table at a steady rate, and notes what the broker carries."""

    def __init__(self, broker: BrokerAddress) -> None:
        self.bus = VenueBus(broker, ("state", "result", "match/+", "stats"), self._receive)
        self.states: dict[str, Json] = {}
        self.heard: list[tuple[str, int]] = []
        self.unanswered: dict[str, float] = {}
        self.sent = self.refused = 0
        self.sent_at: dict[tuple[str, int], float] = {}
        self.ended: set[str] = set()
        self._counted: set[str] = set()

    async def play_a_first_match(self, tables: list[str]) -> None:
        """Its end starts a table's statistics process, which a real table does on its own cores."""
        await self.bus.connected.wait()
        for table in tables:
            for command in (START, {"do": "concede", "player": "B"}):
                self.bus.publish(f"{table}/command", with_new_id(command))
        while not self._counted.issuperset(tables):  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        self.ended.clear()

    async def play(self, table: str, seconds: float, rng: Random) -> None:
        """On a fixed schedule and never resent, so that neither delay nor loss is hidden."""
        start = time.monotonic() + rng.random() / COMMANDS_A_SECOND
        for number in range(round(seconds * COMMANDS_A_SECOND)):
            await asyncio.sleep(start + number / COMMANDS_A_SECOND - time.monotonic())
            command = with_new_id(_next_command(self.states[table], rng))
            self.sent += 1
            self.unanswered[command["id"]] = time.monotonic()
            self.bus.publish(f"{table}/command", command)

    def _receive(self, message: Message) -> None:
        table, _, topic = message.topic.partition("/")
        said = from_json(message.payload or b"{}")
        if topic == "state":
            self.states[table] = said
            self.heard.append((table, said["seq"]))
        elif topic == "result" and (sent := self.unanswered.pop(said["id"], None)):
            if said["ok"]:
                self.sent_at[table, said["seq"]] = sent
            self.refused += not said["ok"]
        elif topic == "stats" and said.get("last_match") and not message.retained:
            self._counted.add(table)
        elif said.get("over") and not message.retained:
            self.ended.add(said["match"])


def _next_command(state: Json, rng: Random) -> Json:
    """A table that waits for its next match names a seat, which changes its state all the same."""
    playing = state["match"] and not state["over"]
    if not (playing or state["offer"]):
        return {"do": "name-seat", "player": "A", "name": f"Guest {rng.randrange(100)}"}
    choices = state["prompts"][0]["choices"]
    ok = [choice for choice in choices if choice["button"] == "ok"]
    moving_on = ok and (not playing or rng.random() < _SHARE_OF_OK)
    return dict(rng.choice(ok if moving_on else choices)["command"])


@contextlib.asynccontextmanager
async def _mosquitto(folder: Path) -> AsyncIterator[BrokerAddress]:
    if find_mosquitto() is None:
        raise DuelTableError(
            "bench --event needs Mosquitto. Install it, or name one with --broker."
        )
    async with own_broker(folder, "max_queued_messages 50000") as (_, address):
        yield address


async def _line_from(process: asyncio.subprocess.Process, what: str) -> str:
    assert process.stdout is not None
    if not (line := await process.stdout.readline()):
        raise DuelTableError(f"The benchmark's {what} stopped.")
    return line.decode()


async def _begin(session: aiohttp.ClientSession, password: str, players: int) -> None:
    login = await (await session.post("/api/login", json={"password": password})).json()
    for action in (
        {"do": "add-players", "names": [f"Player {number + 1}" for number in range(players)]},
        {
            "do": "begin",
            "format": "swiss",
            "minutes": _CLOCK_MINUTES,
            "options": {"draft": "plain"},
        },
    ):
        headers = {"Authorization": f"Bearer {login['token']}"}
        await session.post("/api/action", json=action, headers=headers)


def _shared_out(ids: list[str]) -> list[list[str]]:
    """Real tables have a processor each, so these may at least use every core."""
    processes = min(os.cpu_count() or 1, math.ceil(len(ids) / _TABLES_A_PROCESS))
    return [ids[first::processes] for first in range(processes)]


async def measure_event(broker: BrokerAddress | None, load: Load) -> Json:
    ids = [f"bench-{number + 1}" for number in range(load.tables)]
    async with contextlib.AsyncExitStack() as parts:
        await parts.enter_async_context(asyncio.timeout(load.seconds + _TIMEOUT_SECONDS))
        folder = Path(parts.enter_context(tempfile.TemporaryDirectory(prefix="dueltable-")))
        broker = broker or await parts.enter_async_context(_mosquitto(folder))
        where = ("--broker", broker.with_account(), "--data", str(folder), "--web", "0")
        hub = await parts.enter_async_context(child("dueltable", "hub", *where, "--rest", "1"))
        url = (await _line_from(hub, "hub")).split()[-1]
        driver = _TableDriver(broker)
        await parts.enter_async_context(alongside(driver.bus.run()))
        # Real tables have a disk each, so these must not queue for the hub's.
        journals = parts.enter_context(tempfile.TemporaryDirectory(dir=_MEMORY_DISK))
        table_processes = [
            await parts.enter_async_context(
                child("dueltable.tools.bench.daemons", broker.with_account(), journals, *share)
            )
            for share in _shared_out(ids)
        ]
        for table_process in table_processes:
            await _line_from(table_process, "tables")
        await driver.play_a_first_match(ids)
        watching = child("dueltable.tools.bench.crowd", url, str(load.spectators))
        crowd = await parts.enter_async_context(watching)
        await _line_from(crowd, "crowd")
        session = aiohttp.ClientSession(url, raise_for_status=True)
        await parts.enter_async_context(session)
        await _begin(session, (folder / "hub" / "password").read_text(), 2 * load.tables)
        await asyncio.sleep(_WARM_UP_SECONDS)

        process = psutil.Process(hub.pid)
        process.cpu_percent()
        driver.heard.clear()
        playing = asyncio.gather(*(driver.play(each, load.seconds, Random(each)) for each in ids))
        memory = 0
        while not playing.done():
            await asyncio.wait([playing], timeout=0.25)
            memory = max(memory, process.memory_info().rss)
        await playing
        cpu = process.cpu_percent()
        await until_nothing_is_due(lambda: not driver.unanswered)
        heard, ended = driver.heard[:], set(driver.ended)

        assert crowd.stdin is not None
        states = [(*state, driver.sent_at.get(state)) for state in heard]
        crowd.stdin.write(json.dumps(states).encode() + b"\n")
        seen: Json = json.loads(await _line_from(crowd, "crowd"))
        for _ in range(LOST_AFTER_SECONDS):
            results = await (await session.get("/api/results.json")).json()
            if not (missing := ended - {row["match"] for row in results}):
                break
            await asyncio.sleep(1)
    return seen | {
        "commands": driver.sent,
        "unanswered": len(driver.unanswered),
        "refused": driver.refused,
        "matches": len(ended),
        "results_missing": len(missing),
        "hub_memory_mib": round(memory / 2**20, 1),
        "hub_cpu_percent": round(cpu),
    }
