import pytest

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
