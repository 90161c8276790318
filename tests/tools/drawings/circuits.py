"""The circuits between a node and its sensors."""

from dueltable.table_file.pin_map import PinMap
from tools.drawings import symbols
from tools.drawings.drawing import BLUE, GREY, INK, RED, WHITE, Drawing


def piezo(pins: PinMap) -> Drawing:
    drawing = Drawing("One piezo, biased at mid-rail", 860, 440)
    top, middle, bottom, board = 90, 210, 330, 680
    drawing.box(board, 60, 160, 300)
    drawing.text(board + 80, 145, "Sensor node", "middle", bold=True)
    for y, left, name, colour in (
        (top, 400, "5V", RED),
        (middle, 400, f"one of {pins.piezos[0]} to {pins.piezos[-1]}", BLUE),
        (bottom, 130, "GND", INK),
    ):
        drawing.line((left, y), (board, y), colour=colour)
        drawing.text(board + 8, y, name, colour=colour, bold=True)
    symbols.crystal(drawing, (130, middle), (130, bottom))
    drawing.text(100, 270, "piezo", "end")
    drawing.text(60, middle - 16, "ceramic centre (red)", colour=GREY)
    drawing.text(60, bottom + 16, "brass rim (black)", colour=GREY)
    drawing.line((130, middle), (270, middle))
    symbols.resistor(drawing, (270, middle), (400, middle))
    drawing.text(335, middle - 20, "10 kΩ", "middle")
    for high, low in ((top, middle), (middle, bottom)):
        symbols.resistor(drawing, (400, high), (400, low))
        drawing.text(414, (high + low) / 2, "22 kΩ")
        symbols.diode(drawing, (530, low), (530, high))
        drawing.text(548, (high + low) / 2 - 8, "BAT85,\nband upwards")
    for x, y in ((400, middle), (400, bottom), (530, top), (530, middle), (530, bottom)):
        drawing.dot(x, y)
    drawing.text(465, middle - 14, "2.5 V at rest", "middle", BLUE)
    drawing.line((255, 70), (255, 360), colour=GREY, width=1, dashed=True)
    drawing.text(245, 72, "on the table, by cable", "end", GREY)
    drawing.text(265, 72, "beside the node", colour=GREY)
    drawing.notes(
        "Build one for each piezo. A hard knock makes tens of volts: the 10 kΩ limits the current,",
        "and the diodes hold the pin between the rails. Never wire a bare piezo to a pin.",
    )
    return drawing


def beam(pins: PinMap) -> Drawing:
    drawing = Drawing("One beam, for a goal or a gate", 860, 500)
    symbols.supply(drawing, 330, 90)
    symbols.resistor(drawing, (330, 90), (330, 170))
    drawing.text(314, 130, "1 kΩ", "end")
    symbols.diode(drawing, (330, 170), (330, 260), WHITE)
    drawing.text(312, 207, "940 nm LED,\nlong leg upwards", "end")
    drawing.line((330, 260), (330, 295), (300, 312))
    drawing.line((300, 300), (300, 340), width=3.5)
    drawing.line((300, 328), (330, 345), (330, 380))
    drawing.shape((330, 345), (317, 343), (322, 335), fill=INK)
    symbols.ground(drawing, 330, 380)
    drawing.text(346, 312, "NPN, such\nas a BC337")
    for x, y, leg in ((318, 286, "C"), (286, 308, "B"), (318, 360, "E")):
        drawing.text(x, y, leg, "middle", GREY, 11)
    symbols.resistor(drawing, (150, 320), (300, 320))
    drawing.text(225, 300, "2.2 kΩ", "middle")
    drawing.text(142, 312, f"{pins.carrier}\n38 kHz", "end", BLUE, bold=True)
    drawing.line((350, 215), (508, 215), colour=RED, dashed=True)
    drawing.shape((518, 215), (506, 209), (506, 221), fill=RED)
    drawing.text(430, 198, "a disc breaks this", "middle", GREY)
    drawing.box(520, 150, 120, 130)
    drawing.text(528, 215, "TSSP4038", bold=True, size=11)
    for y, leg in ((165, "3 VS"), (240, "1 OUT"), (265, "2 GND")):
        drawing.text(634, y, leg, "end", size=12)
    drawing.line((640, 165), (760, 165))
    symbols.resistor(drawing, (680, 90), (680, 165))
    drawing.dot(680, 165)
    symbols.supply(drawing, 680, 90)
    drawing.text(694, 128, "100 Ω")
    symbols.capacitor(drawing, (760, 165), (760, 200))
    symbols.ground(drawing, 760, 200)
    drawing.text(778, 183, "100 nF")
    drawing.line((640, 240), (700, 240), colour=BLUE)
    drawing.text(706, 240, f"an input: {pins.inputs[0]}\nfor pin = 0", colour=BLUE, bold=True)
    drawing.line((640, 265), (680, 265), (680, 380))
    symbols.ground(drawing, 680, 380)
    drawing.notes(
        "5 V, ground and both pins are the sensor node's. OUT is low while the beam is clear.",
        "One transistor drives all of a node's LEDs; each LED has its own 1 kΩ.",
        "Raise the 1 kΩ if discs go unseen. Lower it (not below 220 Ω) if the beam never clears.",
    )
    return drawing
