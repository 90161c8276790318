"""One text file for a bug report. It reads no journal, seat file or account file into it."""

import json
import os
import platform
import re
import subprocess
import tomllib
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from importlib import metadata
from pathlib import Path
from typing import Any

import tomlkit

from dueltable import __version__
from dueltable.errors import DuelTableError, UsageError
from dueltable.table_file.loader import load_table
from dueltable.text_files import read_text
from dueltable.tools.doctor.findings import Finding
from dueltable.tools.doctor.redaction import REMOVED, fixed_words, scrub
from dueltable.tools.doctor.target import Machine, text_of
from dueltable.tools.init.saving import save
from dueltable.tools.install import paths

_HEADING = "Duel Table report"
_LOG_LINES = 1000
_LOG_SECONDS = 20
_WITHOUT_GAMES = ("init.scope", "mosquitto.service", "dueltable-bridge.service")
"""These never hold a seed or a hand, so their lines can keep their values."""
_ALSO_LOADED = ("numpy", "opencv-python-headless", "paho-mqtt", "lgpio", "picamera2")


def check_destination(path: Path) -> None:
    """`doctor --report table.toml` is an easy slip."""
    if os.path.isfile(path) and path.stat().st_size and not text_of(path).startswith(_HEADING):  # noqa: PTH113
        raise UsageError(f"{path}: exists, and is not a report. Name a new file after --report.")


def write_report(
    path: Path,
    findings: Sequence[Finding],
    table_file: Path | None,
    machine: Machine,
    passwords: Sequence[str],
) -> None:
    if table_file is None and machine.path(paths.TARGET).exists():
        table_file = machine.path(paths.TABLE)
    sections = {
        "Versions": _versions(machine),
        "Checks": (f"{f.status} {f.check} - {f.summary}" for f in findings),
        "Table file": _table(table_file),
        "Logs": _logs(),
    }
    lines = [f"{_HEADING}, {datetime.now(UTC):%Y-%m-%d %H:%M} UTC"]
    for title, section in sections.items():
        lines += ["", f"== {title} ==", *(scrub(line, passwords) for line in section)]
    save(path, "\n".join([*lines, ""]).encode(errors="replace"))


def unloadable(error: DuelTableError) -> Finding:
    """Only where the mistakes are, since the rest may quote a value that should not be there."""
    places = re.findall(r"""(?m)^[^"'\n]+(?:(?<=: )"\w+")?""", str(error))
    return Finding("table", "failure", " ".join(f"{place.strip()} {REMOVED}" for place in places))


def _versions(machine: Machine) -> Iterator[str]:
    yield f"dueltable {__version__}"
    yield f"Python {platform.python_version()} on {platform.platform()}"
    yield from re.findall(r'(?m)^PRETTY_NAME="(.*)"', text_of(machine.path("/etc/os-release")))
    yield from filter(None, [text_of(machine.path("/proc/device-tree/model")).strip("\0")])
    needed = (line for line in metadata.requires("dueltable") or () if "extra ==" not in line)
    for name in (*(re.split(r"[^\w-]", line)[0] for line in needed), *_ALSO_LOADED):
        try:
            yield f"{name} {metadata.version(name)}"
        except metadata.PackageNotFoundError:
            yield f"{name} is not installed"


def _table(path: Path | None) -> list[str]:
    """Written afresh, since a comment may say anything, and so may a file that does not load."""
    if path is None:
        return ["There is none."]
    try:
        load_table(path)
        settings = tomllib.loads(read_text(path).replace("\xa0", " "))
    except (DuelTableError, tomllib.TOMLDecodeError):
        return ["It does not load, and is left out."]
    return tomlkit.dumps(settings).splitlines()


def _logs() -> list[str]:
    command = ["journalctl", "--no-pager", "--output=json", f"--lines={_LOG_LINES}"]
    command += ["--unit=dueltable*", "--unit=mosquitto.service"]
    try:
        done = subprocess.run(command, capture_output=True, timeout=_LOG_SECONDS)
    except (OSError, subprocess.TimeoutExpired):
        return ["The system's log cannot be read. `dueltable run` logs only to its terminal."]
    entries = [json.loads(line) for line in done.stdout.splitlines() if line.startswith(b"{")]
    return list(map(_log_line, entries)) or [
        "There are none that this user may read. For an installed table, use sudo."
    ]


def _log_line(entry: dict[str, Any]) -> str:
    unit, message = str(entry.get("_SYSTEMD_UNIT")), entry.get("MESSAGE")
    # The log gives a list of bytes for a line that is not text.
    message = message if isinstance(message, str) else REMOVED
    at = datetime.fromtimestamp(int(entry["__REALTIME_TIMESTAMP"]) / 1e6, UTC)
    words = message if unit in _WITHOUT_GAMES else fixed_words(message)
    return f"{at:%m-%d %H:%M:%S} {unit.removesuffix('.service')} {words}"
