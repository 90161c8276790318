"""Paints pieces, blocks and arms, in linear light, and notes which pixels it has touched."""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.typing import ArrayLike

from dueltable.errors import DuelTableError, quote, suggest
from dueltable.hardware.camera.patterns import Array
from dueltable.hardware.camera.stickers import Sticker, block_ids, stickers_of
from dueltable.messages.observations import Block, Piece
from dueltable.sim.camera import surfaces
from dueltable.sim.camera.optics import Optics
from dueltable.sim.camera.scene import Hand
from dueltable.sim.camera.surfaces import TEXELS, Colour
from dueltable.table_file.model import Camera, TableFile

Box = tuple[slice, slice]

_FINE = 3
"""Stickers are drawn this much finer than the pixels that then average them."""
_TURNS = np.arange(20) * np.pi / 10
_CIRCLE = np.stack([np.cos(_TURNS), np.sin(_TURNS)], axis=-1)
_SHADOW_FALLS = np.array([0.3, 0.2])
_SKELETON = (
    ((0, 0, 14, 8), (85, 0, 45, 10)),
    ((45, 22, 25, 8), (90, 20, 48, 10)),
    ((55, 42, 25, 8), (95, 38, 46, 9)),
    ((72, 59, 25, 7), (102, 54, 42, 8)),
    ((40, -24, 16, 9), (130, -8, 35, 15)),
    ((112, 26, 48, 40), (175, 22, 58, 29)),
    ((175, 22, 58, 29), (430, 22, 130, 44)),
)
"""Each bone's ends: how far from the fingertip, how far aside, how high and how thick."""
_ELBOW, _UPPER_ARM = _SKELETON[-1][1], 300


class Painter:
    def __init__(self, canvas: Array, optics: Optics, table: TableFile) -> None:
        self.canvas, self.optics = canvas, optics
        self.touched: list[Box] = []
        self._camera = table.camera or Camera()
        self._numbers = {block_id: number for number, block_id in block_ids(table).items()}

    def piece(self, piece: Piece) -> None:
        across, height = self._camera.disc_mm, self._camera.disc_height_mm
        rim = _CIRCLE * across / 2 + (piece.x, piece.y)
        self.solid(rim, height, surfaces.body_colour(piece.id))
        if faces := stickers_of("piece", piece.id):
            self.sticker(faces[piece.flipped], across, (piece.x, piece.y), height, piece.angle)

    def block(self, block: Block) -> None:
        if block.id not in self._numbers:
            advice = suggest(block.id, self._numbers)
            raise DuelTableError(f"No sticker stands for the block {quote(block.id)}. {advice}")
        across, height = self._camera.disc_mm, self._camera.block_height_mm
        self.solid(np.array(block.corners), height, surfaces.BLOCK)
        inner = {"length": block.length - across, "width": block.width - across}
        centres = block.model_copy(update=inner).corners[::2]
        for face, centre in zip(
            stickers_of("block", self._numbers[block.id]), centres, strict=True
        ):
            self.sticker(face, across, centre, height, block.angle + 180 * face.side)

    def hand(self, hand: Hand) -> None:
        bones = list(_bones(hand))
        shadows = [self.optics.project(rims + _SHADOW_FALLS * z[:, None]) for rims, z in bones]
        self.fill(shadows, None, softness=12)
        skin = surfaces.SKINS[hand.skin % len(surfaces.SKINS)]
        self.fill([self.optics.project(*bone) for bone in bones], skin, rounded=True)

    def sticker(
        self, sticker: Sticker, across: float, centre: ArrayLike, height: float, degrees: float
    ) -> None:
        cos, sin = np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))]) * across / 2
        arms = np.array([(0, 0), (cos, sin), (-cos, -sin), (-sin, cos), (sin, -cos)])
        middle, east, west, south, north = self.optics.project(arms + centre, height)
        axes = np.column_stack([east - west, south - north]) / TEXELS
        reach = np.abs(axes).sum(axis=1) * TEXELS / 2
        if (box := self.touch(np.array([middle - reach, middle + reach]), 1)) is None:
            return
        patch = self.canvas[box]
        shift = middle - axes @ np.full(2, (TEXELS - 1) / 2) - (box[1].start, box[0].start)
        warp = np.column_stack([axes * _FINE, (shift + 0.5) * _FINE - 0.5])
        size = (patch.shape[1], patch.shape[0])
        art = surfaces.printed(sticker, across)
        fine = cv2.warpAffine(art, warp, (size[0] * _FINE, size[1] * _FINE))
        layers = cv2.resize(fine, size, interpolation=cv2.INTER_AREA)
        patch[:] = patch * (1 - layers[..., 3:]) + layers[..., :3]

    def solid(self, outline: Array, height: float, colour: Colour) -> None:
        base, top = self.optics.project(outline), self.optics.project(outline, height)
        cast = self.optics.project(outline + _SHADOW_FALLS * height)
        self.fill([np.concatenate([base, cast])], None, softness=1 + height / 10)
        self.fill([np.concatenate([base, top])], (colour[0] / 2, colour[1] / 2, colour[2] / 2))
        self.fill([top], colour)

    def fill(
        self, hulls: list[Array], colour: Colour | None, softness: float = 0, rounded: bool = False
    ) -> None:
        """Without a colour, it is a shadow."""
        if (box := self.touch(np.concatenate(hulls), 2 * softness + 2)) is None:
            return
        patch = self.canvas[box]
        mask = np.zeros(patch.shape[:2], np.uint8)
        for hull in hulls:
            points = ((hull - (box[1].start, box[0].start)) * 16).astype(np.int32)
            cv2.fillConvexPoly(mask, cv2.convexHull(points), 255, cv2.LINE_AA, shift=4)
        cover = mask.astype(np.float32) / 255
        if colour is None:
            width = int(3 * softness) | 1
            patch *= cv2.merge([1 - 0.45 * cv2.blur(cover, (width, width))] * 3)
            return
        lit = cover * (0.3 + 0.7 * cv2.blur(cover, (15, 15))) if rounded else cover
        patch *= cv2.merge([1 - cover] * 3)
        patch += cv2.merge([lit * part for part in colour])

    def touch(self, points: Array, margin: float) -> Box | None:
        edges = np.array([points.min(axis=0) - margin, points.max(axis=0) + margin + 2])
        (left, top), (right, bottom) = np.clip(edges, 0, self.optics.size).astype(int).tolist()
        if left == right or top == bottom:
            return None
        self.touched.append(box := (slice(top, bottom), slice(left, right)))
        return box


def arm_outlines(hand: Hand, optics: Optics) -> list[Array]:
    """Convex shapes that together are the arm in the picture."""
    return [cv2.convexHull(optics.project(*bone).astype(np.float32)) for bone in _bones(hand)]


def _bones(hand: Hand) -> Iterator[tuple[Array, Array]]:
    reach = np.subtract(hand.shoulder, hand.fingertip)
    length = float(np.hypot(*reach))
    along = reach / length if length else np.array([0, 1])
    shoulder = (max(length, _ELBOW[0] + _UPPER_ARM / 3), 22, _UPPER_ARM, 50)
    for ends in (*_SKELETON, (_ELBOW, shoulder)):
        rims = [
            hand.fingertip + along * far + along[::-1] * (-aside, aside) + _CIRCLE * thick
            for far, aside, _, thick in ends
        ]
        yield np.concatenate(rims), np.repeat([end[2] for end in ends], len(_CIRCLE))
