import asyncio

from dueltable.hardware.firmware import tools
from dueltable.hardware.firmware.emulator import BOOT_SECONDS, Emulator
from dueltable.hardware.firmware.virtual_port import VirtualPort
from dueltable.referee.calibration.drills import Drill
from dueltable.services.bridge.service import Hardware
from dueltable.services.runner.loop import alongside
from dueltable.table_file.loader import parse_table
from dueltable.tools.calibrate import hardware_reader
from dueltable.tools.calibrate.findings import conclude
from dueltable.tools.calibrate.hardware_reader import HardwareReader, within
from dueltable.tools.calibrate.measurements import new_measurements
from dueltable.tools.calibrate.operator import Operator
from dueltable.tools.calibrate.session import Session
from hardware.firmware.helpers import knock
from system import needs

TABLE = """
node = [{ id = "unnamed" }]
sensor = [{ id = "block", role = "terrain", node = "unnamed", piezo = 2 }]
"""


class EmulatedOperator(Operator):
    def __init__(self, chip, reader):
        self.chip, self.reader = chip, reader
        self.peaks = iter([8, 0, 300, 200])

    def arrive(self, reader):
        pass

    async def keep_still(self, seconds):
        end = self.chip.now + 0.3
        assert await within(30, lambda: self.chip.now > end)

    async def shoot(self, drill):
        await self.keep_still(0)
        knock(self.chip, 2, next(self.peaks))
        await self.keep_still(0)
        self.reader.push("ok", True, self.chip.now)


def test_the_real_firmware_listens_low_and_gives_its_waveforms(monkeypatch):
    absent = tools.missing(tools.TO_EMULATE)
    needs(not absent, " ".join(absent))
    monkeypatch.setattr(hardware_reader, "ANSWER_SECONDS", 20)
    table = parse_table(TABLE)
    measurements = new_measurements(table)

    async def session(chip, port):
        reader = HardwareReader(table, Hardware(lambda: chip.now, None, lambda: [port.path]))
        node = reader.ports.nodes["unnamed"]

        async def run_chip():
            assert await within(30, lambda: port.is_open)
            while True:
                if (sent := port.exchange(0.004)) and node.online:
                    await within(30, lambda: node.last_seq == sent[-1].line.seq)
                await asyncio.sleep(0)

        drills = {Drill("block", ("block",), strength): 2 for strength in ("soft", "hard")}
        async with alongside(run_chip()), reader.connected():
            await Session(table, reader, EmulatedOperator(chip, reader), measurements).run(drills)

    with Emulator() as chip, VirtualPort(chip) as port:
        chip.run(BOOT_SECONDS)
        asyncio.run(session(chip, port))
    rates, (finding,) = conclude(table, measurements)
    assert (rates.hits["block"].times, rates.hits["block"].trials) == (3, 4)
    assert finding.threshold <= min(finding.hit_peaks) < 10
    assert {"quiet", "hard"} <= measurements.waveforms["block"].keys()
