"""Flicks as a camera table sees and hears them, with the truth, for fitting the referee."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from dueltable.games.disc_duelers.state import Match
from dueltable.games.flicking import SHOT
from dueltable.games.setup import Setup
from dueltable.messages.sights import Hidden, Sight
from dueltable.messages.table_file import Sensor, TableFile
from dueltable.referee.calibration import Calibration
from dueltable.referee.hearing import hearing_of
from dueltable.referee.sight.accounts import Sighting, sighting_of
from dueltable.referee.sight.lay import Lay
from dueltable.referee.sounds import KIND_BY_ROLE, Knock, sounds_of
from dueltable.sim import practice
from dueltable.sim.aim import Shot
from dueltable.sim.arena import RADIUS, SIDES, Arena, Ground
from dueltable.sim.motion import Motion
from dueltable.sim.noise import NOISES
from dueltable.sim.overhead import Overhead
from dueltable.sim.pitches import pitch_for
from dueltable.sim.rig import VirtualRig
from dueltable.sim.table import SimTable
from dueltable.sim.truth import RULES
from dueltable.table.layout import Layout

Truth = tuple[set[str], set[str], set[str]]
"""The pieces that moved, those that met terrain, and those that fell."""

_MATCHES, _MOST_STEPS = 3, 160
_GAMES = (
    *[("classic", 5)] * 12,
    ("classic", [{"power": "ranged"}] * 2 + [{}] * 2),
    ("soccer", 5),
    ("volleyball", 3),
    ("racing", 3),
)
_NOISES = ("typical",) * 5 + ("harsh",) * 3 + ("clean", "deaf")
_UNCALIBRATED, _FEW_SENSORS = 0.06, 0.1
_HAND_STAYS, _PIECE_UNREAD, _BLOCK_UNREAD = 0.08, 0.004, 0.01


def sightings_of_a_table(number: int) -> Iterator[tuple[Sighting, Truth]]:
    rng = Random(f"sightings {number}")
    watched = _Watched(rng)
    for _ in range(_MATCHES):
        yield from watched.match(rng.getrandbits(32))


class _Watched:
    def __init__(self, rng: Random) -> None:
        self._rng, self._blocks = rng, rng.randint(3, 9)
        wired = rng.randint(1, self._blocks) if rng.random() < _FEW_SENSORS else self._blocks
        roles = {f"surface-{n}": "surface" for n in range(2)}
        roles |= {f"block-{n}": "terrain" for n in range(wired)}
        roles |= {f"edge-{side}": "edge" for side in SIDES}
        sensors = [
            Sensor.model_validate({"id": s, "role": r, "mqtt": True}) for s, r in roles.items()
        ]
        file, noise = TableFile(sensor=sensors), NOISES[rng.choice(_NOISES)]
        rig, self._layout = VirtualRig(file), Layout.of(file)
        table = SimTable(file, rig, noise, rng)
        self._senses, rates = table.senses, Calibration()
        if rng.random() > _UNCALIBRATED:
            practice.calibrate(table)
            rates = rig.table_state.calibration
        self._hearing = hearing_of(rates, self._layout.by_kind, frozenset(), False)
        self._overhead = Overhead(self._senses.blocks, noise, rng)
        self._lay = Lay()

    def match(self, seed: int) -> Iterator[tuple[Sighting, Truth]]:
        rng = self._rng
        mode, discs = rng.choice(_GAMES)
        players = [{"name": "Bot", "discs": discs}] * (
            rng.choice((2, 2, 3, 4)) if mode == "classic" else 2
        )
        setup = {"game": RULES.id, "mode": mode, "seed": seed, "players": players}
        match = RULES.start(Setup.model_validate(setup))[0]
        ground = Ground(rng.uniform(900, 1400), rng.uniform(900, 1400), self._blocks)
        pitch, self._lay = pitch_for(match, ground, rng), Lay()
        arena, seen = pitch.arena, None
        arena.stickered = True
        for _ in range(_MOST_STEPS):
            if match.phase == "over":
                return
            pitch.lay_out(match)
            step, motion = pitch.decide(match), None
            if isinstance(step, Shot):
                if seen != arena.positions:
                    self._lay = self._lay.updated(self._overhead.scene(arena))
                sighting, motion = self._flick(match, arena, step)
                if sighting.striker not in sighting.look.hidden and sighting.look.blind < 0.5:
                    yield sighting, _truth(sighting.striker, motion)
                step, seen = pitch.as_flick(match, step.kind, motion), arena.positions
            match = RULES.apply(match, step)[0]
            if motion:
                pitch.clear_up(match, motion)

    def _flick(self, match: Match, arena: Arena, shot: Shot) -> tuple[Sighting, Motion]:
        scene = RULES.scene(match)
        assert scene is not None
        striker = SHOT if shot.kind == "ranged" else scene.actor
        in_play, start = list(arena.positions), arena.positions[striker]
        self._overhead.nudge(arena, striker)
        motion = arena.flick(striker, shot.velocity)
        hand = start if self._rng.random() < _HAND_STAYS else None
        sight = self._with_gaps(self._overhead.scene(arena, hand))
        look = self._lay.look(sight, in_play, (arena.width, arena.depth), 2 * RADIUS)
        if self._rng.random() < _BLOCK_UNREAD * len(look.blocks):
            look = replace(look, blocks=tuple(self._rng.sample(look.blocks, len(look.blocks) - 1)))
        moved = _truth(striker, motion)[0]
        self._lay = self._lay.updated(sight).doubting(moved.intersection(look.hidden))
        knocks = [
            Knock(sensor, KIND_BY_ROLE[self._layout.roles[sensor]], t, peak)
            for t, sensor, peak in self._senses.of_flick(motion, self._rng.uniform(2, 15))
            if t > -1.5
        ]
        sounds = sounds_of(knocks, self._hearing.calibration.crosstalk)
        return sighting_of(
            scene, shot.kind, look, sounds, self._hearing, self._senses.blocks
        ), motion

    def _with_gaps(self, sight: Sight) -> Sight:
        """A real camera now and then cannot make out one sticker."""
        unread = [piece for piece in sight.pieces if self._rng.random() < _PIECE_UNREAD]
        square = ((-20, -20), (20, -20), (20, 20), (-20, 20))
        gaps = [
            Hidden(cause="unread", outline=tuple((piece.x + x, piece.y + y) for x, y in square))
            for piece in unread
        ]
        pieces = tuple(piece for piece in sight.pieces if piece not in unread)
        return sight.model_copy(update={"pieces": pieces, "hidden": (*sight.hidden, *gaps)})


def _truth(striker: str, motion: Motion) -> Truth:
    met = [(impact.disc, impact.other) for impact in motion.impacts]
    moved = {striker, *(piece for pair in met for piece in pair if isinstance(piece, str))}
    on_terrain = {piece for piece, other in met if isinstance(other, int)}
    return moved, on_terrain, {fall.disc for fall in motion.falls}
