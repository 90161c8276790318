"""Corrections, late news and the clock, in the middle of what the rules were doing."""

import json

import pytest

from games.disc_duelers.rules import GAME, Rules

ROSTER = [{"name": name, "moves": 2, "attacks": 2, "life": 1} for name in "VWXYZ"]


def restarted(match):
    saved = json.loads(json.dumps(GAME.save(match.state)))
    match.state = GAME.restore(match.setup, saved, GAME.state_version)


def use_up_the_turn(match, disc):
    match.activate(disc)
    for flick in (match.move, match.move, match.attack, match.attack):
        flick()


def test_a_match_reopened_by_a_correction_goes_on_with_the_turn_that_had_ended_it():
    match = Rules().start(2, [{"life": 1}])
    match.activate("A1")
    match.attack(("A1", "B1"), fell=["A2"])
    match.set_life(A1=4)
    assert (match.result.winners, match.status("A2")) == (["A"], "table")
    restarted(match)
    match.set_life(B1=1)
    assert (match.turn["disc"], match.turn["attacks"], match.status("A2")) == ("A1", 1, "fallen")
    match.end_turn()
    assert (match.turn["seat"], match.life("A2")) == ("B", 4)


@pytest.mark.parametrize(
    ("mode", "point"), [("soccer", {"goal": "B"}), ("volleyball", {"fell": ["ball"]})]
)
def test_a_point_that_was_not_the_last_after_all_is_followed_by_its_reset(mode, point):
    match = Rules().start(2, 2, mode=mode, target=1)
    match.set_life(B1=3)
    match.activate("A1")
    match.attack(("A1", "ball"), **point)
    restarted(match)
    match.do("adjust", player="B", score=0)
    assert (match.turn["seat"], match.life("B1")) == ("A", 4)
    assert match.ready() == {"A1", "A2", "B1", "B2"}


def test_a_defeat_that_is_taken_back_brings_no_replacement():
    match = Rules().start(["V"], ["W"], mode="point-capture", rotating_roster=True, cards=ROSTER)
    match.activate("A1")
    match.attack(("A1", "B1"))
    assert match.asking == "replace"
    match.set_life(B1=1)
    assert (match.asking, match.disc("B1")["name"]) == (None, "W")
    match.attack(("A1", "B1"))
    assert sorted(match.view["asking"]["options"]) == ["X", "Y", "Z"]


def test_a_fallen_character_that_start_named_can_be_drawn_again():
    cards = ROSTER[:3]
    match = Rules().start(["V"], ["W"], mode="point-capture", rotating_roster=True, cards=cards)
    for name in "XW":
        match.activate("A1")
        match.attack(("A1", "B1"))
        match.end_turn()
        assert match.disc("B1")["name"] == name
        match.idle_turns("B1")


def test_a_disc_found_stuck_after_the_turn_scores_for_whoever_put_it_there():
    match = Rules().start(1, [{"life": 1}], 1, mode="point-capture")
    use_up_the_turn(match, "A1")
    match.do("stuck", disc="B1")
    assert match.scores == [1, 0, 0]


def test_a_crate_told_of_late_is_dropped_by_the_right_hand_neighbour_of_its_turn():
    match = Rules().start(1, 1, 1, items=True)
    use_up_the_turn(match, "A1")
    match.press("A1 opened a crate")
    assert "P2: drop the crate again" in match.told


def test_a_crate_told_of_late_leaves_the_race_order_to_be_asked():
    match = Rules().start(1, 1, mode="racing", items=True)
    match.idle_turns("A1", "B1")
    match.press("B1 opened a crate")
    assert (match.asking, len(match.items("B1"))) == ("order", 1)


@pytest.mark.parametrize("gates", [0, 1], ids=["asked", "unasked"])
def test_a_gate_told_of_late_reorders_the_round_though_a_disc_must_repair(gates):
    match = Rules().start(1, 1, 1, mode="racing", gates=8)
    match.do("adjust", disc="B1", gates=2)
    match.do("adjust", disc="C1", gates=gates)
    match.idle_turns("A1", "B1")
    match.set_life(A1=0)
    match.idle_turns("C1")
    for _ in range(3 - gates):
        match.press("C1 passed")
    assert match.view["race"]["order"] == ["A1", "B1", "C1"]
    assert (match.prompt.text, match.ready()) == ("P1: B1 is next", {"B1", "C1"})


def test_a_goal_with_the_last_flick_of_a_round_can_be_told_at_the_bench():
    match = Rules().start(6, 6, mode="soccer")
    match.idle_turns(*(f"{seat}{number}" for number in range(1, 6) for seat in "AB"))
    match.set_life(A1=2)
    assert match.view["soccer"]["goalless"] == 1
    match.press("Goal for P0")
    assert (match.view["asking"]["seat"], match.view["soccer"]["goalless"]) == ("B", 0)
    match.press("B1")
    assert (match.scores, match.life("A1")) == ([1, 0], 3)


def test_a_seat_cannot_play_on_past_its_rivals_choice_of_bench():
    match = Rules().start(8, 8, mode="soccer")
    match.refuses("P1: who sits on the bench", "activate", disc="A1", seat="A")


@pytest.mark.parametrize("mode", ["soccer", "volleyball"])
def test_time_called_during_the_draft_leaves_a_round_to_play(table, mode):
    table.send("start", mode=mode, players=[{"name": "P"}] * 2, options={"draft": "by-hand"})
    table.send("time")
    while table.state["phase"] == "draft":
        table.rig.send(table.prompt["choices"][0]["command"])
    assert table.state["phase"] == "play"
