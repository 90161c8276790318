"""Sections through the table: how trays and blocks are mounted and wired."""

from tools.drawings.sheet import BLUE, GREY, INK, RED, WHITE, Drawing

_WOOD, _BLOCK, _FOAM, _BRASS, _DISC = "#e8cfa0", "#c99a5b", "#b9dfc4", "#e0a800", "#ff855c"
_METAL = "#aab2c0"


def edge_tray() -> Drawing:
    sheet = Drawing("An edge tray, in section", 860, 500)
    sheet.box(20, 170, 330, 36, _WOOD)
    sheet.text(30, 188, "tabletop")
    sheet.box(270, 206, 36, 164, _WOOD)
    sheet.shape((306, 300), (318, 300), (318, 340), (580, 340), (580, 352), (306, 352), fill=_METAL)
    for x in (360, 520):
        sheet.box(x, 310, 44, 30, _FOAM)
    outside = ((326, 218), (326, 310), (580, 310), (580, 110))
    sheet.shape(*outside, (568, 110), (568, 298), (338, 298), (338, 218), fill=_BLOCK)
    sheet.box(452, 310, 46, 6, _BRASS)
    sheet.line((475, 316), (470, 328), (445, 332), (440, 380), (200, 390), colour=BLUE)
    sheet.text(192, 390, "to the node", "end", BLUE)
    sheet.box(120, 206, 46, 6, _BRASS)
    sheet.box(230, 152, 56, 18, _DISC)
    flight = ((292, 160), (380, 161), (470, 170), (564, 190), (520, 225), (480, 276))
    sheet.line(*flight, colour=RED, dashed=True)
    sheet.box(445, 280, 56, 18, _DISC)
    sheet.callout((574, 130), (630, 110), "backstop, 40 mm or more\nabove the surface")
    sheet.callout((574, 250), (630, 190), "one stiff piece, about\n100 mm wide, unlined")
    sheet.callout((545, 325), (630, 290), "foam pads: the tray's\nonly support")
    sheet.callout((560, 347), (630, 350), "bracket")
    sheet.callout((488, 314), (520, 400), "piezo, glued under\nthe middle")
    sheet.callout(
        (330, 212), (220, 300), "the lip tucks under the top,\nwithout touching it", "end"
    )
    sheet.callout((155, 211), (135, 250), "a surface piezo", "end")
    sheet.notes(
        "Not to scale. A fast disc flies over a gutter and any beam in it; the backstop turns it",
        "into the tray. The foam keeps knocks on the table from ringing the tray.",
    )
    return sheet


def _block(sheet: Drawing, x: float, floor: float, height: float) -> None:
    sheet.box(x - 60, floor - 6, 120, 6, _FOAM)
    sheet.box(x - 60, floor - 6 - height, 120, height, _BLOCK)
    sheet.box(x - 36, floor - height + 14, 72, height - 40, WHITE)
    sheet.box(x - 36, floor - height + 20, 6, height - 52, _BRASS)


def block_socket() -> Drawing:
    sheet = Drawing("A block on a flush socket, in section", 860, 500)
    sheet.box(20, 230, 820, 44, _WOOD)
    sheet.text(30, 252, "tabletop")
    for x in (300, 620):
        sheet.box(x - 18, 231, 36, 62, _METAL)
        sheet.box(x - 5, 231, 10, 50, WHITE)
        sheet.line((x, 293), (x, 360), colour=BLUE)
    _block(sheet, 300, 230, 110)
    sheet.box(296, 204, 8, 72, INK)
    sheet.line((270, 165), (300, 175), (300, 204), colour=BLUE)
    sheet.line((620, 360), (220, 360), colour=BLUE)
    sheet.dot(300, 360, 4, BLUE, BLUE)
    sheet.text(212, 352, "two wires, to this\nblock's piezo circuit", "end", BLUE)
    sheet.box(592, 212, 56, 18, _DISC)
    sheet.callout((267, 150), (200, 100), "piezo, glued to the\nwall of a pocket", "end")
    sheet.callout((246, 227), (200, 190), "thin felt", "end")
    sheet.callout((302, 214), (410, 130), "3.5 mm mono plug,\nset in the block's base")
    sheet.callout((312, 285), (360, 316), "socket, fitted from below")
    sheet.callout((620, 218), (660, 150), "discs slide over\nan empty socket")
    sheet.callout((520, 360), (540, 392), "more places for the same block")
    sheet.notes(
        "Not to scale. Set each socket level with the surface or just below it, never proud.",
        "The id belongs to the circuit: label each socket, and plug one block into each circuit.",
        "Tip to the piezo's centre, sleeve to its rim and to ground.",
    )
    return sheet


def block_overhead() -> Drawing:
    sheet = Drawing("Blocks wired from overhead, from the side", 860, 560)
    sheet.box(90, 440, 750, 24, _WOOD)
    sheet.shape((30, 490), (30, 80), (620, 80), (620, 96), (46, 96), (46, 490), fill=_METAL)
    sheet.box(380, 96, 170, 40)
    sheet.text(465, 108, "sensor node and\npiezo circuits", "middle", size=12)
    sheet.line((380, 110), (58, 110), (58, 480), width=3)
    sheet.text(66, 130, "USB, to the hub", colour=GREY)
    for x, hung in ((270, 420), (620, 510)):
        _block(sheet, x, 440, 84)
        lean = 1 if x > hung else -1
        slack = [(hung + (x - hung) * share, y) for share, y in ((0.1, 215), (0.4, 265))]
        lead = ((hung, 136), *slack, (x - 12 * lean, 292), (x, 312), (x, 385), (x - 30, 392))
        sheet.line(*lead, colour=BLUE)
        sheet.box(x - 6, 322, 12, 28, INK)
    sheet.box(420, 422, 56, 18, _DISC)
    sheet.callout((600, 88), (660, 70), "arm, about 800 mm\nabove the surface")
    sheet.callout(
        (538, 240), (640, 190), "thin, limp lead: slack, but\ntoo short to touch the table"
    )
    sheet.callout((624, 335), (690, 300), "plug in the\nblock's top")
    sheet.callout((237, 395), (180, 340), "piezo", "end")
    sheet.callout((216, 437), (180, 400), "thin felt", "end")
    sheet.notes(
        "Not to scale. Stand the arm on the floor or fix it to a wall, so that it feels no knocks.",
        "A block can stand anywhere. Unplug the leads of unused blocks and hook them up.",
    )
    return sheet
