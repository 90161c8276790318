"""Who is asked for a technique, and how seldom."""

from dueltable.games.bots import offered
from dueltable.games.gladiator.state import FaceUp, Pile
from games.gladiator.scripted import GAME, ScriptedMatch

EVERYONE = {"A": ["Trip", "Net"], "B": ["Net"], "C": ["Dodge"], "D": ["Distraction"]}


def test_both_windows_go_clockwise_from_the_attacker():
    script = ScriptedMatch(4, first="C").holding(**EVERYONE)
    script.attack("A")
    assert script.all_pass() == "CDAB"
    script.roll(7, 7)
    assert script.all_pass() == "CDAB"


def test_a_play_may_be_stopped_by_the_others_and_then_all_must_pass_in_a_row():
    script = ScriptedMatch(4).holding(**EVERYONE)
    script.attack("B")
    script.play("A", "Trip")
    assert script.all_pass() == "BCD" + "BCDA"


def test_a_seat_that_holds_nothing_is_skipped():
    script = ScriptedMatch(6).holding(E=["Net"])
    script.attack("B")
    assert script.all_pass() == "E"


def test_a_hidden_hand_is_asked_even_when_none_of_it_can_be_played():
    script = ScriptedMatch().holding(C=["Surprise"])
    script.attack("B")
    (prompt,) = GAME.prompts(script.state)
    assert prompt.seat == "C" and prompt.secret
    assert {command["do"] for command in offered(prompt)} == {"pass"}


def test_face_up_cards_are_asked_about_openly_and_only_when_they_can_be_played():
    script = ScriptedMatch().holding().set("C", face_up=(FaceUp("Feint", 1, used=False),))
    script.attack("B")
    assert script.phase == "roll"
    script.roll(7, 7)
    assert script.asked == "C" and not GAME.prompts(script.state)[0].secret


def test_nobody_is_asked_for_a_surprise_while_all_three_are_known_to_be_spent():
    spent = ("Surprise",) * 3
    for seen, asked in ((spent, "BCDA"), (spent[1:], "BCD" + "BCDA")):
        script = ScriptedMatch(4).holding(**EVERYONE)
        script.state = script.state._replace(techniques=Pile((), spent, seen))
        script.attack("B")
        script.play("A", "Trip")
        assert script.all_pass() == asked


def test_pass_this_combat_covers_both_windows_and_surprises_but_not_the_next_combat():
    script = ScriptedMatch(4).holding(**EVERYONE)
    script.attack("B")
    for seat in "ABCD":
        script.do(seat, "pass", scope="combat" if seat in "CD" else None)
    script.roll(7, 7)
    script.play("A", "Trip")
    assert script.all_pass() == "B" + "BA"
    script.attack("A")
    assert script.all_pass() == "BCDA"


def test_pass_until_i_fight_lasts_until_that_seat_attacks_or_is_attacked():
    script = ScriptedMatch(4).holding(C=["Net"], D=["Net"])
    script.attack("B")
    for seat in "CD":
        script.do(seat, "pass", scope="until-fight")
    script.roll(2, 9)
    script.attack("A")
    assert script.all_pass() == ""
    script.roll(2, 9)
    script.attack("D")
    assert script.all_pass() == "CD"


def test_a_distraction_wakes_the_seat_that_it_points_at():
    script = ScriptedMatch(4).holding(C=["Surprise"], D=["Distraction"])
    script.attack("B")
    script.do("C", "pass", scope="combat")
    script.play("D", "Distraction", target="C")
    script.do("C", "play", card="Surprise")
    assert script.view()["combat"]["defender"]["seat"] == "B"


def test_a_seat_that_sat_out_may_come_back_in():
    script = ScriptedMatch().holding(A=["Net"], C=["Disarm"])
    script.attack("B")
    script.refuses("not sitting out", "C", "rejoin")
    script.do("A", "pass")
    script.do("C", "pass", scope="combat")
    script.roll(9, 5)
    _, rejoin = GAME.prompts(script.state)
    assert rejoin.seat == "C" and rejoin.optional and rejoin.aside
    script.send(offered(rejoin)[0])
    assert script.all_pass() == "AC"
