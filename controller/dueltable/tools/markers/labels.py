"""Labels for discs and blocks. Lengths are millimetres, from the label's centre."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import cos, sin, tau
from string import ascii_uppercase

from reportlab.pdfgen.canvas import Canvas

from dueltable.table_file.model import TableFile
from dueltable.tools.markers.pdf import Label, write_centred
from dueltable_display.paint.theme import seat_colour, seat_shape

Corners = list[tuple[float, float]]


def _regular(sides: int, radius: float, turned: float = 0) -> Corners:
    angles = (tau * (corner + turned) / sides for corner in range(sides))
    return [(radius * sin(angle), radius * cos(angle)) for angle in angles]


# The overlay's shapes, sized to lie within a circle of radius 1, with the width left for an id.
SHAPES: dict[str, tuple[Corners, float]] = {
    "circle": (_regular(90, 0.84), 1.3),
    "square": (_regular(4, 1, turned=0.5), 1.2),
    "triangle": (_regular(3, 1), 0.8),
    "diamond": (_regular(4, 1), 1.1),
    "hexagon": (_regular(6, 0.95), 1.3),
    "shield": ([(-0.7, 0.7), (0.7, 0.7), (0.7, -0.35), (0, -1), (-0.7, -0.35)], 1.2),
}


@dataclass(frozen=True)
class DiscLabel:
    text: str
    diameter: float

    @property
    def size(self) -> tuple[float, float]:
        return self.diameter, self.diameter

    def draw(self, pdf: Canvas) -> None:
        pdf.circle(0, 0, self.diameter / 2)
        corners, room = SHAPES[seat_shape(self.text)]
        radius = 0.45 * self.diameter
        outline = pdf.beginPath()
        outline.moveTo(*(radius * along for along in corners[0]))
        for x, y in corners[1:]:
            outline.lineTo(radius * x, radius * y)
        outline.close()
        pdf.setFillColorRGB(*(channel / 255 for channel in seat_colour(self.text)))
        # A dark edge keeps the shape on a printer without colour.
        pdf.setStrokeGray(0)
        pdf.setLineWidth(0.5)
        pdf.drawPath(outline, fill=1)
        sink = 0.1 * radius if len(corners) == 3 else 0
        write_centred(pdf, self.text, -sink, size=radius, width=room * radius)


@dataclass(frozen=True)
class BlockLabel:
    text: str
    size: tuple[float, float] = (40, 14)

    def draw(self, pdf: Canvas) -> None:
        width, height = self.size
        pdf.roundRect(-width / 2, -height / 2, width, height, 2)
        write_centred(pdf, self.text, 0, size=8, width=width - 4)


def disc_labels(players: int, discs: int, diameter: float) -> Iterator[Label]:
    """Two of each, since discs flip."""
    for seat in ascii_uppercase[:players]:
        for number in range(1, discs + 1):
            yield from [DiscLabel(f"{seat}{number}", diameter)] * 2


def block_labels(table: TableFile) -> Iterator[Label]:
    """One for the block, and one for its socket or lead."""
    for sensor in table.sensors:
        if sensor.role == "terrain":
            yield from [BlockLabel(sensor.id)] * 2
