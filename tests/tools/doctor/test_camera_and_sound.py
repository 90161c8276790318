import os

import cv2
import numpy as np
import pytest

from dueltable.services.runner.loop import run_loop
from dueltable.tools.doctor.camera import check_camera
from dueltable.tools.doctor.checks import find_table
from dueltable.tools.doctor.sound import check_sound


def test_a_stopped_tables_camera_is_tried(lab, target):
    table = target('[camera]\nsource = "stills"')
    (absent,) = check_camera(table, None)
    assert absent.status == "failure"
    assert "there is no camera" in absent.summary
    (lab.folder / "stills").mkdir()
    cv2.imwrite(str(lab.folder / "stills/1.png"), np.zeros((480, 640, 3), np.uint8))
    (present,) = check_camera(table, None)
    assert present.status == "ok"
    assert "640 by 480" in present.summary


@pytest.mark.parametrize(("driver", "status"), [("dummy", "ok"), ("absent", "warning")])
def test_a_stopped_tables_sound_is_tried(target, monkeypatch, driver, status):
    monkeypatch.setenv("SDL_AUDIODRIVER", driver)
    assert check_sound(target("[table]"), None).status == status


def test_a_running_table_tells_of_its_missing_camera_and_sound(lab, target, monkeypatch):
    url = lab.mosquitto().url
    table = target('[camera]\nsource = "absent.mp4"', broker=url)
    env = os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "absent"}
    lab.service("run", lab.folder / "table.toml", "--broker", url, env=env)
    bus = lab.watch(url)
    bus.wait("health/camera", lambda health: health.get("condition") == "unplugged")
    bus.wait("health/display", lambda health: "sound_problem" in health)
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    found = run_loop(find_table(table))
    assert [finding.status for finding in check_camera(table, found)] == ["failure"]
    assert "cannot be opened" in check_sound(table, found).summary


def test_it_says_how_to_get_speech(target, monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    assert "with speech" in check_sound(target("[table]"), None).summary
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "apt install espeak-ng" in check_sound(target("[table]"), None).summary
