"""Does what the Table menu asks: finds the address, runs `doctor`, and shuts down."""

import asyncio
import contextlib
import json
import logging
import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from dueltable.messages.wire import Json
from dueltable.phrases import counted
from dueltable.services.daemon.service import Daemon
from dueltable.services.web.address import network_addresses
from dueltable.table.prompts.table_menu import MenuAnswer

log = logging.getLogger(__name__)

READING_SECONDS = {"stop": 1.0, "power-off": 4.0}
"""How long the last words stay on the screen."""
POWER_OFF_SECONDS = 30.0
_DOCTOR_SECONDS = 90.0
_POLL_SECONDS = 0.1


@dataclass(frozen=True)
class Appliance:
    daemon: Daemon
    stop: Callable[[], object]
    shutdown_file: Path | None
    """A root-owned unit powers off when it appears. Without one, only Duel Table stops."""
    doctor_arguments: Sequence[str]

    async def run(self) -> None:
        changed = self.daemon.menu_changed
        async with asyncio.TaskGroup() as tasks:
            while True:
                job = tasks.create_task(self._serve_page())
                await changed.wait()
                changed.clear()
                job.cancel()

    async def _serve_page(self) -> None:
        menu = self.daemon.journalled.state.menu
        jobs = {"address": _address, "doctor": self._doctor, "closing": self._shut_down}
        if menu.page in jobs and menu.answer is None and (words := await jobs[menu.page]()):
            self.daemon.give("menu", MenuAnswer(menu.page, *words))

    async def _shut_down(self) -> tuple[str, str] | None:
        """Returns words only if it failed."""
        log.info("Shutting down, as was asked at the panel.")
        await self.daemon.journalled.back_up()
        await asyncio.sleep(READING_SECONDS["power-off" if self.shutdown_file else "stop"])
        if self.shutdown_file is None:
            self.stop()
            return None
        try:
            await asyncio.to_thread(self.shutdown_file.touch)
            await asyncio.sleep(POWER_OFF_SECONDS)
            # Left there, it would power off whenever its unit next started.
            await asyncio.to_thread(self.shutdown_file.unlink, missing_ok=True)
            cause = f"nothing acted on {self.shutdown_file}"
        except OSError as error:
            cause = f"{self.shutdown_file}: {error.strerror}"
        log.error("The computer did not shut down: %s.", cause)
        return "The computer did not shut down", "Everything is saved. Run dueltable install again"

    async def _doctor(self) -> tuple[str, str]:
        """In a process of its own, so that no check can hold up play."""
        command = [sys.executable, "-P", "-m", "dueltable", "doctor", "--json"]
        environment = os.environ | {"DUELTABLE_BROKER": self.daemon.bus.broker.with_account()}
        if self.shutdown_file:
            del environment["DUELTABLE_BROKER"]  # Installed, it finds the operator's account.
        try:
            printed = await _output_of([*command, *self.doctor_arguments], environment)
            return summary(json.loads(printed)["checks"])
        except (OSError, ValueError) as error:
            log.warning("doctor gave no report: %r", error)
            return "The check could not be run", "Run dueltable doctor to see why"


async def _address() -> tuple[str, str]:
    name = f"This computer is called {socket.gethostname()}"
    first, *others = network_addresses() or ["Not on a network"]
    return first, f"{name}. Also at {', '.join(others)}" if others else name


def summary(checks: Sequence[Json]) -> tuple[str, str]:
    """The count of faults, and the worst one."""
    failures, warnings = ([c for c in checks if c["status"] == s] for s in ("failure", "warning"))
    if not (failures or warnings):
        passed = dict.fromkeys(check["check"] for check in checks if check["status"] == "ok")
        return "No fault was found", f"Checked: {', '.join(passed)}"
    counts = f"{counted(len(failures), 'failure')}, {counted(len(warnings), 'warning')}"
    return counts, f"{[*failures, *warnings][0]['summary']} dueltable doctor says what to do"


async def _output_of(command: Sequence[str], environment: dict[str, str]) -> bytes:
    """It polls, since the selector loop has no subprocesses on Windows."""
    with tempfile.TemporaryFile() as output, contextlib.ExitStack() as stack:
        process = subprocess.Popen(  # noqa: ASYNC220
            command, env=environment, stdin=subprocess.DEVNULL, stdout=output
        )
        stack.enter_context(process)
        stack.callback(process.kill)
        async with asyncio.timeout(_DOCTOR_SECONDS):
            while process.poll() is None:  # noqa: ASYNC110
                await asyncio.sleep(_POLL_SECONDS)
        output.seek(0)
        return output.read()
