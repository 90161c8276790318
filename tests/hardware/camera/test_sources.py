import itertools
import json
import struct
import sys
import threading
from concurrent.futures import Future
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import cv2
import numpy as np
import pytest
from typer.testing import CliRunner

from dueltable.cli.main import app
from dueltable.hardware.camera import capture, devices, sources
from dueltable.hardware.camera.sources import Ended, NoFrames, frames_from
from dueltable.table_file.model import Camera
from live import wait_until


def grey(level):
    return np.full((48, 64, 3), level, np.uint8)


@pytest.fixture
def hurried(monkeypatch):
    monkeypatch.setattr(sources, "time", SimpleNamespace(monotonic=lambda: 0, sleep=lambda _: None))


def test_stills_come_in_counting_order_and_the_last_stays_until_there_is_another(tmp_path, hurried):
    for number in (10, 9):
        cv2.imwrite(str(tmp_path / f"shot {number}.png"), grey(number))
    (tmp_path / "shot 1.png").write_text("not yet a picture")
    frames = frames_from(Camera(source="."), tmp_path)
    assert [next(frames).max() for _ in range(25)] == [9] * 10 + [10] * 15
    cv2.imwrite(str(tmp_path / "shot 1.png"), grey(1))
    assert next(frames).max() == 1


@pytest.mark.parametrize(("tracking", "step"), [(False, 3), (True, 1)])
def test_a_video_gives_ten_frames_a_second_or_all_for_tracking(tmp_path, hurried, tracking, step):
    video = cv2.VideoWriter(str(tmp_path / "a.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 30, (64, 48))
    for number in range(15):
        video.write(grey(10 * number))
    video.release()
    levels, camera = [], Camera(source="a.avi", tracking=tracking)
    with pytest.raises(Ended, match=r"a\.avi has ended"):
        levels.extend(round(f.mean() / 10) for f in frames_from(camera, tmp_path))
    assert levels == list(range(0, 15, step))


@pytest.mark.parametrize(
    ("source", "complaint"),
    [("typo", "no camera, video or folder"), ("notes.txt", "not a video"), (".", "no picture")],
)
def test_a_source_without_frames_says_why(tmp_path, source, complaint):
    (tmp_path / "notes.txt").write_text("Buy a camera.")
    with pytest.raises(NoFrames, match=complaint):
        next(frames_from(Camera(source=source), tmp_path))


def live(level):
    """Not blank, and unlike that of any other level."""
    frame = grey(level)
    frame[:, :32] = 0 if level > 50 else 255
    return frame


class UsbBus:
    """Cameras as Linux and udev name them, behind a stand-in for OpenCV's capture."""

    def __init__(self, dev):
        self.dev, self.opened, self.controls = dev, [], []
        (dev / "v4l/by-id").mkdir(parents=True)

    def plug(self, name, number, frames):
        for index in (0, 1):
            (node := self.dev / f"video{number + index}").write_text(name * (index == 0))
            (self.dev / f"v4l/by-id/usb-{name}-video-index{index}").symlink_to(node)
            (listed := self.dev / "sys" / node.name).mkdir(parents=True, exist_ok=True)
            (listed / "index").write_text(f"{index}\n")
            (listed / "name").write_text(f"{name.rstrip('2').title()} Cam: Integrated C\n")
        setattr(self, name, iter(frames))

    def unplug(self, name):
        for link in self.dev.glob(f"v4l/by-id/usb-{name}-*"):
            link.resolve().unlink()
            link.unlink()

    def open(self, path, backend):
        name = Path(path).read_text() if Path(path).exists() else ""
        device = Mock(**{"isOpened.return_value": bool(name)})
        device.grab.side_effect = Path(path).exists
        device.retrieve.side_effect = lambda: (True, next(getattr(self, name)))
        self.opened.append(device)
        return device


@pytest.fixture
def usb(tmp_path, monkeypatch):
    bus = UsbBus(tmp_path)
    monkeypatch.setattr(devices, "DEV", tmp_path)
    monkeypatch.setattr(devices, "SYS", tmp_path / "sys")
    monkeypatch.setattr(cv2, "VideoCapture", bus.open)
    monkeypatch.setattr("fcntl.ioctl", lambda file, *request: bus.controls.append(request))
    monkeypatch.setattr(sources, "time", SimpleNamespace(monotonic=itertools.count().__next__))
    return bus


@pytest.mark.parametrize("source", [2, "2", "/dev/video2"])
def test_a_usb_camera_is_set_up_and_found_again_under_another_number(usb, source):
    usb.plug("overhead", 2, map(live, range(99)))
    frames = frames_from(camera := Camera(source=source, mains_hz=60), None)
    assert next(frames)[0, -1, 0] == 10
    usb.opened[0].set.assert_any_call(cv2.CAP_PROP_FRAME_HEIGHT, 1080)
    assert usb.controls == [(0xC008561C, struct.pack("Ii", 0x980900 + 24, 2))]
    usb.unplug("overhead")
    with pytest.raises(NoFrames, match="camera 2 has stopped"):
        next(frames)
    usb.opened[0].release.assert_called_once()
    usb.plug("other", 2, map(live, range(200, 255)))
    with pytest.raises(NoFrames, match="cannot be opened"):
        next(frames_from(camera, None))
    usb.plug("overhead", 4, map(live, range(100, 199)))
    assert next(frames_from(camera, None))[0, -1, 0] == 110


def test_a_camera_is_found_by_its_name_unless_two_share_it(usb):
    usb.plug("laptop", 0, map(live, range(100, 199)))
    usb.plug("overhead", 2, map(live, range(99)))
    for name in ("Overhead Cam: Integrated C", "overhead cam"):
        assert next(frames_from(Camera(source=name), None))[0, -1, 0] < 99
    assert devices.source_for(usb.dev / "video2") == "Overhead Cam: Integrated C"
    assert devices.are_one(Camera(source=2), Camera(source="Overhead Cam"))
    assert not devices.are_one(Camera(source=0), Camera(source="Overhead Cam"))
    checked = check(usb.dev, "Overhed Cam")
    assert (checked.exit_code, 'lists "Laptop Cam' in checked.output) == (0, True)
    usb.plug("overhead2", 4, [])
    with pytest.raises(NoFrames, match=r"2 cameras have that name.*usb-overhead2-video-index0"):
        next(frames_from(Camera(source="Overhead Cam"), None))


def test_a_usb_camera_gives_every_frame_for_tracking(usb, monkeypatch):
    monkeypatch.setattr(sources.time, "monotonic", itertools.count(0, 1 / 30).__next__)
    usb.plug("overhead", 0, map(live, range(99)))
    assert len(list(itertools.islice(frames_from(Camera(tracking=True), None), 9))) == 9
    assert usb.opened[0].grab.call_count == usb.opened[0].retrieve.call_count
    usb.opened[0].set.assert_any_call(cv2.CAP_PROP_FPS, 30)


def test_only_source_0_takes_the_one_camera_that_there_is(usb):
    usb.plug("overhead", 1, map(live, range(99)))
    assert next(frames_from(Camera(source=0), None))[0, -1, 0] == 10
    with pytest.raises(NoFrames, match=r"set source to .*usb-overhead-video-index0$"):
        next(frames_from(Camera(source=4), None))


@pytest.mark.parametrize("stale", [[77], [77, 78, 79, 80]])
def test_a_camera_that_repeats_itself_is_given_up_and_not_believed_when_opened_again(usb, stale):
    usb.plug("overhead", 0, map(live, itertools.chain(range(20), itertools.cycle(stale))))
    for fresh in (10 + len(stale), 0):
        given = []
        with pytest.raises(NoFrames, match="repeats one picture"):
            given.extend(itertools.islice(frames_from(Camera(), None), 99))
        assert len(given) == fresh


def test_a_camera_without_noise_is_believed_while_one_small_piece_moves(usb):
    def scene(number):
        frame = cv2.resize(live(0), (640, 480))
        return cv2.circle(frame, (10 + 4 * number, 80), 6, (128, 128, 128), cv2.FILLED)

    usb.plug("overhead", 0, map(scene, range(150)))
    assert len(list(itertools.islice(frames_from(Camera(), None), 99))) == 99


def test_a_covered_camera_may_repeat_its_black_picture(usb):
    usb.plug("overhead", 0, itertools.repeat(grey(0)))
    assert len(list(itertools.islice(frames_from(Camera(), None), 99))) == 99


@pytest.mark.parametrize(("zone", "period"), [("Europe/London", 10_000), ("America/Denver", 8333)])
def test_a_pi_camera_is_set_up_and_closed_when_its_frames_stop(monkeypatch, zone, period):
    monkeypatch.setenv("TZ", zone)
    device, frames = Mock(camera_controls={"LensPosition": (), "AeFlickerPeriod": ()}), [*range(11)]

    def capture_array(wait=None):
        assert frames or type(wait) is float, "Picamera2 would wait for ever."
        return live(frames.pop(0)) if frames else Future().result(timeout=0)

    device.capture_array = capture_array
    monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=lambda: device))
    given = frames_from(Camera(source="picamera", above_mm=2000), None)
    assert next(given)[0, -1, 0] == 10
    controls = device.create_video_configuration.call_args.kwargs["controls"]
    assert controls["LensPosition"] == 0.5
    assert (controls["AeFlickerMode"], controls["AeFlickerPeriod"]) == (1, period)
    with pytest.raises(NoFrames, match="has stopped"):
        next(given)
    assert [call[0] for call in device.method_calls[-2:]] == ["cancel_all_and_flush", "close"]
    monkeypatch.setitem(sys.modules, "picamera2", None)
    with pytest.raises(NoFrames, match="python3-picamera2"):
        next(frames_from(Camera(source="picamera"), None))


