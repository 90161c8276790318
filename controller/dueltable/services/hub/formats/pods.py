"""Pods: groups of three or more on like points, with as few old opponents as can be found."""

from collections.abc import Mapping, Sequence, Set
from itertools import combinations, islice, product

_MET_BEFORE = 10
"""An old opponent is as bad as this many points of difference."""
_PASSES = 4
_NEIGHBOURS = 6


def sizes_for(count: int, wanted: int, allowed: Sequence[int]) -> list[int]:
    """Seats as many players as the game can, in pods as near to the wanted size as possible."""
    best: dict[int, tuple[int, list[int]]] = {0: (0, [])}
    for total in range(1, count + 1):
        ways = [
            (best[total - size][0] + _misfit(size, wanted), [*best[total - size][1], size])
            for size in allowed
            if total - size in best
        ]
        if ways:
            best[total] = min(ways)
    return sorted(best[max(best)][1], reverse=True)


def _misfit(size: int, wanted: int) -> int:
    return (size - wanted) ** 2 + (100 if size < 3 else 0)


def group(
    seeded: Sequence[int],
    points: Mapping[int, int],
    met: Mapping[int, Set[int]],
    byes: Mapping[int, int],
    sizes: Sequence[int],
) -> list[tuple[int, ...]]:
    """Leaders first. Each player left over has a bye, alone."""
    ranked = sorted(seeded, key=lambda player: -points[player])
    resting = sorted(ranked, key=lambda p: -byes[p])[::-1][: len(ranked) - sum(sizes)]
    seated = (player for player in ranked if player not in resting)
    pods = [list(islice(seated, size)) for size in sizes]

    def cost(player: int, pod: Sequence[int], instead_of: int) -> int:
        return sum(
            _MET_BEFORE * (other in met[player]) + abs(points[player] - points[other])
            for other in pod
            if other != instead_of
        )

    near = [
        (pods[a], pods[b]) for a, b in combinations(range(len(pods)), 2) if b - a <= _NEIGHBOURS
    ]
    for _, (upper, lower) in product(range(_PASSES), near):
        for i, j in product(range(len(upper)), range(len(lower))):
            a, b = upper[i], lower[j]
            if cost(b, upper, a) + cost(a, lower, b) < cost(a, upper, a) + cost(b, lower, b):
                upper[i], lower[j] = b, a
    return [*map(tuple, pods), *((player,) for player in resting)]
