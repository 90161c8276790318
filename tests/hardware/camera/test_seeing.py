import cv2
import numpy as np
import pytest

from dueltable.hardware.camera.patterns import TURNS, patterns
from dueltable.hardware.camera.quality import verdict_on
from dueltable.hardware.camera.scene import SceneReader
from dueltable.messages.observations import Observation, Piece
from dueltable.sim.camera.scene import Glare, Hand, Scene
from dueltable.table_file.model import TableSection
from dueltable.tools.bench.camera import Tally
from hardware.camera.small_table import BLOCK, PIECES, SPREAD, TABLE, error, ids, new_eye

ALL = {piece.id for piece in PIECES}
OVER_B1 = Hand((400, 280), (420, 800))


@pytest.fixture
def eye():
    return new_eye()


def see(eye, tableau, t=0):
    return eye.read(eye.render(tableau), t, t)


@pytest.mark.parametrize(("top", "light"), [(0, 1), (1, 0.25), (3, 1)])
def test_every_kind_of_piece_is_placed_within_a_millimetre(top, light):
    sight = see(new_eye(top), SPREAD._replace(light=light))
    assert ids(sight) == ALL
    for true in PIECES:
        seen = sight.piece(true.id)
        assert error(seen, true) < 1
        assert seen.flipped == true.flipped
        assert abs((seen.angle - true.angle + 180) % 360 - 180) < 5
    (block,) = sight.terrain
    assert block.id == BLOCK.id
    assert np.abs(np.subtract(block.corners, BLOCK.corners)).max() < 1.5
    assert {region.cause for region in sight.hidden} <= {"terrain"}


def test_a_disc_that_has_left_is_absent_from_a_place_in_plain_view(eye):
    see(eye, SPREAD)
    sight = see(eye, SPREAD._replace(pieces=PIECES[:2]))
    assert ids(sight) == {"A1", "A2"}
    assert not sight.hides(420, 380)


@pytest.mark.parametrize("skin", range(5))
def test_a_disc_under_a_hand_is_hidden_and_not_gone(eye, skin):
    sight = see(eye, SPREAD._replace(hands=[OVER_B1._replace(skin=skin)]))
    assert ids(sight) == ALL - {"B1"}
    assert sight.hides(420, 380)
    assert not sight.hides(150, 200)


def test_a_hand_hides_a_disc_after_a_long_pause_and_however_long_it_stays(eye):
    see(eye, SPREAD)
    for t in (300, 400, 500):
        assert see(eye, SPREAD._replace(hands=[OVER_B1]), t).hides(420, 380)


def test_something_left_on_bare_table_becomes_part_of_it(eye):
    sleeve = Scene(hands=[OVER_B1])
    assert [see(eye, sleeve, t).hides(420, 380) for t in (1, 30, 70)] == [True, True, False]


def test_a_disc_in_glare_is_hidden(eye):
    sight = see(eye, SPREAD._replace(glare=[Glare((420, 380), 50)]))
    assert "B1" not in ids(sight)
    assert any(region.cause == "glare" and region.holds(420, 380) for region in sight.hidden)


def test_two_stickers_for_one_disc_leave_it_unread(eye):
    twin = Piece(id="B1", x=250, y=300, flipped=True)
    sight = see(eye, SPREAD._replace(pieces=[*PIECES, twin]))
    assert ids(sight) == ALL - {"B1"}
    assert sight.hides(250, 300)
    assert sight.hides(420, 380)


@pytest.mark.parametrize("blur", [1.8, 2.2, 2.6])
def test_out_of_focus_a_disc_is_read_rightly_or_hidden(eye, blur):
    sight = eye.read(cv2.GaussianBlur(eye.render(SPREAD), (0, 0), blur))
    assert ids(sight) <= ALL
    for true in PIECES:
        seen = sight.piece(true.id)
        assert error(seen, true) < 2 if seen else sight.hides(true.x, true.y)


def test_a_disc_that_fades_where_it_lay_is_hidden_until_it_has_gone(eye):
    see(eye, SPREAD)
    frame, without = eye.render(SPREAD), SPREAD._replace(pieces=PIECES[:2] + PIECES[3:])
    x, y = eye.studio.optics.project((420, 380), 10).astype(int)
    spot = np.s_[y - 25 : y + 25, x - 25 : x + 25]
    frame[spot] = cv2.GaussianBlur(frame[spot], (0, 0), 4)
    faded = eye.read(frame)
    assert ("B1" in ids(faded), faded.hides(420, 380)) == (False, True)
    assert not see(eye, without).hides(420, 380)


def test_a_disc_in_a_tray_is_not_on_the_table(eye):
    assert ids(see(eye, Scene([Piece(id="A1", x=300, y=572), PIECES[2]]))) == {"B1"}


def test_no_code_is_much_like_another_at_any_turn():
    known = patterns()
    likeness = known.likeness(known.bases[:, :, 0])
    each = np.arange(len(known.stickers))
    likeness[each, each, :3] = likeness[each, each, TURNS - 2 :] = 0
    assert likeness.max() < 0.7


def test_a_bumped_camera_says_so_and_then_finds_the_table_again(eye):
    eye.studio.bump(0.4)
    moved, again = see(eye, SPREAD), see(eye, SPREAD)
    assert (moved.condition, moved.pieces) == ("moved", ())
    assert max(error(again.piece(true.id), true) for true in PIECES) < 1
    assert {region.cause for region in again.hidden} <= {"terrain"}


def test_a_camera_knocked_off_the_table_stays_moved(eye):
    eye.studio.bump(6)
    assert [see(eye, SPREAD).condition for _ in range(2)] == ["moved", "moved"]
    assert "cannot see these corner stickers" in eye.reader.problem


def test_a_hand_on_a_corner_sticker_changes_nothing(eye):
    sight = see(eye, SPREAD._replace(hands=[Hand((90, 90), (-300, -300))]))
    assert error(sight.piece("B1"), PIECES[2]) < 1


def test_a_mirrored_picture_is_refused(eye):
    sight = SceneReader(TABLE).read(eye.render(SPREAD)[:, ::-1].copy())
    assert (sight.condition, sight.pieces) == ("covered", ())


def test_the_verdict_names_too_few_pixels_and_a_wrong_size_of_table(eye):
    assert verdict_on(eye.table, eye.reader.pose)[::2] == ("enough", [])
    tiny_discs = eye.table.camera.model_copy(update={"disc_mm": 18})
    narrow = TABLE.table.model_copy(update={"width_mm": 560})
    reader = SceneReader(
        table := eye.table.model_copy(update={"camera": tiny_discs, "table": narrow})
    )
    reader.read(eye.render(Scene()))
    verdict = verdict_on(table, reader.pose)
    assert verdict.resolution == "too low"
    assert "lower the camera" in verdict.advice[0]
    assert "do not mark out 560 × 560 mm" in verdict.advice[1]


def test_the_benchmark_counts_wrong_and_missing_pieces():
    swapped = (PIECES[0], PIECES[2].model_copy(update={"id": "A2"}))
    (tally := Tally()).score(SPREAD, ALL, Observation(began=0, rested=0, pieces=swapped))
    assert [tally.counts[n] for n in ("visible_read", "wrong_ids", "unseen_in_the_open")] == [
        1,
        1,
        4,
    ]


def test_a_table_file_that_is_far_out_is_blamed_and_not_the_stickers(eye):
    reader = SceneReader(
        TABLE.model_copy(update={"table": TableSection(width_mm=900, depth_mm=600)})
    )
    assert reader.read(eye.render(SPREAD)).pieces == ()
    assert "do not fit a table of 900 × 600 mm" in reader.problem
