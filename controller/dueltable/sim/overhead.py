"""What a camera over the simulated table reports, without rendering a frame."""

import math
from collections.abc import Sequence
from random import Random

from pymunk import Vec2d

from dueltable.messages.observations import Block, Hidden, Observation, Piece
from dueltable.sim.arena import Arena
from dueltable.sim.noise import Noise

_NUDGE_MM = (1, 6)
_NEAR_MM = 100
_HALF_A_HAND_MM = 55
_AHEAD_OF_THE_FINGER_MM = 25


class Overhead:
    def __init__(self, sensors: Sequence[str], noise: Noise, rng: Random) -> None:
        """`sensors` are those of the arena's first blocks."""
        self._sensors, self._noise, self._rng = sensors, noise, rng

    def nudge(self, arena: Arena, flicked: str) -> None:
        """The hand that reaches in may brush a piece, most likely one that lies near."""
        places = arena.positions
        here = places.pop(flicked, None)
        if here is None or not places or self._rng.random() >= self._noise.nudges:
            return
        near = [1 / (_NEAR_MM + here.get_distance(place)) ** 2 for place in places.values()]
        piece = self._rng.choices(list(places), near)[0]
        way = Vec2d(self._rng.uniform(*_NUDGE_MM), 0).rotated(self._rng.uniform(0, math.tau))
        arena.shift(piece, way)

    def scene(self, arena: Arena, hand: Vec2d | None = None) -> Observation:
        """Its times are left for the caller to set. `hand` is the place of a fingertip."""
        if self._rng.random() < self._noise.unreadable:
            return self._unreadable(arena)
        return self._read(arena, hand)

    def _unreadable(self, arena: Arena) -> Observation:
        right, bottom = arena.width + 50, arena.depth + 50
        everything = ((-50, -50), (right, -50), (right, bottom), (-50, bottom))
        return Observation(began=0, rested=0, hidden=(Hidden(cause="hand", outline=everything),))

    def _read(self, arena: Arena, hand: Vec2d | None) -> Observation:
        hidden = () if hand is None else (_arm(hand, shoulder_for(arena, hand)),)
        jitter, gauss = self._noise.jitter, self._rng.gauss
        pieces = tuple(
            Piece(id=piece, x=gauss(x, jitter), y=gauss(y, jitter))
            for piece, (x, y) in arena.positions.items()
            if not any(region.holds(x, y) for region in hidden)
        )
        terrain = tuple(
            block.model_copy(update={"x": gauss(block.x, jitter), "y": gauss(block.y, jitter)})
            for block in self._blocks(arena)
        )
        return Observation(began=0, rested=0, pieces=pieces, terrain=terrain, hidden=hidden)

    def _blocks(self, arena: Arena) -> list[Block]:
        blocks = []
        for index, corners in enumerate(arena.blocks):
            if corners:
                along, across = corners[1] - corners[0], corners[3] - corners[0]
                x, y = (corners[0] + corners[2]) / 2
                name = self._sensors[index] if index < len(self._sensors) else None
                blocks.append(
                    Block(
                        id=name or f"terrain-{index + 1}",
                        x=x,
                        y=y,
                        angle=along.angle_degrees % 360,
                        length=along.length,
                        width=across.length,
                    )
                )
        return blocks


def shoulder_for(arena: Arena, hand: Vec2d) -> Vec2d:
    """Beyond the nearest edge."""
    x, y = hand
    seats = ((x, -200.0), (arena.width + 200, y), (x, arena.depth + 200), (-200.0, y))
    return min((Vec2d(*seat) for seat in seats), key=hand.get_distance)


def _arm(fingertip: Vec2d, shoulder: Vec2d) -> Hidden:
    way = (fingertip - shoulder).normalized()
    tip, flank = fingertip + way * _AHEAD_OF_THE_FINGER_MM, way.perpendicular() * _HALF_A_HAND_MM
    corners = (tip + flank, tip - flank, shoulder - flank, shoulder + flank)
    return Hidden(cause="hand", outline=tuple((x, y) for x, y in corners))
