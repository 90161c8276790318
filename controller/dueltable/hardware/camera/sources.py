"""Where frames come from. Each source gives them at its own pace, in blue, green and red."""

import contextlib
import itertools
import re
import sys
import time
import zlib
from collections import deque
from collections.abc import Generator
from pathlib import Path

import cv2
import numpy as np

from dueltable.errors import DuelTableError
from dueltable.hardware.camera import devices
from dueltable.hardware.camera.light import is_blank
from dueltable.hardware.camera.patterns import Array
from dueltable.table_file.model import Camera

FRAMES_A_SECOND = 10
_STILLS = (".jpg", ".jpeg", ".png", ".bmp", ".tif", ".tiff", ".webp")
_WARMING_FRAMES = 10
"""A camera's first frames are taken while it finds its exposure."""
_REPEATED_FRAMES = 25
_PICAMERA_SECONDS = 5.0

Frames = Generator[Array, None, None]


class NoFrames(DuelTableError):
    """Its message is a clause, to follow "the camera gives no picture: "."""


class Ended(NoFrames):
    """Opening it again would only repeat the past."""


def frames_from(camera: Camera, folder: Path | None) -> Frames:
    """They end only in `NoFrames`. A path is relative to `folder`, the table file's."""
    if devices.is_picamera(camera):
        return _live(_picamera(camera))
    if (number := devices.number_of(camera)) is not None:
        return _live(_usb(number, camera))
    return _from_path(camera, folder)


def _from_path(camera: Camera, folder: Path | None) -> Frames:
    path = devices.path_of(camera, folder)
    try:
        if path.is_char_device():
            yield from _live(_usb(path, camera))
        elif path.is_dir():
            yield from _stills(path, camera)
        elif path.is_file():
            yield from _video(path)
    except OSError as error:
        raise NoFrames(f"{path} cannot be read: {error.strerror}") from None
    raise NoFrames(devices.why_absent(camera, folder))


def _live(frames: Frames) -> Frames:
    """Noise makes each true frame differ, so one that comes again is a driver's stale buffer."""
    recent, repeats = deque[int](maxlen=_WARMING_FRAMES), 0
    with contextlib.closing(frames):
        for number, frame in enumerate(frames):
            digest = zlib.crc32(frame[::8].tobytes())
            # Under a cover there may be no noise either.
            repeats = repeats + 1 if digest in recent and not is_blank(frame[..., 1]) else 0
            recent.append(digest)
            if repeats >= _REPEATED_FRAMES:
                raise NoFrames("it repeats one picture: unplug it and plug it in")
            if number >= _WARMING_FRAMES and not repeats:
                yield frame


def _usb(source: int | Path, camera: Camera) -> Frames:
    device = source if isinstance(source, Path) else devices.device_for(source)
    if sys.platform == "linux":
        capture = cv2.VideoCapture(str(device), cv2.CAP_V4L2)
    else:
        capture = cv2.VideoCapture(source if isinstance(source, int) else str(source))
    try:
        if not capture.isOpened():
            others = [str(c) for c in devices.usb_cameras() if c.resolve() != device.resolve()]
            raise NoFrames(
                f"camera {source} cannot be opened: check its lead, that no other program has "
                "it, and that this user is in the video group"
                + f"; or set source to {' or '.join(others)}"
                * bool(others)
            )
        if isinstance(source, int):
            devices.remember(source, device)
        devices.set_anti_flicker(device, devices.mains_hz(camera))
        # Uncompressed 1080p does not fit through USB 2, and refocusing changes the lens.
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, camera.width_px)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, camera.height_px)
        capture.set(cv2.CAP_PROP_AUTOFOCUS, 0)
        due = 0.0
        # Every frame is taken, so that none waits and grows old. Only some are decoded.
        while True:
            if not capture.grab():
                raise NoFrames(f"camera {source} has stopped: check its lead")
            if time.monotonic() >= due:
                due = time.monotonic() + 0.9 / FRAMES_A_SECOND
                decoded, frame = capture.retrieve()
                if decoded:
                    yield frame if frame.ndim == 3 else _in_colour(frame, capture)
    finally:
        capture.release()


def _in_colour(frame: Array, capture: cv2.VideoCapture) -> Array:
    """OpenCV hands over some formats as they came: grey, or as one row of bytes."""
    height = int(capture.get(cv2.CAP_PROP_FRAME_HEIGHT))
    width = int(capture.get(cv2.CAP_PROP_FRAME_WIDTH))
    if frame.dtype == np.uint8 and frame.size == height * width * 3:
        return frame.reshape(height, width, 3)
    if frame.dtype == np.uint8 and frame.size == height * width:
        return cv2.cvtColor(frame.reshape(height, width), cv2.COLOR_GRAY2BGR)
    raise NoFrames("OpenCV cannot read its picture format: try another size, or another camera")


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
            if "AeFlickerPeriod" in device.camera_controls:
                # Mode 1 is manual, since a Pi cannot detect flicker. Lamps pulse twice a cycle.
                microseconds = 500_000 // devices.mains_hz(camera)
                controls |= {"AeFlickerMode": 1, "AeFlickerPeriod": microseconds}
            # What libcamera calls RGB888 has blue first.
            picture = {"size": (camera.width_px, camera.height_px), "format": "RGB888"}
            device.configure(device.create_video_configuration(main=picture, controls=controls))
            device.start()
            try:
                while True:
                    yield device.capture_array(wait=_PICAMERA_SECONDS)
            except TimeoutError:
                # Or closing would wait behind the capture that never ends.
                device.cancel_all_and_flush()
                raise NoFrames("the Pi camera has stopped: check its ribbon") from None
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
