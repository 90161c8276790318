"""Circuit symbols. A two-ended part is drawn between any two points, with its leads."""

from collections.abc import Callable
from math import dist

from tools.drawings.drawing import INK, RED, WHITE, Drawing, Point


def _with_leads(
    drawing: Drawing, start: Point, end: Point, half: float
) -> Callable[[float, float], Point]:
    """Gives the point that is so far along the part from its middle, and so far across."""
    length = dist(start, end)
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length

    def at(along: float, across: float) -> Point:
        along += length / 2
        return start[0] + along * dx + across * dy, start[1] + along * dy - across * dx

    drawing.line(start, at(-half, 0))
    drawing.line(at(half, 0), end)
    return at


def resistor(drawing: Drawing, start: Point, end: Point) -> None:
    at = _with_leads(drawing, start, end, 18)
    drawing.shape(at(-18, -6), at(18, -6), at(18, 6), at(-18, 6), fill=WHITE)


def diode(drawing: Drawing, anode: Point, cathode: Point, fill: str = INK) -> None:
    at = _with_leads(drawing, anode, cathode, 7)
    drawing.shape(at(-7, -8), at(7, 0), at(-7, 8), fill=fill)
    drawing.line(at(7, -9), at(7, 9), width=2.5)


def capacitor(drawing: Drawing, start: Point, end: Point) -> None:
    at = _with_leads(drawing, start, end, 4)
    for along in (-4, 4):
        drawing.line(at(along, -12), at(along, 12), width=2.5)


def crystal(drawing: Drawing, start: Point, end: Point) -> None:
    at = _with_leads(drawing, start, end, 12)
    for along in (-12, 12):
        drawing.line(at(along, -14), at(along, 14), width=2.5)
    drawing.shape(at(-6, -20), at(6, -20), at(6, 20), at(-6, 20), fill=WHITE)


def switch(drawing: Drawing, start: Point, end: Point) -> None:
    at = _with_leads(drawing, start, end, 12)
    drawing.line(at(-12, 0), at(11, 9 if start[0] < end[0] else -9))
    for along in (-12, 12):
        drawing.dot(*at(along, 0), 2.5, WHITE)


def ground(drawing: Drawing, x: float, y: float) -> None:
    drawing.line((x, y), (x, y + 10))
    for step, half in enumerate((11, 7, 3)):
        drawing.line((x - half, y + 10 + 4 * step), (x + half, y + 10 + 4 * step))


def supply(drawing: Drawing, x: float, y: float, name: str = "5 V") -> None:
    drawing.line((x, y), (x, y - 12), colour=RED)
    drawing.line((x - 10, y - 12), (x + 10, y - 12), colour=RED)
    drawing.text(x, y - 23, name, "middle", RED, bold=True)
