"""What is printed on each sticker. Stickers outlive releases, so none of this may change.

From the centre out: a label for people, a black ring by which it is found, and two rings of
cells that spell its code. Lengths are shares of its radius. Seen from above, cells run
clockwise from the right.
"""

import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Literal, NamedTuple

from dueltable.table_file.model import TableFile

LABEL = 0.37
BLACK_RING = 0.55
RINGS = ((BLACK_RING, 0.775, 14), (0.775, 1.0, 18))
"""The inner radius, outer radius and number of cells of each."""
RIM_MM = 1.0
"""Between the code and the cutting line."""
CORNER_MM = 60.0
CORNERS = ("north-west", "north-east", "south-east", "south-west")
BOARD_SQUARES, BOARD_SQUARE_MM = (7, 10), 22.0
TINT = 0.55
"""How much of its seat's colour a disc's light cells have."""

Kind = Literal["piece", "block", "corner"]


class Sticker(NamedTuple):
    kind: Kind
    name: str
    side: int
    """1 for a piece's underside, or a block's second corner."""
    code: int

    @property
    def is_disc(self) -> bool:
        return self.kind == "piece" and self.name[0].isupper()

    @property
    def label(self) -> str:
        if self.kind == "corner":
            return "".join(word[0] for word in self.name.split("-")).upper()
        return f"T{self.name}" if self.kind == "block" else self.name.replace("crate-", "?")

    def black_cells(self) -> Iterator[tuple[float, float, float, float]]:
        """The inner and outer radius of each, and the degrees where it starts and ends."""
        bits = self.code
        for inner, outer, cells in RINGS:
            for cell in range(cells):
                if bits >> cell & 1:
                    yield inner, outer, 360 * cell / cells, 360 * (cell + 1) / cells
            bits >>= cells


@cache
def catalogue() -> tuple[Sticker, ...]:
    rows = map(str.split, files(__package__).joinpath("codes.txt").read_text("utf-8").splitlines())
    kinds: dict[str, Kind] = {"piece": "piece", "block": "block", "corner": "corner"}
    return tuple(
        Sticker(kinds[kind], name, side, int(code, 16))
        for kind, name, *codes in rows
        if kind != "#"
        for side, code in enumerate(codes)
    )


def stickers_of(kind: Kind, name: str | None = None) -> list[Sticker]:
    return [each for each in catalogue() if each.kind == kind and name in (None, each.name)]


def code_radius(across_mm: float) -> float:
    return across_mm / 2 - RIM_MM


def corner_centres(width: float, depth: float) -> list[tuple[float, float]]:
    """Each square sticker lies flush in its corner."""
    inset = CORNER_MM / 2
    right, bottom = width - inset, depth - inset
    return [(inset, inset), (right, inset), (right, bottom), (inset, bottom)]


def block_ids(table: TableFile) -> dict[str, str]:
    """The id of the block that bears each number.

    A sensor keeps the number that its id ends in, so that editing the table file around it
    spoils no sticker. The others take the free numbers in order.
    """
    numbers = list(dict.fromkeys(sticker.name for sticker in stickers_of("block")))
    ids: dict[str, str] = {}
    unnumbered = []
    for sensor in (sensor.id for sensor in table.sensors if sensor.role == "terrain"):
        ending = re.search(r"\d+$", sensor)
        if ending and ending[0] in numbers and ending[0] not in ids:
            ids[ending[0]] = sensor
        else:
            unnumbered.append(sensor)
    ids |= dict(zip([n for n in numbers if n not in ids], unnumbered, strict=False))
    return {number: ids.get(number, f"terrain-{number}") for number in numbers}
