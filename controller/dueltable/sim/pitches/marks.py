"""A pitch's lines, as its owner would measure them for the table file."""

from random import Random

from pymunk import Vec2d

from dueltable.games.disc_duelers.state import Match
from dueltable.sim.arena import RADIUS, ArenaSpec
from dueltable.sim.pitches import pitch_for
from dueltable.table_file.model import Pitch as Marks


def marks_of(match: Match, spec: ArenaSpec) -> Marks:
    lines, keys = pitch_for(match, spec, Random(0)).arena.lines, match.lineup.mode.flick_keys
    width, depth = spec.width, spec.depth
    if "goal" in keys:
        # The arena's line is where the ball's centre is once it is wholly over.
        back = [(line.end - line.start).perpendicular_normal() * -RADIUS for line in lines]
        posts = [
            _ends(line.start + by, line.end + by) for line, by in zip(lines, back, strict=True)
        ]
        return Marks(goals=dict(zip("AB", posts, strict=True)))
    if "side" in keys:
        halves = {"A": depth, "B": 0.0}
        return Marks(
            court={s: [[width / 4, depth / 2], [width * 0.75, y]] for s, y in halves.items()}
        )
    if "gates" in keys:
        return Marks(gates=[_ends(line.end, line.start) for line in lines])
    return Marks(team_edges=["south", "north"] if match.lineup.mode.in_teams else [])


def _ends(*places: Vec2d) -> list[list[float]]:
    return [[round(x, 1), round(y, 1)] for x, y in places]
