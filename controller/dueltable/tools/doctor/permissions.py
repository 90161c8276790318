"""Whether this user may open the devices and files that the table needs."""

import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from dueltable.tools.doctor.findings import Check, Finding
from dueltable.tools.doctor.target import Machine, Target
from dueltable.tools.install import paths as places

PERMISSIONS = Check("permissions")


def join_remedy(group: str) -> str:
    return f"Run `sudo usermod -aG {group} $USER`, then log out and in again."


def check_permissions(target: Target, *, bridge_is_running: bool) -> Iterator[Finding]:
    machine = target.machine
    if target.installed and target.broker is None:
        account = machine.path(places.account("operator"))
        remedy = (
            join_remedy("dueltable")
            if os.path.lexists(account) and not os.access(account, os.R_OK)
            else f"Delete the file if it is there, then: sudo dueltable install {places.TABLE}"
        )
        yield PERMISSIONS.failure(f"The operator's account cannot be read from {account}.", remedy)
        return
    if bridge_is_running and target.installed:
        yield PERMISSIONS.ok("You have the operator's account, and the bridge has its own user.")
        return
    ports = [node.port for node in target.table.nodes if node.port]
    if len(ports) < len(target.table.nodes):
        ports += machine.hardware.list_ports()
    needed = {
        "dialout": [Path(port) for port in dict.fromkeys(ports) if Path(port).exists()],
        "gpio": machine.find("dev/gpiochip*") if target.uses_gpio else [],
    }
    refused = [f for group, paths in needed.items() if (f := refusal(machine, paths, group))]
    yield from refused
    if not any(needed.values()):
        yield PERMISSIONS.skipped("No port or GPIO chip is there to open.")
    elif not refused:
        devices = ", ".join(str(path) for paths in needed.values() for path in paths)
        yield PERMISSIONS.ok(f"You may open {devices}.")


def refusal(machine: Machine, devices: Iterable[Path], usual_group: str) -> Finding | None:
    closed = [path for path in devices if not machine.may_write(path)]
    if not closed:
        return None
    group = _group_of(closed[0])
    remedy = (
        join_remedy(group)
        if group
        else f"It should belong to the group {usual_group}; `dueltable install` adds udev rules "
        f"for ports and GPIO. {join_remedy(usual_group)}"
    )
    return PERMISSIONS.failure(f"You may not open {', '.join(map(str, closed))}.", remedy)


def _group_of(device: Path) -> str | None:
    """The group to join, if there is one that may write to it and is not root's."""
    if sys.platform == "win32":
        return None
    try:
        status = device.stat()
        return device.group() if status.st_gid and status.st_mode & 0o020 else None
    except (OSError, KeyError):
        return None
