import numpy as np
import pytest

from dueltable.hardware.camera.observer import Observer
from dueltable.sim.camera.scene import Glare, Hand
from hardware.camera.small_table import PIECES, SPREAD, error, ids, new_camera


@pytest.fixture
def film():
    """Shows the camera scenes, a tenth of a second apart, and gives the observations."""
    camera, clock = new_camera(), iter(range(10_000))

    def show(*scenes):
        return camera.observe((next(clock) / 10, camera.render(scene)) for scene in scenes)

    assert len(show(*[SPREAD] * 5)) == 1
    return show


def with_b1_at(x, **changes):
    b1 = PIECES[2].model_copy(update={"x": x})
    return SPREAD._replace(pieces=[*PIECES[:2], b1, *PIECES[3:]], **changes)


def test_a_still_table_sends_nothing(film):
    assert film(*[SPREAD] * 15) == []


def test_a_sliding_disc_is_reported_once_where_it_stops(film):
    (observation,) = film(*map(with_b1_at, [380, 330, 300, 290, 287, 287, 287, 287, 287]))
    assert (observation.began, observation.rested) == (0.5, 0.9)
    assert observation.piece("B1").x == pytest.approx(287, abs=1)


def test_a_hand_that_will_not_keep_still_does_not_hold_up_the_news(film):
    fidgets = [[Hand((450 + 8 * (n % 2), 420), (500, 900))] for n in range(25)]
    (observation,) = film(*(with_b1_at(250, hands=hands) for hands in fidgets))
    assert observation.piece("B1").x == pytest.approx(250, abs=1)
    assert observation.hides(460, 500)


def test_a_restless_reflection_does_not_hold_up_the_news_for_ever(film):
    flickers = [[Glare((450 + 20 * (n % 2), 300), 15)] for n in range(24)]
    (observation,) = film(*(with_b1_at(250, glare=glare) for glare in flickers))
    assert observation.piece("B1").x == pytest.approx(250, abs=1)


def test_a_cover_is_reported_once_and_so_is_its_removal(film):
    assert [
        observation.condition for observation in film(*[SPREAD._replace(covered=True)] * 18)
    ] == ["covered"]
    (observation,) = film(*[SPREAD] * 5)
    assert ids(observation) == {piece.id for piece in PIECES}
    assert error(observation.piece("A1"), PIECES[0]) < 1


def banded(frame, number, rows):
    """Bands of 20% each way, which roll on by a third of their period in each frame."""
    gain = 1 + 0.2 * np.sin(2 * np.pi * (np.arange(len(frame)) / rows + 0.37 * number))
    return np.clip(frame * gain[:, None, None], 0, 255).astype(np.uint8)


@pytest.mark.parametrize(("top", "rows"), [(0, 200), (1, 90), (3, 40)])
def test_rolling_bands_are_neither_motion_nor_hands(top, rows):
    camera = new_camera(top)
    scenes = [SPREAD] * 6 + [with_b1_at(x) for x in (380, 330, *[287] * 4)]
    frames = ((n / 10, banded(camera.render(scene), n, rows)) for n, scene in enumerate(scenes))
    before, after = camera.observe(frames)
    assert (after.began, after.rested) == (0.6, 0.8)
    assert after.piece("B1").x == pytest.approx(287, abs=1)
    # A bright band does burn out the white of a corner sticker.
    assert {region.cause for region in before.hidden + after.hidden} <= {"terrain", "glare"}


@pytest.mark.parametrize("hand", [Hand((160, 380), (900, 380), 1), Hand((400, 280), (420, 800), 1)])
def test_an_arm_along_or_across_the_bands_hides_only_what_is_under_it(hand):
    camera = new_camera()
    observation = camera.read(banded(camera.render(SPREAD._replace(hands=[hand])), 1, 90))
    assert observation.hides(420, 380)
    assert not any(observation.hides(60, y) for y in range(80, 500, 20))


def test_a_mirrored_picture_is_read_the_right_way_round():
    camera = new_camera()
    observer = Observer(camera.table)
    frames = (camera.render(with_b1_at(x))[:, ::-1].copy() for x in [420] * 9 + [287] * 5)
    seen = [o for n, frame in enumerate(frames) if (o := observer.feed(frame, n / 10))]
    assert {observation.condition for observation in seen} == {"ok"}
    assert seen[-1].piece("B1").x == pytest.approx(287, abs=1)
    assert error(seen[-1].piece("A1"), PIECES[0]) < 1
