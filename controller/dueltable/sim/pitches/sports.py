"""The soccer field and the volleyball court. Seat A has the south half."""

from random import Random

from pymunk import Vec2d

from dueltable.games.disc_duelers.lookup import flicked_piece
from dueltable.games.disc_duelers.modes.volleyball import LINE, OUT, ball_place
from dueltable.games.disc_duelers.state import Match
from dueltable.games.disc_duelers.tasks import Question
from dueltable.games.flicking import BALL
from dueltable.messages.wire import Json
from dueltable.sim.aim import Shot
from dueltable.sim.arena import RADIUS, Arena, ArenaSpec
from dueltable.sim.motion import Line, Motion
from dueltable.sim.pitches.pitch import END_TURN, Pitch

_RUN_UP, _LONGEST_KICK = 75, 230
_WIDEST_CUT = 0.6
"""Radians between the way to the ball and the way that it should go."""
_BALL_KEEPS = 0.72
"""Of the distance that the kicker would have slid."""
_GOAL_WIDTH, _GOAL_DEPTH = 0.26, 0.11
_POST = Vec2d(14, 14)
_LONGEST_PASS = 520


class _BallGame(Pitch):
    def __init__(self, match: Match, spec: ArenaSpec, rng: Random) -> None:
        super().__init__(match, spec, rng)
        self._round = -1

    def half(self, side: int, across: float, deep: float) -> Vec2d:
        """`across` runs from -1 to 1, and `deep` from the centre line to that side's edge."""
        way = -1 if side else 1
        return self.middle + Vec2d(across * self.middle.x, way * deep * self.middle.y)

    def lay_out(self, match: Match) -> None:
        arena = self.arena
        if match.course.round != self._round:
            self._round = match.course.round
            for piece in arena.positions:
                arena.remove(piece)
            arena.last_seen.clear()
            arena.place(BALL, self.half(match.course.server, self.rng.uniform(-0.2, 0.2), 0.25))
        elif BALL not in arena.positions:
            arena.place(BALL, arena.last_seen[BALL], margin=140)
        super().lay_out(match)

    def attractions(self, match: Match) -> list[str]:
        return [BALL]

    def kick(self, match: Match, actor: str, goal: Vec2d, kinds: tuple[str, ...]) -> Shot | None:
        """Send the ball there, or first get behind it."""
        arena, aim, left = self.arena, self.aims[match.turn.player], match.actions
        here, ball = arena.positions[actor], arena.positions[BALL]
        way = (goal - ball).normalized()
        kind = next((kind for kind in kinds if left.get(kind)), None)
        lined_up = abs((ball - here).get_angle_between(way)) < _WIDEST_CUT
        last_chance = left["move"] + match.turn.attacks == 1
        close = here.get_distance(ball) < _LONGEST_KICK * (1 + last_chance)
        if kind and lined_up and close and arena.in_the_way(actor, ball) == BALL:
            if kind == "ranged":
                return aim.shoot(match, arena, ball)
            spot = ball - way * 2 * RADIUS
            return Shot(kind, aim.slide(arena, spot - here, ball.get_distance(goal) / _BALL_KEEPS))
        if not (kind := self.travelling_kind(match)):
            return None
        return Shot(kind, aim.approach(actor, arena, ball - way * _RUN_UP, 0.25))


