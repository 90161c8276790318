"""The bench's own child processes, started again as systemd would start them."""

import asyncio
import contextlib
import os
import re
import signal
from collections.abc import Callable, Sequence

from dueltable.package_data import shipped

_SYSTEMD_DEFAULT_SECONDS = 0.1


def restart_seconds(service: str) -> float:
    """How long an installed table waits before it starts that service again."""
    if service == "broker":
        return _SYSTEMD_DEFAULT_SECONDS
    unit = shipped(f"config/systemd/dueltable-{service}.service").read_text(encoding="utf-8")
    return float(re.findall(r"^RestartSec=([\d.]+)$", unit, re.MULTILINE)[-1])


def _kill(process: asyncio.subprocess.Process) -> None:
    # Process.kill would reap a child that has just died, before asyncio does.
    if process.returncode is None:
        with contextlib.suppress(ProcessLookupError):
            os.kill(process.pid, signal.SIGKILL)


class Service:
    def __init__(
        self, name: str, command: Sequence[str], on_line: Callable[[str], None] = lambda _: None
    ) -> None:
        self.name = name
        self.crashes: list[str] = []
        """Exits that the bench did not cause, and tracebacks."""
        self._command = command
        self._on_line = on_line
        self._process: asyncio.subprocess.Process | None = None
        self._killed = self._rebooting = False
        self._may_start = asyncio.Event()
        self._may_start.set()

    @property
    def pid(self) -> int:
        assert self._process is not None
        return self._process.pid

    async def keep(self) -> None:
        pause = restart_seconds(self.name)
        while True:
            await self._may_start.wait()
            self._killed = False
            self._process = process = await asyncio.create_subprocess_exec(
                *self._command,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.STDOUT,
            )
            try:
                last_words = await self._listen(process)
                await process.wait()
                if not self._killed:
                    self.crashes.append(f"The {self.name} stopped by itself: {last_words}")
            finally:
                _kill(process)
                await process.communicate()
            await asyncio.sleep(0 if self._rebooting else pause)

    async def kill(self, *, stay_down: bool = False) -> None:
        """With SIGKILL, so that it cannot tidy up."""
        assert self._process is not None
        self._killed, self._rebooting = True, stay_down
        if stay_down:
            self._may_start.clear()
        _kill(self._process)
        await self._process.wait()

    def allow_start(self) -> None:
        self._may_start.set()

    async def _listen(self, process: asyncio.subprocess.Process) -> str:
        assert process.stdout is not None
        line, in_traceback = "", False
        async for raw in process.stdout:
            line = raw.decode(errors="replace").rstrip()
            if in_traceback and not line.startswith(" "):
                self.crashes.append(f"The {self.name} logged {line}")
            in_traceback = line.startswith("Traceback") or (in_traceback and line.startswith(" "))
            self._on_line(line)
        return line
