"""Sections through the table: how trays, blocks and the camera are mounted and wired."""

from math import hypot

from dueltable.table_file.model import Camera, TableFile
from tools.drawings.drawing import BLUE, GREY, INK, RED, WHITE, Drawing

_WOOD, _BLOCK, _FOAM, _BRASS, _DISC = "#e8cfa0", "#c99a5b", "#b9dfc4", "#e0a800", "#ff855c"
_METAL = "#aab2c0"


def edge_tray() -> Drawing:
    drawing = Drawing("An edge tray, in section", 860, 500)
    drawing.box(20, 170, 330, 36, _WOOD)
    drawing.text(30, 188, "tabletop")
    drawing.box(270, 206, 36, 164, _WOOD)
    drawing.shape(
        (306, 300), (318, 300), (318, 340), (580, 340), (580, 352), (306, 352), fill=_METAL
    )
    for x in (360, 520):
        drawing.box(x, 310, 44, 30, _FOAM)
    outside = ((326, 218), (326, 310), (580, 310), (580, 110))
    drawing.shape(*outside, (568, 110), (568, 298), (338, 298), (338, 218), fill=_BLOCK)
    drawing.box(452, 310, 46, 6, _BRASS)
    drawing.line((475, 316), (470, 328), (445, 332), (440, 380), (200, 390), colour=BLUE)
    drawing.text(192, 390, "to the node", "end", BLUE)
    drawing.box(120, 206, 46, 6, _BRASS)
    drawing.box(230, 152, 56, 18, _DISC)
    flight = ((292, 160), (380, 161), (470, 170), (564, 190), (520, 225), (480, 276))
    drawing.line(*flight, colour=RED, dashed=True)
    drawing.box(445, 280, 56, 18, _DISC)
    drawing.callout((574, 130), (630, 110), "backstop, 40 mm or more\nabove the surface")
    drawing.callout((574, 250), (630, 190), "one stiff piece, about\n100 mm wide, unlined")
    drawing.callout((545, 325), (630, 290), "foam pads: the tray's\nonly support")
    drawing.callout((560, 347), (630, 350), "bracket")
    drawing.callout((488, 314), (520, 400), "piezo, glued under\nthe middle")
    drawing.callout(
        (330, 212), (220, 300), "the lip tucks under the top,\nwithout touching it", "end"
    )
    drawing.callout((155, 211), (135, 250), "a surface piezo", "end")
    drawing.notes(
        "Not to scale. A fast disc flies over a gutter and any beam in it; the backstop turns it",
        "into the tray. The foam keeps knocks on the table from ringing the tray.",
    )
    return drawing


def _block(drawing: Drawing, x: float, floor: float, height: float) -> None:
    drawing.box(x - 60, floor - 6, 120, 6, _FOAM)
    drawing.box(x - 60, floor - 6 - height, 120, height, _BLOCK)
    drawing.box(x - 36, floor - height + 14, 72, height - 40, WHITE)
    drawing.box(x - 36, floor - height + 20, 6, height - 52, _BRASS)


def block_socket() -> Drawing:
    drawing = Drawing("A block on a flush socket, in section", 860, 500)
    drawing.box(20, 230, 820, 44, _WOOD)
    drawing.text(30, 252, "tabletop")
    for x in (300, 620):
        drawing.box(x - 18, 231, 36, 62, _METAL)
        drawing.box(x - 5, 231, 10, 50, WHITE)
        drawing.line((x, 293), (x, 360), colour=BLUE)
    _block(drawing, 300, 230, 110)
    drawing.box(296, 204, 8, 72, INK)
    drawing.line((270, 165), (300, 175), (300, 204), colour=BLUE)
    drawing.line((620, 360), (220, 360), colour=BLUE)
    drawing.dot(300, 360, 4, BLUE, BLUE)
    drawing.text(212, 352, "two wires, to this\nblock's piezo circuit", "end", BLUE)
    drawing.box(592, 212, 56, 18, _DISC)
    drawing.callout((267, 150), (200, 100), "piezo, glued to the\nwall of a pocket", "end")
    drawing.callout((246, 227), (200, 190), "thin felt", "end")
    drawing.callout((302, 214), (410, 130), "3.5 mm mono plug,\nset in the block's base")
    drawing.callout((312, 285), (360, 316), "socket, fitted from below")
    drawing.callout((620, 218), (660, 150), "discs slide over\nan empty socket")
    drawing.callout((520, 360), (540, 392), "more places for the same block")
    drawing.notes(
        "Not to scale. Set each socket level with the surface or just below it, never proud.",
        "The id belongs to the circuit: label each socket, and plug one block into each circuit.",
        "Tip to the piezo's centre, sleeve to its rim and to ground.",
    )
    return drawing


