"""Whether the camera sees the table, going by its service's health."""

from collections.abc import Iterator

from dueltable.hardware.camera import extra
from dueltable.tools.doctor.broker import service_remedy
from dueltable.tools.doctor.broker_probe import BrokerReport
from dueltable.tools.doctor.findings import Check, Finding
from dueltable.tools.doctor.target import Target

CAMERA = Check("camera")
_LOOK = "Stop the table, and see its picture with: dueltable calibrate TABLE.toml --only camera"


def check_camera(patient: Target, found: BrokerReport | None) -> Iterator[Finding]:
    """A table can be played without its camera, so these are only warnings."""
    if patient.table.camera is None:
        return
    if found and found.is_running("camera"):
        health = found.health["camera"]
        if health.get("condition") != "ok":
            yield CAMERA.warning(_words(health.get("warnings")) or "The camera is starting.", _LOOK)
        elif advice := _words(health.get("advice")):
            yield CAMERA.warning("The camera sees the table, but could see it better.", advice)
        else:
            yield CAMERA.ok("The camera sees the table.")
    elif not extra.is_installed():
        yield CAMERA.warning("The camera needs OpenCV and numpy.", extra.INSTALL)
    elif found and found.is_running("daemon"):
        remedy = service_remedy("camera") if patient.installed else "Use `dueltable run`."
        yield CAMERA.warning("The camera's service is not running.", remedy)
    else:
        yield CAMERA.skipped("It is judged while the table runs, or by `dueltable calibrate`.")


def _words(sentences: object) -> str:
    return " ".join(map(str, sentences)) if isinstance(sentences, list) else ""
