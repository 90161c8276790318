"""The overlay as a child process, so that it can freeze or crash without stopping the scoring."""

import asyncio
import contextlib
import logging
import os
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence

from dueltable.bus.address import BrokerAddress

log = logging.getLogger(__name__)

BROKER_VARIABLE = "DUELTABLE_BROKER"
"""It carries the password, which a command line would show to every user."""
CANNOT_SHOW = 3
"""The exit code of a display that has no screen, which starting again would not mend."""
QUIT = 4
"""The exit code that tells `run`, or the installed unit, of Ctrl+Q."""
_RESTART_SECONDS = (0.5, 1, 2, 5, 10, 30)
_STEADY_SECONDS = 10
"""A child that lasted this long is not in a loop of crashes, and its past is forgotten."""
_PARENT_POLL_SECONDS = 0.25


async def keep_display(broker: BrokerAddress, arguments: Sequence[str]) -> int:
    """Returns when the players close it (0) or quit, or when there is no screen."""
    return await keep_child("display", broker, arguments, final=(0, QUIT, CANNOT_SHOW))


async def keep_child(
    service: str, broker: BrokerAddress, arguments: Sequence[str], final: Sequence[int]
) -> int:
    """Starts it again and again, until it exits with a code that is final."""
    command = [sys.executable, "-m", "dueltable", service, "--parent", str(os.getpid()), *arguments]
    environment = os.environ | {BROKER_VARIABLE: broker.with_account()}
    crashes = 0
    while True:
        began = time.monotonic()
        code = await _run_child(command, environment)
        if code in final:
            return code
        log.warning("The %s stopped (exit code %s), and is starting again.", service, code)
        if time.monotonic() - began >= _STEADY_SECONDS:
            crashes = 0
        await asyncio.sleep(_RESTART_SECONDS[min(crashes, len(_RESTART_SECONDS) - 1)])
        crashes += 1


async def _run_child(command: Sequence[str], environment: Mapping[str, str]) -> int:
    # On Windows, the selector loop has no subprocesses of its own.
    process = subprocess.Popen(command, env=environment)  # noqa: ASYNC220
    try:
        return await asyncio.to_thread(process.wait)
    finally:
        process.terminate()
        try:
            with contextlib.suppress(subprocess.TimeoutExpired):
                await asyncio.to_thread(process.wait, 1)
        finally:
            process.kill()


def watch_parent(pid: int | None) -> threading.Event:
    """For a child: set once that process has ended. With no process, it is never set.

    `os.getppid` cannot tell on Windows, where it outlives the parent, and where a virtual
    environment's launcher stands between the two.
    """
    ended = threading.Event()

    def watch() -> None:
        import psutil

        with contextlib.suppress(psutil.NoSuchProcess):
            parent = psutil.Process(pid)
            while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
                time.sleep(_PARENT_POLL_SECONDS)
        ended.set()

    if pid is not None:
        threading.Thread(target=watch, name="parent", daemon=True).start()
    return ended
