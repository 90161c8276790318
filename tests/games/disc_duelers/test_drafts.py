import pytest

from dueltable.cards.house import house_cards
from dueltable.errors import Refusal
from games.disc_duelers.rules import GAME, Rules
from tabletop import seen_by

CHARACTERS = [card for card in house_cards(GAME.id) if card["kind"] == "character"]


def hand(match, seat):
    piles = GAME.view(match.state, seat).get("secrets", [])
    return [card["name"] for pile in piles if pile["title"] == "Hand" for card in pile["cards"]]


def everyone_picks(match):
    picks = {seat: cards[0] for seat in match.setup.seats if (cards := hand(match, seat))}
    for seat, card in picks.items():
        match.do("draft", by=seat, card=card)
    return picks


def names(match):
    return [[disc["name"] for disc in player["discs"]] for player in match.view["players"]]


@pytest.mark.parametrize(
    ("mode", "players", "dealt", "kept"),
    [
        ("classic", 2, 8, 5),
        ("classic", 3, 6, 4),
        ("classic", 4, 6, 4),
        ("classic", 5, 6, 3),
        ("point-capture", 6, 6, 3),
        ("volleyball", 2, 6, 3),
        ("racing", 2, 6, 3),
        ("team", 8, 3, 1),
    ],
)
def test_hands_and_teams_have_the_size_that_the_mode_and_the_players_give(
    mode, players, dealt, kept
):
    match = Rules().start(*[None] * players, mode=mode)
    assert len(hand(match, "A")) == dealt
    picks = [everyone_picks(match) for _ in range(kept)]
    assert match.view["phase"] == "play"
    assert names(match)[1] == [pick["B"] for pick in picks]


def test_the_rest_of_a_hand_passes_to_the_left():
    match = Rules().start(None, None, None)
    before = hand(match, "A")
    everyone_picks(match)
    assert hand(match, "B") == before[1:]


def test_a_pick_can_change_until_the_last_player_locks_in():
    match = Rules().start(None, None)
    first, second, *_ = hand(match, "A")
    match.do("draft", by="A", card=first)
    match.do("draft", by="A", card=second)
    match.do("draft", by="B", card=hand(match, "B")[0])
    assert first in hand(match, "B") and second not in hand(match, "B")


def test_hands_and_picks_are_secret_until_the_draft_ends():
    one, other = Rules().start(None, None, seed=1), Rules().start(None, None, seed=2)
    assert hand(one, "A") != hand(other, "A")
    for _ in range(4):
        everyone_picks(one), everyone_picks(other)
        assert seen_by(GAME, one.state, None) == seen_by(GAME, other.state, None)
        assert one.events == other.events
    again = Rules().start(None, None, seed=1)
    one = Rules().start(None, None, seed=1)
    one.do("draft", by="A", card=hand(one, "A")[0])
    again.do("draft", by="A", card=hand(again, "A")[1])
    assert seen_by(GAME, one.state, "B") == seen_by(GAME, again.state, "B")


def test_nobody_picks_for_another_seat_or_from_another_hand():
    match = Rules().start(None, None)
    match.refuses("may act only for itself", "draft", by="A", card=hand(match, "A")[0], seat="B")
    match.refuses("not among the cards", "draft", by="A", card=hand(match, "B")[0])
    match.refuses("still being drafted", "activate", disc="A1")


@pytest.mark.parametrize(("items", "dealt_from"), [(False, 44), (True, 52)])
def test_characters_with_item_powers_are_left_out_when_items_are_off(items, dealt_from):
    assert len(Rules().start(None, None, items=items).state.lineup.dealt_from) == dealt_from


def test_soccer_takes_turns_at_twenty_open_cards_until_each_has_eight():
    match, pickers = Rules().start(None, None, mode="soccer"), ""
    assert len(match.view["shown"][0]["cards"]) == 20
    match.refuses(
        "no pick to make", "draft", by="B", card=match.view["shown"][0]["cards"][0]["name"]
    )
    while match.view["phase"] == "draft":
        pickers += match.turn["seat"]
        match.do("draft", by=pickers[-1], card=match.view["shown"][0]["cards"][0]["name"])
    assert pickers == "AB" * 8


def test_twenty_one_racers_are_dealt_three_in_batches_from_the_rejects():
    match, batches = Rules().start(*[None] * 21, mode="team-racing"), []
    while match.view["phase"] == "draft":
        batches.append(len(everyone_picks(match)))
    assert batches == [14, 7]
    assert len({team[0] for team in names(match)}) == 21


def test_a_card_drafted_by_hand_is_found_in_three_presses():
    def depths(prompt):
        for choice in prompt.choices:
            assert len(prompt.choices) <= 6
            yield from (
                [1] if isinstance(choice.then, dict) else (n + 1 for n in depths(choice.then()))
            )

    match = Rules().start(None, None, draft="by-hand", items=True)
    presses = list(depths(match.prompt))
    assert (len(presses), max(presses)) == (52, 3)
    match.do("draft", by="B", card="thistle")
    assert names(match)[1][0] == "Thistle"
    match.refuses("not among the cards", "draft", by="A", card="Thistle")


def test_named_and_written_out_cards_skip_the_draft_for_that_player():
    match = Rules().start(["Anvil Moss", {"name": "Mine", "moves": 1}], None)
    assert names(match)[0] == ["Anvil Moss", "Mine"] and match.life("A1") == 8
    assert hand(match, "A") == [] and len(hand(match, "B")) == 8


def test_the_house_set_has_52_characters_and_50_items_and_no_two_alike():
    cards = house_cards(GAME.id)
    assert (len(CHARACTERS), len(cards)) == (52, 102)
    assert len({str(card | {"name": ""}) for card in cards}) == 102


@pytest.mark.parametrize(
    ("teams", "options", "advice"),
    [
        ([2, 2], {"rotating_roster": True}, 'choose the mode "point-capture" or "team"'),
        ([2, 2], {"laps": 2}, '"racing"'),
        ([2, 2], {"mode": "volleyball", "best_of": 2}, "1, 3 or 5"),
        ([1] * 12, {"mode": "team", "teams": 2}, "3 teams of 4 or 4 teams of 3"),
        ([1] * 8, {"mode": "team", "teams": [list("ABCD"), list("AFGH")]}, "2 teams of 4"),
        ([None, None], {"cards": CHARACTERS[:10]}, "needs 16 characters, and the card set has 10"),
        ([2, 2], {"cards": CHARACTERS, "items": True}, "has no items"),
        ([["Thisle"], 1], {}, 'Did you mean "Thistle"'),
        ([[{"power": "rangd"}], 1], {}, 'Did you mean "ranged"'),
    ],
)
def test_an_impossible_set_up_is_refused_with_what_would_work(teams, options, advice):
    with pytest.raises(Refusal, match=advice):
        Rules().start(*teams, **options)
