import pytest

from games.disc_duelers.rules import Rules


def soccer(*teams, **options):
    return Rules().start(*teams or (3, 3), mode="soccer", setup_round=True, **options)


@pytest.fixture
def match():
    match = soccer()
    match.activate("A1")
    return match


def play_out_the_round(match):
    before = match.state.course.round
    while match.state.course.round == before and not match.result:
        match.press(match.turn["seat"], "End turn")


def test_a_reset_replaces_the_setup_round_and_five_of_eight_are_fielded():
    match = soccer(8, 8)
    assert match.view["asking"]["seat"] == "A"
    match.refuses("Choose 3 to 7", "answer", choice=["A1", "A2"])
    match.answer(["A1", "A2", "A3", "A4"])
    match.press("Change P1's bench", "Keep B6, B7, B8")
    assert [match.status(disc) for disc in ("A1", "A8", "B5", "B6")] == [
        "bench",
        "table",
        "table",
        "bench",
    ]
    match.refuses("on the bench", "activate", disc="A1")


def test_after_the_swaps_the_field_heals_one_and_the_bench_two_and_the_disabled_return():
    match = soccer(6, 6)
    match.activate("A1")
    match.set_life(A2=1, A3=1, A6=1, B1=1)
    match.attack(("A1", "B1"), ("B1", "terrain"), ("A1", "ball"), goal="A")
    assert match.view["asking"]["seat"] == "B"
    match.answer(["B6"])
    match.answer(["A2"])
    assert match.life("A2", "A3", "A6", "B1") == [3, 2, 2, 1]
    assert (match.status("B1"), match.turn["seat"], len(match.ready())) == ("table", "B", 12)


def test_nothing_readies_or_heals_between_resets_and_the_side_with_discs_left_plays_on(match):
    match.set_life(B1=1, B2=1, B3=3)
    match.attack(("A1", "B1"), ("B1", "B2"))
    match.end_turn()
    match.idle_turns("B3", "A2")
    assert (match.turn["seat"], match.ready(), match.life("B3")) == ("A", {"A3"}, 3)


def test_the_ball_does_no_damage_and_passes_none_on(match):
    match.move(("A1", "ball"))
    match.attack(("A1", "ball"), ("ball", "B1"), ("B1", "B2"))
    assert match.life("A1", "B1", "B2") == [5, 5, 5]


def test_a_disc_that_the_ball_touches_makes_two_moves_and_stays_ready(match):
    match.move(("A1", "ball"), ("ball", "B1"))
    assert (match.turn["seat"], match.turn["disc"], match.turn["bonus"]) == ("B", "B1", "intercept")
    match.refuses("no attack", "flick", kind="attack")
    match.move(("B1", "A2"))
    match.move()
    assert (match.turn["disc"], match.turn["moves"], match.life("B1")) == ("A1", 1, 4)
    assert "B1" in match.ready()


def test_bonuses_come_in_contact_order_with_nested_ones_first(match):
    match.move(("A1", "ball"), ("ball", "A2"), ("ball", "B1"))
    order = [match.turn["disc"]]
    match.move(("A2", "ball"), ("ball", "A3"))
    for _ in range(4):
        order.append(match.turn["disc"])
        match.end_turn()
    assert order == ["A2", "A3", "A2", "B1", "A1"]


def test_every_touch_gives_a_bonus_however_many_the_disc_has_had(match):
    for _ in range(3):
        match.do("flick", kind="move", contacts=[["A1", "ball"], ["ball", "A2"]], extra=True)
        assert (match.turn["disc"], match.turn["bonus"], match.turn["moves"]) == ("A2", "pass", 2)
        match.end_turn()


def test_the_turns_own_disc_and_one_whose_bonus_is_under_way_or_waiting_get_none(match):
    match.move(("A1", "ball"), ("ball", "A2"), ("ball", "B1"))
    match.move(("A2", "ball"), ("ball", "A3"))
    match.move(("A3", "ball"), ("ball", "A1"), ("ball", "A2"), ("ball", "B1"))
    order = []
    while match.turn["disc"]:
        order.append(match.turn["disc"])
        match.end_turn()
    assert order == ["A3", "A2", "B1", "A1"]


def test_a_fallen_disc_is_not_put_back_just_before_a_reset(match):
    match.move(("A1", "ball"), fell=["A2"], goal="A")
    assert "Put" not in match.told


def test_a_disabled_or_fallen_disc_has_no_bonus_and_a_fall_ends_just_the_bonus(match):
    match.set_life(B1=1)
    match.attack(("A1", "B1"), ("B1", "ball"), ("ball", "B2"), ("ball", "A2"), fell=["B2"])
    assert match.turn["disc"] == "A2"
    match.move(fell=["A2"])
    assert (match.turn["disc"], match.status("A2"), match.life("A2")) == ("A1", "fallen", 5)


def test_a_goal_beats_the_bonus_and_the_penalty_and_falls_are_paid_before_the_reset(match):
    match.set_life(A2=3)
    match.move(("A1", "ball"), ("ball", "B1"), fell=["ball", "A2"], goal="B")
    assert (match.scores, match.life("A2")) == ([0, 1], 3)
    assert (match.turn["seat"], match.turn["disc"], match.view["soccer"]["possession"]) == (
        "A",
        None,
        "A",
    )


def test_a_ball_off_the_table_ends_the_turn_of_its_owner_even_in_an_intercept(match):
    match.move(("A1", "ball"), ("ball", "B1"))
    match.move(("B1", "ball"), fell=["ball"])
    assert (match.turn["seat"], match.turn["disc"]) == ("B", None)
    assert match.told.startswith("P1: set the ball and your next disc within 6 in")


def test_without_a_ready_rival_the_offender_restarts_and_without_any_the_round_is_goalless():
    match = soccer(3, 1)
    match.idle_turns("A1", "B1")
    match.activate("A2")
    match.move(fell=["ball"])
    assert match.told.startswith("P0: set the ball and your next disc")
    match.activate("A3")
    match.move(fell=["ball"])
    assert match.view["soccer"]["goalless"] == 1


def test_three_goalless_rounds_in_all_end_the_game_and_the_side_that_conceded_keeps_the_ball():
    match = soccer()
    play_out_the_round(match)
    match.do("goal", player="A")
    play_out_the_round(match)
    assert (match.result, match.turn["seat"]) == (None, "B")
    play_out_the_round(match)
    assert match.result.winners == ["A"]


def test_a_tie_at_the_third_goes_on_until_the_next_goal():
    match = soccer(1, 1)
    for _ in range(5):
        play_out_the_round(match)
    assert match.view["soccer"] == {"possession": "A", "goalless": 3, "sudden_death": True}
    match.press("Goal for P1")
    assert match.result.winners == ["B"]


def test_the_seventh_goal_wins():
    match = soccer()
    for _ in range(7):
        assert match.result is None
        match.do("goal", player="B")
    assert match.result.scores == {"A": 0, "B": 7}


def test_items_survive_a_reset():
    match = soccer(items=True)
    match.give("A1", "Plum")
    match.do("goal", player="A")
    assert match.items("A1") == ["Plum"]


def test_other_modes_have_no_ball_and_no_goals():
    match = Rules().start(1, 1)
    match.activate("A1")
    match.refuses("no ball", "flick", kind="move", contacts=[["A1", "ball"]])
    match.refuses("belongs to Soccer", "flick", kind="move", goal="A")
    match.refuses("no goals in Classic", "goal", player="A")
