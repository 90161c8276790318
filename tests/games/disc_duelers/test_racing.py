import pytest

from games.disc_duelers.rules import Rules


def race(*teams, **options):
    return Rules().start(*teams or (2, 2), mode="racing", setup_round=True, **options)


@pytest.fixture
def match():
    match = race()
    match.activate("A1")
    return match


def test_there_are_no_setup_flicks_and_the_first_round_goes_round_the_seats():
    match = race(2, 2, 2)
    assert match.view["race"]["order"] == ["A1", "B1", "C1", "A2", "B2", "C2"]
    match.refuses("A1 is next", "activate", disc="A2")


def test_gates_count_in_order_several_in_a_flick_and_for_a_shoved_disc(match):
    match.move(("A1", "B1"), gates=["A1", "B1", "A1"])
    assert [match.disc(disc)["next_gate"] for disc in ("A1", "B1", "B2")] == [3, 2, 1]


def test_the_order_is_frozen_for_the_round_and_then_runs_from_last_to_first(match):
    match.move(gates=["A1", "A1", "B1", "B1", "B1", "A2"])
    match.end_turn()
    match.idle_turns("B1", "A2", "B2")
    assert match.view["race"]["order"] == ["B2", "A2", "A1", "B1"] and match.asking is None
    assert match.view["race"]["places"] == ["B1", "A1", "A2", "B2"]


@pytest.mark.parametrize(("told", "order"), [([], "B1 A2 B2 A1"), (["B2"], "B2 B1 A2 A1")])
def test_who_is_last_is_asked_only_among_ties_which_otherwise_keep_their_order(match, told, order):
    match.move(gates=["A1"])
    match.end_turn()
    match.idle_turns("B1", "A2", "B2")
    assert match.view["asking"]["options"] == ["B1", "A2", "B2"]
    match.answer(told)
    assert match.view["race"]["order"] == order.split()


def test_a_gate_can_be_told_after_the_flick_that_ended_the_turn(match):
    match.move(fell=["A1"])
    assert "past no new gate" in match.told
    match.press("A1 passed gate 1")
    assert match.disc("A1")["gates"] == 1


def test_a_repair_takes_the_turn_heals_all_and_protects_until_the_discs_next_turn():
    match = race(1, 1)
    match.set_life(A1=2)
    match.press("Repair")
    match.activate("B1")
    match.attack(("B1", "A1"), ("A1", "terrain"), fell=["A1"])
    match.end_turn()
    assert match.life("A1") == 5
    match.activate("A1")
    match.attack(("A1", "terrain"))
    assert match.life("A1") == 4


def test_a_disc_at_five_damage_stays_drops_its_items_and_must_repair():
    match = race(items=True)
    match.give("B1", "Plum")
    match.set_life(B1=1, B2=3)
    match.activate("A1")
    match.attack(("A1", "B1"))
    assert (match.status("B1"), match.life("B1", "B2"), match.items("B1")) == ("table", [0, 3], [])
    match.end_turn()
    assert (match.life("B1"), match.disc("B1")["repairing"], match.turn["seat"]) == (5, True, "A")


def test_a_racer_that_breaks_down_finishes_its_turn_and_repairs_in_the_next(match):
    match.set_life(A1=1)
    match.move(("A1", "B1"))
    assert (match.turn["disc"], match.turn["moves"], match.life("A1")) == ("A1", 1, 0)
    match.move(gates=["A1"])
    match.end_turn()
    match.idle_turns("B1", "A2", "B2", "B1", "A2", "B2")
    assert (match.disc("A1")["gates"], match.disc("A1")["repairing"]) == (1, True)
    assert match.life("A1") == 5


def test_a_finisher_leaves_at_once_even_if_it_also_fell_and_the_second_wins(match):
    match.move(gates=["A1"] * 4, fell=["A1"])
    assert (match.status("A1"), match.life("A1"), match.scores) == ("finished", 5, [1, 0])
    match.activate("B1")
    match.refuses("only 4 gates left", "flick", kind="move", gates=["B1"] * 5)
    match.move(("B1", "A2"), gates=["A2"] * 4)
    assert match.result.winners == ["A"]


def test_of_two_who_finish_in_one_flick_the_first_across_wins():
    match = race(1, 1, gates=1)
    match.activate("A1")
    match.attack(("A1", "B1"), gates=["B1", "A1"])
    assert match.result.winners == ["B"]


def test_each_lap_takes_every_gate_again():
    match = race(1, 1, gates=2, laps=2)
    for next_gate in (1, 0, 1, 0):
        assert (match.result, match.disc("A1")["next_gate"]) == (None, next_gate)
        match.do("gate", disc="A1")
    assert match.result.winners == ["A"]
    match.do("adjust", disc="A1", gates=3)
    assert (match.result, match.status("A1"), match.scores) == (None, "table", [0, 0])


def test_teams_of_three_race_disc_by_disc_and_a_teams_second_finisher_wins():
    match = Rules().start(*[1] * 21, mode="team-racing", gates=1)
    assert match.view["players"][-1]["team"] == 7
    match.activate("A1")
    match.move(gates=["A1"])
    match.activate("B1")
    match.move(("B1", "U1"), gates=["U1"])
    assert match.result is None
    match.move(gates=["B1"])
    assert (match.result.winners, match.result.scores["C"]) == (["A", "B", "C"], 2)