class SoccerField(_BallGame):
    def build(self, match: Match, spec: ArenaSpec) -> Arena:
        """Line 0 lies in A's goal and line 1 in B's, where a ball is wholly over."""
        arena = spec.build(self.rng, 0)
        across, centre = Vec2d(spec.width * _GOAL_WIDTH / 2, 0), spec.width / 2
        for way, share in ((1, 1 - _GOAL_DEPTH), (-1, _GOAL_DEPTH)):
            mouth = Vec2d(centre, spec.depth * share)
            arena.add_block(mouth - across, _POST)
            arena.add_block(mouth + across, _POST)
            over = mouth + Vec2d(0, way * RADIUS)
            arena.lines.append(Line(over - across * way, over + across * way))
        return arena

    def home(self, match: Match, slot: int) -> Vec2d:
        return self.half(match.side(slot), self.rng.uniform(-0.6, 0.6), self.rng.uniform(0.1, 0.7))

    def next_shot(self, match: Match, actor: str) -> Shot | None:
        side, positions = match.sides[match.turn.player], self.arena.positions
        ball, goal = positions[BALL], self.half(1 - side, 0, 1 - _GOAL_DEPTH)
        if match.side(match.lineup.slot_by_id[actor]) != side:
            return super().next_shot(match, actor)
        if abs(ball.y - self.middle.y) > self.middle.y * (1 - 2.3 * _GOAL_DEPTH) and (
            abs(ball.x - self.middle.x) > self.middle.x * _GOAL_WIDTH
            or abs(ball.y - self.middle.y) > self.middle.y * (1 - 2 * _GOAL_DEPTH)
        ):
            goal = self.half(1 - side, 0, 0.45)
        goal = ball + (goal - ball).normalized() * min(ball.get_distance(goal), _LONGEST_PASS)
        return self.kick(match, actor, goal, ("attack", "move", "ranged"))

    def answer(self, match: Match, question: Question) -> list[str]:
        if match.agenda[0].kind != "bench":
            return super().answer(match, question)
        life = {disc: match.discs[match.lineup.slot_by_id[disc]].life for disc in question.options}
        return sorted(life, key=life.__getitem__, reverse=True)[-question.least :]

    def as_flick(self, match: Match, kind: str, motion: Motion) -> Json:
        goals = (c.line for c in motion.crossings if c.disc == BALL and c.forward)
        conceded, flick = next(goals, None), motion.as_flick(kind)
        return flick if conceded is None else flick | {"goal": "BA"[conceded]}


class Court(_BallGame):
    """Half as wide as the table."""

    def build(self, match: Match, spec: ArenaSpec) -> Arena:
        arena, middle = spec.build(self.rng, 0), spec.depth / 2
        arena.lines.append(Line(Vec2d(0, middle), Vec2d(spec.width, middle)))
        return arena

    def home(self, match: Match, slot: int) -> Vec2d:
        return self.half(match.side(slot), self.rng.uniform(-0.4, 0.4), self.rng.uniform(0.4, 0.8))

    def choose_disc(self, match: Match) -> Json:
        return (
            END_TURN if match.course.ball == 1 - match.turn.player else super().choose_disc(match)
        )

    def next_shot(self, match: Match, actor: str) -> Shot | None:
        side = match.turn.player
        if match.side(match.lineup.slot_by_id[actor]) != side:
            return super().next_shot(match, actor)
        if match.course.ball == 1 - side:
            return None
        goal = self.half(1 - side, self.rng.uniform(-0.3, 0.3), self.rng.uniform(0.35, 0.8))
        return self.kick(match, actor, goal, ("attack", "ranged"))

    def answer(self, match: Match, question: Question) -> list[str]:
        if match.agenda[0].kind not in ("ball", "judge"):
            return super().answer(match, question)
        x, y = self.arena.positions[BALL] - self.middle
        if abs(x) > self.middle.x / 2:
            return [OUT]
        if abs(y) < RADIUS:
            return [LINE if match.agenda[0].kind == "ball" else ball_place(match)]
        return ["A" if y > 0 else "B"]

    def as_flick(self, match: Match, kind: str, motion: Motion) -> Json:
        assert match.turn.actor is not None
        flicked = flicked_piece(match, kind)
        over = (c.t for c in motion.crossings if c.disc == BALL and c.forward == match.turn.player)
        crossed_at, flick = next(over, float("inf")), motion.as_flick(kind)
        again = (
            i for i in motion.impacts if i.t > crossed_at and {i.disc, i.other} == {flicked, BALL}
        )
        return flick | {"foul": True} if any(again) else flick
