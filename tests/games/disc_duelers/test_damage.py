import pytest

from dueltable.errors import Refusal


@pytest.fixture(autouse=True)
def _a1_is_acting(match):
    match.activate("A1")


def test_an_attack_hurts_the_disc_that_it_hits(match):
    match.attack(("A1", "B1"))
    assert match.life("A1", "B1") == [5, 4]


def test_an_attack_into_terrain_hurts_the_attacker(match):
    match.attack(("terrain", "A1"))
    assert match.life("A1") == 4


def test_a_move_is_the_mirror_of_an_attack(match):
    match.move(("A1", "terrain"))
    assert match.life("A1") == 5
    match.move(("B1", "A1"))
    assert match.life("A1", "B1") == [4, 5]


def test_a_mover_takes_one_however_many_discs_it_strikes(match):
    match.move(("A1", "B1"), ("A1", "B2"), ("A1", "disc"))
    assert match.life("A1", "B1", "B2") == [4, 5, 5]


def test_a_disc_shoved_by_a_move_is_hurt_by_terrain_but_not_by_a_third_disc(match):
    match.move(("A1", "B1"), ("B1", "B2"), ("B2", "terrain"))
    assert match.life("A1", "B1", "B2") == [4, 5, 4]


def test_a_disc_knocked_into_terrain_takes_two(match):
    match.attack(("A1", "B1"), ("B1", "terrain"))
    assert match.life("B1") == 3


def test_each_kind_of_damage_counts_once_a_flick_but_again_in_the_next(match):
    match.attack(("A1", "B1"), ("B1", "terrain"), ("B1", "A1"), ("B1", "terrain"))
    assert match.life("A1", "B1") == [5, 3]
    match.attack(("A1", "B1"))
    assert match.life("B1") == 2


def test_every_disc_in_a_chain_takes_one_friends_included(match):
    match.attack(("A1", "B1"), ("B2", "B1"), ("B2", "A2"))
    assert match.life("A1", "A2", "B1", "B2") == [5, 4, 4, 4]


def test_a_contact_before_the_blow_arrives_passes_nothing_on(match):
    match.attack(("B1", "B2"), ("A1", "B1"))
    assert match.life("B1", "B2") == [4, 5]


def test_without_friendly_fire_a_friend_passes_the_blow_on_unhurt(match):
    match.start(3, 3, friendly_fire=False).activate("A1")
    match.attack(("A1", "A2"), ("A2", "B1"))
    assert match.life("A2", "B1") == [5, 4]


def test_an_attacker_that_hits_terrain_and_its_target_hurts_both(match):
    match.attack(("A1", "terrain"), ("A1", "B1"))
    assert match.life("A1", "B1") == [4, 4]


def test_one_attack_deals_at_most_three_to_a_target_and_two_to_the_attacker(match):
    match.attack(("A1", "B1"), ("B1", "terrain"), ("A1", "terrain"), fell=["A1", "B1"])
    assert match.life("A1", "B1") == [3, 2]


def test_toppled_terrain_is_the_terrain_point_of_the_disc_under_it(match):
    match.move(("A1", "terrain"), toppled=["B3"])
    match.attack(("A1", "B1"), ("B1", "terrain"), toppled=["B1"])
    assert match.life("A1", "B1", "B3") == [5, 3, 4]


def test_a_fallen_disc_pays_when_the_turn_ends_and_then_returns(match):
    match.attack(("A1", "B1"), fell=["B1"])
    assert (match.life("B1"), match.disc("B1")["status"]) == (4, "fallen")
    match.end_turn()
    assert (match.life("B1"), match.disc("B1")["status"]) == (3, "table")


def test_a_fallen_disc_cannot_be_hit(match):
    match.attack(("A1", "B1"), fell=["B1"])
    with pytest.raises(Refusal, match="B1 is off the table"):
        match.attack(("A1", "B1"))


def test_the_actors_fall_ends_its_turn_at_once(match):
    match.move(fell=["A1"])
    assert (match.life("A1"), match.turn["seat"], match.turn["disc"]) == (4, "B", None)


def test_a_stuck_disc_counts_as_fallen(match):
    match.attack(("A1", "B1"), stuck=["B1"])
    match.do("stuck", disc="A1")
    assert (match.life("A1", "B1"), match.turn["seat"]) == ([4, 3], "B")


def test_a_disc_found_stuck_between_turns_pays_at_once(match):
    match.end_turn()
    match.do("stuck", disc="A2")
    assert (match.life("A2"), match.disc("A2")["status"], match.turn["seat"]) == (4, "table", "B")


@pytest.mark.parametrize(
    ("flick", "words"),
    [
        ({"contacts": [["A1", "C1"]]}, 'no disc "C1"'),
        ({"contacts": [["A1", "A1"]]}, "cannot touch itself"),
        ({"contacts": [["A1", "ball"]]}, "no ball"),
        ({"contacts": [["A1", "disc"]]}, "must name each disc"),
        ({"contacts": [["A1"]]}, r"contacts\[0\]"),
        ({"contact": [["A1", "B1"]]}, 'Did you mean "contacts"'),
        ({"fell": "B1"}, "should be a list"),
        ({"kind": "ranged"}, "no ranged attack"),
        ({"kind": "punch"}, "kind"),
    ],
)
def test_an_impossible_flick_is_refused_with_its_cause(match, flick, words):
    with pytest.raises(Refusal, match=words):
        match.do("flick", **{"kind": "attack"} | flick)