def block_overhead() -> Drawing:
    drawing = Drawing("Blocks wired from overhead, from the side", 860, 560)
    drawing.box(90, 440, 750, 24, _WOOD)
    drawing.shape((30, 490), (30, 80), (620, 80), (620, 96), (46, 96), (46, 490), fill=_METAL)
    drawing.box(380, 96, 170, 40)
    drawing.text(465, 108, "sensor node and\npiezo circuits", "middle", size=12)
    drawing.line((380, 110), (58, 110), (58, 480), width=3)
    drawing.text(66, 130, "USB, to the hub", colour=GREY)
    for x, hung in ((270, 420), (620, 510)):
        _block(drawing, x, 440, 84)
        lean = 1 if x > hung else -1
        slack = [(hung + (x - hung) * share, y) for share, y in ((0.1, 215), (0.4, 265))]
        lead = ((hung, 136), *slack, (x - 12 * lean, 292), (x, 312), (x, 385), (x - 30, 392))
        drawing.line(*lead, colour=BLUE)
        drawing.box(x - 6, 322, 12, 28, INK)
    drawing.box(420, 422, 56, 18, _DISC)
    drawing.callout((600, 88), (660, 70), "arm, about 800 mm\nabove the surface")
    drawing.callout(
        (538, 240), (640, 190), "thin, limp lead: slack, but\ntoo short to touch the table"
    )
    drawing.callout((624, 335), (690, 300), "plug in the\nblock's top")
    drawing.callout((237, 395), (180, 340), "piezo", "end")
    drawing.callout((216, 437), (180, 400), "thin felt", "end")
    drawing.notes(
        "Not to scale. Stand the arm on the floor or fix it to a wall, so that it feels no knocks.",
        "A block can stand anywhere. Unplug the leads of unused blocks and hook them up.",
    )
    return drawing


def camera_mount(table: TableFile) -> Drawing:
    drawing = Drawing("The camera mount, seen across the table's diagonal", 860, 660)
    above, diagonal = Camera().above_mm, hypot(table.table.width_mm, table.table.depth_mm)
    surface, inside, post, scale = 750, 1000, 69, 0.21
    lens = surface + above
    bar = lens + 30

    def at(across: float, up: float) -> tuple[float, float]:
        """Millimetres from the floor under the table's middle."""
        return round(370 + across * scale, 1), round(580 - up * scale, 1)

    def part(left: float, right: float, low: float, high: float, fill: str) -> None:
        drawing.shape(at(left, low), at(right, low), at(right, high), at(left, high), fill=fill)

    drawing.line(at(-1400, 0), at(1400, 0), colour=GREY)
    for side in (-1, 1):
        drawing.line(at(0, lens), at(side * diagonal / 2, surface), colour=RED, dashed=True)
        part(side * 690, side * 790, 0, surface - 18, _WOOD)
        brace = ((inside, bar - 280), (inside, bar - 220), (inside - 220, bar), (inside - 280, bar))
        drawing.shape(*(at(side * across, up) for across, up in brace), fill=_BLOCK)
        part(side * inside, side * (inside + post), 0, bar, _BLOCK)
        part(side * (inside + post), side * (inside + post + 44), 0, post, _BLOCK)
    part(-790, 790, surface - 112, surface - 18, _WOOD)
    part(-diagonal / 2, diagonal / 2, surface - 18, surface, _WOOD)
    part(-inside - post, inside + post, bar, bar + 44, _BLOCK)
    part(-45, 45, lens, bar, INK)
    for low, high in ((0, surface), (surface, lens)):
        drawing.line(at(-1250, low), at(-1250, high), colour=BLUE, width=1)
        drawing.line(at(-1290, high), at(-1210, high), colour=BLUE, width=1)
        drawing.text(*at(-1290, (low + high) / 2), f"{high - low:.0f} mm", "end", BLUE)
    drawing.line(at(-inside, 300), at(inside, 300), colour=BLUE, width=1)
    drawing.text(*at(0, 360), f"{2 * inside} mm between the posts", "middle", BLUE)
    drawing.text(*at(0, surface + 70), f"{diagonal:.0f} mm, corner to corner", "middle")
    drawing.callout(at(900, bar + 22), (650, 66), "crossbar")
    drawing.callout(at(30, lens + 10), (650, 170), "camera, over the middle\nand pointing down")
    drawing.callout(at(inside + 35, 1300), (650, 300), "post, clear of the\ntable and its trays")
    drawing.callout(at(inside + 90, 35), (650, 520), "foot, at right angles\nto the crossbar")
    drawing.notes(
        "To scale, without the trays. Posts at two opposite corners leave every edge free.",
        "Turn the camera until the picture's sides run along the table's edges.",
    )
    return drawing
