import contextlib
from random import Random

import pygame
import pytest

from camera_table import CameraTable, camera_file
from dueltable.errors import UsageError
from dueltable.referee.vision.features import weights
from dueltable.sim.noise import NOISES
from dueltable.sim.simulate import Plan, simulate
from dueltable.sim.table import SimTable
from dueltable.tools.rejudge.recording import load_recording
from dueltable.tools.rejudge.report import rejudge
from dueltable.tools.rejudge.settings import Settings
from dueltable_display.paint.theme import AMBER, seat_colour
from dueltable_display.snapshot import draw_state
from tools import fit_vision_weights
from tools.rejudge.journalled_rig import JournalledRig
from tools.rejudge.test_rejudging import export


def test_a_camera_table_is_less_work_than_tokens():
    report = simulate(Plan(7, sensors="camera"), None, 600)
    assert report["sensors"] == "camera" and report["finished"] == report["matches"]
    assert report["auto"] > 0.78 and report["silent_errors"] < 0.02
    assert report["presses_per_turn"] < report["by_hand_per_turn"]


@pytest.mark.parametrize(
    ("mode", "options"),
    [("soccer", {"target": 1}), ("volleyball", {"target": 3}), ("racing", {"gates": 2})],
)
def test_bots_finish_each_mode_under_a_camera(mode, options):
    plan = Plan(7, mode=mode, options=options, sensors="camera", calibrated=False)
    assert simulate(plan, 1, None)["finished"] == 1


def test_frames_need_a_camera():
    with pytest.raises(UsageError, match="--sensors camera"):
        simulate(Plan(7, frames=True), 1, None)


def test_a_flick_is_ruled_from_rendered_frames():
    from dueltable.sim.camera.rendered_overhead import RenderedOverhead

    table = CameraTable()
    table.overhead = RenderedOverhead(table.file, table.sensors.blocks, "typical", Random(2))
    table.begin(blocks=[(700, 650, 80, 160)]).attack("A1", (500, 591), 750)
    assert table.ruling == "A1 attacks: B1 takes 2"


def test_the_weights_know_the_features_and_a_fit_learns_from_them(monkeypatch):
    monkeypatch.setattr("tools.vision_samples._MOST_STEPS", 40)
    data = fit_vision_weights.training_set_of(0)
    assert set(data.names) <= weights().keys()
    fitted = fit_vision_weights.fit(data)
    assert data.loss(fitted)[0] < data.loss(fitted * 0)[0] / 3


def test_a_restart_keeps_the_question_the_map_and_the_places(tmp_path):
    with contextlib.closing(JournalledRig(camera_file(), tmp_path)) as rig:
        table = CameraTable(rig=rig).begin()
        table.flick("A1", "B1", 450)
        answers, chart = table.answers, table.state["map"]
        rig.restart()
        table.advance(3)
        assert (table.answers, table.state["map"]) == (answers, chart)
        table.choose("Attack: B1 takes 1")
        table.attack("A1", "B1", 450)
        assert (table.asking, table.life("B1")) == (False, 3)


def test_a_camera_match_is_judged_again(tmp_path):
    plan = Plan(9, sensors="camera")
    file = plan.table_file()
    with contextlib.closing(JournalledRig(file, tmp_path)) as rig:
        bots = plan.prepare(SimTable(file, rig, NOISES["typical"], Random(9)))
        bots.aiming = (2, 3)
        bots.play_match(plan.start_command(9))
    recording = load_recording(export(tmp_path))
    same = rejudge(recording, Settings())
    assert same["changes"] == [] and same["was"]["ruled"] > 0.7 * len(bots.figures.flicks)
    assert same["was"]["wrong"] <= 1
    by_ear = rejudge(recording, Settings(table=Plan(9).table_file()))
    assert by_ear["now"]["asked"] > 2 * same["now"]["asked"]


@pytest.mark.parametrize("size", [(1920, 1080), (800, 480), (1080, 1920)])
def test_the_overlay_draws_the_flick_on_the_map(size):
    def pixels(state, colour):
        draw_state(surface := pygame.Surface(size, depth=32), state)
        return pygame.mask.from_threshold(surface, colour, (3, 3, 3)).count()

    table = CameraTable().begin(blocks=[(880, 600, 80, 160)])
    table.attack("A1", "B1", 1000)
    state = table.state
    bare = state | {"map": state["map"] | {"flick": None}}
    for colour in (AMBER, seat_colour("B")):
        assert pixels(state, colour) > pixels(bare, colour) + 20
    for spoilt in ({"width": 0}, {"pieces": [{"id": 3}], "flick": {"paths": [{"id": ""}]}}):
        assert pixels(state | {"map": state["map"] | spoilt}, seat_colour("B"))
