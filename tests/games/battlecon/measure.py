"""Win rates of the fighters: `PYTHONPATH=tests python -m games.battlecon.measure ROUNDS SEED`."""

import sys
from collections import Counter
from itertools import permutations

from games.battlecon.scripted import FIGHTERS, GAME
from tabletop import play, setup_of


def fighters_rates(rounds, first_seed=0):
    """In each round every fighter meets every other twice, once as first player."""
    wins = Counter()
    for seed, pair in enumerate(list(permutations(FIGHTERS, 2)) * rounds, first_seed):
        players = [{"name": name, "fighter": name} for name in pair]
        setup = setup_of(GAME, players, seed, first="A", options={"best_of": 1})
        *_, (_, state, _) = play(GAME, setup, [GAME.bot] * 2)
        wins[pair["AB".index(GAME.result(state).winners[0])]] += 1
    return {name: wins[name] / (2 * (len(FIGHTERS) - 1) * rounds) for name in FIGHTERS}


if __name__ == "__main__":
    for name, rate in fighters_rates(*map(int, sys.argv[1:])).items():
        print(f"{name:14}{rate:.0%}")
