"""Spectators in a process of their own. Each does what the crowd's page does, short of drawing.

It says when all are connected. Given a line of JSON with each state's table, `seq` and time of
origin, it answers with how late they came and how many never did.
"""

import asyncio
import contextlib
import gc
import json
import sys
import time
from array import array
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import aiohttp
from pydantic_core import from_json

from dueltable.messages.wire import Json
from dueltable.services.runner.loop import alongside, until_stopped

LOST_AFTER_SECONDS = 30
_AS_BROWSERS_COMPRESS = 15
_MESSAGES_KEPT = 64
_SETTLE_SECONDS = 1

Arrivals = dict[tuple[str, int], "array[float]"]


class _Message(NamedTuple):
    states: list[tuple[str, int]]
    parsing_seconds: float


async def until_nothing_is_due(all_here: Callable[[], bool]) -> None:
    """What is merely late counts as latency, not as loss."""
    deadline = time.monotonic() + LOST_AFTER_SECONDS
    while not all_here() and time.monotonic() < deadline:  # noqa: ASYNC110
        await asyncio.sleep(0.25)


@lru_cache(maxsize=_MESSAGES_KEPT)
def _parsed(text: str) -> _Message:
    """Real spectators parse side by side, so equal messages are parsed once and each is charged."""
    began = time.thread_time()
    boards = from_json(text or "{}").get("tables", ())
    return _Message([(board["id"], board["seq"]) for board in boards], time.thread_time() - began)


class _Spectator:
    def __init__(self) -> None:
        self._messages: list[_Message] = []
        self._times = array("d")
        self._latest: dict[str, int] = {}

    async def watch(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        await socket.send_str("{}")
        async for received in socket:
            if received.type is aiohttp.WSMsgType.TEXT:
                self._messages.append(message := _parsed(received.data))
                self._times.append(time.monotonic() + message.parsing_seconds)

    def hand_in(self, arrivals: Arrivals) -> None:
        """Left until play is over, so that the counting delays nobody."""
        for message, at in zip(self._messages, self._times, strict=True):
            for table, seq in message.states:
                if seq > self._latest.get(table, -1):
                    self._latest[table] = seq
                    arrivals[table, seq].append(at)
        del self._messages[:], self._times[:]


def _tally(arrivals: Arrivals, states: list[tuple[str, int, float | None]], crowd: int) -> Json:
    delays = sorted(at - sent for table, seq, sent in states if sent for at in arrivals[table, seq])
    cuts = {"p50": 0.5, "p99": 0.99, "max": 1} if delays else {}
    return {
        "deliveries": crowd * len(states),
        "undelivered": sum(crowd - len(arrivals[table, seq]) for table, seq, _ in states),
        "state_to_browser_ms": {
            name: round(1000 * delays[int(share * (len(delays) - 1))], 1)
            for name, share in cuts.items()
        },
    }


async def watch(url: str, crowd: int) -> None:
    arrivals: Arrivals = defaultdict(lambda: array("d"))
    spectators = [_Spectator() for _ in range(crowd)]

    def all_here() -> bool:
        for spectator in spectators:
            spectator.hand_in(arrivals)
        return all(len(arrivals[table, seq]) == crowd for table, seq, _ in states)

    async with contextlib.AsyncExitStack() as parts:
        session = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))
        await parts.enter_async_context(session)
        for spectator in spectators:
            socket = await session.ws_connect(f"{url}/api/live", compress=_AS_BROWSERS_COMPRESS)
            await parts.enter_async_context(alongside(spectator.watch(socket)))
        gc.freeze()
        print("ready", flush=True)
        states = json.loads(await asyncio.to_thread(sys.stdin.readline) or "[]")
        await asyncio.sleep(_SETTLE_SECONDS)  # The last states are still on their way.
        await until_nothing_is_due(all_here)
        print(json.dumps(_tally(arrivals, states, crowd)), flush=True)


if __name__ == "__main__":
    until_stopped(watch(sys.argv[1], int(sys.argv[2])))
