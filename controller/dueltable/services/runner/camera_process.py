"""The camera as a child process, so that reading a scene never delays a press or a knock."""

import asyncio
import contextlib
import logging
import os
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from dueltable.bus.address import BrokerAddress
from dueltable.hardware.camera import extra
from dueltable.services.runner.display_process import keep_child, watch_parent
from dueltable.services.runner.loop import alongside
from dueltable.services.runner.watchdog import Watchdog
from dueltable.table_file.model import Camera, TableFile

if TYPE_CHECKING:
    from dueltable.hardware.camera.sources import Frames

log = logging.getLogger(__name__)

_BAD_USAGE = 2
_NICENESS = 10
_ORPHAN_SECONDS = 0.5
_LONGEST_READ_SECONDS = 120
"""A slow computer can search a cluttered picture for longer than the watchdog would wait."""


def progress(turned_at: float) -> float:
    """It keeps changing until one picture has taken too long."""
    return min(time.monotonic(), turned_at + _LONGEST_READ_SECONDS)


async def keep_camera(broker: BrokerAddress, table_file: Path) -> None:
    if extra.is_installed():
        await keep_child("camera", broker, ["--", str(table_file)], final=(_BAD_USAGE,))
    else:
        log.warning("%s", extra.MISSING)
    log.warning("Play goes on without the camera.")


def _give_way() -> None:
    """To presses and the overlay. Threads that start later inherit this.

    On Linux, a batch process that wakes for a frame never takes a core from another.
    """
    with contextlib.suppress(AttributeError, OSError):
        os.nice(_NICENESS)
        if sys.platform == "linux":
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


async def serve_camera(
    table: TableFile,
    folder: Path | None,
    broker: BrokerAddress,
    on_ready: Callable[[BrokerAddress], None],
    parent: int | None,
    open_source: "Callable[[], Frames] | None" = None,
) -> None:
    """`open_source` stands in for the table file's source."""
    from dueltable.hardware.camera.sources import frames_from
    from dueltable.services.camera import CameraService

    _give_way()
    open_source = open_source or partial(frames_from, table.camera or Camera(), folder)
    service = CameraService(table, broker, open_source)
    async with alongside(service.run()):
        if parent is None:
            await service.bus.connected.wait()
            on_ready(broker)
            await Watchdog().follow(lambda: progress(service.turned_at), service.bus)
        orphaned = watch_parent(parent)
        while not orphaned.is_set():  # noqa: ASYNC110 (nothing signals a parent's death)
            await asyncio.sleep(_ORPHAN_SECONDS)
