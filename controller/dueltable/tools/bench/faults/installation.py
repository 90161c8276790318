"""A whole table in a scratch folder: four processes, two nodes and a player."""

import asyncio
import contextlib
import sys
from collections.abc import AsyncIterator
from pathlib import Path
from random import Random

from dueltable.bus.address import LOOPBACK, BrokerAddress
from dueltable.bus.broker import free_port
from dueltable.services.runner.loop import alongside
from dueltable.storage.data_folder import TableFiles
from dueltable.tools.bench import wiring
from dueltable.tools.bench.faults import clocks
from dueltable.tools.bench.faults.cable import CabledNode
from dueltable.tools.bench.faults.ledger import tells_of_loss
from dueltable.tools.bench.faults.player import SENSOR, Player
from dueltable.tools.bench.faults.services import Service
from dueltable.tools.bench.faults.stored_rows import Rows
from dueltable.tools.bench.measured_process import keep_beating
from dueltable.tools.bench.own_broker import broker_command

_TABLE_ID = "bench-faults"


class Installation:
    """Make it inside the event loop that runs it."""

    def __init__(self, folder: Path, rng: Random, daemon_module: str) -> None:
        self.rng = rng
        self.files = TableFiles(folder / "data", _TABLE_ID)
        self.nodes = [
            CabledNode(name, folder, Random(rng.random())) for name in ("panel", "sensors")
        ]
        sensor = wiring.sensor(SENSOR, "surface", 'node = "sensors"\npiezo = 0')
        table = wiring.table_file(folder, _TABLE_ID, self.nodes, sensor)
        address = BrokerAddress(LOOPBACK, free_port())
        self.player = Player(address, _TABLE_ID, self.nodes[0], self.nodes[1], Random(rng.random()))
        self.broker_name, broker = broker_command(folder, address.port)
        shared = [str(table), f"--broker={address}", f"--data={self.files.folder}"]
        modules = {
            "daemon": [daemon_module, "daemon", *shared],
            "bridge": ["dueltable", "bridge", *shared],
            "display": ["dueltable.tools.bench.screen", str(address), _TABLE_ID, "800", "480"],
        }
        self.clocks = {name: clocks.Clocks(folder / f"{name}.clocks") for name in modules}
        self.services = {"broker": Service("broker", broker)}
        for name, module in modules.items():
            command = [sys.executable, "-m", clocks.__name__, str(self.clocks[name].path), *module]
            self.services[name] = Service(
                name, command, self._note_log if name == "daemon" else self._note_frame
            )
        self.harmed: tuple[Rows, Rows] | None = None
        """After damage: the rows that there were, and those that a file still held."""
        self.loss_logged = False
        self._drawn = -1
        self._frame = asyncio.Event()

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with contextlib.AsyncExitStack() as parts:
            for node in self.nodes:
                parts.callback(node.close)
            jobs = [service.keep() for service in self.services.values()]
            for job in (*jobs, keep_beating(self.nodes), self.player.bus.run()):
                await parts.enter_async_context(alongside(job))
            yield

    async def resumed(self) -> None:
        """Presses and commands work again, and the overlay has drawn what they did."""
        await self.player.resumed()
        seq = self.player.ledger.state["seq"]
        while self._drawn < seq:
            self._frame.clear()
            await self._frame.wait()

    def _note_log(self, line: str) -> None:
        self.loss_logged |= tells_of_loss(line)

    def _note_frame(self, line: str) -> None:
        if (seq := line.partition(" ")[0]).isdecimal():
            self._drawn = int(seq)
            self._frame.set()
