"""A quarter of the table in a quarter of the pixels: discs look as they do at 1080p."""

import math
from functools import cache
from random import Random

import dueltable.hardware.camera  # noqa: F401 (it keeps numpy to one thread, if it comes first)
from dueltable.messages.observations import Block, Piece
from dueltable.sim.camera.scene import Scene
from dueltable.sim.camera.simulated_camera import SimCamera
from dueltable.table_file.loader import parse_table

TOML = """
[table]
width_mm = 600
depth_mm = 560

[camera]
source = "stills"  # from the tripod
width_px = 640
height_px = 540
above_mm = 1100
"""
TABLE = parse_table(TOML)
PIECES = (
    Piece(id="A1", x=150, y=200, angle=40),
    Piece(id="A2", x=180, y=200, flipped=True, angle=200),
    Piece(id="B1", x=420, y=380),
    Piece(id="ball", x=300, y=5),
    Piece(id="shot", x=590, y=250),
    Piece(id="crate-3", x=100, y=430),
)
BLOCK = Block(id="terrain-2", x=380, y=150, angle=30, length=120, width=50)
SPREAD = Scene(PIECES, [BLOCK])


@cache
def measured_table():
    return SimCamera(TABLE, "typical", Random(3), top=0).table


def new_camera(top=0):
    """The same camera each time, so that its lens is measured once."""
    return SimCamera(measured_table(), "typical", Random(3), measure_lens=False, top=top)


def error(seen, true):
    return math.dist((seen.x, seen.y), (true.x, true.y))


def ids(observation):
    return {piece.id for piece in observation.pieces}
