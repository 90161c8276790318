import sys
import threading
from types import SimpleNamespace
from unittest.mock import Mock

import cv2
import numpy as np
import pytest

from dueltable.hardware.camera import capture, sources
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


def test_a_video_gives_ten_frames_a_second_and_ends(tmp_path, hurried):
    video = cv2.VideoWriter(str(tmp_path / "a.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 30, (64, 48))
    for number in range(15):
        video.write(grey(10 * number))
    video.release()
    levels = []
    with pytest.raises(Ended, match=r"a\.avi has ended"):
        levels.extend(round(f.mean() / 10) for f in frames_from(Camera(source="a.avi"), tmp_path))
    assert levels == [0, 3, 6, 9, 12]


@pytest.mark.parametrize(
    ("source", "complaint"),
    [("typo", "no camera, video or folder"), ("notes.txt", "not a video"), (".", "no picture")],
)
def test_a_source_without_frames_says_why(tmp_path, source, complaint):
    (tmp_path / "notes.txt").write_text("Buy a camera.")
    with pytest.raises(NoFrames, match=complaint):
        next(frames_from(Camera(source=source), tmp_path))


@pytest.mark.parametrize("source", [2, "2"])
def test_a_usb_camera_is_set_up_warmed_and_let_go_when_it_stops(monkeypatch, source):
    device = Mock(**{"grab.side_effect": [True] * 11 + [False]})
    device.retrieve.return_value = (True, grey(7))
    monkeypatch.setattr(cv2, "VideoCapture", lambda *_: device)
    frames = frames_from(Camera(source=source), None)
    assert (next(frames).max(), device.grab.call_count) == (7, 11)
    device.set.assert_any_call(cv2.CAP_PROP_FRAME_HEIGHT, 1080)
    with pytest.raises(NoFrames, match="camera 2 has stopped"):
        next(frames)
    device.release.assert_called_once()


def test_a_pi_camera_is_focused_on_the_table_and_closed_when_it_fails(monkeypatch):
    device = Mock(camera_controls={"LensPosition": ()})
    device.capture_array.side_effect = [*map(grey, range(11)), RuntimeError("timed out")]
    monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=lambda: device))
    frames = frames_from(Camera(source="picamera", above_mm=2000), None)
    assert next(frames).max() == 10
    assert device.create_video_configuration.call_args.kwargs["controls"]["LensPosition"] == 0.5
    with pytest.raises(NoFrames, match="timed out"):
        next(frames)
    device.close.assert_called_once()
    monkeypatch.setitem(sys.modules, "picamera2", None)
    with pytest.raises(NoFrames, match="python3-picamera2"):
        next(frames_from(Camera(source="picamera"), None))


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
