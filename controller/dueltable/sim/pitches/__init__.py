"""For each mode of Disc Duelers: how its table is laid out, and how bots play on it."""

from random import Random

from dueltable.games.disc_duelers.state import Match
from dueltable.sim.arena import ArenaSpec
from dueltable.sim.pitches.pitch import Pitch
from dueltable.sim.pitches.sports import Court, SoccerField
from dueltable.sim.pitches.track import Track

_PITCHES: dict[str, type[Pitch]] = {
    "soccer": SoccerField,
    "volleyball": Court,
    "racing": Track,
    "team-racing": Track,
}


def pitch_for(match: Match, spec: ArenaSpec, rng: Random) -> Pitch:
    return _PITCHES.get(match.lineup.mode.info.id, Pitch)(match, spec, rng)
