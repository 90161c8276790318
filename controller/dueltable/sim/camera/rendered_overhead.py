"""An overhead camera whose observations come from rendered frames, through the real vision code."""

from collections.abc import Sequence
from random import Random

from pymunk import Vec2d

from dueltable.messages.observations import Observation, Piece
from dueltable.sim.arena import Arena
from dueltable.sim.camera.scene import Hand, Scene
from dueltable.sim.camera.simulated_camera import SimCamera
from dueltable.sim.noise import NOISES
from dueltable.sim.overhead import Overhead, shoulder_for
from dueltable.table_file.model import TableFile

_FLIPPED = 0.3


class RenderedOverhead(Overhead):
    """The vision code's own error stands in for the jitter. Nudges and unreadable scenes stay."""

    def __init__(self, table: TableFile, sensors: Sequence[str], noise: str, rng: Random) -> None:
        super().__init__(sensors, NOISES[noise], rng)
        self._own_rng = Random(rng.getrandbits(64))
        self._camera = SimCamera(table, noise, self._own_rng)
        self._pieces: dict[str, Piece] = {}

    def _read(self, arena: Arena, hand: Vec2d | None) -> Observation:
        pieces = [self._piece(piece, place) for piece, place in arena.positions.items()]
        hands = [] if hand is None else [self._hand(arena, hand)]
        return self._camera.read(self._camera.render(Scene(pieces, self._blocks(arena), hands)))

    def _hand(self, arena: Arena, fingertip: Vec2d) -> Hand:
        shoulder = shoulder_for(arena, fingertip)
        return Hand(
            (fingertip.x, fingertip.y), (shoulder.x, shoulder.y), self._own_rng.randrange(5)
        )

    def _piece(self, name: str, place: Vec2d) -> Piece:
        """One that has moved has also turned, and may have flipped."""
        piece, rng = self._pieces.get(name), self._own_rng
        if piece is None or (piece.x, piece.y) != tuple(place):
            flipped, angle = rng.random() < _FLIPPED, rng.uniform(0, 360)
            piece = Piece(id=name, x=place.x, y=place.y, flipped=flipped, angle=angle)
            self._pieces[name] = piece
        return piece
