import contextlib
import itertools
import json
from random import Random

import cv2
import pygame
import pytest
from typer.testing import CliRunner

from dueltable.cli.main import app
from dueltable.errors import DuelTableError
from dueltable.sim.camera.simulated_camera import SimCamera, board_frames
from dueltable.table_file.loader import load_table, parse_table
from dueltable.tools.calibrate import camera_job, camera_step, preview
from dueltable.tools.calibrate.saving import write_lens
from hardware.camera.small_table import PIECES, SPREAD, TABLE, TOML, measured_table, new_camera


def test_calibrate_measures_the_lens_and_keeps_it_in_the_table_file(tmp_path, monkeypatch):
    renderer = new_camera().renderer
    boards = board_frames(renderer, TABLE, Random(1))

    def next_frame(stage):
        return next(boards) if stage == camera_step.LENS else renderer.render(SPREAD)

    monkeypatch.setattr(camera_job, "_real", lambda job: contextlib.nullcontext(next_frame))
    monkeypatch.setattr(preview, "why_no_screen", lambda: "There is none.")
    monkeypatch.setattr(preview.os, "isatty", lambda _: False)
    (table := tmp_path / "table.toml").write_text(TOML)
    picture = tmp_path / "view.png"
    done = CliRunner().invoke(app, ["calibrate", str(table), "--json", "--preview", str(picture)])
    report = json.loads(done.stdout)["camera"]
    assert (report["resolution"], report["advice"]) == ("enough", [])
    assert report["read"] == sorted(piece.id for piece in PIECES)
    assert load_table(table).camera.lens.focal_px == pytest.approx(renderer.optics.focal, rel=0.02)
    assert table.read_text().startswith(TOML)
    assert (tmp_path / "table.toml.backup-1").read_text() == TOML
    assert cv2.imread(str(picture)).shape == (1080, 1600, 3)


def test_keys_in_the_window_lead_through_the_stages(monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(camera_step, "TRIAL_FRAMES", 2)
    camera, stages = new_camera(), []
    keys = itertools.chain([pygame.K_RETURN] * 2, [pygame.K_s], itertools.repeat(pygame.K_RETURN))

    def next_frame(stage):
        stages.append(stage)
        pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=next(keys)))
        return camera.render(SPREAD._replace(covered=len(stages) == 1))

    with preview.open_viewer(None, attended=True) as viewer:
        outcome = camera_step.calibrate_camera(TABLE, next_frame, viewer)
    assert stages == [*[camera_step.AIM] * 2, camera_step.LENS, *[camera_step.TRIAL] * 2]
    assert outcome.measured is None
    assert "lens is not measured" in outcome.quality.advice[0]


def test_with_nobody_there_a_camera_that_sees_no_table_is_given_up(monkeypatch):
    monkeypatch.setattr(camera_step, "UNATTENDED_SECONDS", 0)
    frame, viewer = new_camera().render(SPREAD), preview.Viewer(None, window=False, keyboard=False)
    frame[:100, :200] = 90
    with pytest.raises(DuelTableError, match=r"corner stickers: north-west\."):
        camera_step.calibrate_camera(TABLE, lambda stage: frame, viewer)


@pytest.mark.parametrize(
    "text",
    [
        "camera = { source = 1 }\n",
        "camera.source = 1\n[table]\nid = 'x'\n",
        "[camera]\r\nsource = 1\r\n\r\n[table]\r\nid = 'x'\r\n",
        "[camera]\nsource = 1\n[table]\n[camera.lens]\nwidth_px = 1\nheight_px = 1\n"
        "focal_px = 99\ncentre_x_px = 0\ncentre_y_px = 0\n",
    ],
)
def test_the_lens_is_written_however_the_camera_was(tmp_path, text):
    (path := tmp_path / "table.toml").write_bytes(text.encode())
    before, lens = load_table(path), measured_table().camera.lens
    write_lens(path, lens)
    assert load_table(path) == before.with_lens(lens)


@pytest.mark.parametrize(("width", "depth", "above"), [(915, 610, 1600), (1220, 1220, 3000)])
def test_a_long_lens_is_measured_too(width, depth, above):
    table = parse_table(f"table = {{width_mm={width}, depth_mm={depth}}}\ncamera.above_mm={above}")
    camera = SimCamera(table, "typical", Random(1))
    assert camera.table.camera.lens.focal_px == pytest.approx(
        camera.renderer.optics.focal, rel=0.02
    )
