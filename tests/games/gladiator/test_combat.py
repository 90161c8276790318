from itertools import product

import pytest

from dueltable.games.gladiator.dice import chance_to_win
from games.gladiator.scripted import GAME, ScriptedMatch


@pytest.fixture
def script():
    return ScriptedMatch().holding()


def test_the_higher_attack_takes_a_token(script):
    script.fight("B", 8, 7)
    assert script.tokens == [8, 6, 7]


@pytest.mark.parametrize("defence", [7, 9])
def test_a_tie_or_a_higher_defence_moves_nothing(script, defence):
    script.fight("B", 7, defence)
    assert script.tokens == [7, 7, 7]


def test_both_cards_count_with_their_penalties(script):
    script.set("A", equipment=("Battleaxe", "Heavy Shield"))
    script.set("B", equipment=("Battleaxe", "Heavy Shield"))
    script.fight("B", 5, 5)
    assert script.totals == (8, 7)


def test_a_defender_with_no_tokens_loses_nothing_and_plays_on(script):
    script.set("B", tokens=0).fight("B", 9, 2)
    assert (script.tokens, script.asked) == ([7, 0, 7], "B")


def test_the_crowd_pays_for_ten_on_the_dice_win_or_lose(script):
    script.fight("B", 11, 10)
    assert (script.tokens, script.view()["centre"]) == ([9, 7, 7], 3)


def test_the_crowd_ignores_modifiers():
    script = ScriptedMatch().holding(C=["Disarm"]).set("B", equipment=("Buckler", "Buckler"))
    script.attack("B")
    script.play("C", "Disarm")
    script.roll(10, 9)
    assert (script.totals, script.tokens) == ((4, 13), [8, 7, 7])


@pytest.mark.parametrize(("held", "after"), [(11, [8, 7, 11]), (12, [7, 7, 12])])
def test_the_last_token_goes_to_the_attacker_and_an_empty_centre_pays_nobody(script, held, after):
    script.set("C", tokens=held).fight("B", 10, 12)
    assert script.tokens == after


def test_the_steal_comes_before_the_crowd(script):
    script.set("B", tokens=0).fight("B", 12, 10)
    assert script.tokens == [8, 1, 7]


def test_an_attack_is_compulsory_and_on_another_player(script):
    script.refuses("PA must attack", "A", "pass")
    script.refuses("not yourself", "A", "attack", target="A")
    script.refuses("no seat", "A", "attack", target="D")
    script.refuses("PA must attack", "B", "attack", target="C")
    script.refuses("only for itself", "A", "attack", target="C", seat="B")


def test_fifteen_tokens_end_the_match_after_the_whole_settlement(script):
    script.set("A", tokens=14).set("B", tokens=3).set("C", tokens=3).fight("B", 12, 10)
    assert GAME.result(script.state) == (
        ["A"],
        {"A": 1, "B": 2, "C": 2},
        {"A": 16, "B": 3, "C": 3},
    )
    script.refuses("match is over", "B", "attack", target="A")


def test_a_defender_can_win_by_the_crowd(script):
    script.set("B", tokens=14).set("C", tokens=0).fight("B", 2, 10)
    assert GAME.result(script.state).winners == ["B"]


def test_ten_rounds_end_it_with_no_last_market_and_a_tie_is_shared(script):
    script.set("C", tokens=6)
    for number in range(1, 10):
        assert GAME.round(script.state) == script.view()["round"] == number
        script.quiet_round()
        assert (GAME.round(script.state), script.view()["round"]) == (number + 1, number)
        for seat in "ABC":
            script.do(seat, "done")
    assert GAME.result(script.state) is None
    assert GAME.standing(script.state).winners == ["A", "B"]
    script.quiet_round()
    assert GAME.result(script.state).places == {"A": 1, "B": 1, "C": 3}
    assert (script.view()["round"], GAME.prompts(script.state)) == (10, [])


def test_the_options_set_both_endings():
    assert ScriptedMatch(rounds=1).holding().quiet_round().phase == "over"
    script = ScriptedMatch(target=8).holding()
    script.fight("B", 9, 2)
    assert script.phase == "over"


def test_with_table_dice_and_no_techniques_one_press_is_a_whole_combat():
    script = ScriptedMatch(dice="table").holding()
    script.attack("B")
    assert [event.data["seat"] for event in script.events if event.kind == "reveal"] == ["A", "B"]
    assert script.view()["combat"]["outcome"] and script.asked == "B"


def test_a_correction_takes_from_the_centre_and_gives_back_to_it(script):
    script.do("B", "adjust", score=10)
    assert (script.tokens, script.view()["centre"]) == ([7, 10, 7], 2)
    script.do("B", "adjust", score=14)
    assert script.view()["centre"] == 0
    script.do("B", "adjust", score=7)
    assert script.view()["centre"] == 5
    script.refuses("tokens, not life", "B", "adjust", life=3)


def test_a_correction_after_the_last_round_changes_the_winner():
    script = ScriptedMatch(rounds=1).holding().quiet_round()
    script.do("C", "adjust", score=8)
    assert GAME.result(script.state).winners == ["C"]


def test_a_correction_that_takes_the_winning_token_away_resumes_the_match():
    script = ScriptedMatch(target=8).holding()
    script.fight("B", 9, 2)
    assert [choice.label for choice in GAME.corrections(script.state)] == ["Adjust tokens"]
    script.do("A", "adjust", score=7)
    assert (script.phase, script.asked) == ("attack", "B")


def every_roll(edge):
    """The players after each of the 1296 ways in which four dice can fall."""
    script = ScriptedMatch().holding()
    lineup = script.state.lineup
    blade = lineup.cards["Longsword"]._replace(name="Blade", attack=edge)
    script.state = script.state._replace(
        lineup=lineup._replace(cards={**lineup.cards, "Blade": blade})
    )
    script.set("A", equipment=("Blade", "Buckler")).attack("B")
    rolls = [{"do": "roll", "dice": list(dice)} for dice in product(range(1, 7), repeat=2)]
    for attack in rolls:
        half = GAME.apply(script.state, attack | {"player": "A"})[0]
        for defence in rolls:
            yield GAME.apply(half, defence | {"player": "B"})[0].combat.outcome


def test_the_attacker_wins_as_often_as_the_exact_figures_say():
    wins = {d: sum(outcome.won for outcome in every_roll(d)) for d in range(-8, 11)}
    assert [wins[d] for d in range(-3, 9)] == [
        *(206, 310, 435, 575, 721, 861, 986, 1090, 1170, 1226, 1261, 1281)
    ]
    assert all(wins[d] + wins[1 - d] == 1296 for d in range(-8, 10))
    assert all(chance_to_win(d) == wins[d] / 1296 for d in wins)


def test_the_crowd_pays_as_often_as_the_exact_figures_say():
    outcomes = list(every_roll(0))
    assert sum(0 in outcome.cheered for outcome in outcomes) == 1296 / 6
    assert sum(1 in outcome.cheered for outcome in outcomes) == 1296 / 6
    assert sum(bool(outcome.cheered) for outcome in outcomes) == 1296 * 11 / 36
    assert sum(len(outcome.cheered) == 2 for outcome in outcomes) == 1296 / 36
    assert sum(outcome.won and 0 in outcome.cheered for outcome in outcomes) == 191
