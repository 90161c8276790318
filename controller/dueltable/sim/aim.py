"""Where a bot flicks. It plays to win, with a person's error in direction and force."""

import math
from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from pymunk import Vec2d

from dueltable.games.disc_duelers.state import Match
from dueltable.games.flicking import SHOT
from dueltable.sim.arena import RADIUS, Arena

_BLOCKED_COSTS = 300
_LIFE_COSTS = 25
_SPOTS_TRIED = 6
_SAFE_FROM_EDGE = 200
_RETREATS = 0.85
_ELBOW_ROOM = 6 * RADIUS
_MUZZLE = RADIUS + 20
_SURE_SHOT = 130


class Shot(NamedTuple):
    kind: str
    velocity: Vec2d


class Aim:
    """One player's skill and taste, for one match."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._wobble = math.radians(rng.uniform(4, 10))
        self._force_spread = rng.uniform(0.08, 0.18)
        self._reach = rng.uniform(170, 330)
        self._follow_through = rng.uniform(300, 800)

    def next_shot(self, match: Match, arena: Arena) -> Shot | None:
        """None when the disc is best left where it is."""
        turn, positions = match.turn, arena.positions
        assert turn.actor is not None
        actor = match.lineup.slots[turn.actor].id
        here = positions[actor]
        rivals = {disc: life for disc, life in rivals_of(match).items() if disc in positions}
        if (turn.attacks or turn.shots) and rivals:
            target, clear = self._target(actor, rivals, positions, arena)
            distance = here.get_distance(positions[target])
            if turn.shots and SHOT in positions:
                return self.shoot(match, arena, positions[target])
            if turn.moves and (distance > self._reach or not clear):
                spot = self._spot(actor, arena, positions[target], self._rng.uniform(110, 220))
                return Shot("move", self.slide(arena, spot - here))
            power = match.power(turn.actor)
            no_worse = power.has("ranged-bonus") >= power.has("melee-bonus")
            if power.shoots and (no_worse or not match.actions["attack"]):
                return self.shoot(match, arena, positions[target])
            beyond = self._follow_through * self._rng.uniform(0.3, 1)
            return Shot("attack", self.slide(arena, positions[target] - here, beyond))
        if turn.moves and (arena.room(here) < _SAFE_FROM_EDGE or self._rng.random() < _RETREATS):
            middle = Vec2d(arena.width, arena.depth) / 2
            spot = self._spot(actor, arena, here.interpolate_to(middle, 0.5), 150)
            return Shot("move", self.slide(arena, spot - here))
        return None

    def shoot(self, match: Match, arena: Arena, goal: Vec2d) -> Shot:
        """A chain's earlier flicks carry the red disc closer."""
        turn = match.turn
        assert turn.actor is not None
        if not (turn.shots and SHOT in arena.positions):
            place_shot(arena, match.id_of(turn.actor), goal)
        way = goal - arena.positions[SHOT]
        flicks = turn.shots or match.power(turn.actor).has("chain")
        if flicks > 1 and way.length > _SURE_SHOT:
            return Shot("ranged", self.slide(arena, way * 0.65))
        return Shot("ranged", self.slide(arena, way, self._follow_through))

    def approach(self, actor: str, arena: Arena, goal: Vec2d, slack: float) -> Vec2d:
        """Toward a point, or by as little beside it as finds a clear way."""
        here = arena.positions[actor]
        way = goal - here
        for turned in (0, 1, -1, 2, -2, 3, -3):
            tried = way.rotated(turned * slack) * (0.8 if turned else 1)
            if (
                arena.in_the_way(actor, here + tried * 1.15) is None
                and arena.room(here + tried) > 0
            ):
                return self.slide(arena, tried)
        return self.slide(arena, way * 0.5)

    def slide(self, arena: Arena, way: Vec2d, beyond: float = 0) -> Vec2d:
        """The velocity that a hand gives when it means the disc to go that far."""
        speed = math.sqrt(2 * arena.slowing * max(way.length + beyond, 10))
        speed *= self._rng.lognormvariate(0, self._force_spread)
        return Vec2d(speed, 0).rotated(way.angle + self._rng.gauss(0, self._wobble))

    def _target(
        self, actor: str, rivals: Mapping[str, int], positions: Mapping[str, Vec2d], arena: Arena
    ) -> tuple[str, bool]:
        costs = {
            d: positions[actor].get_distance(positions[d]) + _LIFE_COSTS * life
            for d, life in rivals.items()
        }
        nearest = sorted(costs, key=costs.__getitem__)[:3]
        clear = {disc: arena.in_the_way(actor, positions[disc]) in rivals for disc in nearest}
        target = min(nearest, key=lambda disc: costs[disc] + _BLOCKED_COSTS * (not clear[disc]))
        return target, clear[target]

    def _spot(self, actor: str, arena: Arena, around: Vec2d, distance: float) -> Vec2d:
        """The best of a few glances: a clear way there, and room when it stops."""
        positions = arena.positions
        here, others = positions.pop(actor), positions.values()
        facing = (here - around).angle

        def risk(spot: Vec2d) -> float:
            overshoot = here.interpolate_to(spot, 1.6)
            blocker = arena.in_the_way(actor, overshoot)
            in_the_way = 0 if blocker is None else 3 if isinstance(blocker, str) else 1
            crowded = any(other.get_distance(spot) < _ELBOW_ROOM for other in others)
            return in_the_way + 2 * (arena.room(overshoot) < 0) + 2 * crowded

        best, lowest = around, math.inf
        for _ in range(_SPOTS_TRIED):
            spot = around + Vec2d(distance, 0).rotated(facing + self._rng.uniform(-1.7, 1.7))
            if (danger := risk(spot)) < lowest:
                best, lowest = spot, danger
            if not lowest:
                break
        return best


def place_shot(arena: Arena, shooter: str, goal: Vec2d) -> None:
    here = arena.positions[shooter]
    arena.place(SHOT, here + (goal - here).normalized() * _MUZZLE, margin=1)


def rivals_of(match: Match) -> dict[str, int]:
    side = match.sides[match.turn.player]
    return {
        match.id_of(slot): disc.life
        for slot, disc in enumerate(match.discs)
        if match.side(slot) != side and disc.life
    }
