"""The test screen, for a terminal."""

import contextlib
from collections.abc import Iterator

from rich.columns import Columns
from rich.console import Console, Group
from rich.live import Live
from rich.text import Text

from dueltable_display.checkup.monitor import FULL_PEAK, Input, Status

_BAR_CELLS = 8


def _style(shown: Input) -> str:
    if shown.lit:
        return "bold black on bright_white"
    return "bold red" if shown.is_faulty else "green" if shown.count else ""


def _sensor(sensor: Input, name_width: int) -> Text:
    bar = ""
    if sensor.peak is not None:
        filled = -(-min(sensor.peak, FULL_PEAK) * _BAR_CELLS // FULL_PEAK)
        bar = f"{'#' * filled:.<{_BAR_CELLS}}{sensor.peak:4}"
    tail = sensor.condition if sensor.is_faulty else bar or ("on" if sensor.lit else "")
    return Text(f"{sensor.name:{name_width}} {sensor.count:3}× {tail:12}", _style(sensor))


def _button(button: Input) -> Text:
    words = button.condition if button.is_faulty else f"{button.count}×"
    return Text(f"[{button.name} {words}]", _style(button))


def render(status: Status) -> Group:
    """Sensors go in columns, so that a full table fits 80 by 24."""
    width = max((len(sensor.name) for sensor in status.sensors), default=0)
    nodes = [
        Text(f"{node.name}: {node.words}", "green" if node.online else "red")
        for node in status.nodes
    ]
    panels = [
        Group(Text(f"Panel {name}", "bold"), Columns(map(_button, buttons), padding=(0, 1)))
        for name, buttons in status.panels
    ]
    return Group(
        Text(f"{status.title}: {status.progress}", "bold"),
        Text(f"{status.note} Ctrl+C ends the test."),
        *(Text(warning, "bold yellow") for warning in status.warnings),
        Columns(nodes, padding=(0, 3)),
        Text(),
        Columns([_sensor(sensor, width) for sensor in status.sensors], padding=(0, 2)),
        Text(),
        *panels,
    )


class Redrawn:
    def __init__(self, live: Live) -> None:
        self._live = live
        self._shown: Status | None = None

    def show(self, status: Status) -> bool:
        if status != self._shown:
            self._shown = status
            self._live.update(render(status), refresh=True)
        return True


class Logged:
    """For a pipe or a file: a line for each thing that changes."""

    def __init__(self) -> None:
        self._lines: set[str] = set()

    def show(self, status: Status) -> bool:
        lines = [f"{status.title} is ready. {status.note}", *status.warnings]
        lines += [f'node "{node.name}": {node.words}' for node in status.nodes]
        for shown in status.inputs:
            peak = f", peak {shown.peak}" if shown.peak else ""
            lines.append(f"{shown.full_name}: {shown.condition}, count {shown.count}{peak}")
        for line in lines:
            if line not in self._lines:
                print(line, flush=True)
        self._lines = set(lines)
        return True


@contextlib.contextmanager
def terminal_viewer(console: Console) -> Iterator[Redrawn | Logged]:
    if console.is_terminal and not console.is_dumb_terminal:
        with Live(console=console, auto_refresh=False) as live:
            yield Redrawn(live)
    else:
        yield Logged()
