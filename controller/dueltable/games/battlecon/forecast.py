"""A quick guess at how two attacks would fare against each other, for the bot."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from dueltable.games.battlecon.effect_parser import MOVES, Action
from dueltable.games.battlecon.effects import holds, landings, turned_over, without_moving
from dueltable.games.battlecon.fighters import Card, Stats
from dueltable.games.battlecon.state import OVERDRIVE_COST, Side, Sides

Spaces = tuple[int, int]
Moves = tuple[Action, ...]

TOKEN = 0.7
"""What a token is worth, in life."""
KNOCKOUT = 8


class Plan(NamedTuple):
    """One attack, from where the fighters stand now."""

    stats: Stats
    """With what a hit would add."""
    hinders: Stats
    """What it does to the opponent's attack."""
    approach: Moves
    endings: tuple[Spaces, ...]
    """Where the fighters could be once it is over, if it went first."""
    hits: bool
    """If it went first."""
    stuns: bool
    worth: float
    hit_worth: float
    life: int


def plan(cards: Sequence[Card], own: Side, foe: Side) -> Plan:
    foe = foe._replace(stats=Stats())
    ready = turned_over(cards, own, foe)
    for trigger in ("start", "before", "after", "end"):
        ready = without_moving(cards, trigger, ready)
    struck = without_moving(cards, "damage", without_moving(cards, "hit", ready))
    stats, approach = struck[0].stats, _moves(cards, ("start", "before"), ready)
    spots = reachable(approach, own.space, foe.space)
    hitting = [spot for spot in spots if stats.covers(abs(spot[0] - spot[1]))]
    onward = _moves(cards, ("hit", "damage", "after") if hitting else ("after",), ready)
    endings = tuple({end for spot in hitting or spots for end in reachable(onward, *spot)})
    cost = OVERDRIVE_COST if cards[0].row["kind"] == "overdrive" else 0
    worth = _worth(*ready) - _worth(own, foe) - cost
    hit_worth = _worth(*struck) - _worth(*ready)
    return Plan(
        stats,
        ready[1].stats,
        approach,
        endings,
        bool(hitting),
        struck[1].stunned,
        worth,
        hit_worth,
        ready[0].life - cost,
    )


def exchange(own: Plan, foe: Plan, wins_ties: bool) -> float:
    """The life that `own` would gain on `foe`."""
    lead = own.stats.priority + foe.hinders.priority - foe.stats.priority - own.hinders.priority
    first = lead > 0 or (lead == 0 and wins_ties)
    return own.worth - foe.worth + (_strike_first(own, foe) if first else -_strike_first(foe, own))


@lru_cache(maxsize=512)
def reachable(moves: Moves, own: int, foe: int) -> tuple[Spaces, ...]:
    spots = {(own, foe)}
    for move in moves:
        spots = {end for spot in spots for end in landings(move, *spot)}
    return tuple(spots)


@lru_cache(maxsize=1024)
def _always_reaches(moves: Moves, low: int, high: int, endings: tuple[Spaces, ...]) -> bool:
    return all(
        any(low <= abs(here - there) <= high for here, there in reachable(moves, own, foe))
        for foe, own in endings
    )


def _strike_first(first: Plan, second: Plan) -> float:
    gain = 0.0
    if first.hits and not second.stats.dodge:
        gain, damage = _blow(first, second)
        if first.stuns or second.stats.stunned_by(damage):
            return gain
    reply = second.stats
    if reply.strikes and not first.stats.dodge:
        high = reply.max_range + first.hinders.max_range
        if _always_reaches(second.approach, reply.min_range, high, first.endings):
            gain -= _blow(second, first)[0]
    return gain


def _blow(attacker: Plan, victim: Plan) -> tuple[float, int]:
    damage = max(attacker.stats.damage_to(victim.stats) + victim.hinders.power, 0)
    return damage + attacker.hit_worth + KNOCKOUT * (damage >= victim.life), damage


def _moves(cards: Sequence[Card], triggers: Sequence[str], sides: Sides) -> Moves:
    return tuple(
        action
        for trigger in triggers
        for card in cards
        for effect in card.on[trigger]
        for action in effect.actions
        if action.verb in MOVES and holds(effect, *sides)
    )


def _worth(own: Side, foe: Side) -> float:
    carried = sum(own.carried) - sum(foe.carried)
    return own.life - foe.life + TOKEN * own.tokens + 0.5 * carried
