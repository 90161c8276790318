"""Where frames come from. Each source gives them at its own pace, in blue, green and red."""

import contextlib
import itertools
import os
import re
import sys
import time
from collections.abc import Generator
from pathlib import Path

import cv2
import numpy as np

from dueltable.errors import DuelTableError, quote
from dueltable.hardware.camera.patterns import Array
from dueltable.table_file.model import Camera

FRAMES_A_SECOND = 10
PICAMERA = "picamera"
_STILLS = (".jpg", ".jpeg", ".png", ".bmp", ".tif", ".tiff", ".webp")
_WARMING_FRAMES = 10
"""A camera's first frames are taken while it finds its exposure."""

Frames = Generator[Array, None, None]


class NoFrames(DuelTableError):
    """Its message is a clause, to follow "the camera is unplugged: "."""


class Ended(NoFrames):
    """Opening it again would only repeat the past."""


def frames_from(camera: Camera, folder: Path | None) -> Frames:
    """They end only in `NoFrames`. A path is relative to `folder`, the table file's."""
    source = str(camera.source)
    if source.lower() == PICAMERA:
        return _picamera(camera)
    if re.fullmatch("[0-9]{1,3}", source):
        return _usb(int(source), camera)
    # Made absolute, so that OpenCV cannot take it for a URL or a pipeline.
    path = ((folder or Path()) / os.path.expanduser(source)).absolute()  # noqa: PTH111
    return _from_path(path, camera)


def _from_path(path: Path, camera: Camera) -> Frames:
    try:
        if path.is_char_device():
            yield from _usb(str(path), camera)
        elif path.is_dir():
            yield from _stills(path, camera)
        elif path.is_file():
            yield from _video(path)
    except OSError as error:
        raise NoFrames(f"{path} cannot be read: {error.strerror}") from None
    raise NoFrames(f"there is no camera, video or folder at {quote(path.name)} in {path.parent}")


def _usb(device: int | str, camera: Camera) -> Frames:
    capture = cv2.VideoCapture(device, cv2.CAP_V4L2 if sys.platform == "linux" else cv2.CAP_ANY)
    try:
        if not capture.isOpened():
            raise NoFrames(
                f"camera {device} cannot be opened: check its lead, that no other program has "
                "it, and that this user is in the video group"
            )
        # Uncompressed 1080p does not fit through USB 2, and refocusing changes the lens.
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, camera.width_px)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, camera.height_px)
        capture.set(cv2.CAP_PROP_AUTOFOCUS, 0)
        due = 0.0
        # Every frame is taken, so that none waits and grows old. Only some are decoded.
        for number in itertools.count():
            if not capture.grab():
                raise NoFrames(f"camera {device} has stopped: check its lead")
            if number >= _WARMING_FRAMES and time.monotonic() >= due:
                due = time.monotonic() + 0.9 / FRAMES_A_SECOND
                decoded, frame = capture.retrieve()
                if decoded:
                    yield frame
    finally:
        capture.release()


def _picamera(camera: Camera) -> Frames:
    try:
        from picamera2 import Picamera2
    except (ImportError, ValueError) as error:
        raise NoFrames(
            f"Picamera2 cannot be loaded ({error}): install the system package python3-picamera2, "
            "and make Duel Table's environment with --system-site-packages"
        ) from None
    try:
        with contextlib.closing(Picamera2()) as device:
            controls: dict[str, float] = {"FrameRate": FRAMES_A_SECOND}
            if "LensPosition" in device.camera_controls:
                controls |= {"AfMode": 0, "LensPosition": 1000 / camera.above_mm}
            # What libcamera calls RGB888 has blue first.
            picture = {"size": (camera.width_px, camera.height_px), "format": "RGB888"}
            device.configure(device.create_video_configuration(main=picture, controls=controls))
            device.start()
            for number in itertools.count():
                frame = device.capture_array()
                if number >= _WARMING_FRAMES:
                    yield frame
    except (IndexError, RuntimeError, OSError) as error:
        raise NoFrames(f"the Pi camera does not answer ({error}): check its ribbon") from None


def _video(path: Path) -> Frames:
    capture = cv2.VideoCapture(str(path))
    try:
        rate = capture.get(cv2.CAP_PROP_FPS)
        rate = rate if 0.5 <= rate <= 1000 else 30
        began, shown = time.monotonic(), 0
        for number in itertools.count():
            if not capture.grab():
                raise Ended(f"{path} has ended") if number else NoFrames(f"{path} is not a video")
            if number / rate >= shown / FRAMES_A_SECOND:
                decoded, frame = capture.retrieve()
                time.sleep(max(began + number / rate - time.monotonic(), 0))
                shown += 1
                if decoded:
                    yield frame
    finally:
        capture.release()


def _stills(folder: Path, camera: Camera) -> Frames:
    """Each in order of name, for long enough to be read. The last stays until another is added."""
    showings = round((camera.still_ms / 1000 + 0.7) * FRAMES_A_SECOND)
    shown: set[Path] = set()
    frame = None
    while True:
        stills = (p for p in folder.iterdir() if p.suffix.lower() in _STILLS and p not in shown)
        repeats = 1
        for path in sorted(stills, key=_in_counting_order):
            # One that is still being written is tried again.
            if (picture := _picture(path)) is not None:
                shown.add(path)
                frame, repeats = picture, showings
                break
        if frame is None:
            raise NoFrames(f"{folder} holds no picture that can be read")
        for _ in range(repeats):
            yield frame
            time.sleep(1 / FRAMES_A_SECOND)


def _picture(path: Path) -> Array | None:
    with contextlib.suppress(OSError, cv2.error):
        if path.is_file() and not path.name.startswith("."):
            return cv2.imdecode(np.frombuffer(path.read_bytes(), np.uint8), cv2.IMREAD_COLOR)
    return None


def _in_counting_order(path: Path) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(20), path.name.casefold())
