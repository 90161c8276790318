"""The daemon, and whichever other services share its process or are its children."""

import asyncio
import contextlib
import logging
from collections.abc import Callable, Sequence
from pathlib import Path

from dueltable.bus.address import DEFAULT_PORT, BrokerAddress
from dueltable.garbage import collect_seldom
from dueltable.services.appliance import Appliance
from dueltable.services.bridge.service import Hardware
from dueltable.services.runner.camera_process import keep_camera
from dueltable.services.runner.display_process import CANNOT_SHOW, QUIT, keep_display
from dueltable.services.runner.loop import alongside
from dueltable.services.runner.stack import running_stack
from dueltable.services.runner.watchdog import Watchdog
from dueltable.services.web.address import WebAddress
from dueltable.storage import private_files
from dueltable.storage.data_folder import TableFiles
from dueltable.table_file.model import TableFile

log = logging.getLogger(__name__)

_NOTE_SECONDS = 2.0


def _note_broker(files: TableFiles, broker: BrokerAddress) -> None:
    with contextlib.suppress(OSError):
        private_files.create(files.broker_note)
        files.broker_note.write_text(str(broker), encoding="utf-8")


async def _keep_broker_note(files: TableFiles, broker: BrokerAddress) -> None:
    """It goes if the data folder is removed."""
    while True:
        await asyncio.sleep(_NOTE_SECONDS)
        with contextlib.suppress(OSError):
            if not files.broker_note.exists():
                _note_broker(files, broker)


async def serve_table(
    table: TableFile,
    files: TableFiles,
    broker: BrokerAddress | None,
    on_ready: Callable[[BrokerAddress], None],
    *,
    with_bridge: bool,
    display_arguments: Sequence[str] | None = None,
    web: WebAddress | None = None,
    on_web_ready: Callable[[WebAddress], None] = lambda _: None,
    camera_from: Path | None = None,
    table_file: Path | None = None,
    shutdown_file: Path | None = None,
) -> None:
    """`camera_from` is the table file, if its camera is to run too."""
    watchdog = Watchdog()
    async with (
        running_stack(
            table,
            files,
            broker,
            Hardware(),
            with_bridge=with_bridge,
            preferred_port=DEFAULT_PORT,
            shutdown="power-off" if shutdown_file else "stop",
        ) as stack,
        alongside(watchdog.follow(stack.daemon.journalled.activity, stack.daemon.bus)),
        contextlib.AsyncExitStack() as extras,
    ):
        _note_broker(files, stack.broker)
        await extras.enter_async_context(alongside(_keep_broker_note(files, stack.broker)))
        serving = asyncio.current_task()
        assert serving is not None
        checked = [f"--data={files.folder}", *(["--", str(table_file)] if table_file else [])]
        appliance = Appliance(stack.daemon, serving.cancel, shutdown_file, checked)
        await extras.enter_async_context(alongside(appliance.run()))
        gateway = None
        if web:
            from dueltable.services.runner.web_service import running_web

            gateway = await extras.enter_async_context(running_web(files, stack.broker, web))
        if camera_from:
            await extras.enter_async_context(alongside(keep_camera(stack.broker, camera_from)))
        collect_seldom()
        on_ready(stack.broker)
        if gateway:
            on_web_ready(gateway.address)
        if display_arguments is not None:
            code = await keep_display(stack.broker, display_arguments)
            if code == QUIT:
                return
            if code == CANNOT_SHOW:
                log.warning("Scoring goes on without a display. --headless skips this attempt.")
            else:
                log.info("The display was closed. Scoring goes on until Ctrl+C.")
        await asyncio.Event().wait()
