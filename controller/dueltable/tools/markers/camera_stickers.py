"""Stickers for the camera, and the board that its lens is measured with."""

from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_uppercase

from reportlab.pdfgen.canvas import Canvas

from dueltable.errors import UsageError
from dueltable.hardware.camera import stickers as codes
from dueltable.hardware.camera.stickers import BOARD_SQUARE_MM, BOARD_SQUARES, Sticker, stickers_of
from dueltable.table_file.model import TableFile
from dueltable.tools.markers.pdf import Label, write_centred
from dueltable_display.paint.theme import seat_colour

PLAIN_BLOCKS = 6
"""Stickers are printed for at least this many blocks, with a sensor or not."""


@dataclass(frozen=True)
class CameraSticker:
    sticker: Sticker
    across: float

    @property
    def text(self) -> str:
        return self.sticker.label

    @property
    def size(self) -> tuple[float, float]:
        return self.across, self.across

    def draw(self, pdf: Canvas) -> None:
        half, radius = self.across / 2, codes.code_radius(self.across)
        seat = seat_colour(self.text) if self.sticker.is_disc else (255, 255, 255)
        light = [1 - codes.TINT * (1 - channel / 255) for channel in seat]
        pdf.setFillColorRGB(*light)
        if self.sticker.kind == "piece":
            pdf.circle(0, 0, half, fill=1)
        else:
            pdf.rect(-half, -half, self.across, self.across, fill=1)
        # Cells overlap a little, against hairlines. A page's y runs up, and the code's down.
        black = pdf.beginPath()
        for inner, outer, start, end in self.sticker.black_cells():
            near, far = inner * radius - 0.02, outer * radius
            black.arc(-far, -far, far, far, -start, start - end)  # type: ignore[arg-type]
            black.arcTo(-near, -near, near, near, -end, end - start)  # type: ignore[arg-type]
            black.close()
        pdf.setFillGray(0)
        pdf.drawPath(black, stroke=0, fill=1)
        pdf.circle(0, 0, codes.BLACK_RING * radius, stroke=0, fill=1)
        pdf.setFillColorRGB(*light)
        pdf.circle(0, 0, codes.LABEL * radius, stroke=0, fill=1)
        write_centred(pdf, self.text, 0, size=0.42 * radius, width=1.5 * codes.LABEL * radius)


class LensBoard:
    text = "lens board"
    size = (BOARD_SQUARES[0] * BOARD_SQUARE_MM, BOARD_SQUARES[1] * BOARD_SQUARE_MM + 12)

    def draw(self, pdf: Canvas) -> None:
        (columns, rows), side = BOARD_SQUARES, BOARD_SQUARE_MM
        # It has a page to itself, and needs white all round.
        pdf.translate(side / 2, 0)
        left, bottom = -self.size[0] / 2, -self.size[1] / 2 + 12
        pdf.setFillGray(0)
        for row in range(rows):
            for column in range(row % 2, columns, 2):
                pdf.rect(left + column * side, bottom + row * side, side, side, stroke=0, fill=1)
        words = "Lens board, for dueltable calibrate. Glue the whole page to something flat."
        write_centred(pdf, words, bottom - 11, size=3.2, width=self.size[0])


def most_discs(players: int) -> int:
    """For each of them, that the camera has stickers for."""
    discs = [sticker.name for sticker in stickers_of("piece") if sticker.is_disc]
    return min(len({d for d in discs if d[0] == seat}) for seat in ascii_uppercase[:players])


def camera_labels(table: TableFile, players: int, discs: int, across: float) -> Iterator[Label]:
    """Both faces of each piece, two corners of each block, the table's corners and the board."""
    seats = ascii_uppercase[:players]
    wanted = [f"{seat}{number}" for seat in seats for number in range(1, discs + 1)]
    if lacking := [name for name in wanted if not stickers_of("piece", name)]:
        raise UsageError(
            f"The camera has no sticker for {lacking[0]}. It knows 8 discs each for 2 players, "
            "5 for 4, 3 for 6 and 1 for 21. Give fewer --discs or --players."
        )
    sensors = {sensor.id for sensor in table.sensors if sensor.role == "terrain"}
    ids = codes.block_ids(table)
    sensed = [number for number, block_id in ids.items() if block_id in sensors]
    plain = [number for number in ids if number not in sensed][: max(PLAIN_BLOCKS - len(sensed), 0)]
    stickers = [s for s in stickers_of("piece") if s.name in wanted or not s.is_disc]
    if table.camera and table.camera.tracking:
        # It finds the table and the terrain by sight.
        yield from (CameraSticker(sticker, across) for sticker in stickers)
        return
    stickers += [s for s in stickers_of("block") if s.name in sensed + plain]
    yield from (CameraSticker(sticker, across) for sticker in stickers)
    yield from (CameraSticker(sticker, codes.CORNER_MM) for sticker in stickers_of("corner"))
    yield LensBoard()
