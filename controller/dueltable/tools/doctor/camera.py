"""Whether the camera sees the table, going by its service's health."""

from collections.abc import Iterator

from dueltable.hardware.camera import extra
from dueltable.tools.doctor.broker import service_remedy
from dueltable.tools.doctor.broker_probe import BrokerReport
from dueltable.tools.doctor.findings import Check, Finding
from dueltable.tools.doctor.target import Target

CAMERA = Check("camera")
_VIEW_REMEDY = (
    "Stop the table, and see its picture with: dueltable calibrate TABLE.toml --only camera"
)


def check_camera(target: Target, found: BrokerReport | None) -> Iterator[Finding]:
    """A table can be played without its camera, so these are only warnings."""
    if target.table.camera is None:
        return
    if found and found.is_running("camera"):
        health = found.health["camera"]
        if health.condition != "ok":
            yield CAMERA.warning(
                " ".join(health.warnings) or "The camera is starting.", _VIEW_REMEDY
            )
        elif advice := " ".join(health.advice or ()):
            yield CAMERA.warning("The camera sees the table, but could see it better.", advice)
        else:
            yield CAMERA.ok("The camera sees the table.")
    elif not extra.is_installed():
        yield CAMERA.warning("The camera needs OpenCV and numpy.", extra.INSTALL)
    elif found and found.is_running("daemon"):
        remedy = service_remedy("camera") if target.installed else "Use `dueltable run`."
        yield CAMERA.warning("The camera's service is not running.", remedy)
    else:
        yield CAMERA.skipped("It is judged while the table runs, or by `dueltable calibrate`.")
