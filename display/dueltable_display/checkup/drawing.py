"""Draws the status: what is untried is dark, what has fired is green, what fires now is white."""

from pygame import Rect, Surface

from dueltable_display.checkup.monitor import FULL_PEAK, Input, NodeLamp, Status
from dueltable_display.frame import Frame
from dueltable_display.paint.boxes import (
    best_columns,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    grid,
    inset,
)
from dueltable_display.paint.canvas import Canvas
from dueltable_display.paint.theme import (
    ALARM,
    AMBER,
    DARK,
    HEALED,
    HURT,
    LIGHT,
    MUTED,
    PANEL,
    RAISED,
    Colour,
    mix,
)
from dueltable_display.parts.banners import draw_top

_TILE_ASPECT = 2.3
_PROVED = mix(PANEL, HEALED, 0.24)
_FAULTY = mix(PANEL, ALARM, 0.55)


def draw_status(surface: Surface, status: Status) -> Canvas:
    canvas = Canvas(surface)
    surface.fill(DARK)
    unit, gap = canvas.unit, canvas.gap
    heading, box = cut_top(inset(canvas.box, gap * 1.5, gap), 112 * unit, gap)
    _heading(canvas, heading, status)
    box = draw_top(canvas, box, Frame(None, warnings=status.warnings))
    if status.nodes:
        strip, box = cut_top(box, 60 * unit, gap)
        cells = grid(strip, len(status.nodes), len(status.nodes), gap)
        for node, cell in zip(status.nodes, cells, strict=True):
            _node(canvas, cell, node)
    if count := len(status.panels):
        height = min(200 * unit * count, box.h * 0.45) if status.sensors else box.h
        strip, box = cut_bottom(box, height, gap)
        for (name, buttons), cell in zip(status.panels, grid(strip, count, 1, gap), strict=True):
            _panel(canvas, cell, name, buttons)
    count = len(status.sensors)
    cells = grid(box, count, best_columns(box, count, _TILE_ASPECT), gap)
    for sensor, cell in zip(status.sensors, cells, strict=True):
        _sensor(canvas, cell, sensor)
    return canvas


def _heading(canvas: Canvas, box: Rect, status: Status) -> None:
    first, second = cut_top(box, box.h * 0.6)
    progress, title = cut_right(first, first.w * 0.4, canvas.gap)
    canvas.text(status.title, title)
    done = all(shown.count for shown in status.inputs)
    canvas.text(status.progress, progress, HEALED if done else AMBER, align="right")
    words = f"Tap each sensor and press each button. {status.note} Esc ends the test."
    canvas.text(words, second, MUTED, bold=False, lines=2)


def _node(canvas: Canvas, box: Rect, node: NodeLamp) -> None:
    canvas.panel(box, PANEL if node.online else _FAULTY, 14)
    lamp, rest = cut_left(inset(box, canvas.gap, 0), box.h * 0.4, canvas.gap * 0.7)
    canvas.figure(*(("circle", lamp, HEALED) if node.online else ("cross", lamp, LIGHT)))
    name, words = cut_left(rest, rest.w * 0.38, canvas.gap / 2)
    canvas.text(node.name, name, size=38)
    canvas.text(node.words, words, MUTED, size=32, bold=False, align="right")


def _colours(shown: Input) -> tuple[Colour, Colour, Colour]:
    """The ground, the ink, and the ink for lesser words."""
    if shown.lit:
        return LIGHT, DARK, RAISED
    return _FAULTY if shown.is_faulty else _PROVED if shown.count else PANEL, LIGHT, MUTED


def _wiring(shown: Input) -> str:
    if (terminal := shown.terminal) is None:
        return "MQTT"
    return f"{terminal.node} {terminal.arduino_pin}" if terminal.node else str(terminal)


def _sensor(canvas: Canvas, box: Rect, sensor: Input) -> None:
    ground, ink, lesser = _colours(sensor)
    canvas.panel(box, ground, 18)
    box = inset(box, canvas.gap * 1.2, min(canvas.gap * 0.7, box.h * 0.06))
    top, rest = cut_top(box, box.h * 0.4)
    count, name = cut_right(top, top.w * 0.22, canvas.gap / 2)
    canvas.text(sensor.name, name, ink, size=48)
    canvas.text(f"{sensor.count}×", count, ink if sensor.count else lesser, size=48, align="right")
    middle, bottom = cut_top(rest, rest.h * 0.5)
    condition, wiring = cut_right(middle, middle.w * 0.5)
    canvas.text(_wiring(sensor), wiring, lesser, size=30, bold=False)
    words = sensor.condition if sensor.is_faulty or sensor.count else "untried"
    ink_of_words = ink if sensor.is_faulty else lesser
    canvas.text(words, condition, ink_of_words, size=30, bold=sensor.is_faulty, align="right")
    if sensor.peak is not None:
        _peak(canvas, bottom, sensor.peak, ink)


def _peak(canvas: Canvas, box: Rect, peak: int, ink: Colour) -> None:
    figure, bar = cut_right(box, box.w * 0.2, canvas.gap / 2)
    bar = inset(bar, 0, max(bar.h / 2 - 9 * canvas.unit, bar.h * 0.2))
    canvas.panel(bar, DARK, 9)
    if peak:
        filled, _ = cut_left(bar, max(bar.w * peak / FULL_PEAK, bar.h))
        canvas.panel(filled, HURT if peak >= FULL_PEAK else HEALED, 9)
        canvas.text(str(peak), figure, ink, size=36, align="right")


def _panel(canvas: Canvas, box: Rect, name: str, buttons: tuple[Input, ...]) -> None:
    label, box = cut_top(box, min(box.h * 0.26, 42 * canvas.unit))
    canvas.text(f"Panel {name}", label, MUTED, size=32)
    cells = grid(box, len(buttons), best_columns(box, len(buttons), 1.3), canvas.gap * 0.7)
    for button, cell in zip(buttons, cells, strict=True):
        ground, ink, lesser = _colours(button)
        canvas.panel(cell, ground, 18)
        word, rest = cut_top(inset(cell, min(cell.size) * 0.07), cell.h * 0.42)
        state, wiring = cut_top(rest, rest.h * 0.56)
        canvas.text(button.name.upper(), word, ink, size=100, align="centre", shrink=0.2)
        words = button.condition if button.is_faulty else f"{button.count}×"
        canvas.text(words, state, ink, size=64, bold=False, align="centre")
        canvas.text(_wiring(button), wiring, lesser, size=40, bold=False, align="centre")
