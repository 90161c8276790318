import cv2
import numpy as np
import pytest

from dueltable.hardware.camera.patterns import TURNS, patterns
from dueltable.hardware.camera.quality import quality_of
from dueltable.hardware.camera.scene import SceneReader
from dueltable.messages.observations import Observation, Piece
from dueltable.sim.camera.scene import Glare, Hand, Scene
from dueltable.table_file.model import TableSection
from dueltable.tools.bench.camera import Tally
from hardware.camera.small_table import BLOCK, PIECES, SPREAD, TABLE, error, ids, new_camera

ALL = {piece.id for piece in PIECES}
OVER_B1 = Hand((400, 280), (420, 800))


@pytest.fixture
def camera():
    return new_camera()


def see(camera, scene, t=0):
    return camera.read(camera.render(scene), t, t)


@pytest.mark.parametrize(("top", "light"), [(0, 1), (1, 0.25), (3, 1)])
def test_every_kind_of_piece_is_placed_within_a_millimetre(top, light):
    observation = see(new_camera(top), SPREAD._replace(light=light))
    assert ids(observation) == ALL
    for true in PIECES:
        seen = observation.piece(true.id)
        assert error(seen, true) < 1
        assert seen.flipped == true.flipped
        assert abs((seen.angle - true.angle + 180) % 360 - 180) < 5
    (block,) = observation.terrain
    assert block.id == BLOCK.id
    assert np.abs(np.subtract(block.corners, BLOCK.corners)).max() < 1.5
    assert {region.cause for region in observation.hidden} <= {"terrain"}


def test_a_disc_that_has_left_is_absent_from_a_place_in_plain_view(camera):
    see(camera, SPREAD)
    observation = see(camera, SPREAD._replace(pieces=PIECES[:2]))
    assert ids(observation) == {"A1", "A2"}
    assert not observation.hides(420, 380)


@pytest.mark.parametrize("skin", range(5))
def test_a_disc_under_a_hand_is_hidden_and_not_gone(camera, skin):
    observation = see(camera, SPREAD._replace(hands=[OVER_B1._replace(skin=skin)]))
    assert ids(observation) == ALL - {"B1"}
    assert observation.hides(420, 380)
    assert not observation.hides(150, 200)


def test_a_hand_hides_a_disc_after_a_long_pause_and_however_long_it_stays(camera):
    see(camera, SPREAD)
    for t in (300, 400, 500):
        assert see(camera, SPREAD._replace(hands=[OVER_B1]), t).hides(420, 380)


def test_something_left_on_bare_table_becomes_part_of_it(camera):
    sleeve = Scene(hands=[OVER_B1])
    assert [see(camera, sleeve, t).hides(420, 380) for t in (1, 30, 70)] == [True, True, False]


def test_a_disc_in_glare_is_hidden(camera):
    observation = see(camera, SPREAD._replace(glare=[Glare((420, 380), 50)]))
    assert "B1" not in ids(observation)
    assert any(region.cause == "glare" and region.holds(420, 380) for region in observation.hidden)


def test_two_stickers_for_one_disc_leave_it_unread(camera):
    twin = Piece(id="B1", x=250, y=300, flipped=True)
    observation = see(camera, SPREAD._replace(pieces=[*PIECES, twin]))
    assert ids(observation) == ALL - {"B1"}
    assert observation.hides(250, 300)
    assert observation.hides(420, 380)


@pytest.mark.parametrize("blur", [1.8, 2.2, 2.6])
def test_out_of_focus_a_disc_is_read_rightly_or_hidden(camera, blur):
    observation = camera.read(cv2.GaussianBlur(camera.render(SPREAD), (0, 0), blur))
    assert ids(observation) <= ALL
    for true in PIECES:
        seen = observation.piece(true.id)
        assert error(seen, true) < 2 if seen else observation.hides(true.x, true.y)


WITHOUT_B1 = SPREAD._replace(pieces=PIECES[:2] + PIECES[3:])


def with_b1_faded(camera):
    frame = camera.render(SPREAD)
    x, y = camera.renderer.optics.project((420, 380), 10).astype(int)
    spot = np.s_[y - 25 : y + 25, x - 25 : x + 25]
    frame[spot] = cv2.GaussianBlur(frame[spot], (0, 0), 4)
    return frame


def b1_in(observation):
    return "read" if "B1" in ids(observation) else "hidden" * observation.hides(420, 380) or "gone"


def test_a_disc_that_fades_where_it_lay_is_hidden_until_it_has_gone(camera):
    frames = camera.render(SPREAD), with_b1_faded(camera), camera.render(WITHOUT_B1)
    assert [b1_in(camera.read(frame)) for frame in frames] == ["read", "hidden", "gone"]