def check(folder, source):
    (table := folder / "table.toml").write_text(f"[camera]\nsource = {json.dumps(source)}")
    return CliRunner().invoke(app, ["check", str(table), "--data", str(folder)])


@pytest.mark.parametrize(
    "source",
    [
        "pi-camera",
        "ftp://camera/1",
        "a.mp4",
        "999",
        "/dev/null",
        "table.toml",
        ".",
        "a\0b/c",
        "x" * 999,
    ],
    ids=lambda source: ascii(source[:20]),
)
def test_check_refuses_a_source_that_cannot_work(tmp_path, source):
    assert "source cannot work" in str(check(tmp_path, source).exception)


@pytest.mark.parametrize(
    "source", [7, "PiCamera", "/dev/video7", "/dev/v4l/by-id/usb-a-video-index0", "."]
)
def test_check_accepts_pictures_and_a_camera_that_is_not_plugged_in(tmp_path, source):
    cv2.imwrite(str(tmp_path / "1.png"), grey(1))
    assert check(tmp_path, source).exit_code == 0


def test_a_driver_that_hangs_is_noticed(monkeypatch):
    monkeypatch.setattr(capture, "STALL_SECONDS", 0.05)
    freed = threading.Event()

    def hanging():
        yield grey(1)
        freed.wait()

    with (taker := capture.Capture(hanging)).running():
        assert wait_until(lambda: taker.take(1)).frame.max() == 1
        with pytest.raises(NoFrames, match="sends no pictures"):
            wait_until(lambda: taker.take(0.01))
        freed.set()


@pytest.mark.parametrize("raw", [lambda f: f.reshape(1, -1), lambda f: f[..., 0].copy()])
def test_frames_that_opencv_leaves_unconverted_are_put_in_colour(usb, monkeypatch, raw):
    def open_with_size(*arguments):
        device, (height, width, _) = usb.open(*arguments), live(0).shape
        device.get = {cv2.CAP_PROP_FRAME_HEIGHT: height, cv2.CAP_PROP_FRAME_WIDTH: width}.get
        return device

    monkeypatch.setattr(cv2, "VideoCapture", open_with_size)
    usb.plug("overhead", 0, [*(raw(live(level)) for level in range(11)), raw(live(0))[:, :5]])
    frames = frames_from(Camera(source=0), None)
    assert (next(frames) == live(10)).all()
    with pytest.raises(NoFrames, match="cannot read its picture format"):
        next(frames)
