"""Which device or file the table file's `source` means, and the controls that OpenCV lacks."""

import contextlib
import os
import re
import struct
import sys
from pathlib import Path

from dueltable.errors import quote
from dueltable.table_file.model import Camera

PICAMERA = "picamera"
DEV = Path("/dev")
_VIDIOC_S_CTRL, _V4L2_CID_POWER_LINE_FREQUENCY = 0xC008561C, 0x00980918
_POWER_LINE_CHOICES = {50: 1, 60: 2}
_ZONES_OF_60_HZ = re.compile(
    "America/(?!Argentina|Asuncion|Jamaica|La_Paz|Montevideo|Santiago)"
    "|US/|Canada/|Honolulu|Manila|Riyadh|Seoul|Taipei"
)

_lasting_names: dict[Path, Path] = {}
"""For each device that has been opened, udev's name for the camera that it was."""


def is_picamera(camera: Camera) -> bool:
    return str(camera.source).lower() == PICAMERA


def number_of(camera: Camera) -> int | None:
    match = re.fullmatch("(?:/dev/video)?([0-9]{1,3})", str(camera.source))
    return int(match[1]) if match and int(match[1]) <= 255 else None


def path_of(camera: Camera, folder: Path | None) -> Path:
    """Absolute, so that OpenCV cannot take it for a URL or a pipeline."""
    return ((folder or Path()) / os.path.expanduser(str(camera.source))).absolute()  # noqa: PTH111


def why_absent(camera: Camera, folder: Path | None) -> str:
    """A clause. An address is not repeated, since it may hold a password and this is published."""
    if re.search("://|:.*@", str(camera.source)):
        return "a network camera cannot be used"
    path = path_of(camera, folder)
    return f"there is no camera, video or folder at {quote(path.name)} in {path.parent}"


def usb_cameras() -> list[Path]:
    """Their names hold through a replug. A camera's other nodes give no pictures."""
    return sorted(link for link in DEV.glob("v4l/by-id/*-video-index0") if link.exists())


def device_for(number: int) -> Path:
    """Linux gives a replugged camera a new number if the old one was still open."""
    device = DEV / f"video{number}"
    if device in _lasting_names:
        return _lasting_names[device]
    # Any other number was chosen to avoid some camera, such as a laptop's own.
    if number == 0 and not device.exists() and len(cameras := usb_cameras()) == 1:
        return cameras[0]
    return device


def remember(number: int, opened: Path) -> None:
    for name in usb_cameras():
        if name.resolve() == opened.resolve():
            _lasting_names[DEV / f"video{number}"] = name


def mains_hz(camera: Camera) -> int:
    zone = os.environ.get("TZ") or os.path.realpath("/etc/localtime")
    return camera.mains_hz or (60 if _ZONES_OF_60_HZ.search(zone) else 50)


def set_anti_flicker(device: Path, hz: int) -> None:
    """A camera without the control is used as it is."""
    if sys.platform == "linux":
        import fcntl

        control = struct.pack("Ii", _V4L2_CID_POWER_LINE_FREQUENCY, _POWER_LINE_CHOICES[hz])
        with contextlib.suppress(OSError), device.open("rb", buffering=0) as file:
            fcntl.ioctl(file, _VIDIOC_S_CTRL, control)
