import pytest

from dueltable.sim.camera.scene import Glare, Hand
from hardware.camera.small_table import PIECES, SPREAD, error, ids, new_eye


@pytest.fixture
def film():
    """Shows the camera tableaux, a tenth of a second apart, and gives the sights."""
    eye, clock = new_eye(), iter(range(10_000))

    def show(*tableaux):
        return eye.watch((next(clock) / 10, eye.render(tableau)) for tableau in tableaux)

    assert len(show(*[SPREAD] * 5)) == 1
    return show


def with_b1_at(x, **changes):
    b1 = PIECES[2].model_copy(update={"x": x})
    return SPREAD._replace(pieces=[*PIECES[:2], b1, *PIECES[3:]], **changes)


def test_a_still_table_sends_nothing(film):
    assert film(*[SPREAD] * 15) == []


def test_a_sliding_disc_is_reported_once_where_it_stops(film):
    (sight,) = film(*map(with_b1_at, [380, 330, 300, 290, 287, 287, 287, 287, 287]))
    assert (sight.began, sight.rested) == (0.5, 0.9)
    assert sight.piece("B1").x == pytest.approx(287, abs=1)


def test_a_hand_that_will_not_keep_still_does_not_hold_up_the_news(film):
    fidgets = [[Hand((450 + 8 * (n % 2), 420), (500, 900))] for n in range(25)]
    (sight,) = film(*(with_b1_at(250, hands=hands) for hands in fidgets))
    assert sight.piece("B1").x == pytest.approx(250, abs=1)
    assert sight.hides(460, 500)


def test_a_restless_reflection_does_not_hold_up_the_news_for_ever(film):
    flickers = [[Glare((450 + 20 * (n % 2), 300), 15)] for n in range(24)]
    (sight,) = film(*(with_b1_at(250, glare=glare) for glare in flickers))
    assert sight.piece("B1").x == pytest.approx(250, abs=1)


def test_a_cover_is_reported_once_and_so_is_its_removal(film):
    assert [sight.condition for sight in film(*[SPREAD._replace(covered=True)] * 18)] == ["covered"]
    (sight,) = film(*[SPREAD] * 5)
    assert ids(sight) == {piece.id for piece in PIECES}
    assert error(sight.piece("A1"), PIECES[0]) < 1
