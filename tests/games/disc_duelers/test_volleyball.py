import pytest

from games.disc_duelers.rules import Rules, powered

HIT = ("A1", "ball")


def volleyball(*teams, **options):
    match = Rules().start(*teams or (3, 3), mode="volleyball", **options)
    match.activate("A1")
    return match


@pytest.fixture
def match():
    return volleyball()


def test_the_side_with_the_ball_plays_all_its_discs_and_then_the_turn_follows_the_ball(match):
    match.attack(HIT, side="B")
    match.end_turn()
    match.idle_turns("A3", "A2")
    assert (match.turn["seat"], match.scores) == ("B", [0, 0])


def test_a_player_may_stop_early_and_readies_all_when_the_ball_is_back(match):
    match.attack(HIT, side="B")
    match.press("End turn", "End my turn", "B1")
    match.attack(("B1", "ball"), side="A")
    match.press("End turn", "End my turn")
    assert match.turn["seat"] == "A" and match.ready() >= {"A1", "A2", "A3"}


def test_the_table_asks_where_a_touched_ball_lies(match):
    match.attack(HIT)
    match.press("On P1's side")
    assert (match.view["volleyball"]["ball"], match.turn["disc"]) == ("B", "A1")


@pytest.mark.parametrize("place", ["A", "line", "out"])
def test_a_ball_left_on_ones_side_on_the_line_or_out_loses_the_point_and_one_serves(match, place):
    match.attack(HIT, side=place)
    match.end_turn()
    assert match.scores == [0, 0]
    match.end_turn()
    match.answer(place)
    assert (match.scores, match.turn["seat"], match.view["volleyball"]["ball"]) == (
        [0, 1],
        "A",
        "A",
    )


def test_a_return_that_went_untold_is_asked_about_before_any_point(match):
    match.press("End turn", "End my turn", "On P1's side")
    assert (match.scores, match.turn["seat"]) == ([0, 0], "B")


def test_bumping_the_ball_on_a_move_costs_one_but_a_flying_ball_hurts_nobody(match):
    match.move(HIT, ("ball", "A2"), ("A1", "A3"), side="A")
    assert match.life("A1", "A2") == [4, 5]


def test_a_ball_off_the_table_is_a_point_at_once(match):
    match.attack(HIT, fell=["ball"])
    assert (match.scores, match.turn["disc"]) == ([0, 1], None)


@pytest.mark.parametrize(
    ("kind", "contacts"),
    [("move", [HIT]), ("attack", [("A1", "B1"), ("B1", "ball")]), ("ranged", [("shot", "ball")])],
)
def test_any_touch_of_the_ball_on_the_far_side_is_a_penalty(kind, contacts):
    match = volleyball([powered("ranged")], 3)
    match.attack(HIT, side="B")
    match.do("flick", kind=kind, contacts=[list(pair) for pair in contacts])
    assert match.scores == [0, 1]


def test_an_interceptor_moves_and_then_attacks_at_every_touch_and_the_turn_resumes(match):
    match.attack(HIT, ("ball", "B1"), side="B")
    assert (match.turn["disc"], match.turn["moves"], match.turn["attacks"]) == ("B1", 1, 1)
    match.attack(("B1", "ball"), ("ball", "A1"), side="A")
    assert match.turn["disc"] == "A1"
    match.attack(HIT, ("ball", "B1"), side="B")
    assert match.turn["disc"] == "B1"


def test_a_teammate_takes_a_pass_with_a_move_and_then_an_attack_and_stays_ready(match):
    match.attack(HIT, ("ball", "A2"), side="A")
    turn = match.turn
    assert (turn["disc"], turn["bonus"], turn["moves"], turn["attacks"]) == ("A2", "pass", 1, 1)
    match.attack(("A2", "ball"), side="B")
    assert (match.turn["disc"], match.turn["attacks"], "A2" in match.ready()) == ("A1", 1, True)


@pytest.mark.parametrize(("side", "more"), [("B", {"fell": ["ball"]}), ("A", {"side": "A"})])
def test_an_interceptor_loses_the_point_for_its_own_fault(match, side, more):
    match.attack(HIT, ("ball", "B1"), side=side)
    match.attack(("B1", "ball"), **more)
    assert match.scores == [1, 0]


def test_a_ball_on_the_line_stays_with_the_interceptor_who_left_it_there(match):
    match.attack(HIT, ("ball", "B1"), side="B")
    match.attack(("B1", "ball"), side="line")
    assert match.view["volleyball"]["ball"] == "B"


def test_at_a_reset_all_heal_one_and_the_injured_return_with_two_damage(match):
    match.set_life(B1=1, B2=2)
    match.attack(("A1", "B1"))
    assert (match.status("B1"), match.life("B2")) == ("defeated", 2)
    match.attack(HIT, fell=["ball"])
    assert match.life("B1", "B2") == [3, 3]


def test_a_side_that_is_all_injured_loses_the_point_only_when_the_ball_is_theirs():
    match = volleyball(1, 1)
    match.set_life(B1=1)
    match.attack(("A1", "B1"))
    match.attack(HIT, side="B")
    assert match.scores == [0, 0]
    match.end_turn()
    assert (match.scores, match.turn["seat"], match.life("B1")) == ([1, 0], "B", 3)


def test_two_crates_are_dropped_at_each_reset_and_not_between():
    match = volleyball(items=True)
    match.move(("A1", "crate-1"), ("A1", "crate-2"))
    match.refuses("0 unopened crates", "open-crate", disc="A2")
    match.attack(HIT, fell=["ball"])
    assert match.view["crates"] == 2


def lose_the_game(match, seat):
    match.do("adjust", player="AB"[seat == "A"], score=10)
    match.do("adjust", player=seat, score=10)
    if match.turn["disc"] is None:
        match.activate(f"{seat}1")
    match.attack((f"{seat}1", "ball"), fell=["ball"])


def test_the_first_to_eleven_wins_with_no_margin(match):
    lose_the_game(match, "A")
    assert (match.result.winners, match.result.scores) == (["B"], {"A": 10, "B": 11})


def test_in_a_best_of_three_all_heal_fully_and_the_loser_serves():
    match = volleyball(best_of=3)
    match.set_life(B2=1)
    lose_the_game(match, "A")
    assert (match.result, match.scores, match.life("B2"), match.turn["seat"]) == (
        None,
        [0, 0],
        5,
        "A",
    )
    lose_the_game(match, "A")
    assert match.result.scores == {"A": 0, "B": 2}


def test_ending_the_turn_at_the_last_question_concedes_one_point_and_no_more():
    match = Rules().start(1, 1, mode="volleyball", target=2)
    match.idle_turns("A1")
    match.end_turn()
    assert (match.scores, match.asking) == ([0, 1], None)
    match.idle_turns("A1")
    match.end_turn()
    assert match.result.winners == ["B"]
