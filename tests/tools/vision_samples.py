"""Flicks as a camera table sees and hears them, with the truth, for fitting the referee."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from dueltable.games.disc_duelers.state import Match
from dueltable.games.flicking import SHOT
from dueltable.games.setup import Setup
from dueltable.messages.observations import Hidden, Observation
from dueltable.referee.calibration.rates import Calibration
from dueltable.referee.impact.sensor_model import sensor_model_of
from dueltable.referee.sounds import KIND_BY_ROLE, Knock, sounds_of
from dueltable.referee.vision.hypotheses import VisionEvidence, vision_evidence
from dueltable.referee.vision.positions import Positions
from dueltable.sim import practice
from dueltable.sim.aim import Shot
from dueltable.sim.arena import RADIUS, SIDES, Arena, ArenaSpec
from dueltable.sim.motion import Motion
from dueltable.sim.noise import NOISES
from dueltable.sim.overhead import Overhead
from dueltable.sim.pitches import pitch_for
from dueltable.sim.rig import VirtualRig
from dueltable.sim.table import SimTable
from dueltable.sim.truth import RULES
from dueltable.table.config import TableConfig
from dueltable.table_file.model import Sensor, TableFile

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


def samples_of_a_table(number: int) -> Iterator[tuple[VisionEvidence, Truth]]:
    rng = Random(f"sightings {number}")
    table = _SampledTable(rng)
    for _ in range(_MATCHES):
        yield from table.match(rng.getrandbits(32))


class _SampledTable:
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
        rig, self._config = VirtualRig(file), TableConfig.of(file)
        table = SimTable(file, rig, noise, rng)
        self._sensors, rates = table.sensors, Calibration()
        if rng.random() > _UNCALIBRATED:
            practice.calibrate(table)
            rates = rig.table_state.calibration
        self._sensor_model = sensor_model_of(rates, self._config.by_kind, frozenset(), False)
        self._overhead = Overhead(self._sensors.blocks, noise, rng)
        self._positions = Positions()

    def match(self, seed: int) -> Iterator[tuple[VisionEvidence, Truth]]:
        rng = self._rng
        mode, discs = rng.choice(_GAMES)
        players = [{"name": "Bot", "discs": discs}] * (
            rng.choice((2, 2, 3, 4)) if mode == "classic" else 2
        )
        setup = {"game": RULES.id, "mode": mode, "seed": seed, "players": players}
        match = RULES.start(Setup.model_validate(setup))[0]
        spec = ArenaSpec(rng.uniform(900, 1400), rng.uniform(900, 1400), self._blocks)
        pitch, self._positions = pitch_for(match, spec, rng), Positions()
        arena, seen = pitch.arena, None
        arena.stickered = True
        for _ in range(_MOST_STEPS):
            if match.phase == "over":
                return
            pitch.lay_out(match)
            step, motion = pitch.decide(match), None
            if isinstance(step, Shot):
                if seen != arena.positions:
                    self._positions = self._positions.updated(self._overhead.scene(arena))
                evidence, motion = self._flick(match, arena, step)
                if (
                    evidence.striker not in evidence.displacements.hidden
                    and evidence.displacements.blind < 0.5
                ):
                    yield evidence, _truth(evidence.striker, motion)
                step, seen = pitch.as_flick(match, step.kind, motion), arena.positions
            match = RULES.apply(match, step)[0]
            if motion:
                pitch.clear_up(match, motion)

    def _flick(self, match: Match, arena: Arena, shot: Shot) -> tuple[VisionEvidence, Motion]:
        scene = RULES.active_turn(match)
        assert scene is not None
        striker = SHOT if shot.kind == "ranged" else scene.actor
        in_play, start = list(arena.positions), arena.positions[striker]
        self._overhead.nudge(arena, striker)
        motion = arena.flick(striker, shot.velocity)
        hand = start if self._rng.random() < _HAND_STAYS else None
        observation = self._with_gaps(self._overhead.scene(arena, hand))
        displacements = self._positions.displacements(
            observation, in_play, (arena.width, arena.depth), 2 * RADIUS
        )
        if self._rng.random() < _BLOCK_UNREAD * len(displacements.blocks):
            displacements = replace(
                displacements,
                blocks=tuple(self._rng.sample(displacements.blocks, len(displacements.blocks) - 1)),
            )
        moved = _truth(striker, motion)[0]
        self._positions = self._positions.updated(observation).doubting(
            moved.intersection(displacements.hidden)
        )
        knocks = [
            Knock(sensor, KIND_BY_ROLE[self._config.roles[sensor]], t, peak)
            for t, sensor, peak in self._sensors.of_flick(motion, self._rng.uniform(2, 15))
            if t > -1.5
        ]
        sounds = sounds_of(knocks, self._sensor_model.calibration.crosstalk)
        return vision_evidence(
            scene, shot.kind, displacements, sounds, self._sensor_model, self._sensors.blocks
        ), motion

    def _with_gaps(self, observation: Observation) -> Observation:
        """A real camera now and then cannot make out one sticker."""
        unread = [piece for piece in observation.pieces if self._rng.random() < _PIECE_UNREAD]
        square = ((-20, -20), (20, -20), (20, 20), (-20, 20))
        gaps = [
            Hidden(cause="unread", outline=tuple((piece.x + x, piece.y + y) for x, y in square))
            for piece in unread
        ]
        pieces = tuple(piece for piece in observation.pieces if piece not in unread)
        return observation.model_copy(
            update={"pieces": pieces, "hidden": (*observation.hidden, *gaps)}
        )


def _truth(striker: str, motion: Motion) -> Truth:
    met = [(impact.disc, impact.other) for impact in motion.impacts]
    moved = {striker, *(piece for pair in met for piece in pair if isinstance(piece, str))}
    on_terrain = {piece for piece, other in met if isinstance(other, int)}
    return moved, on_terrain, {fall.disc for fall in motion.falls}
