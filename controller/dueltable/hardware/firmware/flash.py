"""Uploads the firmware through a board's bootloader, names the node, and checks that it took."""

import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from dueltable import __version__
from dueltable.errors import DuelTableError, UsageError
from dueltable.hardware.firmware import tools
from dueltable.hardware.firmware.build import CHIP, firmware_image
from dueltable.hardware.serial.connection import connect
from dueltable.hardware.serial.ports import usb_serial_ports
from dueltable.messages.serial_lines import PROTOCOL

BOOTLOADER_BAUDS = {"new": 115_200, "old": 57_600}
"""Optiboot, on an Uno and a recent Nano; ATmegaBOOT, on an older Nano and many clones."""
_UPLOAD_SECONDS = 90


class Flashed(NamedTuple):
    id: str
    port: str
    bootloader: str
    firmware: str


def only_board() -> str:
    ports = usb_serial_ports()
    if not ports:
        raise DuelTableError("No USB serial port was found. Plug the board in, or give --port.")
    if len(ports) > 1:
        raise UsageError(f"Several boards are plugged in. Give --port: {', '.join(ports)}.")
    return ports[0]


def flash(
    node_id: str,
    settings: Sequence[bytes],
    port: str | None,
    bootloaders: Sequence[str],
    say: Callable[[str], None],
) -> Flashed:
    """`settings` are the host lines that name the node, set it up and save that."""
    tools.require(tools.TO_FLASH, "Flashing a node")
    port = str(Path(port or only_board()).absolute())
    image = firmware_image()
    # avrdude would not notice that a bridge is reading the port.
    with connect(port):
        pass
    bootloader = _upload(image.hex, port, bootloaders, say)
    say("Naming the node.")
    with connect(port) as node:
        node.hello()
        node.tell(*settings)
    # This resets the board, so the name now comes from its EEPROM.
    with connect(port) as node:
        said = node.hello().fields[:3]
    if said != (expected := (node_id, str(PROTOCOL), __version__)):
        raise DuelTableError(
            f"{port}: the node's HELLO says {','.join(said)}, not {','.join(expected)}. "
            "Flash it again."
        )
    return Flashed(node_id, port, bootloader, said[2])


def _upload(image: Path, port: str, bootloaders: Sequence[str], say: Callable[[str], None]) -> str:
    complaints = []
    for bootloader in bootloaders:
        baud = BOOTLOADER_BAUDS[bootloader]
        say(f"Uploading to {port} through the {bootloader} bootloader, at {baud} baud.")
        if (complaint := _avrdude(image, port, baud)) is None:
            return bootloader
        complaints.append(f"At {baud} baud: {complaint}")
    remedy = "Check that it is an ATmega328P Nano or Uno, with nothing wired to D0, D1 or RESET."
    raise DuelTableError("\n".join([f"{port}: the upload failed. {remedy}", *complaints]))


def _avrdude(image: Path, port: str, baud: int) -> str | None:
    command = ["avrdude", "-q", "-q", "-p", CHIP, "-c", "arduino", "-P", port, "-b", str(baud)]
    # At the wrong speed each attempt takes 5 s, and it would make ten.
    command += ["-x", "attempts=3", "-D", "-U", f"flash:w:{image.name}:i"]
    try:
        done = subprocess.run(
            command,
            cwd=image.parent,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_UPLOAD_SECONDS,
        )
    except subprocess.TimeoutExpired:
        return f"avrdude did not finish in {_UPLOAD_SECONDS} s."
    said = dict.fromkeys(line.strip() for line in done.stderr.splitlines() if line.strip())
    return "; ".join(list(said)[-4:]) if done.returncode else None
