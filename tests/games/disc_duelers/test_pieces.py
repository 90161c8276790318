"""Spent shots, toppled terrain, and what the screen says to do with the pieces."""

import pytest

from games.disc_duelers.rules import GAME, Rules, powered


@pytest.fixture
def match():
    match = Rules().start([powered("ranged"), {}], 3)
    match.activate("A1")
    return match


@pytest.mark.parametrize(("first", "lives"), [("terrain", [5, 5, 5]), ("B3", [5, 5, 3])])
def test_a_spent_shot_hurts_nothing_that_it_knocks_about_even_by_a_fall(match, first, lives):
    fell = ["B1", "B2"] + ["B3"] * (first == "B3")
    match.shoot(("shot", first), ("shot", "B1"), ("B1", "B2"), ("B2", "terrain"), fell=fell)
    assert "B1 falls unhurt" in match.events[0].text
    match.end_turn()
    assert (match.life("B1", "B2", "B3"), match.status("B1")) == (lives, "table")
    match.activate("B1")
    match.move(fell=["B1"])
    assert match.life("B1") == 4


@pytest.mark.parametrize(
    ("presses", "lives"),
    [
        (["Shot hit terrain", "B1", "B1", "Fell off"], [5, 5]),
        (["B2", "B1", "B1", "Fell off", "B1", "No disc struck it"], [5, 4]),
    ],
)
def test_a_spent_shot_is_entered_from_the_panel(match, presses, lives):
    prompt = GAME.flick_entry(match.state, "ranged")
    for label in presses:
        prompt = next(c.then for c in prompt.choices if c.label.startswith(label))()
    match.state = GAME.apply(match.state, prompt.choices[-1].then)[0]
    match.end_turn()
    assert (match.life("B1", "B2"), match.told[:11]) == (lives, "Put B1 back")


@pytest.mark.parametrize(("kind", "own"), [("move", 5), ("attack", 4), ("ranged", 5)])
def test_toppled_terrain_hurts_like_any_terrain_and_leaves_play(match, kind, own):
    match.do("flick", kind=kind, toppled=["A1", "B1"])
    assert match.life("A1", "B1") == [own, 4]
    assert match.told == "Take the toppled terrain off the table"


def test_fallen_discs_are_put_back_the_active_players_first_and_it_costs_no_press():
    match = Rules().start(2, 2, 2)
    match.idle_turns("A1")
    match.set_life(A2=1)
    match.activate("B1")
    match.move(fell=["A1", "A2", "B1", "C1"])
    assert match.prompt.detail == "Put B1, C1 and A1 back within 6 in of where each left"
    assert match.prompt.text == "P2: choose a disc"


def test_a_disc_that_is_stuck_between_turns_is_put_back():
    match = Rules().start(2, 2)
    match.do("stuck", disc="B1")
    assert match.told == "Put B1 back within 6 in of where it left"


def test_the_setup_round_says_how_terrain_is_placed_and_still_takes_one_press():
    match = Rules().start(2, 2, setup_round=True)
    assert match.prompt.detail.startswith("First place terrain in turn")
    match.press("All discs are placed")
    assert (match.view["phase"], match.told) == ("play", "")


def test_a_shooter_is_told_where_the_red_disc_goes(match):
    assert "red disc from within 1 in of A1" in GAME.turn_choices(match.state, match.state).hint
    match.press("Shoot")
    assert "red disc from within 1 in of A1" in GAME.instructions(match.state)
