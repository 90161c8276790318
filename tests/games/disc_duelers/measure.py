"""The house cards' win rates: `python -m games.disc_duelers.measure characters|items [SEED]`.

Each card meets every other twice in Classic with items on, going first once. A character plays as
a team of three copies. An item starts in the hands of three plain discs. A draw counts as half.
"""

import sys
from collections import Counter
from itertools import permutations
from random import Random

from dueltable.cards.house import house_cards
from dueltable.games.disc_duelers.items import give_item
from dueltable.games.disc_duelers.modes import mode_of
from dueltable.games.disc_duelers.state import Deck
from dueltable.games.disc_duelers.working_match import WorkingMatch
from dueltable.sim.arena import ArenaSpec
from games.disc_duelers.rules import GAME
from tabletop import setup_of
from tools.rules_only import play_by_rules

TEAM = 3


def opening(kind, names, seed):
    teams = [[name] * TEAM if kind == "character" else TEAM for name in names]
    players = [{"name": "Bot", "discs": team} for team in teams]
    start = GAME.start(setup_of(GAME, players, seed, first="A", options={"items": True}))[0]
    working = WorkingMatch(start, mode_of(start))
    if kind == "item":
        held = [[item.name for item in working.lineup.items].index(name) for name in names]
        working.items = Deck(tuple(item for item in working.items.cards if item not in held))
        for slot in range(2 * TEAM):
            give_item(working, slot, held[slot // TEAM])
    return working.finish()[0]


def win_rates(kind, seed, names=None):
    names = names or [card["name"] for card in house_cards(GAME.id) if card["kind"] == kind]
    rng, wins = Random(seed), Counter()
    for pair in permutations(names, 2):
        *_, last = play_by_rules(
            opening(kind, pair, rng.getrandbits(32)), ArenaSpec(1220, 1220, 6), rng
        )
        winners = GAME.standing(last.after).winners
        for seat, name in zip("AB", pair, strict=True):
            wins[name] += (seat in winners) if winners else 0.5
    return {name: wins[name] / (2 * len(names) - 2) for name in names}


if __name__ == "__main__":
    rates = win_rates(sys.argv[1].removesuffix("s"), int(sys.argv[2]) if sys.argv[2:] else 1)
    for name in sorted(rates, key=rates.get):
        print(f"{rates[name]:4.0%} {name}")
