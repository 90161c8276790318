"""A broker in a process of its own: Mosquitto where it is installed, and else the embedded one."""

import asyncio
import contextlib
import shutil
import sys
from collections.abc import AsyncIterator
from pathlib import Path

from dueltable.bus.address import LOOPBACK, BrokerAddress
from dueltable.bus.broker import embedded_broker, free_port


def find_mosquitto() -> str | None:
    return shutil.which("mosquitto") or shutil.which("mosquitto", path="/usr/sbin")


def broker_command(folder: Path, port: int, *settings: str) -> tuple[str, list[str]]:
    """Its name, and the command that starts it. `settings` are further lines for Mosquitto."""
    if (program := find_mosquitto()) is None:
        return "embedded", [sys.executable, "-m", __name__, str(port)]
    lines = [f"listener {port} {LOOPBACK}", "allow_anonymous true", "set_tcp_nodelay true"]
    file = folder / "mosquitto.conf"
    file.write_text("\n".join([*lines, *settings, "log_dest none\n"]), encoding="utf-8")
    return "Mosquitto", [program, "-c", str(file)]


@contextlib.asynccontextmanager
async def own_broker(folder: Path, *settings: str) -> AsyncIterator[tuple[str, BrokerAddress]]:
    name, command = broker_command(folder, port := free_port(), *settings)
    process = await asyncio.create_subprocess_exec(*command)
    try:
        while process.returncode is None and not await _listens(port):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        yield name, BrokerAddress(LOOPBACK, port)
    finally:
        with contextlib.suppress(ProcessLookupError):
            process.terminate()
        await process.wait()


async def _listens(port: int) -> bool:
    with contextlib.suppress(OSError):
        (await asyncio.open_connection(LOOPBACK, port))[1].close()
        return True
    return False


async def _serve(port: int) -> None:
    async with embedded_broker(port):
        await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(_serve(int(sys.argv[1])))
