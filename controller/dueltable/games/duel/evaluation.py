"""What places on the board are worth to the bot, looking ahead to the end of the round."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from dueltable.games.duel.card_set import Tables
from dueltable.games.duel.hexes import Hex, Position, distance, sixths, way_to
from dueltable.games.duel.odds import DiceSpec, expected_damage
from dueltable.games.duel.pools import needs
from dueltable.games.duel.rules import SIDES, next_weightings

_PER_HEX_APART, _PER_TURN_AWAY = 0.02, 0.03
_WEIGHTING_WORTH = {"back": 0.0, "centre": 0.02, "front": 0.04}


class Weapon(NamedTuple):
    dice: int
    modifier: int
    weighting: str


class Matchup(NamedTuple):
    """What stays the same while moves are compared."""

    own: Weapon
    other: Weapon
    tables: Tables
    first: bool
    """Whether the bot has the Advantage."""
    caution: float
    """What a wound taken costs, when one dealt is worth 1."""


def against(replies: Sequence[float]) -> float:
    """The opponent is taken to find the best reply half of the time."""
    return (min(replies) + sum(replies) / len(replies)) / 2


def stances(place: Position, weapon: Weapon) -> dict[str, tuple[Position, Weapon]]:
    turns = {side: (place.turned(turn), weapon) for side, turn in SIDES.items()}
    shifts = {w: (place, weapon._replace(weighting=w)) for w in next_weightings(weapon.weighting)}
    return {"none": (place, weapon), **turns, **shifts}


def after_stance(matchup: Matchup, own: Position, weapon: Weapon, other: Position) -> float:
    """The worth of the bot's stance, allowing for the opponent's if that is still to come."""
    if distance(own.hex, other.hex) > 1:
        return _apart(own, other.hex) + _WEIGHTING_WORTH[weapon.weighting]
    replies = stances(other, matchup.other).values() if matchup.first else [(other, matchup.other)]
    return against([_exchange(matchup, own, weapon, *reply) for reply in replies])


def after_moves(matchup: Matchup, own: Position, other: Position) -> float:
    offset = (other.hex[0] - own.hex[0], other.hex[1] - own.hex[1])
    if distance(offset) > 1:
        return _apart(Position((0, 0), own.facing), offset)
    # Only the two turns matter, so every contact is worked out as if the opponent stood east.
    ((turn, _),) = way_to(own, other.hex)
    return _in_contact(matchup, -turn % 6, (other.facing - own.facing - turn) % 6)


@lru_cache(maxsize=512)
def _in_contact(matchup: Matchup, own_facing: int, other_facing: int) -> float:
    own, other = Position((0, 0), own_facing), Position((1, 0), other_facing)
    options = stances(own, matchup.own).values()
    if matchup.first:
        return max(after_stance(matchup, place, weapon, other) for place, weapon in options)
    theirs = stances(other, matchup.other).values()
    return against([max(_exchange(matchup, *mine, *their) for mine in options) for their in theirs])


def _exchange(
    matchup: Matchup, own: Position, weapon: Weapon, other: Position, their_weapon: Weapon
) -> float:
    mine = DiceSpec(*weapon, needs(own, other, matchup.tables))
    theirs = DiceSpec(*their_weapon, needs(other, own, matchup.tables))
    wounds = expected_damage(mine, theirs) - matchup.caution * expected_damage(theirs, mine)
    return wounds + _apart(own, other.hex)


@lru_cache(maxsize=512)
def _apart(own: Position, other: Hex) -> float:
    way = way_to(own, other)
    hexes = sum(length for _, length in way)
    turned_away = sum(sixths(turn) * length for turn, length in way) / hexes
    return -_PER_HEX_APART * hexes - _PER_TURN_AWAY * turned_away
