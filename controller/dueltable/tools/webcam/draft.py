"""What the owner has told the set-up so far."""

from dataclasses import dataclass, field
from typing import Any, Self

import cv2
import numpy as np

from dueltable.hardware.camera.patterns import Array
from dueltable.hardware.tracker.edges import SQUARE, rim
from dueltable.hardware.tracker.outline import as_shares, aspect_of
from dueltable.hardware.tracker.view import through
from dueltable.table_file.model import Camera, Pitch, TableFile, TableSection
from dueltable.tools.webcam.window import Mark

SHORTEST_MM, LONGEST_MM = 300, 5000

Line = tuple[str, str, Array]
"""Its key in `[pitch]`, its seat, and its ends as shares of the table's width and depth."""


@dataclass
class Draft:
    original: TableFile
    source: int | str
    is_round: bool
    width_mm: float
    disc_mm: float
    lines: list[Line]
    corners: Array = field(default_factory=lambda: np.zeros((0, 2)))
    frame_size: tuple[int, ...] = ()
    has_length: bool = False
    """The owner has given it, for this outline."""
    confirmed: TableFile | None = None
    """What is saved if the set-up ends now."""

    @classmethod
    def of(cls, table: TableFile) -> Self:
        camera, pitch, top = table.camera or Camera(), table.pitch, table.table
        given = [("goals", *each) for each in pitch.goals.items()]
        given += [("court", *each) for each in pitch.court.items()]
        given += [("gates", "", ends) for ends in pitch.gates]
        size = top.width_mm, top.depth_mm
        lines = [(key, seat, np.divide(ends, size)) for key, seat, ends in given]
        return cls(table, camera.source, top.shape == "round", top.width_mm, camera.disc_mm, lines)

    def choose(self, source: int | str) -> None:
        if source != self.source:
            self.source, self.frame_size, self.has_length = source, (), False
        table = self.confirmed or self.original
        # An outline belongs to its camera, so once there is one they change only together.
        if not (table.camera and table.camera.corners):
            self.confirmed = table.model_copy(update={"camera": self.camera})

    @property
    def camera(self) -> Camera:
        return (self.original.camera or Camera()).model_copy(update={"source": self.source})

    @property
    def size_mm(self) -> tuple[float, float]:
        if self.is_round:
            return self.width_mm, self.width_mm
        depth, top = self.width_mm / aspect_of(self.corners, self.frame_size), self.original.table
        # A depth that was measured with a tape is more exact than the picture's.
        keeps = self.width_mm == top.width_mm and abs(depth / top.depth_mm - 1) < 0.01
        return self.width_mm, top.depth_mm if keeps else round(depth)

    def in_picture(self, shares: Array) -> Array:
        return through(self._to_picture, shares * 2 - 1)

    def on_table(self, pixels: Array) -> Array:
        return np.asarray((through(np.linalg.inv(self._to_picture), pixels) + 1) / 2)

    @property
    def _to_picture(self) -> Array:
        return cv2.getPerspectiveTransform(SQUARE, self.corners.astype(np.float32))

    @property
    def edge(self) -> Mark:
        return Mark(rim(self.corners, 72) if self.is_round else self.corners, "loop")

    def table(self) -> TableFile:
        width, depth = size = self.size_mm
        top = self.original.table.model_dump(include={"id", "settle_ms"})
        top |= {"width_mm": width, "depth_mm": depth}
        top |= {"shape": "round", "diameter_mm": width} if self.is_round else {}
        seen = {"corners": as_shares(self.corners, self.frame_size), "disc_mm": self.disc_mm}
        pitch: dict[str, Any] = {"goals": {}, "court": {}, "gates": []}
        for key, seat, shares in self.lines:
            ends = np.round(shares * size, 1).clip(-100, 5100).tolist()
            if seat:
                pitch[key][seat] = ends
            else:
                pitch[key].append(ends)
        changes = {
            "table": TableSection(**top),
            "camera": self.camera.model_copy(update=seen),
            "pitch": Pitch(**pitch, team_edges=self.original.pitch.team_edges),
        }
        return self.original.model_copy(update=changes)
