"""A surface that knows its scale, and remembers where its words and buttons went."""

from collections.abc import Sequence
from math import sqrt

from pygame import Rect, Surface

from dueltable_display.paint import shapes
from dueltable_display.paint.boxes import centred, cut_left, square
from dueltable_display.paint.dirty_rects import DirtyRectPainter, Mark
from dueltable_display.paint.portraits import NO_PORTRAITS
from dueltable_display.paint.text import LINE_HEIGHT, Align, Written, width_of, write
from dueltable_display.paint.theme import DARK, LIGHT, Colour, Teams, seat_shape, side_colour


class Canvas:
    def __init__(self, surface: Surface, underneath: Sequence[Mark] | None = None) -> None:
        self.painter = DirtyRectPainter(surface, underneath)
        self.box = surface.get_rect()
        self.unit = sqrt(self.box.w * self.box.h / (1920 * 1080))
        """One pixel of a 1080p screen."""
        self.gap = round(16 * self.unit)
        self.written: list[Written] = []
        self.buttons: list[tuple[Rect, str]] = []
        self.teams: Teams = ()
        self.portraits = NO_PORTRAITS
        self.unturned: list[Rect] = []
        """Maps, which must lie as the table does on both halves of the facing layout."""

    def colour_of(self, seat: str) -> Colour:
        return side_colour(seat, self.teams)

    @property
    def surface(self) -> Surface:
        """For what the methods cannot draw. It costs the time of a whole picture."""
        return self.painter.bare()

    def text(
        self,
        text: str,
        box: Rect,
        colour: Colour = LIGHT,
        *,
        size: float = 400,
        bold: bool = True,
        align: Align = "left",
        lines: int = 1,
        shrink: float = 0.5,
    ) -> Rect:
        """`size` is in units; without it, the text is as tall as the box allows."""
        pixels = size * self.unit
        written = write(
            self.painter,
            text,
            box,
            pixels,
            colour,
            bold=bold,
            align=align,
            lines=lines,
            shrink=shrink,
        )
        if written.text or not written.whole:
            self.written.append(written)
        return written.box

    def label(self, text: str, box: Rect, colour: Colour = LIGHT) -> None:
        """A figure or a word, centred, that shrinks as far as it must."""
        self.text(text, box, colour, align="centre", shrink=0.1)

    def panel(self, box: Rect, colour: Colour, radius: float = 22) -> None:
        shapes.rounded(self.painter, box, radius * self.unit, colour)

    def figure(self, name: str, box: Rect, colour: Colour) -> None:
        shapes.figure(self.painter, name, box, colour)

    def portrait(self, name: str, box: Rect, *, dim: bool = False) -> None:
        box = square(box)
        self.painter.blit(self.portraits.sprite(name, box.w, dim=dim), box)

    def emblem(
        self, seat: str, box: Rect, colour: Colour | None = None, ink: Colour = DARK
    ) -> None:
        """The seat's letter in the seat's shape."""
        box, shape = square(box), seat_shape(seat)
        self.figure(shape, box, colour or self.colour_of(seat))
        share, drop = {"triangle": (0.62, 0.14), "diamond": (0.66, 0)}.get(shape, (0.78, 0))
        self.label(seat, square(box, share).move(0, box.h * drop), ink)

    def tally(self, icon: str, count: int, box: Rect, colour: Colour, ink: Colour = LIGHT) -> None:
        """An icon and a number, centred together."""
        digits = width_of(str(count), 1000) / 1000
        size = min(box.h / LINE_HEIGHT, box.w / (digits + 0.85))
        both = centred(box, size * (digits + 0.85), min(size * LINE_HEIGHT + 1, box.h))
        mark, number = cut_left(both, size * 0.68, size * 0.12)
        self.figure(icon, mark, colour)
        self.text(str(count), number, ink, shrink=0.1)
