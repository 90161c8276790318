"""An open table with scattered blocks, on which discs fight. The other pitches build on it."""

import math
from random import Random

from pymunk import Vec2d

from dueltable.games.disc_duelers.drafts import choices_of
from dueltable.games.disc_duelers.modes import mode_of
from dueltable.games.disc_duelers.state import Instruction, Match
from dueltable.games.disc_duelers.tasks import Question
from dueltable.games.disc_duelers.turns import open_question
from dueltable.games.flicking import CRATE, CRATE_IDS, SHOT
from dueltable.messages.wire import Json
from dueltable.sim.aim import Aim, Shot, rivals_of
from dueltable.sim.arena import RADIUS, Arena, ArenaSpec
from dueltable.sim.motion import Motion
from dueltable.sim.pitches.choices import NEAR, best_option, worth_using

END_TURN: Json = {"do": "end-turn"}
_ZONE = 76 + RADIUS
_FETCHES_A_CRATE = 260


class Pitch:
    def __init__(self, match: Match, spec: ArenaSpec, rng: Random) -> None:
        self.rng = rng
        self.aims = [Aim(rng) for _ in match.sides]
        self.arena = self.build(match, spec)
        self.middle = Vec2d(spec.width, spec.depth) / 2
        self._obeyed: set[Instruction] = set()

    def build(self, match: Match, spec: ArenaSpec) -> Arena:
        return spec.build(self.rng)

    def lay_out(self, match: Match) -> None:
        """Make the arena hold what the match has on the table, as the screen instructs."""
        arena, positions = self.arena, self.arena.positions
        for slot, disc in enumerate(match.discs):
            name = match.id_of(slot)
            if disc.status != "table":
                arena.remove(name)
                if disc.status != "fallen" or match.lineup.mode.in_teams:
                    self.forget(match, name)
            elif name in arena.last_seen and name not in positions:
                arena.place(name, arena.last_seen[name], margin=self.rng.uniform(60, 140))
            elif name not in positions:
                arena.place(name, self.home(match, slot))
        if not match.turn.shots:
            arena.remove(SHOT)
        if match.lineup.items:
            self._drop_crates(match.course.crates)
        self.follow_instructions(match)

    def follow_instructions(self, match: Match) -> None:
        for instruction in match.instructions:
            self._obey(instruction)

    def forget(self, match: Match, disc: str) -> None:
        """It will come back on its own side, and not where it left."""
        self.arena.last_seen.pop(disc, None)

    def home(self, match: Match, slot: int) -> Vec2d:
        """As a setup round would leave it: somewhere in from its owner's side."""
        angle = math.tau * (match.side(slot) + self.rng.uniform(-0.3, 0.3)) / (max(match.sides) + 1)
        out = Vec2d(0, self.rng.uniform(0.3, 0.85)).rotated(angle)
        return self.middle + Vec2d(out.x * self.middle.x, out.y * self.middle.y)

    def decide(self, match: Match) -> Json | Shot:
        """The next command or flick of whoever the match waits for."""
        if match.draft:
            return next(filter(None, (self.pick(match, p) for p in range(len(match.sides)))))
        if question := open_question(match):
            return {"do": "answer", "choice": self.answer(match, question)}
        if match.phase == "setup":
            return {"do": "begin"}
        if match.turn.actor is None:
            return self.choose_disc(match)
        use = worth_using(match, self.arena.positions, self.rng)
        return use or self.next_shot(match, match.id_of(match.turn.actor)) or END_TURN

    def pick(self, match: Match, player: int) -> Json | None:
        """At random, so that win rates tell of the cards and not of a bot's taste."""
        assert match.draft is not None
        if match.draft.picks[player] is not None or not (cards := choices_of(match, player)):
            return None
        name = match.lineup.characters[self.rng.choice(cards)].name
        return {"do": "draft", "by": match.lineup.players[player].seat, "card": name}

    def choose_disc(self, match: Match) -> Json:
        positions = self.arena.positions
        goals = [positions[piece] for piece in self.attractions(match) if piece in positions]

        def distance(disc: str) -> float:
            here = positions.get(disc)
            return min(map(here.get_distance, goals), default=0) if here else 0

        ready = map(match.id_of, mode_of(match).candidates(match))
        return {"do": "activate", "disc": min(ready, key=distance)}

    def attractions(self, match: Match) -> list[str]:
        return list(rivals_of(match))

    def next_shot(self, match: Match, actor: str) -> Shot | None:
        aim, turn = self.aims[match.turn.player], match.turn
        if turn.actor is None or turn.shots:
            return aim.next_shot(match, self.arena)
        if match.side(turn.actor) != match.sides[turn.player]:
            return self._throw_off(aim, actor)
        if turn.moves and (crate := self._crate_within_reach(match, actor)):
            return Shot("move", aim.slide(self.arena, crate - self.arena.positions[actor], 60))
        # Of two teams, every other player makes for the zone while the rest fight.
        if match.lineup.mode.in_teams and max(match.sides) == 1 and turn.player % 2:
            if self._is_in_the_zone(match, actor):
                return None
            if kind := self.travelling_kind(match):
                here = self.arena.positions[actor]
                far = abs(match.side(turn.actor) * self.arena.depth - _ZONE * 0.7)
                goal = here.interpolate_to(
                    Vec2d(here.x, far), 0.8 if abs(far - here.y) > 250 else 1
                )
                return Shot(kind, aim.approach(actor, self.arena, goal, 0.3))
        return aim.next_shot(match, self.arena)

    def travelling_kind(self, match: Match) -> str | None:
        return next((kind for kind in ("move", "attack") if match.actions[kind]), None)

    def answer(self, match: Match, question: Question) -> list[str]:
        task, positions = match.agenda[0], self.arena.positions
        if task.kind == "zone":
            return [disc for disc in question.options if self._is_in_the_zone(match, disc)]
        if task.kind.endswith("-near"):
            disc = match.id_of(task.disc)
            here = positions.get(disc) or self.arena.last_seen.get(disc, self.middle)
            return [d for d in question.options if positions[d].get_distance(here) <= NEAR]
        return [best_option(match, question, self.rng)]

    def as_flick(self, match: Match, kind: str, motion: Motion) -> Json:
        return motion.as_flick(kind)

    def clear_up(self, after: Match, motion: Motion) -> None:
        """Take away what a flick has used up."""
        self._obeyed.clear()
        for impact in motion.impacts:
            pair = (impact.disc, impact.other)
            openers = (after.lineup.slot_by_id.get(str(piece)) for piece in pair)
            if any(slot is not None and not after.power(slot).has("no-items") for slot in openers):
                for piece in pair:
                    if str(piece).startswith(CRATE):
                        self.arena.remove(str(piece))
        for slot, disc in enumerate(after.discs):
            if disc.status in ("defeated", "finished"):
                self.arena.remove(after.id_of(slot))
        if not after.turn.shots:
            self.arena.remove(SHOT)
        self._drop_crates(after.course.crates)

    def _is_in_the_zone(self, match: Match, disc: str) -> bool:
        far_edge = match.side(match.lineup.slot_by_id[disc]) * self.arena.depth
        return abs(self.arena.positions[disc].y - far_edge) <= _ZONE

    def _throw_off(self, aim: Aim, victim: str) -> Shot:
        here, arena = self.arena.positions[victim], self.arena
        edges = (
            Vec2d(0, here.y),
            Vec2d(arena.width, here.y),
            Vec2d(here.x, 0),
            Vec2d(here.x, arena.depth),
        )
        return Shot("move", aim.slide(arena, min(edges, key=here.get_distance) - here, 200))

    def _crate_within_reach(self, match: Match, actor: str) -> Vec2d | None:
        slot, positions = match.lineup.slot_by_id[actor], self.arena.positions
        if not match.course.crates or len(match.discs[slot].items) > 1:
            return None
        if match.power(slot).has("no-items"):
            return None
        crates = (at for piece, at in positions.items() if piece.startswith(CRATE))
        return next(
            (at for at in crates if at.get_distance(positions[actor]) < _FETCHES_A_CRATE), None
        )

    def _drop_crates(self, wanted: int) -> None:
        lying = [piece for piece in self.arena.positions if piece.startswith(CRATE)]
        for crate in lying[wanted:]:
            self.arena.remove(crate)
        spare = [name for name in CRATE_IDS if name not in lying]
        for crate in spare[: max(wanted - len(lying), 0)]:
            x, y = (self.rng.uniform(0.3, 1.7) * half for half in self.middle)
            self.arena.place(crate, (x, y))

    def _obey(self, instruction: Instruction) -> None:
        if instruction in self._obeyed:
            return
        self._obeyed.add(instruction)
        arena, positions = self.arena, self.arena.positions
        discs = [disc for disc in instruction.discs if disc in positions]
        if instruction.kind == "swap" and len(discs) == 2:
            arena.remove(discs[1])
            arena.place(discs[0], positions[discs[1]], margin=1)
            arena.place(discs[1], positions[discs[0]], margin=1)
        elif instruction.kind == "demolish" and discs:
            away = {
                index: corners[0].get_distance(positions[discs[0]])
                for index, corners in enumerate(arena.blocks)
                if corners
            }
            if away:
                arena.remove_block(min(away, key=away.__getitem__))
