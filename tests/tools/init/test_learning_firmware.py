"""`init` against the real firmware, on an emulated chip."""

import asyncio

from dueltable.hardware.firmware import tools
from dueltable.hardware.firmware.emulator import BOOT_SECONDS, Emulator
from dueltable.hardware.firmware.virtual_port import VirtualPort
from dueltable.messages.host_lines import name_line
from dueltable.table_file.loader import load_table
from dueltable.table_file.node_settings import settings_of
from hardware.firmware.helpers import knock, readings
from system import needs
from tools.init.builder import QUICK, Builder, sensor, table_of


async def keep_running(port):
    while True:
        port.exchange(0.004)
        await asyncio.sleep(0.001)


async def test_switched_off_piezos_and_both_kinds_of_beam_are_heard(tmp_path, monkeypatch):
    absent = tools.missing(tools.TO_EMULATE)
    needs(not absent, " ".join(absent))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    toml = table_of(
        sensor("block-1", node="north", piezo=0),
        sensor("goal-1", "goal", node="north", pin=0),
        sensor("gate-1", "gate", node="north", pin=1),
        nodes=["north"],
    )
    with Emulator() as chip, VirtualPort(chip) as port:
        async with Builder(tmp_path, toml) as builder:
            chip.run(BOOT_SECONDS)
            chip.tell(name_line("north"), *settings_of(load_table(builder.file))["north"].lines())
            chip.set_input(4, high=False)
            chip.run(BOOT_SECONDS)
            builder.ports.append(port.path)
            builder.closing.callback(asyncio.create_task(keep_running(port)).cancel)
            builder.begin(QUICK._replace(stillness=0.3))
            await builder.reads("Tap block-1")
            knock(chip, 3, after=BOOT_SECONDS)
            await builder.reads("through goal-1")
            chip.set_input(4, high=True)
            await builder.reads("through gate-1")
            chip.set_input(7, high=False)
            assert await builder.finished()
        chip.reset()
        chip.run(BOOT_SECONDS)
        knock(chip, 0)
        knock(chip, 3)
        assert [piezo for piezo, _ in readings("HIT", chip.run(0.05))] == [0], "nothing was saved"
    assert builder.wiring() == {
        "block-1": 'piezo 3 of node "north"',
        "goal-1": 'pin 4 of node "north"',
        "gate-1": 'pin 7 of node "north" inverted',
    }
