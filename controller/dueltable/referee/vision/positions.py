"""Where the table last saw each piece, and how a new observation differs from that."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise

from dueltable.messages.observations import Block, Hidden, Observation, Point
from dueltable.referee.vision.displacements import Displacements

STILL_MM = 2.2
"""Two readings of a piece that has not moved seldom differ by more."""
_BLOCK_SHIFT_MM = 6.0


@dataclass(frozen=True, slots=True)
class Positions:
    places: Mapping[str, Point] = field(default_factory=dict)
    blocks: tuple[Block, ...] = ()
    unsure: tuple[str, ...] = ()
    """They were hidden after a flick, and have not been seen since."""

    def displacements(
        self, observation: Observation, in_play: Collection[str], size: Point, disc_mm: float
    ) -> Displacements:
        before = {piece: self.places[piece] for piece in in_play if piece in self.places}
        after = {
            piece.id: _place(piece.x, piece.y)
            for piece in observation.pieces
            if piece.id in in_play
        }
        hidden = [p for p, at in before.items() if p not in after and observation.hides(*at)]
        stayed = {p for p in before if p in after and math.dist(before[p], after[p]) < STILL_MM}
        unsure = [p for p in in_play if p not in before or (p in self.unsure and p not in stayed)]
        now = {block.id: block for block in observation.terrain}
        shifted = [b.id for b in self.blocks if b.id in now and _has_shifted(b, now[b.id])]
        blocks = tuple((now | {block.id: block for block in self.blocks}).values())
        blind = min(sum(map(_area, observation.hidden)) / math.prod(size), 1)
        return Displacements(
            before,
            after,
            blocks,
            size,
            disc_mm,
            tuple(hidden),
            tuple(unsure),
            round(blind, 4),
            tuple(shifted),
        )

    def updated(self, observation: Observation) -> "Positions":
        """What is hidden is taken to lie where it did."""
        seen = {piece.id: _place(piece.x, piece.y) for piece in observation.pieces}
        hidden = {
            p: at for p, at in self.places.items() if p not in seen and observation.hides(*at)
        }
        blocks = {block.id: block for block in self.blocks if is_covered(block, observation)}
        blocks |= {block.id: _rounded(block) for block in observation.terrain}
        unsure = tuple(piece for piece in self.unsure if piece in hidden)
        return Positions(hidden | seen, tuple(blocks.values()), unsure)

    def doubting(self, pieces: Collection[str]) -> "Positions":
        return replace(self, unsure=tuple(dict.fromkeys((*self.unsure, *pieces))))


def is_covered(block: Block, observation: Observation) -> bool:
    covers = [region for region in observation.hidden if region.cause != "terrain"]
    # Its stickers are in its corners, and the edge of a cover is not known exactly.
    centre = (block.x, block.y)
    inner = [((x * 2 + block.x) / 3, (y * 2 + block.y) / 3) for x, y in block.corners]
    return any(c.holds(*at) for c in covers for at in (centre, *inner, *block.corners))


def _place(x: float, y: float) -> Point:
    return round(x, 1), round(y, 1)


def _rounded(block: Block) -> Block:
    sizes = ("x", "y", "angle", "length", "width")
    return block.model_copy(update={name: round(getattr(block, name), 1) or 0.1 for name in sizes})


def _has_shifted(was: Block, now: Block) -> bool:
    gaps = (min(math.dist(corner, other) for other in now.corners) for corner in was.corners)
    return max(gaps) > _BLOCK_SHIFT_MM


def _area(region: Hidden) -> float:
    edges = pairwise((*region.outline, region.outline[0]))
    return abs(sum(x1 * y2 - x2 * y1 for (x1, y1), (x2, y2) in edges)) / 2
