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
from dueltable.tools.calibrate.measurements import (
    Measurements,
    earlier_measurements,
    new_measurements,
)
from dueltable.tools.calibrate.operator import Operator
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
    def measurements_path(self) -> Path:
        return self.file("shots.json")


async def calibrate_real_table(job: Job) -> tuple[Json, list[str]]:
    return await calibrate(job, HardwareReader(job.table, Hardware()), Operator())


async def calibrate(job: Job, reader: HardwareReader, operator: Operator) -> tuple[Json, list[str]]:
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
    measurements = (
        earlier_measurements(job.table, job.measurements_path)
        if job.resume
        else new_measurements(job.table)
    )
    referee = Referee(job.table, job.files, None if job.simulated else reader)
    reaching = referee.reached(job.broker) if job.save else contextlib.nullcontext()
    try:
        async with reaching:
            async with reader.connected():
                await Session(job.table, reader, operator, measurements).run(drills)
            results = await _finish(job, measurements, referee)
    except BaseException:
        if measurements.trials and not job.simulated:
            measurements.save(job.measurements_path)
            operator.say(
                f"\nShots kept: {len(measurements.trials)}. Add --resume to go on from there."
            )
        raise
    if not job.simulated:
        job.measurements_path.unlink(missing_ok=True)
    return results


async def _finish(job: Job, measurements: Measurements, referee: Referee) -> tuple[Json, list[str]]:
    if not measurements.trials:
        raise DuelTableError("Every drill was skipped, so nothing was changed.")
    rates, findings = conclude(job.table, measurements)
    kind = "Simulated calibration" if job.simulated else "Calibration"
    title = f'{kind} of table "{job.table.table.id}": {len(measurements.trials)} shots'
    plot = job.report or job.file("simulated.svg" if job.simulated else "calibration.svg")
    report: Path | None = plot
    try:
        plot.parent.mkdir(parents=True, exist_ok=True)
        plot.write_text(report_svg(title, findings, measurements), encoding="utf-8")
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
        "shots": len(measurements.trials),
        "report": report and str(report),
        "backup": backup and str(backup),
        "sensors": [asdict(finding) for finding in findings],
        "rates": dumped,
    }, lines
