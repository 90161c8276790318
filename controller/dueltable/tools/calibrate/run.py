"""One calibration from start to end. Nothing changes until the last shot has been taken."""

import contextlib
import os
from dataclasses import asdict, dataclass
from pathlib import Path
from urllib.parse import quote

from platformdirs import user_cache_path
from pydantic import TypeAdapter

from dueltable.bus.address import BrokerAddress
from dueltable.errors import DuelTableError, UsageError
from dueltable.messages.wire import Json
from dueltable.referee.calibration.drills import drills_for
from dueltable.referee.calibration.rates import Calibration
from dueltable.services.bridge.service import Hardware
from dueltable.storage.data_folder import TableFiles
from dueltable.table_file.model import TableFile
from dueltable.tools.calibrate.findings import conclude, in_lines
from dueltable.tools.calibrate.hardware_reader import HardwareReader
from dueltable.tools.calibrate.notes import Notes, earlier_notes, new_notes
from dueltable.tools.calibrate.owner import Owner
from dueltable.tools.calibrate.plots import report_svg
from dueltable.tools.calibrate.saving import Referee, write_thresholds
from dueltable.tools.calibrate.session import Session


@dataclass(frozen=True)
class Job:
    path: Path
    table: TableFile
    files: TableFiles
    broker: BrokerAddress | None = None
    report: Path | None = None
    quick: bool = False
    resume: bool = False
    save: bool = True
    simulated: bool = False

    def file(self, ending: str) -> Path:
        # An installed table's folder is the daemon's alone.
        folder = self.files.folder if self.files.writable else user_cache_path("dueltable", False)
        return folder / f"{quote(self.files.table_id, safe='')[:100]}-{ending}"

    @property
    def notes_path(self) -> Path:
        return self.file("shots.json")


async def calibrate_real_table(job: Job) -> tuple[Json, list[str]]:
    return await calibrate(job, HardwareReader(job.table, Hardware()), Owner())


async def calibrate(job: Job, ears: HardwareReader, owner: Owner) -> tuple[Json, list[str]]:
    """The results, as JSON and as lines of text."""
    sensors = [s for s in job.table.sensors if not s.mqtt or job.broker or job.simulated]
    if not (drills := drills_for(sensors, quick=job.quick)):
        raise UsageError(
            f"{job.path}: has no surface, terrain or edge sensor to calibrate. "
            "(Those with mqtt = true need --broker.)"
        )
    has_piezos = any(sensor.piezo is not None for sensor in sensors)
    if job.save and has_piezos and not os.access(job.path.resolve().parent, os.W_OK):
        raise DuelTableError(f"{job.path}: this user may not write thresholds in its folder.")
    notes = earlier_notes(job.table, job.notes_path) if job.resume else new_notes(job.table)
    referee = Referee(job.table, job.files, None if job.simulated else ears)
    reaching = referee.reached(job.broker) if job.save else contextlib.nullcontext()
    try:
        async with reaching:
            async with ears.listening():
                await Session(job.table, ears, owner, notes).run(drills)
            results = await _finish(job, notes, referee)
    except BaseException:
        if notes.trials and not job.simulated:
            notes.save(job.notes_path)
            owner.say(f"\nShots kept: {len(notes.trials)}. Add --resume to go on from there.")
        raise
    if not job.simulated:
        job.notes_path.unlink(missing_ok=True)
    return results


async def _finish(job: Job, notes: Notes, referee: Referee) -> tuple[Json, list[str]]:
    if not notes.trials:
        raise DuelTableError("Every drill was skipped, so nothing was changed.")
    rates, findings = conclude(job.table, notes)
    kind = "Simulated calibration" if job.simulated else "Calibration"
    title = f'{kind} of table "{job.table.table.id}": {len(notes.trials)} shots'
    plot = job.report or job.file("simulated.svg" if job.simulated else "calibration.svg")
    report: Path | None = plot
    try:
        plot.parent.mkdir(parents=True, exist_ok=True)
        plot.write_text(report_svg(title, findings, notes), encoding="utf-8")
        plotted = f"The waveforms are plotted in {report}."
    except OSError as error:
        plotted, report = f"The plot could not be written to {report}: {error.strerror}.", None
    lines = [title, "", *in_lines(rates, findings), "", plotted]
    dumped, backup = TypeAdapter(Calibration).dump_python(rates, mode="json"), None
    if job.save:
        thresholds = {each.id: each.threshold for each in findings if each.threshold}
        if backup := write_thresholds(job.path, thresholds):
            lines.append(f"The thresholds are in {job.path}; it was backed up as {backup.name}.")
        await referee.give(dumped)
        lines.append("The referee has the rates. Start the table, or install it, again to play.")
    else:
        lines.append("The table file and the journal were not changed.")
    return {
        "table": job.table.table.id,
        "simulated": job.simulated,
        "saved": job.save,
        "shots": len(notes.trials),
        "report": report and str(report),
        "backup": backup and str(backup),
        "sensors": [asdict(finding) for finding in findings],
        "rates": dumped,
    }, lines
