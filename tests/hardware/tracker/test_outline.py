import cv2
import numpy as np
import pytest

from dueltable.hardware.tracker.edges import SQUARE
from dueltable.hardware.tracker.outline import as_shares, aspect_of, corners_in, find_outline
from dueltable.table_file.model import TableFile
from hardware.tracker.drawn_tables import CORNERS, GREEN, PALE, ROUND, SIZE, WOOD, picture

OBLONG = {"width_mm": 1200, "depth_mm": 900}
CIRCLE = {"shape": "round", "diameter_mm": 1000}
SCENES = [(GREEN, "tiles"), (PALE, "rug"), (WOOD, "planks"), (GREEN, "carpet")]


def table(top, corners=None):
    saved = {} if corners is None else {"corners": as_shares(corners, SIZE)}
    return TableFile.model_validate({"table": top, "camera": {"tracking": True, **saved}})


def round_table(corners=ROUND, *scene):
    return picture(corners, *scene, size_mm=(1000, 1000), is_round=True, cluttered=True)


@pytest.mark.parametrize("scene", SCENES)
def test_a_table_is_found_under_its_clutter_and_only_in_its_own_shape(scene):
    oblong, circle = picture(CORNERS, *scene, cluttered=True), round_table(ROUND, *scene)
    assert corners_in(oblong, table(OBLONG)) == pytest.approx(CORNERS, abs=1.5)
    assert corners_in(circle, table(CIRCLE)) == pytest.approx(ROUND, abs=1.5)
    assert corners_in(oblong, table(CIRCLE)) is None


def test_a_round_table_in_dim_light_is_not_taken_to_fill_the_picture():
    assert find_outline(round_table() // 3, is_round=False) is None


def test_a_table_may_reach_out_of_the_picture():
    tipped = np.array([(230, -25), (800, 40), (750, 490), (170, 430)], float)
    assert find_outline(picture(tipped), is_round=False) == pytest.approx(tipped, abs=2)
    large = SQUARE * 290 + (480, 270)
    assert find_outline(round_table(large), is_round=True) == pytest.approx(large, abs=2)
    filled = picture(SQUARE * (600, 400) + (480, 270), cluttered=True)
    whole = corners_in(filled, table({"width_mm": 1600, "depth_mm": 900}))
    assert as_shares(whole, SIZE) == [[0, 0], [1, 0], [1, 1], [0, 1]]


def test_the_width_may_run_up_the_picture_but_the_shape_must_agree():
    frame = picture()
    turned = corners_in(frame, table({"width_mm": 900, "depth_mm": 1200}))
    assert turned == pytest.approx(np.roll(CORNERS, 1, axis=0), abs=1.5)
    assert corners_in(frame, table({"width_mm": 2400, "depth_mm": 900})) is None


def test_a_bump_is_followed_and_an_outline_that_was_drawn_inside_the_edge_is_kept():
    frame, inside = picture(cluttered=True), CORNERS - SQUARE * 14
    assert corners_in(frame, table(OBLONG, CORNERS - (-17, 12))) == pytest.approx(CORNERS, abs=1.5)
    assert corners_in(round_table(), table(CIRCLE, ROUND + 15)) == pytest.approx(ROUND, abs=1.5)
    assert corners_in(frame, table(OBLONG, CORNERS + 70)) == pytest.approx(CORNERS, abs=1.5)
    part = CORNERS - SQUARE * (150, 90)
    assert corners_in(frame, table(OBLONG, part)) == pytest.approx(part, abs=0.1)
    assert corners_in(frame, table(OBLONG, inside)) == pytest.approx(inside, abs=0.1)


@pytest.mark.parametrize("focal", [600, 1100])
@pytest.mark.parametrize("turn", [(0, 0, 0), (0.3, 0, 0), (0.25, 0.3, 0.2)])
def test_the_other_side_follows_from_a_picture_in_perspective(turn, focal):
    lens = np.array([(focal, 0, 480), (0, focal, 270), (0, 0, 1)], float)
    top = np.hstack([SQUARE * (600, 450), np.zeros((4, 1))])
    seen = cv2.projectPoints(top, np.array(turn, float), np.array([0, 0, 2.0 * focal]), lens, None)
    assert aspect_of(seen[0][:, 0], SIZE) == pytest.approx(4 / 3, rel=0.03)
