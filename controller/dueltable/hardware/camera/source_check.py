"""Whether the table file's `source` could give pictures, found without opening a camera."""

import contextlib
import os
import re
from pathlib import Path

from dueltable.hardware.camera import devices, extra
from dueltable.table_file.model import Camera


def source_problem(camera: Camera, folder: Path | None) -> str | None:
    """A clause. A camera that is merely unplugged is no problem."""
    if devices.is_picamera(camera) or devices.number_of(camera) is not None:
        return None
    if not str(camera.source).isprintable():
        return "it holds a control character"
    if devices.scheme_of(camera):
        return None
    path = devices.path_of(camera, folder)
    if re.fullmatch(r"/dev/(video\d+|v4l/by-(id|path)/.+-video-index0)", os.path.realpath(path)):
        return None
    if not _is_stored(path):
        is_name = devices.may_be_a_name(camera) or devices.named(camera)
        return None if is_name else devices.why_absent(camera, folder)
    if extra.is_installed():
        from dueltable.hardware.camera.sources import NoFrames, frames_from

        try:
            with contextlib.closing(frames_from(camera, folder)) as frames:
                next(frames)
        except NoFrames as error:
            return str(error)
    return None


def source_note(camera: Camera, folder: Path | None) -> str | None:
    """A name that is not listed may be a slip, or a camera that is unplugged."""
    if devices.is_picamera(camera) or not devices.may_be_a_name(camera):
        return None
    if devices.named(camera) or _is_stored(devices.path_of(camera, folder)):
        return None
    return f"{devices.why_absent(camera, folder)}. If that is a camera's name, plug it in."


def _is_stored(path: Path) -> bool:
    return os.path.isfile(path) or os.path.isdir(path)  # noqa: PTH112, PTH113 (never raise)
