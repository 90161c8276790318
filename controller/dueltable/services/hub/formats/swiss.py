"""Swiss pairing, as the cheapest perfect matching among players who have not met."""

from collections.abc import Mapping, Sequence, Set
from itertools import chain, groupby, zip_longest

from dueltable.services.hub.event_state import NOBODY

_FIRST_REACH = 8
"""Matching is cubic, so each player's nearest few are tried before everyone."""
_POINTS_APART = 10_000


def pair(
    seeded: Sequence[int],
    points: Mapping[int, int],
    met: Mapping[int, Set[int]],
    byes: Mapping[int, int],
) -> list[tuple[int, ...]] | None:
    """Leaders first, and a bye alone and last. None if every pairing has a rematch."""
    order = _top_half_against_bottom(seeded, points)
    lowest_first = sorted(seeded, key=lambda player: -points[player])[::-1]
    for most_byes in sorted({byes[player] for player in seeded}):
        may_rest = [p for p in lowest_first if byes[p] <= most_byes] if len(order) % 2 else []
        reach = _FIRST_REACH
        while not (pairs := _match(order, points, met, may_rest, reach)) and reach < len(order):
            reach *= 3
        if pairs or not may_rest:
            return pairs
    return None


def _top_half_against_bottom(seeded: Sequence[int], points: Mapping[int, int]) -> list[int]:
    """An order in which neighbours are the pairs that one would make by hand."""
    order: list[int] = []
    for _, equals in groupby(sorted(seeded, key=lambda p: -points[p]), key=lambda p: points[p]):
        group = list(equals)
        if len(order) % 2:
            order.append(group.pop(0))
        half = len(group) // 2
        order += filter(None, chain(*zip_longest(group[:half], group[half:])))
    return order


def _match(
    order: Sequence[int],
    points: Mapping[int, int],
    met: Mapping[int, Set[int]],
    may_rest: Sequence[int],
    reach: int,
) -> list[tuple[int, ...]] | None:
    import networkx

    costs = {}
    for index, player in enumerate(order):
        strangers = (other for other in order[index + 1 :] if other not in met[player])
        for distance, other in zip(range(reach), strangers, strict=False):
            costs[player, other] = _POINTS_APART * (points[player] - points[other]) ** 2 + distance
    # No evenness of the other pairs is worth giving the bye to a better player.
    step = max(costs.values(), default=0) * len(order) + 1
    costs |= {(player, NOBODY): step * index for index, player in enumerate(may_rest[:reach])}
    ceiling = max(costs.values(), default=0) + 1
    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_weighted_edges_from((a, b, ceiling - cost) for (a, b), cost in costs.items())
    matching = networkx.max_weight_matching(graph, maxcardinality=True)
    if 2 * len(matching) < len(order):
        return None
    position = {player: index for index, player in enumerate(order)}
    pairs = [tuple(sorted(filter(None, both), key=position.__getitem__)) for both in matching]
    return sorted(pairs, key=lambda both: (len(both) == 1, position[both[0]]))
