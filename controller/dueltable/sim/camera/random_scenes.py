"""Random scenes to measure the vision code on, and which of their pieces are in view."""

import math
from random import Random

import cv2
import numpy as np

from dueltable.hardware.camera.patterns import Array
from dueltable.hardware.camera.stickers import block_ids, code_radius, stickers_of
from dueltable.messages.observations import Block, Piece
from dueltable.sim.camera.objects import arm_outlines
from dueltable.sim.camera.optics import Optics
from dueltable.sim.camera.scene import Glare, Hand, Place, Scene
from dueltable.table_file.model import Camera, TableFile

_TOUCHING, _BY_A_BLOCK, _WITH_HANDS, _WITH_GLARE, _DIM = 0.2, 0.1, 0.4, 0.15, 0.15
_ATTEMPTS = 300


def blocks(table: TableFile, count: int, rng: Random) -> list[Block]:
    across, placed = (table.camera or Camera()).disc_mm, list[Block]()
    for block_id in list(block_ids(table).values())[:count]:
        length, width = across * rng.uniform(2.4, 5.3), across * rng.uniform(1.3, 2.3)
        for _ in range(_ATTEMPTS):
            x, y = _anywhere(table, rng, inset=0.15)
            if all(math.dist((x, y), (b.x, b.y)) > 0.6 * (length + b.length) for b in placed):
                angle = rng.uniform(0, 180)
                placed.append(Block(id=block_id, x=x, y=y, angle=angle, length=length, width=width))
                break
    return placed


def spread(table: TableFile, terrain: list[Block], count: int, rng: Random) -> Scene:
    """Any of the pieces, either way up, some touching each other or a block, out to the edges."""
    across, pieces = (table.camera or Camera()).disc_mm, list[Piece]()
    outlines = [np.array(block.corners, np.float32) for block in terrain]
    for name in rng.sample(sorted({sticker.name for sticker in stickers_of("piece")}), count):
        for _ in range(_ATTEMPTS):
            x, y = _place(table, pieces, outlines, across, rng)
            on_table = 0 <= x <= table.table.width_mm and 0 <= y <= table.table.depth_mm
            gaps = [math.dist((x, y), (other.x, other.y)) - across for other in pieces]
            gaps += [-cv2.pointPolygonTest(block, (x, y), True) - across / 2 for block in outlines]
            if on_table and min(gaps, default=0) > -0.01:
                flipped, angle = rng.random() < 0.3, rng.uniform(0, 360)
                pieces.append(Piece(id=name, x=x, y=y, flipped=flipped, angle=angle))
                break
    hands = [_hand(table, rng) for _ in range(rng.randint(1, 2) * (rng.random() < _WITH_HANDS))]
    glare = [Glare(_anywhere(table, rng, 0.15), rng.uniform(30, 90))] * (rng.random() < _WITH_GLARE)
    return Scene(pieces, terrain, hands, glare, light=0.3 if rng.random() < _DIM else 1)


def in_view(scene: Scene, optics: Optics, camera: Camera) -> list[Piece]:
    """Those whose code no arm or block overlaps, and no burnt-out glare."""
    screens = [outline for hand in scene.hands for outline in arm_outlines(hand, optics)]
    screens += [
        optics.project(block.corners, camera.block_height_mm).astype(np.float32)
        for block in scene.terrain
    ]
    radius, seen = code_radius(camera.disc_mm), []
    for piece in scene.pieces:
        places = [(piece.x, piece.y), (piece.x + radius, piece.y)]
        centre, rim = optics.project(places, camera.disc_height_mm).tolist()
        gaps = [-cv2.pointPolygonTest(s, centre, True) - math.dist(centre, rim) for s in screens]
        gaps += [math.dist(places[0], place) - size - radius for place, size in scene.glare]
        if min(gaps, default=0) >= 0:
            seen.append(piece)
    return seen


def _place(
    table: TableFile, pieces: list[Piece], blocks: list[Array], across: float, rng: Random
) -> Place:
    chance = rng.random()
    if pieces and chance < _TOUCHING:
        other, way = rng.choice(pieces), rng.uniform(0, math.tau)
        return other.x + across * math.cos(way), other.y + across * math.sin(way)
    if blocks and chance > 1 - _BY_A_BLOCK:
        start, end = np.roll(rng.choice(blocks), rng.randrange(4), axis=0)[:2]
        outward = (end - start)[::-1] * (1, -1) / math.dist(start, end)
        x, y = (start + (end - start) * rng.random() + outward * across / 2).tolist()
        return x, y
    return _anywhere(table, rng)


def _anywhere(table: TableFile, rng: Random, inset: float = 0) -> Place:
    x, y = rng.uniform(inset, 1 - inset), rng.uniform(inset, 1 - inset)
    return x * table.table.width_mm, y * table.table.depth_mm


def _hand(table: TableFile, rng: Random) -> Hand:
    (x, y), (along, down) = _anywhere(table, rng, 0.05), _anywhere(table, rng, 0.2)
    width, depth = table.table.width_mm, table.table.depth_mm
    seats = [(along, -200.0), (width + 200, down), (along, depth + 200), (-200.0, down)]
    nearest = sorted(seats, key=lambda seat: math.dist(seat, (x, y)))
    return Hand((x, y), rng.choice(nearest[:2]), rng.randrange(5))