@pytest.mark.parametrize("top", range(4))
def test_a_disc_that_is_unclear_from_the_first_picture_is_hidden_until_it_has_gone(top):
    camera = new_camera(top)
    reader, faded = SceneReader(camera.table), with_b1_faded(camera)
    frames = faded, faded, camera.render(SPREAD), faded, camera.render(WITHOUT_B1)
    seen = [b1_in(reader.read(frame, 70 * n, 70 * n)) for n, frame in enumerate(frames)]
    assert seen == ["hidden", "hidden", "read", "hidden", "gone"]


def test_a_disc_that_was_taken_for_tabletop_is_not_once_it_has_been_read(camera):
    faded = with_b1_faded(camera)
    frames = faded, faded, camera.render(SPREAD), faded
    seen = [b1_in(camera.read(frame, 70 * n, 70 * n)) for n, frame in enumerate(frames)]
    assert seen[2:] == ["read", "hidden"]


def test_a_disc_in_a_tray_is_not_on_the_table(camera):
    assert ids(see(camera, Scene([Piece(id="A1", x=300, y=572), PIECES[2]]))) == {"B1"}


def test_no_code_is_much_like_another_at_any_turn():
    known = patterns()
    likeness = known.likeness(known.bases[:, :, 0])
    each = np.arange(len(known.stickers))
    likeness[each, each, :3] = likeness[each, each, TURNS - 2 :] = 0
    assert likeness.max() < 0.7


def test_a_bumped_camera_says_so_and_then_finds_the_table_again(camera):
    camera.renderer.bump(0.4)
    moved, again = see(camera, SPREAD), see(camera, SPREAD)
    assert (moved.condition, moved.pieces) == ("moved", ())
    assert max(error(again.piece(true.id), true) for true in PIECES) < 1
    assert {region.cause for region in again.hidden} <= {"terrain"}


def test_a_camera_knocked_off_the_table_stays_moved(camera):
    camera.renderer.bump(6)
    assert [see(camera, SPREAD).condition for _ in range(2)] == ["moved", "moved"]
    assert "cannot see these corner stickers" in camera.reader.problem


def test_a_hand_on_a_corner_sticker_changes_nothing(camera):
    observation = see(camera, SPREAD._replace(hands=[Hand((90, 90), (-300, -300))]))
    assert error(observation.piece("B1"), PIECES[2]) < 1


def test_a_picture_that_becomes_mirrored_and_back_is_followed(camera):
    frame = camera.render(SPREAD)
    for shown in (cv2.flip(frame, 1), frame):
        assert error(camera.read(shown).piece("B1"), PIECES[2]) < 1


def test_the_quality_names_too_few_pixels_and_a_wrong_size_of_table(camera):
    assert quality_of(camera.table, camera.reader.pose)[::2] == ("enough", [])
    tiny_discs = camera.table.camera.model_copy(update={"disc_mm": 18})
    narrow = TABLE.table.model_copy(update={"width_mm": 560})
    reader = SceneReader(
        table := camera.table.model_copy(update={"camera": tiny_discs, "table": narrow})
    )
    reader.read(camera.render(Scene()))
    quality = quality_of(table, reader.pose)
    assert quality.resolution == "too low"
    assert "lower the camera" in quality.advice[0]
    assert "do not mark out 560 × 560 mm" in quality.advice[1]


def test_the_benchmark_counts_wrong_and_missing_pieces():
    swapped = (PIECES[0], PIECES[2].model_copy(update={"id": "A2"}))
    (tally := Tally()).score(SPREAD, ALL, Observation(began=0, rested=0, pieces=swapped))
    assert [tally.counts[n] for n in ("visible_read", "wrong_ids", "unseen_in_the_open")] == [
        1,
        1,
        4,
    ]


def test_a_table_file_that_is_far_out_is_blamed_and_not_the_stickers(camera):
    reader = SceneReader(
        TABLE.model_copy(update={"table": TableSection(width_mm=900, depth_mm=600)})
    )
    assert reader.read(camera.render(SPREAD)).condition == "covered"
    assert "do not fit a table of 900 × 600 mm" in reader.problem


@pytest.mark.parametrize("top", range(4))
def test_discs_leave_no_trace_on_a_corner_sticker_a_seam_or_an_edge(top):
    camera, places = new_camera(top), [(25, 20), (560, 530), (300, 280), (6, 300)]
    see(camera, Scene([Piece(id=f"A{n}", x=x, y=y) for n, (x, y) in enumerate(places, 1)]))
    assert see(camera, Scene()).hidden == ()
