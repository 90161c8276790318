"""A ring around an island of blocks, with gates across it like spokes."""

import math

from pymunk import Vec2d

from dueltable.games.disc_duelers.modes import mode_of
from dueltable.games.disc_duelers.modes.racing import next_gate, race_length
from dueltable.games.disc_duelers.state import Match
from dueltable.games.disc_duelers.tasks import Question
from dueltable.games.flicking import SHOT
from dueltable.messages.wire import Json
from dueltable.sim.aim import Shot, rivals_of
from dueltable.sim.arena import Arena, ArenaSpec
from dueltable.sim.motion import Line, Motion
from dueltable.sim.pitches.pitch import Pitch

_ISLAND, _RACING_LINE, _GATE_END = 0.3, 0.62, 0.88
"""As shares of the way from the middle to the nearest edge."""
_STRIDE = 0.85
"""How far round a bot flicks, in radians."""
_START = math.pi / 2
_ABREAST = 3


class Track(Pitch):
    def build(self, match: Match, spec: ArenaSpec) -> Arena:
        """Line n is gate n."""
        arena, gates = spec.build(self.rng, 0), match.lineup.options.gates
        middle, self._reach = Vec2d(spec.width, spec.depth) / 2, min(spec[:2]) / 2
        for spoke in range(3):
            half = Vec2d(_ISLAND, _ISLAND * 0.55) * self._reach * 0.87
            arena.add_block(middle, half, spoke * math.pi / 3)
        for gate in range(gates):
            out = Vec2d(self._reach, 0).rotated(_START + gate * math.tau / gates)
            arena.lines.append(Line(middle + out * _ISLAND * 0.8, middle + out * _GATE_END))
        return arena

    def forget(self, match: Match, disc: str) -> None:
        """A fallen racer comes back where it left, in a team too."""

    def home(self, match: Match, slot: int) -> Vec2d:
        """On a grid behind the finish line; or just past it, if that is the only gate."""
        row, lane = divmod(slot, _ABREAST)
        behind = (0.1 + row * 0.14) * (1 if match.lineup.options.gates > 1 else -1)
        out = Vec2d(self._reach * (0.46 + 0.16 * lane), 0).rotated(_START - behind)
        return self.middle + out

    def choose_disc(self, match: Match) -> Json:
        slot = mode_of(match).candidates(match)[0]
        frail = match.discs[slot].life == 1 < match.full_life(slot)
        far_to_go = race_length(match) - match.discs[slot].gates > 1
        return {"do": "repair" if frail and far_to_go else "activate", "disc": match.id_of(slot)}

    def next_shot(self, match: Match, actor: str) -> Shot | None:
        slot, aim = match.lineup.slot_by_id[actor], self.aims[match.turn.player]
        if match.side(slot) != match.sides[match.turn.player]:
            return super().next_shot(match, actor)
        to_go, here = self._to_go(match, actor), self.arena.positions[actor]
        stride = max(to_go - 0.3, -_STRIDE) if to_go < 0 else _STRIDE
        out = Vec2d(self._reach * _RACING_LINE, 0).rotated((here - self.middle).angle + stride)
        goal = self.middle + out
        if match.actions["attack"] and self.arena.in_the_way(actor, goal) in rivals_of(match):
            return Shot("attack", aim.slide(self.arena, goal - here))
        if kind := self.travelling_kind(match):
            return Shot(kind, aim.approach(actor, self.arena, goal, 0.12))
        return aim.next_shot(match, self.arena)

    def answer(self, match: Match, question: Question) -> list[str]:
        if match.agenda[0].kind != "order":
            return super().answer(match, question)
        before = list(question.options)
        order = sorted(before, key=lambda disc: -abs(self._to_go(match, disc)))
        # Only as many as it takes for the rest to be in their old order.
        return next(
            order[:told]
            for told in range(len(order))
            if order[told:] == [disc for disc in before if disc not in order[:told]]
        )

    def as_flick(self, match: Match, kind: str, motion: Motion) -> Json:
        passed: list[str] = []
        for _, disc, gate, forward in motion.crossings:
            if forward and disc != SHOT and (slot := match.lineup.slot_by_id.get(disc)) is not None:
                count = match.discs[slot].gates + passed.count(disc)
                if count < race_length(match) and gate == (count + 1) % match.lineup.options.gates:
                    passed.append(disc)
        flick = motion.as_flick(kind)
        return flick | {"gates": passed} if passed else flick

    def _to_go(self, match: Match, disc: str) -> float:
        """Radians to its next gate; below 0 if it has gone by without passing through."""
        gates = match.lineup.options.gates
        gate = _START + next_gate(match, match.lineup.slot_by_id[disc]) * math.tau / gates
        ahead = (gate - (self.arena.positions[disc] - self.middle).angle) % math.tau
        return ahead - math.tau if gates > 1 and ahead > math.tau - 1.2 else ahead
