"""What a table file wires to each pin of the Pi's header."""

from gpiozero.pins.mock import MockFactory

from dueltable.table_file.model import TableFile
from dueltable.table_file.wiring import wires
from tools.drawings.drawing import BLUE, GREEN, GREY, INK, ORANGE, RED, WHITE, Drawing

_MIDDLE, _TOP, _PITCH = 430, 90, 27


def wiring(preset: str, table: TableFile) -> Drawing:
    drawing = Drawing(f"The Pi's header, for the preset “{preset}”", 860, 720)
    uses = {"5V": ("5 V: leave unconnected", RED), "GND": ("ground", INK)}
    if table.sensors:
        uses["3V3"] = ("VCC of the sensor modules", ORANGE)
    for wire in wires(table):
        use = (f"button {wire.button.upper()}", BLUE) if wire.button else (wire.device, GREEN)
        uses[f"GPIO{wire.terminal.number}"] = use
    drawing.text(_MIDDLE, 60, "SD card end; even pins along the board's edge", "middle", GREY)
    drawing.box(_MIDDLE - 32, _TOP - 16, 64, 19 * _PITCH + 32)
    for number, pin in MockFactory().board_info.headers["J8"].pins.items():
        side, y = -1 if number % 2 else 1, _TOP + (number - 1) // 2 * _PITCH
        anchor = "end" if side < 0 else "start"
        label, colour = uses.get(pin.name, ("", GREY))
        x = _MIDDLE + 15 * side
        drawing.dot(x, y, 11, colour if label else WHITE, colour)
        drawing.text(x, y, str(number), "middle", WHITE if label else GREY, 11)
        drawing.text(x + 26 * side, y, pin.name.replace("GPIO", "GPIO "), anchor, colour)
        if label and pin.name not in ("5V", "GND"):
            drawing.line((x + 92 * side, y), (x + 140 * side, y), colour=colour)
        if label:
            drawing.text(x + 148 * side, y, label, anchor, colour, bold=pin.name != "GND")
    drawing.notes(
        "Circles count places on the header. A table file uses the GPIO numbers.",
        "Each button goes between its pin and any ground pin.",
        "Each module: VCC to 3V3, GND to ground, and its digital output to its pin."
        if table.sensors
        else "No resistors are needed: the Pi pulls each pin up.",
        "A GPIO pin takes 3.3 V at most. Never join one to 5 V, an Arduino's pin or a bare piezo.",
    )
    return drawing
