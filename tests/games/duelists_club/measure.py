"""Prints how often each house duelist wins when the bot plays both sides."""

from collections import Counter
from itertools import permutations

from dueltable.cards.house import house_cards
from dueltable.games.duelists_club.cards import read_decks
from games.duelists_club.scripted import GAME
from tabletop import play, setup_of

MATCHES_A_PAIRING = 100

if __name__ == "__main__":
    wins, played = Counter(), Counter()
    pairings = list(permutations(read_decks(house_cards(GAME.id)), 2)) * MATCHES_A_PAIRING
    for seed, pair in enumerate(pairings):
        players = [{"name": duelist, "duelist": duelist} for duelist in pair]
        *_, (_, match, _) = play(GAME, setup_of(GAME, players, seed), [GAME.bot] * 2)
        played.update(pair)
        wins.update(pair["AB".index(seat)] for seat in GAME.result(match).winners)
    for duelist, matches in played.items():
        print(f"{duelist}: {wins[duelist] / matches:.1%} of {matches}")
