"""Team Play: uneven teams, and teammates who flick in any order."""

import pytest

from dueltable.errors import Refusal
from games.disc_duelers.rules import GAME, Rules, powered
from tabletop import assert_survives_storage


def teams(first=1, players=8, **options):
    """A to D play E to H."""
    return Rules().start(first, *[1] * (players - 1), mode="team", **options)


def left(match):
    return match.turn["disc"], match.turn["moves"], match.turn["attacks"]


@pytest.mark.parametrize(("players", "sizes"), [(7, [4, 3]), (11, [6, 5]), (13, [7, 6])])
def test_an_odd_number_makes_two_teams_as_even_as_can_be(players, sizes):
    match = teams(players=players)
    numbers = [player["team"] for player in match.view["players"]]
    assert (match.view["phase"], [numbers.count(1), numbers.count(2)]) == ("play", sizes)


def test_uneven_teams_may_be_listed_but_not_lopsided():
    match = teams(players=7, teams=[list("ACE"), list("BDFG")])
    assert [player["team"] for player in match.view["players"]] == [1, 2, 1, 2, 1, 2, 2]
    with pytest.raises(Refusal, match="7 players make 2 teams of 3 and 4"):
        teams(players=7, teams=[list("AC"), list("BDEFG")])


def test_teammates_interleave_and_each_keeps_its_actions():
    match = teams()
    match.activate("A1")
    match.move()
    match.press("A teammate flicks", "B1")
    match.attack()
    assert (left(match), match.disc("A1")["paused"]) == (("B1", 2, 1), {"moves": 1, "attacks": 2})
    assert_survives_storage(GAME, match.setup, match.state)
    match.do("activate", disc="A1", seat="A")
    assert left(match) == ("A1", 1, 2)
    match.end_turn()
    match.refuses("not ready", "activate", disc="A1")
    match.press("B1")
    assert left(match) == ("B1", 2, 1)


def test_neither_a_rival_nor_the_acting_disc_nor_anyone_in_a_bonus_cuts_in():
    match = teams([powered("for 1 move: move-ally 1")])
    match.activate("A1")
    for disc in ("A1", "E1"):
        match.refuses("still acting", "activate", disc=disc)
    match.do("use", power=1)
    match.answer("B1")
    match.refuses("still acting", "activate", disc="C1")


def test_a_teammate_cuts_in_from_its_own_panel():
    match = teams()
    match.activate("A1")
    *_, own_panels = GAME.turn_choices(match.state, match.state)
    assert own_panels["C"][-1].then == {"do": "activate", "disc": "C1"}


def test_the_teams_turn_waits_for_a_paused_disc_and_its_start_and_end_come_once():
    match = teams([powered("on start: heal 1, on end: heal 1")])
    match.set_life(A1=1)
    for disc in ("A1", "B1", "A1", "B1"):
        match.activate(disc)
    match.idle_turns("C1", "D1")
    assert (match.asking, match.life("A1")) == (None, 2)
    match.press("End the team's turn")
    assert (match.asking, match.life("A1")) == ("zone", 3)
    match.idle_turns("E1", "F1", "G1", "H1")
    match.activate("B1")
    assert left(match) == ("B1", 2, 2)


def test_a_fall_costs_what_the_disc_that_caused_it_deals_whoever_ends_the_turn():
    match = teams([powered("fall-bonus 2")])
    match.activate("A1")
    match.attack(("A1", "E1"), fell=["E1"])
    match.activate("B1")
    assert match.status("E1") == "fallen"
    match.end_turn()
    assert (match.status("E1"), match.life("E1")) == ("table", 1)


def test_a_paused_disc_that_is_defeated_loses_the_rest_of_its_turn():
    match = teams()
    match.set_life(A1=1)
    match.activate("A1")
    match.activate("B1")
    match.attack(("B1", "A1"))
    match.refuses("still acting", "activate", disc="A1")
    assert "paused" not in match.disc("A1")
