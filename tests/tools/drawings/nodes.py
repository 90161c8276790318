"""What a table file wires to each node."""

from dueltable.table_file.model import TableFile
from dueltable.table_file.node_settings import settings_of
from dueltable.table_file.pin_map import PinMap
from dueltable.table_file.wiring import wires
from tools.drawings import symbols
from tools.drawings.drawing import BLUE, GREEN, GREY, INK, ORANGE, RED, Drawing

_ROW = 24
_REGISTER_OUTPUTS = (("QA", 15), *((f"Q{name}", n) for n, name in enumerate("BCDEFGH", 1)))
"""Of a 74HC595, with their legs."""
_LED = "#ffd54f"


def sensor_nodes(table: TableFile, pins: PinMap) -> Drawing:
    roles = {node: settings.role for node, settings in settings_of(table).items()}
    rows = {node: _rows(table, node, pins) if roles[node] == "sensor" else [] for node in roles}
    heights = {node: _ROW * max(len(rows[node]), 1) + 16 for node in roles}
    bottom = 44 + sum(height + 16 for height in heights.values())
    drawing = Drawing("The preset “full”: USB, and the sensor nodes", 860, bottom + 60)
    drawing.box(20, 60, 130, 60)
    drawing.text(85, 82, "Raspberry Pi\nand screen", "middle")
    drawing.line((85, 120), (85, 170), width=4)
    drawing.box(20, 170, 130, 60)
    drawing.text(85, 192, "USB hub with\nits own supply", "middle")
    top = 60
    for node, height in heights.items():
        drawing.line((150, 200), (190, 200), (190, top + 20), (230, top + 20), width=4)
        drawing.box(230, top, 190, height)
        drawing.text(240, top + 20, f"Nano “{node}”", bold=True)
        for number, (pin, key, use, colour) in enumerate(rows[node]):
            y = top + 20 + _ROW * number
            drawing.text(412, y, pin, "end", colour, bold=True)
            drawing.line((420, y), (470, y), colour=colour)
            drawing.text(478, y, use, colour=colour)
            drawing.text(750, y, key, colour=GREY)
        if not rows[node]:
            drawing.text(478, top + 20, "buttons and LEDs: see panel-node.svg", colour=GREY)
        top += height + 16
    drawing.notes(
        "Each circuit takes 5 V and ground from its own node. Grey: the line in the table file.",
        "Only USB joins a node to the Pi.",
    )
    return drawing


def _rows(table: TableFile, node: str, pins: PinMap) -> list[tuple[str, str, str, str]]:
    rows = []
    own = sorted(wire for wire in wires(table) if wire.terminal.node == node)
    for wire in own:
        _, kind, number = wire.terminal
        key = f"{kind} = {number}"
        if kind == "piezo":
            rows.append((pins.piezos[number], key, f"piezo circuit, {wire.device}", GREEN))
        else:
            rows.append((pins.inputs[number], key, f"beam receiver, {wire.device}", BLUE))
    if any(wire.terminal.kind == "pin" for wire in own):
        rows.append((pins.carrier, "", "beam emitter's transistor", ORANGE))
    return rows


def panel_node(table: TableFile, pins: PinMap) -> Drawing:
    drawing = Drawing("The panel node: ten buttons and their LEDs", 1000, 720)
    buttons = {number: name.upper() for name, number in table.panels[0].buttons.items()}
    drawing.box(220, 90, 170, 490)
    drawing.text(305, 110, f"Nano “{table.panels[0].node}”", "middle", bold=True)
    for row, (number, name) in enumerate(sorted(buttons.items())):
        y = 230 + 36 * row
        symbols.switch(drawing, (40, y), (220, y))
        drawing.dot(40, y, 3 if row else 0.5)
        drawing.text(50, y - 11, name, colour=BLUE, bold=True)
        drawing.text(228, y, pins.inputs[number], bold=True)
        drawing.text(268, y, f"input {number}", colour=GREY)
    drawing.line((40, 230), (40, 600))
    symbols.ground(drawing, 40, 600)
    _register(drawing, 90, 300, {n: name for n, name in buttons.items() if n < 8}, "first")
    _register(drawing, 440, 140, {n - 8: name for n, name in buttons.items() if n >= 8}, "second")
    for pin, y, x, colour in (
        (pins.led_data, 140, None, GREEN),
        (pins.led_clock, 164, 450, BLUE),
        (pins.led_latch, 188, 420, ORANGE),
    ):
        drawing.text(382, y, pin, "end", colour, bold=True)
        drawing.line((390, y), (520, y), colour=colour)
        if x:
            drawing.line((x, y), (x, y + 350), (520, y + 350), colour=colour)
            drawing.dot(x, y, 4, colour, colour)
    drawing.text(528, 370, "9 QH'")
    drawing.line((520, 370), (485, 370), (485, 490), (520, 490), colour=GREEN)
    drawing.line((930, 140), (930, 600))
    symbols.ground(drawing, 930, 600)
    drawing.text(520, 602, "On both chips: legs 16 (VCC) and 10 (SRCLR) to 5 V;", colour=RED)
    drawing.text(520, 620, "legs 8 (GND) and 13 (OE) to ground;", colour=INK)
    drawing.text(520, 638, "100 nF from leg 16 to leg 8.")
    drawing.notes(
        "5 V and ground are the Nano's. Only dots join wires. An LED's long leg faces the chip.",
        "Leave the second chip's other outputs open. Without the chips, the buttons still work.",
    )
    return drawing


def _register(drawing: Drawing, top: int, height: int, leds: dict[int, str], which: str) -> None:
    drawing.box(520, top, 180, height)
    drawing.text(610, top + 20, f"74HC595, {which}", "middle", bold=True)
    for row, leg in enumerate(("14 SER", "11 SRCLK", "12 RCLK")):
        drawing.text(528, top + 50 + _ROW * row, leg)
    drawing.text(745, top + 28, "680 Ω each", "middle", size=12)
    for output, name in leds.items():
        y = top + 50 + 33 * output
        drawing.text(692, y, "{} {}".format(*_REGISTER_OUTPUTS[output]), "end")
        symbols.resistor(drawing, (700, y), (790, y))
        symbols.diode(drawing, (790, y), (830, y), _LED)
        drawing.line((830, y), (930, y))
        drawing.dot(930, y, 3)
        drawing.text(836, y - 11, name, colour=BLUE, bold=True)
