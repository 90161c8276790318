"""The flip, the point, the discards and the ways to end."""

import pytest

from dueltable.games.protocol import REVEAL
from games.duelists_club.scripted import BLOCK, GAME, JEER, THRUST, ScriptedMatch


@pytest.fixture
def script():
    return ScriptedMatch()


def test_each_draws_four_of_twenty_four_and_both_choose_at_once(script):
    assert (script.hands, len(script.side("A").deck)) == ([4, 4], 20)
    assert script.asked == {"A": "play", "B": "play"}
    assert all(prompt.secret and prompt.waiting for prompt in GAME.prompts(script.match))


@pytest.mark.parametrize(("winner", "loser"), [(BLOCK, THRUST), (JEER, BLOCK), (THRUST, JEER)])
def test_defence_beats_aggression_beats_taunt_beats_defence(script, winner, loser):
    script.round(winner, f"{loser}++")
    assert script.scores == [1, 0]
    script.round(loser, winner)
    assert script.scores == [1, 1]


def test_the_losing_card_is_set_aside_and_all_the_rest_are_discarded(script):
    script.stack("A", hand=[BLOCK, JEER, JEER, THRUST])
    script.stack("B", hand=["Thrust++", JEER, BLOCK, BLOCK])
    script.round(BLOCK, "Thrust++")
    assert (script.pile("A", "set_aside"), script.pile("B", "set_aside")) == ([], ["Thrust++"])
    assert sorted(script.pile("A", "discard")) == [BLOCK, JEER, JEER, THRUST]
    assert sorted(script.pile("B", "discard")) == [BLOCK, BLOCK, JEER]


def test_the_same_type_is_a_draw_whatever_the_rank(script):
    script.round("Block++", BLOCK)
    assert script.scores == [0, 0]
    assert [len(script.side(seat).discard) for seat in "AB"] == [4, 4]


def test_there_is_one_draw_of_four_a_round(script):
    script.round(JEER, JEER)
    assert (script.hands, len(script.side("A").deck), GAME.round(script.match)) == ([4, 4], 16, 2)


def test_discards_are_public_even_those_never_played(script):
    script.stack("A", hand=[JEER, "Block++", THRUST, THRUST])
    script.round(JEER, JEER)
    piles = {pile["title"]: [c["name"] for c in pile["cards"]] for pile in script.view()["shown"]}
    assert piles["Ana: discards"] == ["Thrust ×2", "Block++", "Jeer"]


def test_a_choice_may_change_until_the_other_locks_in(script):
    script.stack("A", hand=[BLOCK, JEER])
    script.stack("B", hand=[THRUST, JEER])
    script.do("play", "A", card=JEER)
    script.do("play", "A", card=BLOCK)
    assert [event.text for event in script.events] == ["Ana has locked in"]
    script.do("play", "B", card=THRUST)
    assert (script.events[0].kind, script.events[0].text) == (
        REVEAL,
        "Ana's Block beats Bo's Thrust",
    )


def test_a_deck_that_runs_out_gives_its_last_cards_and_then_the_discards_are_shuffled(script):
    script.stack("A", hand=[JEER] * 2, deck=["Block++"], discard=[JEER] * 5)
    script.stack("A", set_aside=[THRUST], removed=[BLOCK])
    script.round(JEER, JEER)
    assert script.pile("A", "hand") == ["Block++", JEER, JEER, JEER]
    assert (script.pile("A", "deck"), script.pile("A", "discard")) == ([JEER] * 4, [])
    assert script.pile("A", "known") == ["Block++"]


def test_an_empty_deck_is_not_refilled_until_a_card_is_needed(script):
    script.stack("A", deck=[THRUST] * 4)
    script.round(JEER, JEER)
    assert (len(script.side("A").deck), len(script.side("A").discard)) == (0, 4)


def test_a_short_hand_draws_what_exists_and_a_lone_card_plays_itself(script):
    script.stack("A", hand=[BLOCK, JEER], deck=[])
    script.round(BLOCK, JEER)
    assert (script.pile("A", "hand"), script.asked) == ([JEER], {"B": "play"})
    script.round(JEER, BLOCK)
    assert script.scores == [1, 1]


def test_whoever_has_no_card_to_play_loses_even_while_ahead(script):
    script.stack("A", hand=[THRUST], deck=[], score=6)
    script.round(THRUST, BLOCK)
    assert (script.winners, script.view()["verdict"]) == (["B"], "Ana has no card to play. Bo wins")


@pytest.mark.parametrize("target", [7, 3])
def test_the_target_ends_the_match_before_any_effect(target):
    script = ScriptedMatch() if target == 7 else ScriptedMatch(target=target)
    for _ in range(target - 1):
        script.round(JEER, BLOCK)
    assert script.winners is None
    script.flip(JEER, BLOCK)
    assert (script.winners, len(script.side("B").set_aside)) == (["A"], target)
    assert GAME.prompts(script.match) == []
    assert script.refusal("pass", "A").code == "match-over"


@pytest.mark.parametrize(("score", "winners"), [(0, []), (1, ["B"])])
def test_with_one_type_left_between_them_it_ends_on_points(script, score, winners):
    script.stack("A", hand=[THRUST] * 4, deck=[])
    script.stack("B", hand=[THRUST] * 4, deck=["Thrust+"], score=score)
    script.round(THRUST, THRUST)
    assert script.winners == winners


def test_a_match_called_on_time_goes_to_the_leader(script):
    assert GAME.standing(script.match) == ([], {"A": 1, "B": 1}, {"A": 0, "B": 0})
    script.round(THRUST, BLOCK)
    assert GAME.standing(script.match) == (["B"], {"A": 2, "B": 1}, {"A": 0, "B": 1})


def test_adjusting_a_score_can_end_the_match_and_open_it_again(script):
    script.do("adjust", "B", score=7)
    assert script.winners == ["B"]
    script.do("adjust", "B", score=6)
    assert (script.winners, script.asked) == (None, {"A": "play", "B": "play"})
