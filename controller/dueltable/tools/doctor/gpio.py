"""The Pi's own pins. The bridge says whether they opened; this finds out why not."""

from collections.abc import Iterator

from dueltable.messages.health import BridgeHealth
from dueltable.table_file.wiring import wires
from dueltable.tools.doctor.findings import Check, Finding
from dueltable.tools.doctor.inputs import not_asked
from dueltable.tools.doctor.permissions import refusal
from dueltable.tools.doctor.subprocess_probe import run_probe
from dueltable.tools.doctor.target import Target

GPIO = Check("gpio")

_APT_LGPIO = (
    "Run `sudo apt install python3-lgpio`, and make the virtual environment with "
    "`python3 -m venv --system-site-packages`."
)


def check_gpio(target: Target, health: BridgeHealth | None) -> Iterator[Finding]:
    if not target.uses_gpio:
        yield GPIO.skipped("The table uses none of the Pi's pins.")
    elif health is None:
        yield not_asked(GPIO)
    elif not (warnings := health.warnings_about("GPIO")):
        count = sum(wire.terminal.node is None for wire in wires(target.table))
        yield GPIO.ok(f"The table's pins are open: {count} in all.")
    elif cause := _cause(target):
        yield cause
    else:
        for warning in warnings:
            yield GPIO.failure(
                warning,
                "`gpioinfo` shows what holds a pin. Stop that program, turn off I2C, SPI or the "
                "serial port in raspi-config, or move the wire to a free pin.",
            )


def _cause(target: Target) -> Finding | None:
    chips = target.machine.find("dev/gpiochip*")
    if not chips:
        return GPIO.failure(
            "This machine has no GPIO chip (/dev/gpiochip*).",
            "Run the table on a Raspberry Pi, or wire these inputs to a node.",
        )
    imported, said = run_probe("import lgpio; print(hasattr(lgpio, 'gpiochip_open'))")
    if not imported:
        return GPIO.failure(f"lgpio cannot be imported: {said}.", _APT_LGPIO)
    if said != "True":
        return GPIO.failure(
            "The lgpio here is an empty package, which pip picks on Python 3.13.",
            f"Remove it with `pip uninstall lgpio`. {_APT_LGPIO}",
        )
    if not target.installed and (refused := refusal(target.machine, chips, "gpio")):
        return refused._replace(check=GPIO.name)
    return None
