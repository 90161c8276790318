"""The three secondary effects, and the riders of techniques."""

import pytest

from games.duelists_club.scripted import BLOCK, GAME, JEER, THRUST, ScriptedMatch


@pytest.fixture
def script():
    return ScriptedMatch()


@pytest.mark.parametrize("own", [THRUST, "Thrust++"])
@pytest.mark.parametrize("other", [JEER, THRUST, BLOCK])
def test_aggression_costs_the_rival_a_card_on_a_win_a_draw_or_a_loss(script, own, other):
    script.round(own, other)
    assert script.hands[1] == 3


def test_the_hand_penalty_lasts_one_round_and_never_builds_up(script):
    script.round(THRUST, JEER)
    script.round(THRUST, JEER)
    assert script.hands == [4, 3]
    script.round(JEER, JEER)
    assert script.hands == [4, 4]


def test_defence_shows_the_top_card_to_its_player_alone_who_may_keep_it(script):
    script.stack("A", deck=["Jeer++", *[THRUST] * 9])
    script.flip(BLOCK, THRUST)
    assert (script.view("A")["peek"], script.view("B")["peek"]) == ("Jeer++", None)
    script.do("pass", "A")
    assert script.pile("A", "hand")[0] == "Jeer++"


def test_by_default_a_peek_only_looks(script):
    script.flip(BLOCK, THRUST)
    assert "peek_discards" in script.refusal("discard", "A").message
    (prompt,) = GAME.prompts(script.match)
    assert [choice.then["do"] for choice in prompt.choices] == ["pass"]


def test_with_the_option_the_card_seen_may_be_discarded():
    script = ScriptedMatch(peek_discards=True)
    script.stack("A", deck=["Jeer++", *[THRUST] * 9])
    script.flip(BLOCK, THRUST)
    script.do("discard", "A")
    assert (script.pile("A", "discard")[0], script.pile("A", "hand")) == ("Jeer++", [THRUST] * 3)


def test_an_empty_deck_is_reshuffled_for_a_peek(script):
    script.stack("A", deck=[], discard=["Jeer+"] * 2)
    script.flip(BLOCK, THRUST)
    assert (script.view("A")["peek"], script.pile("A", "discard")) == ("Jeer+", [])


@pytest.mark.parametrize("source", ["hand", "discard", "deck"])
def test_a_taunt_removes_one_own_card_for_good_and_it_is_no_point(script, source):
    script.stack("A", hand=[JEER] * 4, deck=[THRUST] * 9)
    script.stack("A", **{source: [*script.pile("A", source), "Block++"]})
    script.flip(JEER, THRUST)
    script.remove("A", "Block++", source)
    assert (script.pile("A", "removed"), script.scores) == (["Block++"], [0, 1])
    assert "Block++" not in script.pile("A", "circulating")
    assert script.events[0].text == f"Ana removes Block++ from their {source}"
    assert script.asked == {"A": "play", "B": "play"}


def test_a_deck_that_was_searched_is_shuffled(script):
    script.flip(JEER, BLOCK)
    first, *rest = script.pile("A", "deck")
    script.remove("A", first, "deck")
    assert script.pile("A", "deck") != rest
    assert sorted(script.pile("A", "deck")) == sorted(rest)


def test_neither_the_card_just_played_nor_a_point_can_be_removed(script):
    script.stack("A", hand=[THRUST] * 4, deck=[THRUST] * 9, set_aside=["Block++"])
    script.flip("Jeer++", BLOCK)
    for source in ("hand", "discard", "deck"):
        for card in ("Jeer++", "Block++"):
            assert (
                script.refusal("remove", "A", card=card, **{"from": source}).code == "no-such-card"
            )


@pytest.mark.parametrize(("deck", "asked"), [([THRUST], {"A": "remove"}), ([], {"B": "peek"})])
def test_nobody_thins_below_four_cards(script, deck, asked):
    script.stack("A", deck=deck)
    script.flip(JEER, BLOCK)
    assert script.asked == asked


def test_the_winner_chooses_first_and_the_loser_after(script):
    script.flip(BLOCK, JEER)
    assert script.asked == {"B": "remove"}
    assert "the winner goes first" in script.refusal("discard", "A").message
    script.do("pass", "B")
    assert script.asked == {"A": "peek"}


def test_on_a_draw_both_choose_at_once(script):
    script.flip(JEER, JEER)
    script.remove("A", card := script.pile("A", "hand")[0], "hand")
    assert (script.pile("A", "removed"), script.asked) == ([], {"B": "remove"})
    script.do("pass", "B")
    assert script.pile("A", "removed") == [card]


@pytest.mark.parametrize(("other", "hand"), [(THRUST, 5), (BLOCK, 4), (JEER, 3)])
def test_a_rider_fires_only_on_the_outcome_that_it_names(other, hand):
    script = ScriptedMatch({"Block+": {"win": "hand 2", "lose": "tire 1"}})
    script.round("Block+", other)
    assert script.hands[0] == hand


def test_a_hand_is_never_under_one_or_over_six():
    script = ScriptedMatch({"Jeer+": {"win": "hurt 5, hand 5"}})
    script.round("Jeer+", BLOCK)
    assert script.hands == [6, 1]


def test_extra_points_are_set_aside_from_the_top_of_the_deck():
    script = ScriptedMatch({"Block++": {"win": "score 2"}, "Thrust++": {"lose": "concede 1"}})
    top = script.pile("B", "deck")[:3]
    script.round("Block++", "Thrust++")
    assert (script.scores, script.pile("B", "set_aside")) == ([4, 0], ["Thrust++", *top])


def test_a_rider_can_win_the_match_before_the_losers_fires():
    script = ScriptedMatch(
        {"Block++": {"win": "score 2"}, "Thrust++": {"lose": "score 5"}}, target=3
    )
    script.flip("Block++", "Thrust++")
    assert (script.winners, script.scores) == (["A"], [3, 0])


def test_expose_shows_part_of_the_rivals_next_hand_to_all():
    script = ScriptedMatch({"Jeer+": {"win": "expose 2"}})
    script.stack("B", deck=[THRUST, THRUST, *[BLOCK] * 7])
    script.round("Jeer+", BLOCK)
    assert script.view()["players"][1]["known"] == {"aggressive": 2, "defensive": 0, "taunt": 0}


def test_mill_discards_from_the_top_of_the_rivals_deck():
    script = ScriptedMatch({"Jeer+": {"win": "mill 3"}})
    top = script.pile("B", "deck")[:3]
    script.flip("Jeer+", BLOCK)
    assert script.pile("B", "discard") == top


def test_a_peek_comes_after_every_removal():
    script = ScriptedMatch({"Block+": {"win": "remove 2, peek 1"}}, peek_discards=True)
    script.flip("Block+", THRUST)
    for _ in range(2):
        script.remove("A", script.pile("A", "deck")[0], "deck")
    for _ in range(2):
        assert script.view("A")["peek"] == script.pile("A", "deck")[0]
        script.do("discard", "A")
    assert script.asked == {"A": "play", "B": "play"}
