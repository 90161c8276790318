"""Runs every check. Hardware is opened only when no bridge can be using it."""

import asyncio
import logging

from dueltable.bus.broker import embedded_broker
from dueltable.errors import DuelTableError
from dueltable.messages.health import BridgeHealth
from dueltable.tools.doctor import broker, disk, inputs
from dueltable.tools.doctor.broker_probe import BrokerReport, probe_broker, try_hardware
from dueltable.tools.doctor.camera import check_camera
from dueltable.tools.doctor.display import check_display
from dueltable.tools.doctor.findings import Finding
from dueltable.tools.doctor.gpio import check_gpio
from dueltable.tools.doctor.permissions import check_permissions
from dueltable.tools.doctor.sound import check_sound
from dueltable.tools.doctor.target import Target


def quieten() -> None:
    """What the bus and the bridge would log is in the findings, or on the test screen."""
    for name in ("dueltable.bus", "dueltable.services.bridge"):
        logging.getLogger(name).setLevel(logging.ERROR)


async def find_table(target: Target) -> BrokerReport | None:
    """None if the table has no broker but its embedded one, and that is not running."""
    if (address := target.last_broker) is None:
        return None
    found = await probe_broker(address, target.table.table.id)
    gone = found.problem and not broker.refuses_account(found)
    return None if gone and not (target.broker or target.installed) else found


def hardware_is_free(target: Target, found: BrokerReport | None) -> bool:
    if found is None:
        return not target.installed
    # An account for another table hears nothing, whatever is running.
    could_ask = not found.problem and bool(found.health or found.echo_seconds)
    return could_ask and not found.claims_online("bridge")


async def run_checks(target: Target) -> list[Finding]:
    found = await find_table(target)
    running = found.health["bridge"] if found and found.is_running("bridge") else None
    try_it = target.has_wires and hardware_is_free(target, found)
    own_broker, tried = (
        await _on_own_broker(target, try_it) if try_it or not found else (None, None)
    )
    health = running or tried
    findings = [
        *filter(None, [broker.check_broker(found) if found else own_broker]),
        *broker.check_services(target, found),
        *check_permissions(target, bridge_is_running=bool(running)),
        *inputs.check_ports(target, health),
        *check_gpio(target, health),
        *inputs.check_sensors(target, health if running else None, found.state if found else b""),
        *await asyncio.to_thread(lambda: list(check_camera(target, found))),
        await asyncio.to_thread(check_display, target, found),
        await asyncio.to_thread(check_sound, target, found),
        *disk.check_disk(target),
        disk.check_commit(target),
    ]
    return [*findings, *inputs.check_power(target.machine)]


async def _on_own_broker(
    target: Target, with_hardware: bool
) -> tuple[Finding, BridgeHealth | None]:
    try:
        async with embedded_broker() as address:
            found = await probe_broker(address, target.table.table.id)
            health = await try_hardware(target, address) if with_hardware else None
    except (DuelTableError, OSError) as error:
        remedy = "Bring the loopback interface up, or name another broker with --broker."
        return broker.BROKER.failure(f"The embedded broker cannot start: {error}", remedy), None
    return broker.check_broker(found, embedded=True), health
