"""Swiss pairing, as the cheapest perfect matching among players who have not met."""

from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import chain, groupby, zip_longest

from dueltable.services.hub.event_state import NOBODY
from dueltable.services.hub.formats import look_ahead
from dueltable.services.hub.formats.look_ahead import Pairing

_FIRST_REACH = 8
"""Matching is cubic, so each player's nearest few are tried before everyone."""
_POINTS_APART = 10_000
_PAIRS_RECONSIDERED = 6


def pair(
    seeded: Sequence[int],
    points: Mapping[int, int],
    met: Mapping[int, Set[int]],
    byes: Mapping[int, int],
    rounds_after: int = 0,
) -> Pairing | None:
    """Leaders first, and a bye alone and last. None if every pairing has a rematch.

    Whoever has had a bye has met NOBODY. The best pairing is passed over if it would leave no way
    to pair the `rounds_after` it.
    """
    best = _best(seeded, points, met, byes)
    strangers = look_ahead.strangers(seeded, met)
    rounds_after = min(rounds_after, min(map(len, strangers.values()), default=0) - 1)
    if not best or look_ahead.can_follow(strangers, best, rounds_after):
        return best
    ranked = sorted(seeded, key=lambda player: -points[player])
    ways = [_in_order(way, ranked) for way in look_ahead.schedule(strangers, rounds_after + 1)]
    others = []
    for first, *second in best[-_PAIRS_RECONSIDERED:]:
        parted = {p: {*met[p]} for p in seeded}
        parted[first].update(second or [NOBODY])
        others.append(_best(seeded, points, parted, byes))

    def cost(pairing: Pairing) -> tuple[int, int]:
        resting = sum(points[both[0]] for both in pairing if len(both) == 1)
        return resting, sum((points[both[0]] - points[both[-1]]) ** 2 for both in pairing)

    for pairing in sorted([*filter(None, others), *ways], key=cost):
        if look_ahead.can_follow(strangers, pairing, rounds_after):
            return pairing
    return min(ways, key=cost, default=best)


def _best(
    seeded: Sequence[int],
    points: Mapping[int, int],
    met: Mapping[int, Set[int]],
    byes: Mapping[int, int],
) -> Pairing | None:
    order = _top_half_against_bottom(seeded, points)
    lowest_first = sorted(seeded, key=lambda player: -points[player])[::-1]
    rested = {player: (NOBODY in met[player], byes[player]) for player in seeded}
    for most in sorted({*rested.values()}):
        may_rest = [p for p in lowest_first if rested[p] <= most] if len(order) % 2 else []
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
) -> Pairing | None:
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
    return _in_order(matching, order)


def _in_order(matching: Iterable[Sequence[int]], order: Sequence[int]) -> Pairing:
    position = {player: index for index, player in enumerate(order)}
    pairs = [tuple(sorted(filter(None, both), key=position.__getitem__)) for both in matching]
    return sorted(pairs, key=lambda both: (len(both) == 1, position[both[0]]))
