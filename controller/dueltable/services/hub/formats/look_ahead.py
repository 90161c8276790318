"""Whether the rounds still to come can all be paired, with no rematch and no second bye."""

from collections.abc import Mapping, Sequence, Set
from random import Random

from dueltable.services.hub.event_state import NOBODY

Pairing = list[tuple[int, ...]]
Strangers = dict[int, set[int]]
"""Whom each player may still meet. Among an odd number, NOBODY is a player who gives byes."""

_MOVES_PER_SEAT = 150
_SHAKE_SHARE = 0.03


def strangers(players: Sequence[int], met: Mapping[int, Set[int]]) -> Strangers:
    everyone = {*players, *[NOBODY] * (len(players) % 2)}
    found = {player: everyone - met[player] - {player} for player in players}
    if NOBODY in everyone:
        found[NOBODY] = {player for player in players if NOBODY in found[player]}
    return found


def can_follow(before: Strangers, pairing: Pairing, rounds: int) -> bool:
    after = dict(before)
    for both in pairing:
        a, b = (*both, NOBODY)[:2]
        if b not in before[a]:
            return False
        after[a], after[b] = before[a] - {b}, before[b] - {a}
    # By Dirac's theorem, a round can be paired while everyone may still meet half of the field.
    fewest_at_the_last = min(map(len, after.values())) - (rounds - 1)
    return rounds < 1 or 2 * fewest_at_the_last >= len(after) or bool(schedule(after, rounds))


def schedule(may_meet: Strangers, rounds: int) -> list[Pairing]:
    """One way to pair that many rounds, or none if a seeded search by hill climbing finds none."""
    if min(map(len, may_meet.values())) < rounds:
        return []
    rng, choices = Random(0), {player: sorted(others) for player, others in may_meet.items()}
    opponents: list[dict[int, int]] = [{} for _ in range(rounds)]
    round_of: dict[tuple[int, int], int] = {}
    unpaired = [(number, player) for number in range(rounds) for player in sorted(may_meet)]

    def part(number: int, a: int) -> None:
        b = opponents[number].pop(a)
        del opponents[number][b], round_of[a, b], round_of[b, a]
        unpaired.extend([(number, a), (number, b)])

    for _ in range(_MOVES_PER_SEAT * len(unpaired)):
        if not unpaired:
            break
        number, a = rng.choice(unpaired)
        # Taking an opponent from another player, or from another round, loses nothing. Taking
        # both does, and is the way out of a dead end.
        level = [b for b in choices[a] if b not in opponents[number] or (a, b) not in round_of]
        b = rng.choice(level if level and rng.random() > _SHAKE_SHARE else choices[a])
        if (a, b) in round_of:
            part(round_of[a, b], a)
        if b in opponents[number]:
            part(number, b)
        for one, other in ((a, b), (b, a)):
            opponents[number][one], round_of[one, other] = other, number
            unpaired.remove((number, one))
    return [] if unpaired else [[(a, b) for a, b in each.items() if a < b] for each in opponents]
