"""The simulated stack in its own thread, as a rig that plain sequential code can play on."""

import asyncio
import contextlib
import threading
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import Future
from pathlib import Path
from typing import Any, TypeVar

from dueltable.bus.address import BrokerAddress
from dueltable.errors import DuelTableError
from dueltable.messages.observations import Observation
from dueltable.messages.readings import Button
from dueltable.messages.wire import Json
from dueltable.services.runner.loop import run_loop
from dueltable.sim.fake_node import HAS_PTY
from dueltable.sim.simulated_stack import SimulatedStack
from dueltable.table.state import TableState
from dueltable.table_file.model import TableFile

Result = TypeVar("Result")

_BROKER_SECONDS = 10


class WiredRig:
    def __init__(self, simulated: SimulatedStack, loop: asyncio.AbstractEventLoop) -> None:
        self.simulated = simulated
        self._loop = loop

    @property
    def state(self) -> Json:
        return self.simulated.state

    @property
    def table_state(self) -> TableState:
        return self.simulated.stack.daemon.journalled.state

    def send(self, command: Json) -> None:
        self.wait_for(self.simulated.send(command))

    def signal(self, device: str, value: int, button: Button | None = None) -> None:
        self.wait_for(self.simulated.signal(device, value, button))

    def see(self, sight: Observation) -> None:
        self.wait_for(self.simulated.see(sight))

    def advance(self, seconds: float) -> None:
        self.wait_for(self.simulated.advance(seconds))

    def call(self, action: Callable[[], Result]) -> Result:
        """Do something to the hardware, in the thread that owns it."""

        async def in_loop() -> Result:
            return action()

        return self.wait_for(in_loop())

    def wait_for(self, job: Coroutine[Any, Any, Result]) -> Result:
        return asyncio.run_coroutine_threadsafe(job, self._loop).result()


@contextlib.contextmanager
def wired_rig(
    file: TableFile,
    *,
    stepped: bool = True,
    data: Path | None = None,
    broker: BrokerAddress | None = None,
    pty: bool = HAS_PTY,
) -> Iterator[WiredRig]:
    started: Future[tuple[WiredRig, asyncio.Event]] = Future()

    async def serve() -> None:
        simulated, stop = SimulatedStack(file, stepped=stepped), asyncio.Event()
        try:
            async with (
                asyncio.timeout(_BROKER_SECONDS) as deadline,
                simulated.running(data, broker, pty=pty),
            ):
                deadline.reschedule(None)
                started.set_result((WiredRig(simulated, asyncio.get_running_loop()), stop))
                await stop.wait()
        except Exception as error:
            if started.done():
                raise
            late = DuelTableError(f"The broker at {broker or 'loopback'} did not answer.")
            started.set_exception(late if isinstance(error, TimeoutError) else error)

    thread = threading.Thread(target=lambda: run_loop(serve()), name="simulated-stack", daemon=True)
    thread.start()
    rig, stop = started.result()
    try:
        yield rig
    finally:
        with contextlib.suppress(RuntimeError):
            rig._loop.call_soon_threadsafe(stop.set)
        thread.join()
