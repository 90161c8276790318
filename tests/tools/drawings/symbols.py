"""Circuit symbols. A two-ended part is drawn between any two points, with its leads."""

from collections.abc import Callable
from math import dist

from tools.drawings.sheet import INK, RED, WHITE, Drawing, Point


def _with_leads(
    sheet: Drawing, start: Point, end: Point, half: float
) -> Callable[[float, float], Point]:
    """Gives the point that is so far along the part from its middle, and so far across."""
    length = dist(start, end)
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length

    def at(along: float, across: float) -> Point:
        along += length / 2
        return start[0] + along * dx + across * dy, start[1] + along * dy - across * dx

    sheet.line(start, at(-half, 0))
    sheet.line(at(half, 0), end)
    return at


def resistor(sheet: Drawing, start: Point, end: Point) -> None:
    at = _with_leads(sheet, start, end, 18)
    sheet.shape(at(-18, -6), at(18, -6), at(18, 6), at(-18, 6), fill=WHITE)


def diode(sheet: Drawing, anode: Point, cathode: Point, fill: str = INK) -> None:
    at = _with_leads(sheet, anode, cathode, 7)
    sheet.shape(at(-7, -8), at(7, 0), at(-7, 8), fill=fill)
    sheet.line(at(7, -9), at(7, 9), width=2.5)


def capacitor(sheet: Drawing, start: Point, end: Point) -> None:
    at = _with_leads(sheet, start, end, 4)
    for along in (-4, 4):
        sheet.line(at(along, -12), at(along, 12), width=2.5)


def crystal(sheet: Drawing, start: Point, end: Point) -> None:
    at = _with_leads(sheet, start, end, 12)
    for along in (-12, 12):
        sheet.line(at(along, -14), at(along, 14), width=2.5)
    sheet.shape(at(-6, -20), at(6, -20), at(6, 20), at(-6, 20), fill=WHITE)


def switch(sheet: Drawing, start: Point, end: Point) -> None:
    at = _with_leads(sheet, start, end, 12)
    sheet.line(at(-12, 0), at(11, 9 if start[0] < end[0] else -9))
    for along in (-12, 12):
        sheet.dot(*at(along, 0), 2.5, WHITE)


def ground(sheet: Drawing, x: float, y: float) -> None:
    sheet.line((x, y), (x, y + 10))
    for step, half in enumerate((11, 7, 3)):
        sheet.line((x - half, y + 10 + 4 * step), (x + half, y + 10 + 4 * step))


def supply(sheet: Drawing, x: float, y: float, name: str = "5 V") -> None:
    sheet.line((x, y), (x, y - 12), colour=RED)
    sheet.line((x - 10, y - 12), (x + 10, y - 12), colour=RED)
    sheet.text(x, y - 23, name, "middle", RED, bold=True)
