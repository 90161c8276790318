"""Nodes and sensors, going by a bridge's health, and why a node may be missing."""

from collections.abc import Iterator

from dueltable.messages.health import BridgeHealth
from dueltable.tools.doctor.findings import Check, Finding
from dueltable.tools.doctor.permissions import join_remedy
from dueltable.tools.doctor.target import Machine, Target, text_of
from dueltable_display.checkup.monitor import sensor_warnings

PORTS, SENSORS, POWER = Check("ports"), Check("sensors"), Check("power")

_NOT_ASKED = "Nothing was opened, since a bridge that could not be asked may be using it."
_CH340 = "1a86"
_FLASH = "Give it firmware and an id with `dueltable flash`."
_PORT_REMEDIES = {
    "permission denied": join_remedy("dialout"),
    "not yet given": "Check again. If it stays so, `sudo dueltable install` adds the udev rule.",
    "another program": "Close what has it: another dueltable, a serial monitor or ModemManager.",
    "plugged": "Plug it in with a cable that carries data, or correct its port in the table file.",
    "does not have": "Correct the id in the table file, or rename it with `dueltable flash`.",
    "second node": "Rename one of the two with `dueltable flash`.",
    "protocol": _FLASH,
    "no USB port": f"Plug it in with a cable that carries data. A new board? {_FLASH}",
}
_SENSOR_REMEDIES = {
    "stuck": "Clear the beam and aim it again. If it reads the wrong way round, set invert.",
    "chattering": "Look for a loose wire, or raise its threshold with `dueltable calibrate`.",
}


def not_asked(check: Check) -> Finding:
    return check.skipped(_NOT_ASKED)


def check_ports(target: Target, health: BridgeHealth | None) -> Iterator[Finding]:
    if not target.table.nodes:
        yield PORTS.skipped("The table has no nodes.")
    elif health is None:
        yield not_asked(PORTS)
    else:
        findings = [_check_node(node.id, health) for node in target.table.nodes]
        yield from findings
        if any(finding.status == "failure" for finding in findings):
            yield from _brltty(target.machine)


def _check_node(node_id: str, health: BridgeHealth) -> Finding:
    name, node = f'Node "{node_id}"', health.nodes.get(node_id)
    if node is None:
        return PORTS.failure(
            f"{name} is unknown to the running bridge, which has another table file.",
            "Start the table again with this file, or run `sudo dueltable install` with it.",
        )
    if not node.online:
        why = next(iter(health.warnings_about(name)), f"{name} is offline.")
        remedies = (remedy for cue, remedy in _PORT_REMEDIES.items() if cue in why)
        return PORTS.failure(why, next(remedies, f"Replug it. A new board? {_FLASH}"))
    summary = f"{name} answers on {node.port}, with firmware {node.firmware}."
    if node.lost or node.bad_lines or node.reboots:
        return PORTS.warning(
            f"{summary} Lost lines: {node.lost}. Bad lines: {node.bad_lines}. "
            f"Restarts: {node.reboots}.",
            "Unless you replugged it, try a shorter cable and a powered hub.",
        )
    return PORTS.ok(summary)


def _brltty(machine: Machine) -> Iterator[Finding]:
    """It takes a CH340 for a braille display, and the chip is then left with no port."""
    if not machine.find("usr/*bin/brltty", "*bin/brltty"):
        return
    for vendor in machine.find("sys/bus/usb/devices/*/idVendor"):
        if text_of(vendor) == _CH340 and not any(vendor.parent.glob("*/tty*")):
            yield PORTS.failure(
                f"The CH340 on USB {vendor.parent.name} has no port, and brltty is installed.",
                "Unless you use a braille display, run `sudo apt remove brltty` and replug it.",
            )


def check_sensors(
    target: Target, health: BridgeHealth | None, state: bytes = b""
) -> Iterator[Finding]:
    """`health` is a running bridge's: faults take longer to show than the checks last."""
    if not target.has_wires:
        yield SENSORS.skipped("No sensor or button is wired.")
        return
    if health is None:
        yield SENSORS.skipped("Try each sensor and button with `dueltable doctor --live`.")
        return
    faults = [
        SENSORS.warning(
            f'Sensor "{name}" is {sensor.condition}, and is set aside.',
            _SENSOR_REMEDIES.get(sensor.condition, "Check its wires, and its mounting."),
        )
        for name, sensor in health.sensors.items()
        if sensor.condition not in ("ok", "offline")
    ]
    faults += [
        SENSORS.warning(warning, "Free the button, or look for a short in its wires.")
        for warning in health.warnings_about("Button")
    ]
    faults += [
        SENSORS.warning(warning, "If a tap does not bring it back, check its wires and its glue.")
        for warning in sensor_warnings(state)
    ]
    yield from faults or [SENSORS.ok("No sensor or button is stuck, chattering or dead.")]


def check_power(machine: Machine) -> Iterator[Finding]:
    """Only a Pi has this monitor. Low voltage resets nodes and damages SD cards."""
    for name in machine.find("sys/class/hwmon/*/name"):
        if text_of(name) != "rpi_volt":
            continue
        if text_of(name.with_name("in0_lcrit_alarm")) == "1":
            remedy = "Use the Pi's official supply, and put the nodes on a powered hub."
            yield POWER.warning("The Pi's voltage is too low.", remedy)
        else:
            yield POWER.ok("The Pi's voltage is good.")
