"""Reads one still frame as an observation."""

import cv2
import numpy as np

from dueltable.hardware.camera import corners
from dueltable.hardware.camera.background import Background
from dueltable.hardware.camera.light import is_blank
from dueltable.hardware.camera.patterns import Array
from dueltable.hardware.camera.pose import Pose, crop
from dueltable.hardware.camera.sticker_detector import Mark, find
from dueltable.hardware.camera.stickers import CORNER_MM, CORNERS, code_radius
from dueltable.hardware.camera.terrain import Placed, Terrain
from dueltable.messages.observations import Condition, Hidden, Observation, Piece, Point
from dueltable.table_file.model import Camera, TableFile

BUMP_MM = 2.0
"""Less than this is sway, which is followed."""
_OVER_THE_EDGE_MM = 2.0
_MOST_DOUBTS = 12


class Blind(Exception):
    def __init__(self, condition: Condition, problem: str) -> None:
        self.condition, self.problem = condition, problem


class _Mirrored(Blind):
    def __init__(self) -> None:
        super().__init__("covered", "its picture is mirrored")


class SceneReader:
    """It remembers where the camera hangs and what the bare table looks like."""

    def __init__(self, table: TableFile) -> None:
        self.pose: Pose | None = None
        self.problem: str | None = None
        """Why the last frame could not be read."""
        self.marks: list[Mark] = []
        self._table, self._camera = table, table.camera or Camera()
        self._background = Background(self._camera)
        self._terrain = Terrain(table, self._camera)
        self._astray = self._mirrored = False

    def unmirrored(self, frame: Array) -> Array:
        """The frame as the pose describes it. Some cameras mirror their picture."""
        return cv2.flip(frame, 1) if self._mirrored else frame

    def read(self, frame: Array, began: float = 0, rested: float = 0) -> Observation:
        grey = self.unmirrored(cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY))
        try:
            try:
                pose = self._locate(grey)
            except _Mirrored:
                self._mirrored, grey = not self._mirrored, cv2.flip(grey, 1)
                pose = self._locate(grey)
        except Blind as blind:
            self.problem, self.marks = blind.problem, []
            return Observation(condition=blind.condition, began=began, rested=rested)
        self.pose, self.problem, self._astray = pose, None, False
        frame = self.unmirrored(frame)
        pieces, stickers, doubts = self._read_stickers(grey, pose)
        blocks = self._terrain.blocks(stickers)
        silhouettes = [self._terrain.silhouette(block, pose) for block in blocks]
        hidden = self._background.hidden(frame, pose, pieces, silhouettes, rested)
        hidden += filter(None, (self._terrain.behind(block, pose) for block in blocks))
        in_the_open = [p for p in doubts if not any(region.holds(*p) for region in hidden)]
        hidden += map(self._unread, in_the_open[:_MOST_DOUBTS])
        return Observation(
            began=began,
            rested=rested,
            pieces=tuple(sorted(pieces, key=lambda piece: piece.id)),
            terrain=tuple(blocks),
            hidden=tuple(hidden),
        )

    def _unread(self, place: Point) -> Hidden:
        square = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * self._camera.disc_mm / 3
        return Hidden(cause="unread", outline=(square + place).round().tolist())

    def _read_stickers(
        self, grey: Array, pose: Pose
    ) -> tuple[list[Piece], dict[str, Placed], list[Point]]:
        """The pieces, the blocks' stickers, and the places of stickers that are unclear."""
        camera, radius = self._camera, code_radius(self._camera.disc_mm)
        part, origin = crop(grey, pose.outline(camera.disc_mm))
        typical = float(np.sqrt(np.abs(np.linalg.det(pose.axes(pose.outline(-100))))).mean())
        marks = find(
            part, radius * typical, lambda at: pose.axes(at, camera.disc_height_mm) * radius, origin
        )
        pieces: list[Piece] = []
        blocks: dict[str, Placed] = {}
        doubts: list[Point] = []
        self.marks = [mark for mark in marks if mark.sure]
        pixels = np.array([mark.pixel for mark in marks]).reshape(-1, 2)
        for mark, beneath in zip(marks, pose.to_table(pixels), strict=True):
            (kind, name, side, _), degrees = mark.sticker, mark.degrees
            height = (
                camera.block_height_mm if mark.sure and kind == "block" else camera.disc_height_mm
            )
            x, y = pose.raised(beneath, 0, height).round(2).tolist()
            if min(x, y, pose.width - x, pose.depth - y) < -_OVER_THE_EDGE_MM:
                continue
            if not mark.sure:
                # Parts of a corner sticker look like small stickers.
                if np.abs(pose.centres - (x, y)).max(axis=1).min() > CORNER_MM * 0.6:
                    doubts.append((x, y))
            elif kind == "piece":
                pieces.append(Piece(id=name, x=x, y=y, flipped=side == 1, angle=round(degrees, 1)))
            elif kind == "block":
                blocks.setdefault(name, {})[side] = np.array([x, y, degrees])
        return pieces, blocks, doubts

    def _locate(self, grey: Array) -> Pose:
        if is_blank(grey):
            raise Blind("covered", "its picture is blank: uncover it, or put on a light")
        pose = self.pose
        if pose is None:
            return self._posed(grey, self._search(grey))
        if pose.size != grey.shape[::-1]:
            self.pose, self._background = None, Background(self._camera)
            raise Blind("moved", "the size of its picture changed")
        found = corners.check(grey, pose)
        if len(found) < 2 or (self._astray and len(found) < len(CORNERS)):
            found = self._search(grey) | found
        shifts = {n: pose.to_table(pixel) - pose.centres[n] for n, pixel in found.items()}
        bumped = any(np.hypot(*shift) > BUMP_MM for shift in shifts.values())
        if bumped and not self._astray:
            self._astray = True
            raise Blind("moved", "it is finding the table again")
        if self._astray or len(found) < 2:
            return self._posed(grey, found)
        return self._pose(grey, _followed(pose, found))

    def _search(self, grey: Array) -> corners.Corners:
        side = min(self._table.table.width_mm, self._table.table.depth_mm)
        found = corners.search(grey, side)
        if len(found) < 2 <= len(corners.search(cv2.flip(grey, 1), side)):
            raise _Mirrored
        return found

    def _posed(self, grey: Array, found: corners.Corners) -> Pose:
        """Afresh, which takes all four corners."""
        trouble: Condition = "moved" if self._astray and found else "covered"
        if len(found) == len(CORNERS):
            rough = self._pose(grey, np.array([found[n] for n in sorted(found)]))
            if rough.above < 0 or not cv2.isContourConvex(rough.corners.astype(np.float32)):
                raise Blind(trouble, "the corner stickers must run NW, NE, SE, SW clockwise")
            if rough.above < 2 * self._camera.block_height_mm + 100:
                raise Blind(trouble, "it is too low: check the table's size in the table file")
            if len(found := corners.check(grey, rough)) == len(CORNERS):
                return self._pose(grey, _followed(rough, found))
            if len(found) < 2:
                raise Blind(
                    trouble,
                    f"its corner stickers do not fit a table of {rough.width:g} × {rough.depth:g} "
                    "mm: check width_mm, depth_mm and the scale of the print",
                )
        raise Blind(
            trouble,
            f"it cannot see these corner stickers: {corners.missing(found)}",
        )

    def _pose(self, grey: Array, pixels: Array) -> Pose:
        return Pose(self._table.table, self._camera, (grey.shape[1], grey.shape[0]), pixels)


def _followed(pose: Pose, found: corners.Corners) -> Array:
    """A corner that is out of sight is taken to have shifted as the others did."""
    drift = np.mean([pixel - pose.corners[n] for n, pixel in found.items()], axis=0)
    return np.array([found.get(n, pixel + drift) for n, pixel in enumerate(pose.corners)])
