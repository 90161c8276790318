"""The tabletop in pymunk. Millimetres and seconds; y runs from the north edge to the south."""

import math
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import pymunk
from pymunk import Vec2d

from dueltable.games.flicking import CRATE, SHOT
from dueltable.sim.motion import Crossing, Fall, Impact, Line, Motion

RADIUS = 15.0
GRAVITY = 9810.0
SIDES = ("north", "east", "south", "west")
FASTEST = 4000.0

_SMALL = {SHOT: (8.0, 0.35), CRATE: (6.0, 0.15)}
"""The radius and mass of what is no full disc. A crate slides as if it were round."""

_DISC, _BLOCK, _GUTTER = 1, 2, 3
_TRAVEL_PER_STEP = 2.0
"""Short enough that nothing passes through anything; slow discs take longer steps."""
_SHORTEST_STEP, _LONGEST_STEP = 0.001, 0.006
_STEPS_PER_CHECK = 8
_AT_REST = 4.0
_BLOCK_SPACING = 64.0
_HOUSEHOLD = ("block", "cup", "book", "cup", "block", "block")
_HALVES = {"block": ((35, 80), (20, 35)), "book": ((85, 115), (55, 75)), "cup": ((35, 45), (0, 0))}
_CUP_CORNERS, _ROUND_GUTTERS = 24, 96
_SOLID = pymunk.ShapeFilter(categories=1)
_ONLY_SOLID = pymunk.ShapeFilter(mask=1)


class ArenaSpec(NamedTuple):
    width: float
    depth: float
    blocks: int
    is_round: bool = False
    household: bool = False
    """The terrain is cups and books as well as blocks."""

    def build(self, rng: Random, blocks: int | None = None) -> "Arena":
        count = self.blocks if blocks is None else blocks
        shapes = {"is_round": self.is_round, "household": self.household}
        return Arena(self.width, self.depth, count, rng, **shapes)


def size_of(piece: str) -> tuple[float, float]:
    """Its radius and mass."""
    return _SMALL.get(piece.partition("-")[0], (RADIUS, 1))


