"""Where frames come from. Each source gives them at its own pace, in blue, green and red."""

import contextlib
import itertools
import math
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

FOR_STICKERS, FOR_TRACKING = 10, 30
"""Frames a second."""
_STILLS = (".jpg", ".jpeg", ".png", ".bmp", ".tif", ".tiff", ".webp")
_WARMING_SECONDS = 1
"""A camera's first frames are taken while it finds its exposure."""
_REPEATED_SECONDS = 2.5
_LATE_SECONDS = 0.1
_STREAM_OPENS_MS, _STREAM_STALLS_MS = 8000, 2500
_WAITED_SECONDS, _MOST_LAG_SECONDS, _CLOCK_DRIFT = 0.002, 1.0, 0.001
_PICAMERA_SECONDS = 5.0

Frames = Generator[Array, None, None]


class NoFrames(DuelTableError):
    """Its message is a clause, to follow "the camera gives no picture: "."""


class Ended(NoFrames):
    """Opening it again would only repeat the past."""


def frames_from(camera: Camera, folder: Path | None) -> Frames:
    """They end only in `NoFrames`. A path is relative to `folder`, the table file's."""
    if devices.is_picamera(camera):
        return _live(_picamera(camera), camera)
    if scheme := devices.scheme_of(camera):
        return _stream(scheme, camera)
    if (number := devices.number_of(camera)) is not None:
        return _live(_usb(number, camera), camera)
    return _from_path(camera, folder)


def _rate(camera: Camera) -> int:
    return FOR_TRACKING if camera.tracking else FOR_STICKERS


class _Pace:
    """Tracking takes every frame, and reading stickers only some."""

    def __init__(self, camera: Camera) -> None:
        self._gap, self._due = 0 if camera.tracking else 0.9 / FOR_STICKERS, 0.0

    def wants(self, t: float) -> bool:
        if wanted := t >= self._due:
            self._due = t + self._gap
        return wanted


def _from_path(camera: Camera, folder: Path | None) -> Frames:
    path = devices.path_of(camera, folder)
    try:
        if path.is_char_device():
            yield from _live(_usb(path, camera), camera)
        elif path.is_dir():
            yield from _stills(path, camera)
        elif path.is_file():
            yield from _video(path, camera)
        elif len(named := devices.named(camera)) > 1:
            others = " or ".join(map(devices.source_for, named))
            raise NoFrames(f"{len(named)} cameras have that name: set source to {others}")
        elif named:
            yield from _live(_usb(named[0], camera), camera)
    except OSError as error:
        if not devices.may_hold_a_password(camera):
            raise NoFrames(f"{path} cannot be read: {error.strerror}") from None
    raise NoFrames(devices.why_absent(camera, folder))


def _live(frames: Frames, camera: Camera) -> Frames:
    """Noise makes each true frame differ, so one that comes again is a driver's stale buffer."""
    recent, repeats = deque[int](maxlen=10), 0
    with contextlib.closing(frames):
        for number, frame in enumerate(frames):
            # Fine enough to see a piece move where a camera has smoothed all its noise away.
            digest = zlib.crc32(frame[::4, ::4, 1].tobytes())
            # Under a cover there may be no noise either.
            repeats = repeats + 1 if digest in recent and not is_blank(frame[..., 1]) else 0
            recent.append(digest)
            if repeats >= _REPEATED_SECONDS * _rate(camera):
                raise NoFrames("it repeats one picture: unplug it and plug it in")
            if number >= _WARMING_SECONDS * _rate(camera) and not repeats:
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
        if camera.tracking:
            capture.set(cv2.CAP_PROP_FPS, FOR_TRACKING)
        pace = _Pace(camera)
        # Every frame is taken, decoded or not, so that none waits and grows old.
        while True:
            if not capture.grab():
                raise NoFrames(f"camera {source} has stopped: check its lead")
            if pace.wants(time.monotonic()):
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
            controls: dict[str, float] = {"FrameRate": _rate(camera)}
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


