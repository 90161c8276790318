"""Figures that `simulate` does not give: `PYTHONPATH=tests python -m games.gladiator.measure`."""

from collections import Counter

from dueltable.games.bots import random_bot
from dueltable.games.setup import SEATS
from games.gladiator.scripted import GAME
from tabletop import play, setup_of


def thrifty(view, seat, commands, chance):
    """Random, but it never shops. A wholly random player spends itself to nothing."""
    done = [command for command in commands if command["do"] == "done"]
    return random_bot(view, seat, done or commands, chance)


def wins_against_thrifty(players, matches):
    """Outright wins of one bot, which takes each seat in turn."""
    wins = 0
    for seed in range(matches):
        bots = [thrifty] * players
        bots[seed % players] = GAME.bot
        *_, (_, state, _) = play(GAME, setup_of(GAME, players, seed), bots)
        wins += GAME.result(state).winners == [SEATS[seed % players]]
    return wins


def passes_a_combat(players, matches, scope):
    """Among bots. `scope` replaces their "pass this combat", which they use as bystanders."""

    def bot(view, seat, commands, chance):
        command = GAME.bot(view, seat, commands, chance)
        return command | {"scope": scope} if command.get("scope") else command

    verbs = Counter(
        command["do"]
        for seed in range(matches)
        for command, _, _ in play(GAME, setup_of(GAME, players, seed), [bot] * players)
    )
    return verbs["pass"] / verbs["attack"]


if __name__ == "__main__":
    for players in (3, 6):
        print(f"{players} players: the bot wins {wins_against_thrifty(players, 300)} of 300")
        for scope in (None, "combat", "until-fight"):
            print(f"  passes a combat, scope {scope}: {passes_a_combat(players, 30, scope):.1f}")
