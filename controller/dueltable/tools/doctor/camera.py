"""Whether there is a camera, and whether its service says that it sees the table."""

from collections.abc import Iterator
from pathlib import Path

from dueltable.hardware.camera import extra
from dueltable.table_file.model import TableFile
from dueltable.tools.doctor.broker import service_remedy
from dueltable.tools.doctor.broker_probe import BrokerReport
from dueltable.tools.doctor.findings import Check, Finding
from dueltable.tools.doctor.subprocess_probe import run_probe
from dueltable.tools.doctor.target import Target

CAMERA = Check("camera")
_VIEW_REMEDY = (
    "Stop the table, and see its picture with: dueltable calibrate TABLE.toml --only camera"
)
_ABSENT_REMEDY = (
    "Plug it in, or correct `source` under [camera]. To play without one, remove that section."
)
_TAKE_A_PICTURE = """
import pathlib, sys
from dueltable.hardware.camera.sources import NoFrames, frames_from
from dueltable.hardware.tracker.observer import TrackingObserver
from dueltable.table_file.model import TableFile
table = TableFile.model_validate_json(sys.stdin.buffer.read())
frames = frames_from(table.camera, pathlib.Path(sys.argv[1]))
try:
    frame = next(frames)
except NoFrames as error:
    raise SystemExit(str(error))
frames.close()
trouble = ""
if table.camera.tracking:
    (observer := TrackingObserver(table)).feed(frame, 0)
    trouble = observer.problem or ""
print(f"{frame.shape[1]} by {frame.shape[0]};{trouble}")
"""


def check_camera(target: Target, found: BrokerReport | None) -> Iterator[Finding]:
    """A camera that gives no picture is a failure, as a missing node is. A poor view is not."""
    if target.table.camera is None:
        return
    if found and found.is_running("camera"):
        health = found.health["camera"]
        if health.condition == "unplugged":
            summary = " ".join(health.warnings) or "The camera gives no picture."
            yield CAMERA.failure(summary, _ABSENT_REMEDY)
        elif health.condition != "ok":
            yield CAMERA.warning(
                " ".join(health.warnings) or "The camera is starting.", _VIEW_REMEDY
            )
        elif advice := " ".join(health.advice or ()):
            yield CAMERA.warning("The camera sees the table, but could see it better.", advice)
        else:
            yield CAMERA.ok("The camera sees the table.")
    elif not extra.is_installed():
        yield CAMERA.failure("The camera needs OpenCV and numpy.", extra.INSTALL)
    elif found and found.problem:
        yield CAMERA.skipped("It was not opened, since a table that cannot be asked may have it.")
    elif target.installed or (found and found.is_running("daemon")):
        remedy = service_remedy("camera") if target.installed else "Use `dueltable run`."
        yield CAMERA.failure("The camera's service is not running.", remedy)
    else:
        yield _take_a_picture(target.table, target.files.table_folder or Path())


def _take_a_picture(table: TableFile, folder: Path) -> Finding:
    # Not as an argument, where other users could read a stream's password.
    settings = table.model_dump_json(include={"table", "camera"}, exclude_unset=True)
    taken, said = run_probe(_TAKE_A_PICTURE, str(folder.absolute()), given=settings)
    if not taken:
        return CAMERA.failure(f"The camera gives no picture: {said}.", _ABSENT_REMEDY)
    size, _, trouble = said.partition(";")
    if trouble:
        return CAMERA.warning(f"The camera cannot see the table: {trouble}.", _VIEW_REMEDY)
    if table.camera and table.camera.tracking and not table.camera.corners:
        summary = f"The camera gives pictures of {size}, but nobody has confirmed the outline."
        return CAMERA.warning(summary, _VIEW_REMEDY)
    return CAMERA.ok(f"The camera gives pictures of {size}. Its view is judged during play.")
