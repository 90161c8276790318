"""Blocks, each measured from the stickers in two opposite corners of its top."""

import cv2
import numpy as np

from dueltable.hardware.camera.patterns import Array
from dueltable.hardware.camera.pose import Pose
from dueltable.hardware.camera.stickers import block_ids, code_radius
from dueltable.messages.observations import Block, Hidden
from dueltable.table_file.model import Camera, TableFile

_UNMOVED_MM = 1.5
_HARMLESS_MM = 3.0
"""A sticker is still read with this much of its edge hidden."""

Placed = dict[int, Array]
"""The x, y and degrees of a block's stickers, by side."""


class Terrain:
    def __init__(self, table: TableFile, camera: Camera) -> None:
        self._ids, self._camera = block_ids(table), camera
        self._last: dict[str, Placed] = {}

    def blocks(self, stickers: dict[str, Placed]) -> list[Block]:
        """One sticker that has not moved is enough for a block that was seen whole before."""
        found = []
        for number in sorted(stickers, key=int):
            seen, last = stickers[number], self._last.get(number)
            if len(seen) == 2:
                self._last[number] = seen
            elif not last or any(
                np.hypot(*(place - last[side])[:2]) > _UNMOVED_MM for side, place in seen.items()
            ):
                continue
            found.append(self._measured(self._ids[number], *self._last[number].values()))
        return found

    def _measured(self, block_id: str, one: Array, other: Array) -> Block:
        # A square sticker may be stuck on at any quarter turn.
        turn = np.angle(np.exp(4j * np.radians([one[2], other[2]])).sum()) / 4
        apart = complex(*(other - one)[:2]) * np.exp(-1j * turn)
        along, across = np.abs([apart.real, apart.imag]) + self._camera.disc_mm
        x, y = (one + other)[:2] / 2
        return Block(
            id=block_id,
            x=round(x, 1),
            y=round(y, 1),
            angle=round((np.degrees(turn) + 90 * (across > along)) % 180, 1),
            length=round(max(along, across), 1),
            width=round(min(along, across), 1),
        )

    def silhouette(self, block: Block, pose: Pose) -> Array:
        """What it covers, at the height of the discs' stickers."""
        heights = (0, self._camera.block_height_mm)
        faces = [pose.raised(block.corners, z, self._camera.disc_height_mm) for z in heights]
        return _hull(np.concatenate(faces))

    def behind(self, block: Block, pose: Pose) -> Hidden | None:
        camera, corners = self._camera, np.array(block.corners)
        top = pose.raised(corners, camera.block_height_mm, camera.disc_height_mm)
        overhang = np.hypot(*(top - corners).T).max()
        if camera.block_height_mm <= camera.disc_height_mm or overhang <= _HARMLESS_MM + 1:
            return None
        reach = code_radius(camera.disc_mm) - _HARMLESS_MM
        turns = np.radians(block.angle + np.arange(0, 360, 45))
        ring = reach * np.stack([np.cos(turns), np.sin(turns)], axis=-1)
        outline = cv2.approxPolyDP(_hull((top[:, None] + ring).reshape(-1, 2)), 1, True)[:, 0]
        return Hidden(cause="terrain", outline=outline.round().tolist())


def _hull(points: Array) -> Array:
    return np.asarray(cv2.convexHull(points.astype(np.float32))[:, 0])
