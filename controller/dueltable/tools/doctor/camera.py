"""Whether there is a camera, and whether its service says that it sees the table."""

from collections.abc import Iterator
from pathlib import Path

from dueltable.hardware.camera import extra
from dueltable.table_file.model import Camera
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
from dueltable.table_file.model import Camera
frames = frames_from(Camera.model_validate_json(sys.argv[1]), pathlib.Path(sys.argv[2]))
try:
    height, width = next(frames).shape[:2]
except NoFrames as error:
    raise SystemExit(str(error))
frames.close()
print(f"{width} by {height}")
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
        yield _take_a_picture(target.table.camera, target.files.table_folder or Path())


def _take_a_picture(camera: Camera, folder: Path) -> Finding:
    settings = camera.model_dump_json(exclude_unset=True)
    taken, said = run_probe(_TAKE_A_PICTURE, settings, str(folder.absolute()))
    if not taken:
        return CAMERA.failure(f"The camera gives no picture: {said}.", _ABSENT_REMEDY)
    return CAMERA.ok(f"The camera gives pictures of {said}. Its view is judged during play.")