class Arena:
    def __init__(
        self,
        width: float,
        depth: float,
        blocks: int,
        rng: Random,
        *,
        is_round: bool = False,
        household: bool = False,
    ) -> None:
        self.width, self.depth, self.is_round = width, depth, is_round
        self.middle = Vec2d(width, depth) / 2
        self.slowing = rng.uniform(0.15, 0.35) * GRAVITY
        self.blocks: list[Sequence[Vec2d]] = []
        """Each one's corners, of which a cup has many; none once it is destroyed."""
        self.lines: list[Line] = []
        self.last_seen: dict[str, Vec2d] = {}
        self.stickered = False
        """Every piece is a full disc, since a camera could not read a smaller one."""
        self._rng = rng
        self._bounce = math.sqrt(rng.uniform(0.6, 0.9))
        self._space = space = pymunk.Space()
        self._parts: dict[
            str, tuple[pymunk.Body, pymunk.Shape, pymunk.Constraint, pymunk.Constraint]
        ] = {}
        self._names: dict[pymunk.Shape, str | int] = {}
        self._motion = Motion()
        self._moving: set[str] = set()
        for index in range(blocks):
            self._scatter(_HOUSEHOLD[index % len(_HOUSEHOLD)] if household else "block")
        self._add_gutters()
        space.on_collision(_DISC, _DISC, begin=self._hit)
        space.on_collision(_DISC, _BLOCK, begin=self._hit)
        space.on_collision(_DISC, _GUTTER, begin=self._fell)

    @property
    def positions(self) -> dict[str, Vec2d]:
        return {disc: parts[0].position for disc, parts in self._parts.items()}

    def room(self, spot: Vec2d) -> float:
        """To the nearest edge. It is below 0 off the table."""
        if self.is_round:
            return self.width / 2 - spot.get_distance(self.middle)
        return min(spot.x, spot.y, self.width - spot.x, self.depth - spot.y)

    def within(self, spot: Vec2d, margin: float) -> Vec2d:
        """The nearest place that is `margin` inside the edges."""
        if self.is_round:
            return spot + (self.middle - spot).normalized() * max(margin - self.room(spot), 0)
        x, y = spot
        return Vec2d(
            min(max(x, margin), self.width - margin), min(max(y, margin), self.depth - margin)
        )

    def place(self, disc: str, near: tuple[float, float], margin: float = 2 * RADIUS) -> None:
        """On the nearest clear spot that is `margin` inside the edges."""
        self.remove(disc)
        radius, mass = self._size_of(disc)
        for attempt in range(400):
            spot = self.within(Vec2d(*near) + Vec2d(attempt * 4, 0).rotated(attempt * 2.4), margin)
            if self.is_clear(spot, radius + 2):
                break
        body = pymunk.Body(mass, pymunk.moment_for_circle(mass, 0, radius))
        body.position = spot
        shape = self._solid(pymunk.Circle(body, radius), _DISC, disc)
        # Joints that can only resist are the table's friction, for sliding and for spin.
        sliding = pymunk.PivotJoint(self._space.static_body, body, (0, 0), (0, 0))
        spinning = pymunk.GearJoint(self._space.static_body, body, 0, 1)
        sliding.max_bias = spinning.max_bias = 0
        sliding.max_force = self.slowing * mass
        spinning.max_force = self.slowing * mass * radius * 2 / 3
        self._parts[disc] = (body, shape, sliding, spinning)
        self._space.add(*self._parts[disc])

    def remove(self, disc: str) -> None:
        if parts := self._parts.pop(disc, None):
            self.last_seen[disc] = parts[0].position
            self._space.remove(*parts)
            del self._names[parts[1]]

    def add_block(self, centre: Vec2d, half: Vec2d, angle: float = 0) -> None:
        signs = ((-1, -1), (1, -1), (1, 1), (-1, 1))
        corners = [centre + Vec2d(half.x * sx, half.y * sy).rotated(angle) for sx, sy in signs]
        shape = pymunk.Poly(self._space.static_body, corners)
        self._space.add(self._solid(shape, _BLOCK, len(self.blocks)))
        self.blocks.append(corners)

    def add_cup(self, centre: Vec2d, radius: float) -> None:
        shape = pymunk.Circle(self._space.static_body, radius, centre)
        self._space.add(self._solid(shape, _BLOCK, len(self.blocks)))
        turns = (math.tau * corner / _CUP_CORNERS for corner in range(_CUP_CORNERS))
        self.blocks.append([centre + Vec2d(radius, 0).rotated(turn) for turn in turns])

    def remove_block(self, index: int) -> None:
        shapes = (
            s for s, name in self._names.items() if s.collision_type == _BLOCK and name == index
        )
        self._space.remove(*shapes)
        self.blocks[index] = ()

    def shift(self, disc: str, way: Vec2d) -> None:
        """By hand, unless something is in the way."""
        body = self._parts[disc][0]
        spot = body.position + way
        if self.room(spot) > 0 and len(self._space.point_query(spot, RADIUS, _ONLY_SOLID)) <= 1:
            body.position = spot
            self._space.reindex_shapes_for_body(body)

    def is_clear(self, spot: Vec2d, room: float) -> bool:
        return self._space.point_query_nearest(spot, room, _ONLY_SOLID) is None

    def in_the_way(self, disc: str, goal: Vec2d) -> str | int | None:
        """The first thing that the disc would meet, sliding straight there."""
        start = self._parts[disc][0].position
        hits = self._space.segment_query(start, goal, RADIUS, _ONLY_SOLID)
        # The query's index ignores its radius, so grazes need a look along each flank.
        flank = (goal - start).perpendicular_normal() * RADIUS
        for side in (flank, -flank):
            hits += self._space.segment_query(start + side, goal + side, 0, _ONLY_SOLID)
        met = [(hit.alpha, self._names[hit.shape]) for hit in hits if hit.shape]
        return min((m for m in met if m[1] != disc), key=lambda m: m[0], default=(0, None))[1]

    def flick(self, disc: str, velocity: Vec2d, *, film: bool = False) -> Motion:
        """Plays it out until all is still. Discs that fall leave the arena."""
        self._finger_space(disc)
        speed = min(velocity.length, FASTEST)
        self._parts[disc][0].velocity = velocity.normalized() * speed
        self._motion, self._moving = (motion := Motion()), {disc}
        before = self.positions if self.lines else {}
        if film:
            motion.frames.append((0, self.positions))
        while speed > _AT_REST:
            step = min(max(_TRAVEL_PER_STEP / speed, _SHORTEST_STEP), _LONGEST_STEP)
            for _ in range(_STEPS_PER_CHECK):
                motion.duration += step
                self._space.step(step)
                if film:
                    self._film()
            if self.lines:
                self._note_crossings(before)
            for fall in motion.falls:
                self.remove(fall.disc)
            bodies = [self._parts[moved][0] for moved in self._moving if moved in self._parts]
            speed = max((body.velocity.length for body in bodies), default=0)
        for body, *_ in self._parts.values():
            body.velocity, body.angular_velocity = Vec2d(0, 0), 0
        return motion

    def _film(self) -> None:
        places = {
            disc: self._parts[disc][0].position if disc in self._moving else place
            for disc, place in self._motion.frames[-1][1].items()
            if disc in self._parts
        }
        self._motion.frames.append((self._motion.duration, places))

    def _note_crossings(self, before: dict[str, Vec2d]) -> None:
        for disc in sorted(self._moving & self._parts.keys()):
            was, now = before[disc], self._parts[disc][0].position
            before[disc] = now
            self._motion.crossings += [
                Crossing(self._motion.duration, disc, index, line.side_of(now) > 0)
                for index, line in enumerate(self.lines)
                if line.is_crossed(was, now)
            ]

    def _size_of(self, piece: str) -> tuple[float, float]:
        return (RADIUS, 1) if self.stickered else size_of(piece)

    def _finger_space(self, disc: str) -> None:
        position = self._parts[disc][0].position
        if len(self._space.point_query(position, self._size_of(disc)[0] + 1, _ONLY_SOLID)) > 1:
            self.place(disc, position, margin=1)
            self._space.step(_SHORTEST_STEP)

    def _hit(self, arbiter: pymunk.Arbiter, space: pymunk.Space, data: object) -> None:
        one, other = arbiter.shapes
        disc, met = str(self._names[one]), self._names[other]
        closing = abs((arbiter.bodies[0].velocity - arbiter.bodies[1].velocity).dot(arbiter.normal))
        if any(fall.disc in (disc, met) for fall in self._motion.falls):
            arbiter.process_collision = False
        elif closing > 0:
            self._motion.impacts.append(Impact(self._motion.duration, disc, met, closing))
            self._moving.update([disc, met] if isinstance(met, str) else [disc])

    def _fell(self, arbiter: pymunk.Arbiter, space: pymunk.Space, data: object) -> None:
        shape, gutter = arbiter.shapes
        disc, side = str(self._names[shape]), int(self._names[gutter])
        if all(fall.disc != disc for fall in self._motion.falls):
            x, y = arbiter.bodies[0].position
            along = y / self.depth if side % 2 else x / self.width
            self._motion.falls.append(
                Fall(self._motion.duration, disc, side, min(max(along, 0), 0.999))
            )

    def _solid(self, shape: pymunk.Shape, kind: int, name: str | int) -> pymunk.Shape:
        shape.collision_type, shape.filter = kind, _SOLID
        shape.elasticity, shape.friction = self._bounce, 0.3
        self._names[shape] = name
        return shape

    def _scatter(self, kind: str) -> None:
        rng, scale = self._rng, min(self.width, self.depth, 1220) / 1220
        half = Vec2d(*(rng.uniform(*span) for span in _HALVES[kind])) * scale
        for _ in range(100):
            centre = Vec2d(
                rng.uniform(0.15, 0.85) * self.width, rng.uniform(0.15, 0.85) * self.depth
            )
            fits = self.room(centre) > half.length + 2 * RADIUS
            if fits and self.is_clear(centre, half.length + _BLOCK_SPACING):
                break
        if kind == "cup":
            self.add_cup(centre, half.x)
        else:
            self.add_block(centre, half, rng.uniform(0, math.pi))

    def _add_gutters(self) -> None:
        """A disc touches one just as its centre crosses the edge."""
        far, right, bottom = 500, self.width + RADIUS, self.depth + RADIUS
        boxes = (
            pymunk.BB(-far, -far, right + far, -RADIUS),
            pymunk.BB(right, -far, right + far, bottom + far),
            pymunk.BB(-far, bottom, right + far, bottom + far),
            pymunk.BB(-far, -far, -RADIUS, bottom + far),
        )
        static = self._space.static_body
        gutters = [(side, pymunk.Poly.create_box_bb(static, box)) for side, box in enumerate(boxes)]
        if self.is_round:
            gutters = []
            for part in range(_ROUND_GUTTERS):
                turns = [math.tau * (end / _ROUND_GUTTERS - 3 / 8) for end in (part, part + 1)]
                reaches = [Vec2d(self.width / 2 + beyond, 0) for beyond in (RADIUS, far)]
                corners = [self.middle + way.rotated(turn) for way in reaches for turn in turns]
                gutters.append((4 * part // _ROUND_GUTTERS, pymunk.Poly(static, corners)))
        for side, gutter in gutters:
            gutter.sensor, gutter.collision_type = True, _GUTTER
            gutter.filter = pymunk.ShapeFilter(categories=2)
            self._names[gutter] = side
            self._space.add(gutter)
