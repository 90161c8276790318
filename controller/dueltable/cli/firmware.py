"""The commands that put the firmware on a board, or run it without one."""

import contextlib
import json
import signal
import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dueltable.cli.options import JsonOption, print_json
from dueltable.errors import UsageError, quote, suggest

if TYPE_CHECKING:
    from dueltable.hardware.firmware.wav import Recording

_BEFORE_PLAYING_SECONDS = 1.0


class Role(StrEnum):
    sensor = "sensor"
    panel = "panel"


class Bootloader(StrEnum):
    auto = "auto"
    new = "new"
    old = "old"


def _say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def _settings(node_id: str, role: Role | None, table_file: Path | None = None) -> list[bytes]:
    """The lines that give a node its name and everything else that it stores."""
    from dueltable.messages.host_lines import name_line
    from dueltable.table_file.loader import load_table
    from dueltable.table_file.node_settings import NodeSettings, id_problem, settings_of

    if problem := id_problem(node_id):
        raise UsageError(f"The id {quote(node_id)} will not do: {problem}")
    if table_file is None:
        settings = NodeSettings.defaults("panel" if role == Role.panel else "sensor")
    elif role:
        raise UsageError("Give --role or --table, not both: the table file decides the role.")
    else:
        by_id = settings_of(load_table(table_file))
        if node_id not in by_id:
            raise UsageError(
                f"{table_file}: no [[node]] has the id {quote(node_id)}. {suggest(node_id, by_id)}"
            )
        settings = by_id[node_id]
    return [name_line(node_id), *settings.lines()]


def flash(
    node_id: Annotated[str, typer.Argument(metavar="ID", help="The node's id in the table file.")],
    port: Annotated[
        str | None, typer.Option(help="The board's port, unless it is the only one.")
    ] = None,
    role: Annotated[Role | None, typer.Option(help="Without it or --table, sensor.")] = None,
    table_file: Annotated[
        Path | None,
        typer.Option("--table", metavar="FILE", help="Take the role and settings from this file."),
    ] = None,
    bootloader: Annotated[
        Bootloader, typer.Option(help="new: 115200 baud. old: 57600. auto tries both.")
    ] = Bootloader.auto,
    as_json: JsonOption = False,
) -> None:
    """Put the firmware on an Arduino Nano or Uno, and name the node."""
    from dueltable.hardware.firmware import flash as flashing

    settings = _settings(node_id, role, table_file)
    tried = list(flashing.BOOTLOADER_BAUDS) if bootloader == Bootloader.auto else [bootloader.value]
    done = flashing.flash(node_id, settings, port, tried, _say)
    if as_json:
        print_json(done._asdict())
    else:
        print(f'Node "{done.id}" answers on {done.port} with firmware {done.firmware}.')


def emulate(
    node_id: Annotated[str, typer.Option("--id", help="The id in its HELLO.")] = "emulated",
    role: Annotated[Role, typer.Option(help="Its role until a bridge sets one.")] = Role.sensor,
    wav: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Play this into piezo 0. With --json, list the hits."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Run the real firmware on an emulated chip, behind a serial port."""
    from dueltable.hardware.firmware import tools
    from dueltable.hardware.firmware.playback import hits_in
    from dueltable.hardware.firmware.wav import read_wav

    settings = _settings(node_id, role)
    if wav and role == Role.panel:
        raise UsageError("A panel node has no piezos. Leave out --wav or --role.")
    recording = read_wav(wav) if wav else None
    tools.require(tools.TO_EMULATE, "The emulator")
    if recording and as_json:
        hits = [hit._asdict() for hit in hits_in(recording)]
        print_json({"seconds": recording.seconds, "hits": hits})
        return
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt):
        _serve(node_id, settings, recording, as_json)


def _serve(node_id: str, settings: list[bytes], sound: "Recording | None", as_json: bool) -> None:
    from dueltable.hardware.firmware.emulator import BOOT_SECONDS, Emulator
    from dueltable.hardware.firmware.virtual_port import VirtualPort

    with Emulator() as chip, VirtualPort(chip) as port:
        chip.run(BOOT_SECONDS)
        chip.tell(*settings)
        print(json.dumps({"id": node_id, "port": port.path}) if as_json else port.path, flush=True)
        _say(f'Node "{node_id}" boots when a program opens that port. Ctrl-C stops it.')
        while True:
            port.await_host()
            chip.hush()
            if sound:
                chip.play(0, sound.millivolts, sound.rate, at=chip.now + _BEFORE_PLAYING_SECONDS)
            for sent in port.serve():
                if sent.raw.startswith(b"$HIT") and not as_json:
                    print(sent.raw.decode().strip(), flush=True)
