"""Which device or file the table file's `source` means, and the controls that OpenCV lacks."""

import contextlib
import os
import re
import struct
import sys
from pathlib import Path

from dueltable.errors import nearest, quote
from dueltable.table_file.model import Camera

PICAMERA = "picamera"
DEV, SYS = Path("/dev"), Path("/sys/class/video4linux")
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


def scheme_of(camera: Camera) -> str | None:
    """Of a stream's address."""
    match = re.match(r"(?i)(https?|rtsps?)://[^\s/]", str(camera.source))
    return match[1].lower() if match else None


def may_hold_a_password(camera: Camera) -> bool:
    return bool(re.search(r":/|:.*@|\?.*=", str(camera.source)))


def may_be_a_name(camera: Camera) -> bool:
    """Rather than a path, an address, or a slip for one of the other sources."""
    source = str(camera.source)
    other = re.search(r"[/\\@]|\.[A-Za-z]\w{1,3}$|^[-\d.:\s]+$|.{65}", source)
    return not (other or may_hold_a_password(camera) or nearest(source, [PICAMERA], 0.85))


def shown(camera: Camera) -> str:
    """No part of an address is ever repeated, since a password may stand anywhere in it."""
    if may_hold_a_password(camera):
        return f"{scheme_of(camera) or 'network'} stream"
    return str(camera.source)


def why_absent(camera: Camera, folder: Path | None) -> str:
    """A clause."""
    if may_hold_a_password(camera):
        return "a stream's address must begin with http://, https:// or rtsp://"
    path = path_of(camera, folder)
    absent = f"there is no camera, video or folder at {quote(path.name)} in {path.parent}"
    names = " and ".join(map(quote, listed().values())) if may_be_a_name(camera) else ""
    return absent + f"; the system lists {names}" * bool(names)


def listed() -> dict[Path, str]:
    """Each USB camera's device, with the name that Linux gives it."""
    found = {}
    for node in sorted(SYS.glob("video*"), key=lambda node: (len(node.name), node.name)):
        with contextlib.suppress(OSError):
            # A Pi lists its codecs here too, and a camera's other nodes give no pictures.
            if (node / "index").read_text().strip() == "0" and "platform" not in _bus_of(node):
                found[DEV / node.name] = (node / "name").read_text(errors="replace").strip()
    return found


def _bus_of(node: Path) -> str:
    return (node / "device/subsystem").resolve().name


def named(camera: Camera) -> list[Path]:
    """Linux cuts a name at 31 characters, and often says it twice, with a colon between."""
    wanted = str(camera.source).strip().casefold()
    return [
        device
        for device, name in listed().items()
        if name.casefold() in (wanted, wanted[:31].strip(), wanted.partition(" (usb-")[0])
        or name.casefold().partition(":")[0] == wanted
    ]


def device_of(camera: Camera) -> Path | None:
    """The listed one that it means just now, whether by number, name or path."""
    number = number_of(camera)
    meant = [Path(str(camera.source)), *named(camera)] if number is None else [device_for(number)]
    real = [Path(os.path.realpath(path)) for path in meant if str(path).isprintable()]
    return next((device for device in listed() if device in real), None)


def are_one(camera: Camera, other: Camera) -> bool:
    device = device_of(camera)
    return device == device_of(other) if device else camera.source == other.source


def source_for(device: Path) -> str:
    """What still means this camera after a replug or a restart."""
    name = listed().get(device, "")
    if name and may_be_a_name(by_name := Camera(source=name)) and named(by_name) == [device]:
        return name
    links = [*usb_cameras(), *sorted(DEV.glob("v4l/by-path/*-video-index0"))]
    return str(next((link for link in links if link.resolve() == device.resolve()), device))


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
