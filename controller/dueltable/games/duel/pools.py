"""One roll feeds both pools: hits come out first, and parries from what is left."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from dueltable.games.duel.card_set import Tables
from dueltable.games.duel.hexes import ARC, Position, face_touched

Outcome = Literal["double", "hit", "parry", "miss"]

_DOUBLES_FROM = {"centre": 6, "front": 5}


class Needs(NamedTuple):
    hit: int
    parry: int


class Pool(NamedTuple):
    """A fighter whose opponent is outside their arc has an empty one."""

    dice: tuple[int, ...] = ()
    outcomes: tuple[Outcome, ...] = ()

    @property
    def hits(self) -> int:
        return self.outcomes.count("hit") + 2 * self.outcomes.count("double")

    @property
    def parries(self) -> int:
        return self.outcomes.count("parry")


def needs(own: Position, other: Position, tables: Tables) -> Needs | None:
    """None unless the opponent touches one's arc, since nothing else can be hit or parried."""
    own_face, their_face = face_touched(own, other.hex), face_touched(other, own.hex)
    if own_face is None or their_face is None or own_face >= ARC:
        return None
    return Needs(tables.hit[their_face], tables.parry[own_face])


def sort_dice(dice: Sequence[int], needed: Needs, weighting: str, modifier: int = 0) -> Pool:
    def outcome(roll: int) -> Outcome:
        if roll < needed.hit:
            return "parry" if roll >= needed.parry else "miss"
        doubles = weighting in _DOUBLES_FROM and roll >= _DOUBLES_FROM[weighting]
        return "double" if doubles else "hit"

    ordered = tuple(sorted(dice, reverse=True))
    return Pool(ordered, tuple(outcome(die + modifier) for die in ordered))


def damage(attacker: Pool, defender: Pool) -> int:
    return max(attacker.hits - defender.parries, 0)