def _stream(scheme: str, camera: Camera) -> Frames:
    """A still scene may well repeat itself here, since compression removes the noise."""
    settings = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, _STREAM_OPENS_MS]
    settings += [cv2.CAP_PROP_READ_TIMEOUT_MSEC, _STREAM_STALLS_MS]
    # Each further thread of a decoder holds a frame back.
    settings += [cv2.CAP_PROP_N_THREADS, 1]
    address = scheme + str(camera.source)[len(scheme) :]
    capture = cv2.VideoCapture(address, cv2.CAP_FFMPEG, settings)
    try:
        if not capture.isOpened():
            raise NoFrames(
                "its stream cannot be opened: check that it is being sent on this network, its "
                "password, and that the address is the video's and not a web page's"
            )
        is_jpeg = int(capture.get(cv2.CAP_PROP_FOURCC)) == cv2.VideoWriter.fourcc(*"MJPG")
        undecoded = is_jpeg and capture.set(cv2.CAP_PROP_FORMAT, -1)
        yield from (_newest_jpegs if undecoded else _punctual_frames)(capture, _Pace(camera))
        raise NoFrames("its stream has stopped: check the phone or camera, and the network")
    finally:
        capture.release()


def _newest_jpegs(capture: cv2.VideoCapture, pace: _Pace) -> Frames:
    """One that did not have to be waited for is old, and is passed over without decoding it."""
    asked = given = time.monotonic()
    while capture.grab():
        now = time.monotonic()
        if (now - asked > _WAITED_SECONDS or now - given > _LATE_SECONDS) and pace.wants(now):
            whole, jpeg = capture.retrieve()
            if whole and (frame := cv2.imdecode(jpeg, cv2.IMREAD_COLOR)) is not None:
                yield frame
            given = time.monotonic()
        asked = time.monotonic()


def _punctual_frames(capture: cv2.VideoCapture, pace: _Pace) -> Frames:
    """Each depends on the last, so the only way to catch up is to open the stream again."""
    least_delay = math.inf
    while capture.grab():
        now = time.monotonic()
        delay = now * (1 - _CLOCK_DRIFT) - capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        least_delay = min(least_delay, delay)
        if delay - least_delay > _MOST_LAG_SECONDS:
            raise NoFrames("its stream falls behind: have it send a smaller picture, or MJPEG")
        if pace.wants(now):
            decoded, frame = capture.retrieve()
            if decoded:
                yield frame


def _video(path: Path, camera: Camera) -> Frames:
    capture = cv2.VideoCapture(str(path))
    try:
        rate = capture.get(cv2.CAP_PROP_FPS)
        rate = rate if 0.5 <= rate <= 1000 else 30
        began = given = time.monotonic()
        pace = _Pace(camera)
        for number in itertools.count():
            if not capture.grab():
                raise Ended(f"{path} has ended") if number else NoFrames(f"{path} is not a video")
            due, now = began + number / rate, time.monotonic()
            # A late frame is passed over, as long as some still get through.
            catching_up = now - due > _LATE_SECONDS > now - given and number > 0
            if not catching_up and pace.wants(number / rate):
                decoded, frame = capture.retrieve()
                time.sleep(max(due - time.monotonic(), 0))
                if decoded:
                    yield frame
                given = time.monotonic()
    finally:
        capture.release()


def _stills(folder: Path, camera: Camera) -> Frames:
    """Each in order of name, for long enough to be read. The last stays until another is added."""
    showings = round((camera.still_ms / 1000 + 0.7) * _rate(camera))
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
            time.sleep(1 / _rate(camera))


def _picture(path: Path) -> Array | None:
    with contextlib.suppress(OSError, cv2.error):
        if path.is_file() and not path.name.startswith("."):
            return cv2.imdecode(np.frombuffer(path.read_bytes(), np.uint8), cv2.IMREAD_COLOR)
    return None


def _in_counting_order(path: Path) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(20), path.name.casefold())
