import itertools
import json
import time
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from dueltable.errors import UsageError
from dueltable.hardware.camera import sources
from dueltable.hardware.camera.sources import NoFrames, frames_from
from dueltable.table_file.loader import parse_table
from dueltable.table_file.model import Camera
from hardware.camera.stream_servers import Mjpeg, Rtsp, serving
from hardware.camera.test_sources import check
from live import dueltable


def pictures(count=60, gap=0.0):
    def send():
        for number in range(count):
            frame = np.full((48, 64, 3), 4 * number, np.uint8)
            yield cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, 50])[1].tobytes()
            time.sleep(gap)

    return send


def clock(monkeypatch, step):
    ticks = itertools.count(0, step)
    monkeypatch.setattr(sources, "time", SimpleNamespace(monotonic=ticks.__next__))


def numbers_from(address, ending):
    numbers, camera = [], Camera(source=address, tracking=True)
    with pytest.raises(NoFrames, match=ending) as raised:
        numbers.extend(round(frame.mean() / 4) for frame in frames_from(camera, None))
    assert "hush" not in f"{raised.value} {camera!r}"
    return numbers


@pytest.mark.parametrize("kind", [Mjpeg, Rtsp])
def test_a_stream_gives_every_frame_to_the_right_password(kind, monkeypatch, capfd):
    clock(monkeypatch, 0.01)
    with serving(kind, pictures()) as address:
        assert numbers_from(address, "stream has stopped")[-40:] == list(range(20, 60))
        assert numbers_from(address.replace("hush", "hushed"), "cannot be opened") == []
    assert "hush" not in "".join(capfd.readouterr())


def test_pictures_that_have_queued_up_are_passed_over(monkeypatch):
    clock(monkeypatch, 0.0019)
    with serving(Mjpeg, pictures()) as address:
        assert 0 < len(numbers_from(address, "stream has stopped")) < 5


def test_a_compressed_stream_that_falls_behind_is_given_up(monkeypatch):
    clock(monkeypatch, 0.1)
    video = SimpleNamespace(grab=lambda: True, retrieve=lambda: (True, "frame"))
    video.get = lambda _, shown=itertools.count(0, 50): next(shown)  # noqa: B008
    given, pace = [], sources._Pace(Camera(tracking=True))
    with pytest.raises(NoFrames, match="falls behind"):
        given.extend(itertools.islice(sources._punctual_frames(video, pace), 99))
    assert len(given) == pytest.approx(20, abs=1)


@pytest.mark.parametrize(
    ("source", "valid"),
    [
        ("RTSP://ana:hush@127.0.0.1:9/1", True),
        ("http://127.0.0.1:9/video?key=hush", True),
        ("rtps://ana:hush@127.0.0.1:9/1", False),
        ("ana:hush@127.0.0.1/1", False),
        ("127.0.0.1/video?key=hush", False),
        (["rtsp://ana:hush@127.0.0.1:9/1"], False),
    ],
)
def test_check_never_repeats_an_address(tmp_path, source, valid):
    checked = check(tmp_path, source)
    assert (checked.exit_code == 0) == valid
    assert "hush" not in f"{checked.output} {checked.exception}"


def test_the_doctor_tries_a_stream_and_keeps_its_password(tmp_path):
    with serving(Mjpeg, pictures(gap=0.02)) as address:
        (file := tmp_path / "t.toml").write_text(f'[camera]\nsource = "{address}"\ntracking = true')
        report = tmp_path / "report.txt"
        done = dueltable("doctor", file, "--data", tmp_path, "--json", "--report", report)
    (camera,) = (each for each in json.loads(done.stdout)["checks"] if each["check"] == "camera")
    assert (camera["status"], "picture is blank" in camera["summary"]) == ("warning", True)
    assert "hush" not in done.stdout + done.stderr + report.read_text()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('[table]\nshape = "round"\ndiameter_mm = 900\n[camera]', "no corners for"),
        ('[table]\nshape = "round"', "needs both shape"),
        ('[table]\nshape = "round"\ndiameter_mm = 900\nwidth_mm = 800', "leave out width_mm"),
        ("[camera]\ncorners = [[0, 0], [1, 1], [1, 0], [0, 1]]", "go round the table"),
    ],
)
def test_a_table_that_the_camera_cannot_follow_is_refused(text, words):
    with pytest.raises(UsageError, match=words):
        parse_table(text)
