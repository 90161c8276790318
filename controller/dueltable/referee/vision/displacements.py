"""Where the pieces lay before and after one flick."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from dueltable.messages.observations import Block, Point


@dataclass(frozen=True, slots=True)
class Displacements:
    before: Mapping[str, Point]
    after: Mapping[str, Point]
    """Only what was seen."""
    blocks: tuple[Block, ...]
    size: Point
    disc_mm: float
    hidden: tuple[str, ...] = ()
    """Unseen pieces that may still lie where they did."""
    unsure: tuple[str, ...] = ()
    """Pieces that may have moved unseen before this flick."""
    blind: float = 0
    """The share of the table in which a piece could lie unseen."""
    shifted: tuple[str, ...] = ()
    """Blocks that moved."""

    def shift(self, piece: str) -> float | None:
        """How far it is from where it was, if it was seen both times."""
        if piece in self.before and piece in self.after:
            return math.dist(self.before[piece], self.after[piece])
        return None

    def is_gone(self, piece: str) -> bool:
        """Its place is empty, and it is nowhere in sight."""
        return piece in self.before and piece not in self.after and piece not in self.hidden

    def has_left(self, piece: str, by_mm: float) -> bool:
        """Whether it is known to have left its place."""
        if piece in self.unsure:
            return False
        return self.is_gone(piece) or (self.shift(piece) or 0) > by_mm
