"""Bots against the bare rules and the arena: no sensors, no referee and no table."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from dueltable.games.disc_duelers.lookup import flicked_piece
from dueltable.games.disc_duelers.state import Match
from dueltable.messages.wire import Json
from dueltable.sim.aim import Shot
from dueltable.sim.arena import ArenaSpec
from dueltable.sim.motion import Motion
from dueltable.sim.pitches import pitch_for
from dueltable.sim.truth import RULES

_MOST_STEPS = 20_000


class Played(NamedTuple):
    before: Match
    command: Json
    motion: Motion | None
    after: Match


def play_by_rules(match: Match, spec: ArenaSpec, rng: Random) -> Iterator[Played]:
    pitch = pitch_for(match, spec, rng)
    for _ in range(_MOST_STEPS):
        if match.phase == "over":
            return
        pitch.lay_out(match)
        step, motion = pitch.decide(match), None
        if isinstance(step, Shot):
            piece = flicked_piece(match, step.kind)
            motion = pitch.arena.flick(piece, step.velocity)
            step = pitch.as_flick(match, step.kind, motion)
        before, match = match, RULES.apply(match, step)[0]
        if motion:
            pitch.clear_up(match, motion)
        yield Played(before, step, motion, match)
