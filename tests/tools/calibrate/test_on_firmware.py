import asyncio

from dueltable.hardware.firmware import tools
from dueltable.hardware.firmware.emulator import BOOT_SECONDS, Emulator
from dueltable.hardware.firmware.virtual_port import VirtualPort
from dueltable.referee.calibration.drills import Drill
from dueltable.services.bridge.service import Hardware
from dueltable.services.runner.loop import alongside
from dueltable.table_file.loader import parse_table
from dueltable.tools.calibrate import hardware_reader as hearing
from dueltable.tools.calibrate.findings import conclude
from dueltable.tools.calibrate.hardware_reader import HardwareReader, within
from dueltable.tools.calibrate.notes import new_notes
from dueltable.tools.calibrate.owner import Owner
from dueltable.tools.calibrate.session import Session
from hardware.firmware.workshop import knock
from system import needs

TABLE = """
node = [{ id = "unnamed" }]
sensor = [{ id = "block", role = "terrain", node = "unnamed", piezo = 2 }]
"""


class EmulatedOwner(Owner):
    def __init__(self, chip, ears):
        self.chip, self.ears = chip, ears
        self.peaks = iter([8, 0, 300, 200])

    def arrive(self, ears):
        pass

    async def keep_still(self, seconds):
        end = self.chip.now + 0.3
        assert await within(30, lambda: self.chip.now > end)

    async def shoot(self, drill):
        await self.keep_still(0)
        knock(self.chip, 2, next(self.peaks))
        await self.keep_still(0)
        self.ears.push("ok", True, self.chip.now)


def test_the_real_firmware_listens_low_and_gives_its_waveforms(monkeypatch):
    absent = tools.missing(tools.TO_EMULATE)
    needs(not absent, " ".join(absent))
    monkeypatch.setattr(hearing, "ANSWER_SECONDS", 20)
    table = parse_table(TABLE)
    notes = new_notes(table)

    async def session(chip, port):
        ears = HardwareReader(table, Hardware(lambda: chip.now, None, lambda: [port.path]))
        node = ears.ports.nodes["unnamed"]

        async def run_chip():
            assert await within(30, lambda: port.is_open)
            while True:
                if (sent := port.exchange(0.004)) and node.online:
                    await within(30, lambda: node.last_seq == sent[-1].line.seq)
                await asyncio.sleep(0)

        drills = {Drill("block", ("block",), strength): 2 for strength in ("soft", "hard")}
        async with alongside(run_chip()), ears.listening():
            await Session(table, ears, EmulatedOwner(chip, ears), notes).run(drills)

    with Emulator() as chip, VirtualPort(chip) as port:
        chip.run(BOOT_SECONDS)
        asyncio.run(session(chip, port))
    rates, (finding,) = conclude(table, notes)
    assert (rates.hits["block"].times, rates.hits["block"].trials) == (3, 4)
    assert finding.threshold <= min(finding.hit_peaks) < 10
    assert {"quiet", "hard"} <= notes.waveforms["block"].keys()
