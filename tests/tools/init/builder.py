"""Someone at a new table, who reads what `init` asks and taps, presses or types."""

import asyncio
import contextlib
import os
import time

from gpiozero.pins.mock import MockFactory

from dueltable.sim.fake_node import FakeNode
from dueltable.table_file.loader import load_table
from dueltable.table_file.wiring import wires
from dueltable.tools.init.learn_file import Inputs, learn_file
from dueltable.tools.init.wizard import Pace

QUICK = Pace(stillness=0.05, quiet=0.03)


class Builder:
    def __init__(self, folder, toml):
        self.file = folder / "table.toml"
        self.file.write_text(toml)
        self.pins = MockFactory()
        self.ports = []
        self.said = []
        self.closing = contextlib.ExitStack()
        self._read = 0
        self._keyboard, self._keys = os.pipe()

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        self.wizard.cancel()
        await asyncio.gather(self.wizard, return_exceptions=True)
        os.close(self._keys)
        self.closing.close()

    def node(self, name):
        node = FakeNode(name, time.monotonic, self.file.parent)
        self.closing.callback(node.close)
        self.ports.append(node.port)
        return node

    def begin(self, pace=QUICK, keyboard=True):
        inputs = Inputs(self.ports, self._keyboard if keyboard else None, self.pins)
        self.wizard = asyncio.create_task(learn_file(self.file, inputs, self.said.append, pace))

    async def reads(self, words):
        """Waits for the next line that has those words."""
        deadline = time.monotonic() + 30
        while True:
            while self._read < len(self.said):
                self._read += 1
                if words in self.said[self._read - 1]:
                    return self.said[self._read - 1]
            assert time.monotonic() < deadline and not self.wizard.done(), (self.wizard, self.said)
            await asyncio.sleep(0.002)

    async def finished(self):
        return await asyncio.wait_for(self.wizard, 30)

    def types(self, line):
        os.write(self._keys, f"{line}\n".encode())

    def pulses(self, gpio, times=1):
        pin = self.pins.pin(gpio)
        rest, active = (pin.drive_high, pin.drive_low)[:: 1 if pin.state else -1]
        for _ in range(times):
            active()
            rest()

    def wiring(self):
        return {
            wire.button or wire.device: f"{wire.terminal}{' inverted' * wire.invert}"
            for wire in wires(load_table(self.file))
        }


def table_of(*sections, nodes=()):
    listed = "".join(f'[[node]]\nid = "{node}"\n' for node in nodes)
    return f'# Mine\n[table]\nid = "main"\n{listed}' + "".join(sections)


def sensor(name, role="terrain", **wiring):
    keys = "".join(f"{key} = {value!r}\n" for key, value in wiring.items())
    return f'[[sensor]]\nid = "{name}"\nrole = "{role}"\n{keys}'


def panel(node=None, **buttons):
    keys = "".join(f"{key} = {value}\n" for key, value in buttons.items())
    return (
        f'[[panel]]\nid = "shared"\n{f"node = {node!r}" if node else ""}\n[panel.buttons]\n{keys}'
    )
