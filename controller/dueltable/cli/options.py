"""Arguments that several commands share."""

import contextlib
import json
import re
import sys
from collections.abc import Callable, Iterator
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from dueltable.errors import Refusal, UsageError, quote
from dueltable.messages.wire import Json, decode_value


class ScreenLayout(StrEnum):
    wall = "wall"
    facing = "facing"


class Sensors(StrEnum):
    panels = "panels"
    impact = "impact"
    camera = "camera"
    webcam = "webcam"
    webcam_and_piezos = "webcam+piezos"


class NoiseLevel(StrEnum):
    clean = "clean"
    typical = "typical"
    harsh = "harsh"
    deaf = "deaf"


TableArgument = Annotated[
    Path | None,
    typer.Argument(metavar="[TABLE.toml]", help='Without one, the keyboard-only table "main".'),
]
BrokerOption = Annotated[
    str | None,
    typer.Option(
        metavar="mqtt://HOST:PORT",
        envvar="DUELTABLE_BROKER",
        help="Use this broker instead of the embedded one.",
    ),
]
DataOption = Annotated[
    Path | None, typer.Option(metavar="DIR", help="The journal's folder, if not the usual one.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]
LayoutOption = Annotated[
    ScreenLayout, typer.Option(help="facing: for a screen that lies between the players.")
]
SizeOption = Annotated[str | None, typer.Option(metavar="WxH", help="The window's size.")]
FullscreenOption = Annotated[bool, typer.Option("--fullscreen", help="Fill the screen.")]
MuteOption = Annotated[bool, typer.Option("--mute", help="Play no sounds.")]
HeadlessOption = Annotated[bool, typer.Option("--headless", help="Open no display.")]

GameOption = Annotated[str, typer.Option(help="The game.")]
ModeOption = Annotated[str | None, typer.Option(help="The game's mode, if not its first.")]
PlayersOption = Annotated[
    int | None, typer.Option(min=1, max=26, help="How many play; the mode's fewest by default.")
]
OptionsOption = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="K=V", help="A game option: JSON, or else text."),
]
SensorsOption = Annotated[
    Sensors | None, typer.Option(help="What the table has, if not what its file says.")
]
NoiseOption = Annotated[NoiseLevel, typer.Option(help="How badly the simulated sensors hear.")]
SimulatedTableOption = Annotated[
    Path | None, typer.Option("--table", metavar="FILE", help="Simulate this table file's wiring.")
]


def window_size(text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    match = re.fullmatch(r"(\d{3,4})[x×](\d{3,4})", text.lower())
    if not match:
        raise UsageError(f"--size should look like 1280x720, not {quote(text)}.")
    return int(match[1]), int(match[2])


def game_options(pairs: list[str] | None) -> Json:
    return keys_and_values(pairs, "--option should look like friendly_fire=false")


def keys_and_values(pairs: list[str] | None, advice: str) -> Json:
    """Each value is JSON, or else text."""
    options: Json = {}
    for pair in pairs or ():
        key, equals, value = pair.partition("=")
        if not (key and equals):
            raise UsageError(f"{advice}, not {quote(pair)}.")
        try:
            options[key] = decode_value(value)
        except Refusal:
            options[key] = value
    return options


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))


@contextlib.contextmanager
def progress_bar(label: str, total: float | None) -> Iterator[Callable[[int], None]]:
    """On a terminal's stderr only."""
    from rich.console import Console
    from rich.progress import Progress

    hidden = not sys.stderr.isatty()
    with Progress(console=Console(stderr=True), transient=True, disable=hidden) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done: bar.update(task, completed=done)
