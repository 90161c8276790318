import pytest

from dueltable.errors import Refusal


def test_nothing_counts_until_the_setup_round_is_over(match):
    match.start(2, 2, setup_round=True)
    with pytest.raises(Refusal, match="setup round"):
        match.activate("A1")
    match.do("begin")
    assert (match.turn["seat"], match.ready()) == ("A", {"A1", "A2", "B1", "B2"})


def test_a_disc_has_the_actions_on_its_card_in_any_order(match):
    match.start([{"name": "Tank", "moves": 1, "attacks": 2, "life": 7}], 1).activate("A1")
    match.attack()
    match.move()
    with pytest.raises(Refusal, match="no move left"):
        match.move()
    match.attack()
    assert (match.life("A1"), match.turn["seat"]) == (7, "B")


def test_a_declaration_spends_nothing_and_gives_the_flick_its_kind(match):
    match.activate("A1")
    match.do("declare", kind="move")
    match.do("declare", kind="attack")
    match.do("flick", contacts=[["A1", "B1"]])
    assert match.turn == {"seat": "A", "disc": "A1", "moves": 2, "attacks": 1, "declared": None}


def test_a_player_must_activate_a_disc_of_their_own_even_to_pass(match):
    with pytest.raises(Refusal, match="must activate"):
        match.end_turn()
    with pytest.raises(Refusal, match="not theirs"):
        match.activate("B1")


def test_a_disc_acts_again_only_when_its_whole_team_has(match):
    match.start(2, 3).idle_turns("A1", "B1")
    with pytest.raises(Refusal, match="A1 is not ready"):
        match.activate("A1")
    match.idle_turns("A2")
    assert match.ready() == {"A1", "A2", "B2", "B3"}


def test_a_last_disc_never_unreadies(match):
    match.start(1, 2).activate("A1")
    assert "A1" in match.ready()


def test_losing_a_disc_readies_and_heals_the_rest_but_not_above_full(match):
    match.idle_turns("A1", "B2")
    match.set_life(B1=1, B2=3)
    match.activate("A2")
    match.attack(("A1", "A2"), ("A2", "B1"))
    assert (match.life("B1", "B2", "B3"), match.disc("B1")["status"]) == ([0, 4, 5], "defeated")
    assert match.ready() == {"A3", "B2", "B3"}


def test_two_losses_at_once_heal_two_and_healing_rescues_neither(match):
    match.set_life(B1=1, B2=1, B3=1)
    match.activate("A1")
    match.attack(("A1", "B1"), ("B1", "B2"), ("B2", "terrain"))
    assert match.life("B1", "B2", "B3") == [0, 0, 3]


def test_losing_ones_own_disc_readies_the_actor_but_gives_no_actions_back(match):
    match.set_life(A2=1)
    match.activate("A1")
    match.attack(("A1", "A2"))
    assert ("A1" in match.ready(), match.turn["attacks"]) == (True, 1)


def test_the_turn_ends_when_its_disc_is_defeated(match):
    match.set_life(A1=1)
    match.activate("A1")
    match.move(("A1", "B1"))
    assert match.turn["seat"] == "B"


def test_a_fall_can_defeat_and_then_the_team_heals(match):
    match.set_life(B1=2, B2=2)
    match.activate("A1")
    match.attack(("A1", "B1"), fell=["B1"])
    assert match.life("B1", "B2") == [1, 2]
    match.end_turn()
    assert match.life("B1", "B2") == [0, 3]


def test_a_disc_defeated_as_it_falls_is_lost_only_once(match):
    match.set_life(B1=1, B2=1)
    match.activate("A1")
    match.attack(("A1", "B1"), fell=["B1"])
    match.end_turn()
    assert (match.disc("B1")["status"], match.life("B2")) == ("defeated", 2)


def test_play_skips_a_player_who_is_out_and_the_last_one_standing_wins(match):
    match.start(1, 1, 1).set_life(A1=1, B1=1)
    match.activate("A1")
    match.attack(("A1", "B1"))
    match.end_turn()
    assert (match.turn["seat"], match.result) == ("C", None)
    match.activate("C1")
    match.attack(("C1", "A1"))
    assert (match.result.winners, match.result.places) == (["C"], {"A": 2, "B": 3, "C": 1})
    with pytest.raises(Refusal, match="over"):
        match.end_turn()


def test_last_discs_that_go_together_draw(match):
    match.start(1, 1).set_life(A1=1, B1=1)
    match.activate("A1")
    match.attack(("A1", "B1"), ("A1", "terrain"))
    assert (match.result.winners, match.result.places) == ([], {"A": 1, "B": 1})


def test_a_match_is_won_before_the_winners_own_fall_is_paid_for(match):
    match.start(1, 1).set_life(A1=1, B1=1)
    match.activate("A1")
    match.attack(("A1", "B1"), fell=["A1"])
    assert match.result.winners == ["A"]


def test_adjust_sets_just_what_it_names_and_can_reopen_a_match(match):
    match.start(2, 1).set_life(A2=3, A1=0, B1=0)
    assert (match.life("A2"), match.result.winners) == (3, ["A"])
    match.set_life(B1=2)
    match.do("adjust", player="B", score=4)
    assert (match.result, match.view["players"][1]["score"]) == (None, 4)


def test_a_seat_cannot_act_in_anothers_turn(match):
    with pytest.raises(Refusal, match="P0's turn"):
        match.do("activate", disc="A1", seat="B")
