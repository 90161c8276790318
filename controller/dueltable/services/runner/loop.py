"""Runs jobs on an event loop: to their end, until a signal, or beside a block."""

import asyncio
import contextlib
import signal
from collections.abc import AsyncIterator, Coroutine
from typing import Any, TypeVar

Result = TypeVar("Result")


def run_loop(job: Coroutine[Any, Any, Result]) -> Result:
    # The bus needs a selector loop, which is not the default on Windows.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        return runner.run(job)


async def stoppable(job: Coroutine[Any, Any, Result]) -> Result:
    """A signal cancels it at once. The runner's own handler can leave an idle loop asleep."""
    if task := asyncio.current_task():
        # Windows has no such handlers. There the runner itself cancels the job on Ctrl+C.
        with contextlib.suppress(NotImplementedError):
            for number in (signal.SIGTERM, signal.SIGINT):
                asyncio.get_running_loop().add_signal_handler(number, task.cancel)
    return await job


def until_stopped(job: Coroutine[Any, Any, None]) -> None:
    with contextlib.suppress(asyncio.CancelledError, KeyboardInterrupt):
        run_loop(stoppable(job))


@contextlib.asynccontextmanager
async def alongside(job: Coroutine[Any, Any, None]) -> AsyncIterator[None]:
    """Run a job for the length of a block. If either fails, its own exception is raised."""
    try:
        async with asyncio.TaskGroup() as tasks:
            task = tasks.create_task(job)
            yield
            task.cancel()
    except BaseExceptionGroup as group:
        first: BaseException = group
        while isinstance(first, BaseExceptionGroup):
            first = first.exceptions[0]
        raise first from None
