"""Opens every input that a wire could end on, and gathers what they hear into one queue."""

import asyncio
import contextlib
import os
import threading
import time
from collections.abc import AsyncIterator, Callable, Sequence
from typing import Any

from dueltable.hardware.gpio import Gpio
from dueltable.hardware.serial.port_reader import device_of
from dueltable.table_file.model import TableFile
from dueltable.table_file.node_settings import settings_of
from dueltable.table_file.wiring import Terminal, Wire, wires
from dueltable.tools.init.draft import FREE_GPIO
from dueltable.tools.init.events import Event, Signal, Typed
from dueltable.tools.init.node_listener import NodeListener

Say = Callable[[str], None]


class InputListener:
    def __init__(self) -> None:
        self.events: asyncio.Queue[Event] = asyncio.Queue()
        self.ports: dict[str, str] = {}
        """By node id."""
        self.has_gpio = False
        self._loop = asyncio.get_running_loop()

    def hear(self, event: Event) -> None:
        """From any thread."""
        with contextlib.suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self.events.put_nowait, event)

    def read_keyboard(self, descriptor: int | None) -> None:
        threading.Thread(target=self._read_lines, args=(descriptor,), daemon=True).start()

    def _read_lines(self, descriptor: int | None) -> None:
        # Unbuffered, since a thread that holds stdin's lock would abort Python's exit.
        unfinished = b""
        with contextlib.suppress(OSError):
            while descriptor is not None and (data := os.read(descriptor, 1024)):
                *lines, unfinished = (unfinished + data).split(b"\n")
                for line in lines:
                    self.hear(Typed(line.decode(errors="replace").strip().lower()))
        self.hear(Typed(None))


@contextlib.asynccontextmanager
async def open_inputs(
    table: TableFile, ports: Sequence[str], say: Say, pin_factory: Any = None
) -> AsyncIterator[InputListener]:
    """Says what it found, and how to mend what it could not open."""
    inputs = InputListener()
    roles = {node: settings.role for node, settings in settings_of(table).items()}
    with contextlib.ExitStack() as opened:
        listeners = [NodeListener(port, roles, inputs.hear) for port in _distinct(ports)]
        for listener in listeners:
            opened.callback(listener.close)
        opened.callback(_open_gpio(inputs, table, say, pin_factory).close)
        for listener in listeners:
            await asyncio.to_thread(listener.ready.wait, 30)
            _admit(inputs, listener, say)
        for node in roles:
            if node not in inputs.ports:
                say(f'Node "{node}" was not found. Plug it in; a new one needs `dueltable flash`.')
        yield inputs


def _distinct(ports: Sequence[str]) -> list[str]:
    """A device may have several names, but can have only one reader."""
    return list({device_of(port): port for port in ports}.values())


def _admit(inputs: InputListener, listener: NodeListener, say: Say) -> None:
    if listener.node and listener.node not in inputs.ports:
        inputs.ports[listener.node] = listener.port
        say(f'Found node "{listener.node}" on {listener.port}.')
        return
    listener.close()
    why = listener.trouble or "it does not answer"
    if listener.node:
        why = f'it is a second node "{listener.node}"; rename it with `dueltable flash`'
    elif "another program" in why:
        why += "; if that is a running table, stop it"
    say(f"Leaving out {listener.port}: {why}.")


def _open_gpio(inputs: InputListener, table: TableFile, say: Say, pin_factory: Any) -> Gpio:
    def on_edge(wire: Wire, active: int, t: float) -> None:
        inputs.events.put_nowait(Signal(wire.terminal, t, low=bool(active)))

    planned = {wire.terminal for wire in wires(table) if wire.terminal.node is None}
    terminals = planned.union(Terminal(None, "gpio", number) for number in FREE_GPIO)
    probes = [Wire(terminal, "") for terminal in sorted(terminals)]
    gpio = Gpio(probes, time.monotonic, on_edge, pin_factory)
    inputs.has_gpio = len(gpio.failures) < len(probes)
    failures = {why: None for wire, why in gpio.failures.items() if wire.terminal in planned}
    for why in failures:
        say(f"Cannot listen to the Pi's pins: {why}.")
    if any("busy" in why for why in failures):
        say("If a table is running, stop it.")
    return gpio
