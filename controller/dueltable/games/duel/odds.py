"""The damage to be expected from an exchange, worked out from the rules' own sorting of a die."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from dueltable.games.duel.pools import Needs, sort_dice


class DiceSpec(NamedTuple):
    """All that decides how a fighter's dice fall."""

    dice: int
    modifier: int
    weighting: str
    needed: Needs | None


@lru_cache(maxsize=512)
def expected_damage(attacker: DiceSpec, defender: DiceSpec) -> float:
    return sum(
        max(hits - parries, 0) * hit_chance * parry_chance
        for hits, hit_chance in _totals(attacker, "hits").items()
        for parries, parry_chance in _totals(defender, "parries").items()
    )


def _totals(hand: DiceSpec, what: str) -> dict[int, float]:
    """The chance of each number of hits, or of parries."""
    if hand.needed is None:
        return {0: 1.0}
    pools = (sort_dice([face], hand.needed, hand.weighting, hand.modifier) for face in range(1, 7))
    one_die = Counter(getattr(pool, what) for pool in pools)
    totals = {0: 1.0}
    for _ in range(hand.dice):
        before, totals = totals, {}
        for total, chance in before.items():
            for more, faces in one_die.items():
                totals[total + more] = totals.get(total + more, 0) + chance * faces / 6
    return totals
