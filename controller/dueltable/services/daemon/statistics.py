"""Keeps the topic `stats` up to date. Another process does the work, since a thread would share
the interpreter with the presses."""

import asyncio
import contextlib
import json
import logging
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from dueltable.bus.client import Bus
from dueltable.messages.stats import Stats
from dueltable.messages.wire import Json
from dueltable.services.daemon.batch import Batch
from dueltable.services.daemon.journalled_table import JournalledTable
from dueltable.table.regulars import StoredPlayers, listed
from dueltable.table.state import TableState

log = logging.getLogger(__name__)

_HEAD_START_SECONDS = 0.05
"""For the state, which the players are waiting for."""
_RETRY_SECONDS = 1.0, 60.0
"""At first, and at most."""


def _ending(state: TableState) -> object:
    """An amendment may change a finished match's figures, and leave its result alone."""
    return state.head.number if state.head and not state.unfinished else None


class Statistics:
    def __init__(
        self,
        bus: Bus,
        journalled: JournalledTable,
        is_idle: Callable[[], bool],
        give: Callable[[str, StoredPlayers], None],
    ) -> None:
        self._bus, self._journalled, self._is_idle, self._give = bus, journalled, is_idle, give
        self._due = asyncio.Event()
        self._followed = _ending(journalled.state), journalled.state.name_changes
        self._published: dict[str, str] = {}
        self._names_given = False
        self._worker: subprocess.Popen[bytes] | None = None
        self._pipe = ThreadPoolExecutor(1, "statistics")

    def publish_again(self) -> None:
        """A broker that has restarted remembers nothing."""
        self._published = {}
        self._due.set()

    def follow(self, batch: Batch) -> None:
        latest = _ending(batch.state), batch.state.name_changes
        if batch.transaction.results or latest != self._followed:
            self._followed = latest
            self._due.set()

    async def run(self) -> None:
        """Play goes on whatever becomes of the statistics."""
        delay = _RETRY_SECONDS[0]
        try:
            while True:
                await self._due.wait()
                await asyncio.sleep(_HEAD_START_SECONDS)
                self._due.clear()
                try:
                    await self._update()
                    delay = _RETRY_SECONDS[0]
                except (OSError, ValueError) as error:
                    if delay == _RETRY_SECONDS[0]:
                        log.warning("The statistics cannot be worked out for now: %s", error)
                    self._end_worker()
                    await asyncio.sleep(delay)
                    delay = min(2 * delay, _RETRY_SECONDS[1])
                    self._due.set()
        finally:
            self._end_worker()
            self._pipe.shutdown(wait=False)

    async def _update(self) -> None:
        if not self._journalled.state.steps_made:
            self._names_given = True
            self._publish(dict.fromkeys(("stats", "stats/full"), Stats().model_dump_json()))
            return
        answer = await self._ask("report")
        self._publish(answer["messages"])
        if not self._names_given:
            await self._give_names(answer)
        while answer["uncounted"] and not self._due.is_set():
            answer = await self._ask("count")
            if not answer["uncounted"]:
                self._due.set()

    def _publish(self, messages: dict[str, str]) -> None:
        for topic, payload in messages.items():
            if payload != self._published.get(topic):
                self._bus.publish(topic, payload.encode(), retain=True)
        self._published = messages

    async def _give_names(self, answer: Json) -> None:
        """Not if a name has changed since they were read: a forgotten one would come back."""
        while not self._is_idle():
            if self._due.is_set():
                return
            await asyncio.sleep(_HEAD_START_SECONDS)
        state = self._journalled.state
        if len(state.name_changes) == answer["name_changes"]:
            self._names_given = True
            if listed(*state.regulars, *answer["names"]) != state.regulars:
                self._give("stored-players", StoredPlayers(tuple(answer["names"])))

    async def _ask(self, request: str) -> Json:
        if self._worker is None:
            # -P keeps the working folder's files from being imported.
            command = [sys.executable, "-P", "-m", "dueltable.stats", self._journalled.journal.path]
            self._worker = _start(list(map(str, command)))
        loop = asyncio.get_running_loop()
        line = await loop.run_in_executor(self._pipe, _exchange, self._worker, request)
        answer: Json = json.loads(line) if line else {"problem": "its process has ended."}
        if "problem" in answer:
            raise OSError(answer["problem"])
        return answer

    def _end_worker(self) -> None:
        if worker := self._worker:
            self._worker = None
            worker.kill()
            with contextlib.suppress(OSError), worker:
                pass  # This closes its pipes, and waits for it.


def _start(command: list[str]) -> subprocess.Popen[bytes]:
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def _exchange(worker: subprocess.Popen[bytes], request: str) -> bytes:
    assert worker.stdin and worker.stdout
    worker.stdin.write(f"{request}\n".encode())
    worker.stdin.flush()
    return worker.stdout.readline()
