"""The three secondary effects, and the riders of techniques."""

import pytest

from games.duelists_club.salle import BLOCK, GAME, JEER, THRUST, Salle


@pytest.fixture
def bout():
    return Salle()


@pytest.mark.parametrize("own", [THRUST, "Thrust++"])
@pytest.mark.parametrize("other", [JEER, THRUST, BLOCK])
def test_aggression_costs_the_rival_a_card_on_a_win_a_draw_or_a_loss(bout, own, other):
    bout.round(own, other)
    assert bout.hands[1] == 3


def test_the_hand_penalty_lasts_one_round_and_never_builds_up(bout):
    bout.round(THRUST, JEER)
    bout.round(THRUST, JEER)
    assert bout.hands == [4, 3]
    bout.round(JEER, JEER)
    assert bout.hands == [4, 4]


def test_defence_shows_the_top_card_to_its_player_alone_who_may_keep_it(bout):
    bout.stack("A", deck=["Jeer++", *[THRUST] * 9])
    bout.flip(BLOCK, THRUST)
    assert (bout.view("A")["peek"], bout.view("B")["peek"]) == ("Jeer++", None)
    bout.do("pass", "A")
    assert bout.pile("A", "hand")[0] == "Jeer++"


def test_by_default_a_peek_only_looks(bout):
    bout.flip(BLOCK, THRUST)
    assert "peek_discards" in bout.refusal("discard", "A").message
    (prompt,) = GAME.prompts(bout.match)
    assert [choice.then["do"] for choice in prompt.choices] == ["pass"]


def test_with_the_option_the_card_seen_may_be_discarded():
    bout = Salle(peek_discards=True)
    bout.stack("A", deck=["Jeer++", *[THRUST] * 9])
    bout.flip(BLOCK, THRUST)
    bout.do("discard", "A")
    assert (bout.pile("A", "discard")[0], bout.pile("A", "hand")) == ("Jeer++", [THRUST] * 3)


def test_an_empty_deck_is_reshuffled_for_a_peek(bout):
    bout.stack("A", deck=[], discard=["Jeer+"] * 2)
    bout.flip(BLOCK, THRUST)
    assert (bout.view("A")["peek"], bout.pile("A", "discard")) == ("Jeer+", [])


@pytest.mark.parametrize("source", ["hand", "discard", "deck"])
def test_a_taunt_removes_one_own_card_for_good_and_it_is_no_point(bout, source):
    bout.stack("A", hand=[JEER] * 4, deck=[THRUST] * 9)
    bout.stack("A", **{source: [*bout.pile("A", source), "Block++"]})
    bout.flip(JEER, THRUST)
    bout.remove("A", "Block++", source)
    assert (bout.pile("A", "removed"), bout.scores) == (["Block++"], [0, 1])
    assert "Block++" not in bout.pile("A", "circulating")
    assert bout.events[0].text == f"Ana removes Block++ from their {source}"
    assert bout.asked == {"A": "play", "B": "play"}


def test_a_deck_that_was_searched_is_shuffled(bout):
    bout.flip(JEER, BLOCK)
    first, *rest = bout.pile("A", "deck")
    bout.remove("A", first, "deck")
    assert bout.pile("A", "deck") != rest
    assert sorted(bout.pile("A", "deck")) == sorted(rest)


def test_neither_the_card_just_played_nor_a_point_can_be_removed(bout):
    bout.stack("A", hand=[THRUST] * 4, deck=[THRUST] * 9, set_aside=["Block++"])
    bout.flip("Jeer++", BLOCK)
    for source in ("hand", "discard", "deck"):
        for card in ("Jeer++", "Block++"):
            assert bout.refusal("remove", "A", card=card, **{"from": source}).code == "no-such-card"


@pytest.mark.parametrize(("deck", "asked"), [([THRUST], {"A": "remove"}), ([], {"B": "peek"})])
def test_nobody_thins_below_four_cards(bout, deck, asked):
    bout.stack("A", deck=deck)
    bout.flip(JEER, BLOCK)
    assert bout.asked == asked


def test_the_winner_chooses_first_and_the_loser_after(bout):
    bout.flip(BLOCK, JEER)
    assert bout.asked == {"B": "remove"}
    assert "the winner goes first" in bout.refusal("discard", "A").message
    bout.do("pass", "B")
    assert bout.asked == {"A": "peek"}


def test_on_a_draw_both_choose_at_once(bout):
    bout.flip(JEER, JEER)
    bout.remove("A", card := bout.pile("A", "hand")[0], "hand")
    assert (bout.pile("A", "removed"), bout.asked) == ([], {"B": "remove"})
    bout.do("pass", "B")
    assert bout.pile("A", "removed") == [card]


@pytest.mark.parametrize(("other", "hand"), [(THRUST, 5), (BLOCK, 4), (JEER, 3)])
def test_a_rider_fires_only_on_the_outcome_that_it_names(other, hand):
    bout = Salle({"Block+": {"win": "hand 2", "lose": "tire 1"}})
    bout.round("Block+", other)
    assert bout.hands[0] == hand


def test_a_hand_is_never_under_one_or_over_six():
    bout = Salle({"Jeer+": {"win": "hurt 5, hand 5"}})
    bout.round("Jeer+", BLOCK)
    assert bout.hands == [6, 1]


def test_extra_points_are_set_aside_from_the_top_of_the_deck():
    bout = Salle({"Block++": {"win": "score 2"}, "Thrust++": {"lose": "concede 1"}})
    top = bout.pile("B", "deck")[:3]
    bout.round("Block++", "Thrust++")
    assert (bout.scores, bout.pile("B", "set_aside")) == ([4, 0], ["Thrust++", *top])


def test_a_rider_can_win_the_match_before_the_losers_fires():
    bout = Salle({"Block++": {"win": "score 2"}, "Thrust++": {"lose": "score 5"}}, target=3)
    bout.flip("Block++", "Thrust++")
    assert (bout.winners, bout.scores) == (["A"], [3, 0])


def test_expose_shows_part_of_the_rivals_next_hand_to_all():
    bout = Salle({"Jeer+": {"win": "expose 2"}})
    bout.stack("B", deck=[THRUST, THRUST, *[BLOCK] * 7])
    bout.round("Jeer+", BLOCK)
    assert bout.view()["players"][1]["known"] == {"aggressive": 2, "defensive": 0, "taunt": 0}


def test_mill_discards_from_the_top_of_the_rivals_deck():
    bout = Salle({"Jeer+": {"win": "mill 3"}})
    top = bout.pile("B", "deck")[:3]
    bout.flip("Jeer+", BLOCK)
    assert bout.pile("B", "discard") == top


def test_a_peek_comes_after_every_removal():
    bout = Salle({"Block+": {"win": "remove 2, peek 1"}}, peek_discards=True)
    bout.flip("Block+", THRUST)
    for _ in range(2):
        bout.remove("A", bout.pile("A", "deck")[0], "deck")
    for _ in range(2):
        assert bout.view("A")["peek"] == bout.pile("A", "deck")[0]
        bout.do("discard", "A")
    assert bout.asked == {"A": "play", "B": "play"}
