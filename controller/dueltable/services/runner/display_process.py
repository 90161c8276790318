"""The overlay as a child process, so that it can freeze or crash without stopping the scoring."""

import asyncio
import contextlib
import logging
import os
import sys
import time
from collections.abc import Sequence

from dueltable.bus.address import BrokerAddress

log = logging.getLogger(__name__)

BROKER_VARIABLE = "DUELTABLE_BROKER"
"""It carries the password, which a command line would show to every user."""
CANNOT_SHOW = 3
"""The exit code of a display that has no screen, which starting again would not mend."""
_RESTART_SECONDS = (0.5, 1, 2, 5, 10, 30)
_STEADY_SECONDS = 10
"""A child that lasted this long is not in a loop of crashes, and its past is forgotten."""


async def keep_display(broker: BrokerAddress, arguments: Sequence[str]) -> bool:
    """Returns when the players close it (True), or when there is no screen (False)."""
    return await keep_child("display", broker, arguments, final=(0, CANNOT_SHOW)) == 0


async def keep_child(
    service: str, broker: BrokerAddress, arguments: Sequence[str], final: Sequence[int]
) -> int:
    """Starts it again and again, until it exits with a code that is final."""
    command = [sys.executable, "-m", "dueltable", service, "--parent", str(os.getpid()), *arguments]
    environment = os.environ | {BROKER_VARIABLE: broker.with_account()}
    crashes = 0
    while True:
        began = time.monotonic()
        process = await asyncio.create_subprocess_exec(*command, env=environment)
        try:
            code = await process.wait()
        finally:
            with contextlib.suppress(ProcessLookupError):
                process.terminate()
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(process.wait(), 1)
            with contextlib.suppress(ProcessLookupError):
                process.kill()
        if code in final:
            return code
        log.warning("The %s stopped (exit code %s), and is starting again.", service, code)
        if time.monotonic() - began >= _STEADY_SECONDS:
            crashes = 0
        await asyncio.sleep(_RESTART_SECONDS[min(crashes, len(_RESTART_SECONDS) - 1)])
        crashes += 1
