"""What each installed file holds. Nothing here writes."""

import re
import shlex
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from dueltable.bus.address import DEFAULT_PORT, LOOPBACK
from dueltable.errors import UsageError, quote
from dueltable.hardware.camera.devices import may_hold_a_password
from dueltable.package_data import shipped
from dueltable.services.web.address import WebAddress
from dueltable.table_file.model import Panel, Sensor, TableFile
from dueltable.tools.install import accounts, paths

SECRET = 0o600


class File(NamedTuple):
    text: str
    mode: int = 0o644


@dataclass(frozen=True)
class Choices:
    python: Path
    port: int = DEFAULT_PORT
    on_network: bool = False
    with_display: bool = True
    layout: str = "wall"
    mute: bool = False
    operator: str | None = None
    """The login that may read the journal and the operator's account."""
    web: WebAddress | None = None

    def services(self, table: TableFile) -> list[str]:
        wanted = {"display": self.with_display, "web": self.web, "camera": table.camera}
        return [name for name in paths.SERVICES if wanted.get(name, True)]


def contents(
    root: Path, table: TableFile, table_text: str, choices: Choices
) -> dict[PurePosixPath, File]:
    logins = {name: accounts.kept_or_new(root, name, choices.port) for name in accounts.NAMES}
    listener = str(choices.port) if choices.on_network else f"{choices.port} {LOOPBACK}"
    launcher = filled("systemd/launcher.sh", PYTHON=shlex.quote(str(choices.python)))
    private = bool(table.camera and may_hold_a_password(table.camera))
    return {
        paths.TABLE: File(table_text, SECRET) if private else File(table_text),
        **{
            paths.account(name): File(accounts.environment_file(login), SECRET)
            for name, login in logins.items()
        },
        paths.PASSWORDS: File("".join(map(accounts.password_line, logins.values())), SECRET),
        paths.ACL: File(_acl(table), SECRET),
        paths.BROKER_SETTINGS: File(filled("mosquitto/dueltable.conf", LISTENER=listener)),
        paths.UDEV_RULES: File(filled("udev/70-dueltable.rules")),
        paths.USERS: File(filled("systemd/sysusers.conf")),
        paths.OWNERS: File(filled("systemd/tmpfiles.conf", TABLE="0640" if private else "0644")),
        **_units(table, choices),
        paths.LAUNCHER: File(launcher, 0o755),
    }


def filled(template: str, **values: str) -> str:
    """One pass, so a value that looks like a placeholder stays text."""
    text = shipped(f"config/{template}").read_text(encoding="utf-8")
    return re.sub(r"@([A-Z_]+)@", lambda found: values[found[1]], text)


def _units(table: TableFile, choices: Choices) -> dict[PurePosixPath, File]:
    """They name the table's file and never its id, which could hold anything."""
    python = str(choices.python)
    if not python.isprintable() or set(python) & set("\"'\\$"):
        raise UsageError(
            f"systemd cannot run {quote(python)}: its path has a quote, a backslash or a $. "
            "Install Duel Table in a folder with a plainer name, such as /opt/dueltable."
        )
    if choices.web and (choices.web.port < 1024 or choices.web.port == choices.port):
        raise UsageError(
            f"An installed web server cannot have port {choices.web.port}. Name one from 1024 up "
            "that is not the broker's, such as --web 0.0.0.0:8080."
        )
    units = [paths.unit(service) for service in choices.services(table)]
    values = {
        "PYTHON": '"' + python.replace("%", "%%") + '"',
        "DISPLAY_FLAGS": f"--layout={choices.layout}" + " --mute" * choices.mute,
        "WEB": str(choices.web),
        "SERVICES": " ".join(unit.name for unit in units),
    }
    files = {
        unit: File(filled(f"systemd/{unit.name}", **values))
        for unit in (*units, paths.TARGET, paths.LOGIN, *paths.SHUTDOWN_UNITS)
    }
    return files | {paths.EVERY_SERVICE: File(filled("systemd/every-service.conf"))}


def _acl(table: TableFile) -> str:
    """After its access word, a `topic` line is plain text to its end. An id has no wildcard."""
    prefix = f"dueltable/{table.table.id}"
    devices: list[Sensor | Panel] = [*table.sensors, *table.panels]

    def may_write(topics: Iterable[str]) -> str:
        return "\n".join(f"topic write {prefix}/{topic}" for topic in topics)

    own = [_reading_topic(device) for device in devices if device.mqtt]
    return filled(
        "mosquitto/dueltable.acl",
        TABLE=prefix,
        WIRED_READINGS=may_write(_reading_topic(device) for device in devices if not device.mqtt),
        DEVICE_READINGS=may_write([*own, "heard/+"] if own else []),
    )


def _reading_topic(device: Sensor | Panel) -> str:
    if device.id.endswith(" "):
        raise UsageError(
            f"The id {quote(device.id)} ends in a space, which Mosquitto's access list drops. "
            "Take the space out."
        )
    return f"reading/{device.id}"
