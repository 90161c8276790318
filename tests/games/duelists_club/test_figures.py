"""Exact odds, counted through the rules themselves."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import pytest

from dueltable.cards.house import house_cards
from dueltable.games.bots import random_bot
from dueltable.games.duelists_club.cards import read_decks
from games.duelists_club.scripted import GAME, ScriptedMatch, plain_setup
from tabletop import play, setup_of

DUELISTS = list(read_decks(house_cards(GAME.id)))


def dealt(duelist):
    players = [{"name": name, "duelist": duelist} for name in ("Ana", "Bo")]
    return GAME.start(setup_of(GAME, players))[0].sides[0]


@pytest.mark.parametrize("duelist", DUELISTS)
def test_the_opening_hands(duelist):
    side = dealt(duelist)
    hands = list(combinations(side.circulating, len(side.hand)))
    types = [{card.type for card in hand} for hand in hands]
    assert len(hands) == 10626
    assert Counter(map(len, types)) == {3: 5376, 2: 5040, 1: 210}
    assert Fraction(sum("taunt" not in held for held in types), 10626) == Fraction(130, 759)
    mistresses = sum(any(card.rank == "mistress" for card in hand) for hand in hands)
    assert Fraction(mistresses, 10626) == Fraction(221, 506)


def test_a_random_first_round_is_won_drawn_and_lost_a_third_of_the_time_each():
    script, outcomes = ScriptedMatch(), Counter()
    opening = script.match
    for cards in product(script.pile("A", "circulating"), script.pile("B", "circulating")):
        script.match = opening
        script.flip(*cards)
        outcomes[script.view()["flip"]["winner"]] += 1
    assert outcomes == {"A": 192, None: 192, "B": 192}


def test_without_riders_a_game_to_seven_has_seven_to_thirteen_decisive_rounds():
    lengths = set()
    for seed in range(25):
        states = [state for _, state, _ in play(GAME, plain_setup(seed), [random_bot] * 2)]
        decisive = {s.flip.round for s in states if s.flip and s.flip.winner is not None}
        assert len(decisive) == sum(side.score for side in states[-1].sides)
        lengths.add(len(decisive))
    assert lengths <= set(range(7, 14))
    assert 13 in lengths
