"""Runs every check. Hardware is opened only when no bridge can be using it."""

import asyncio
import logging

from dueltable.bus.broker import embedded_broker
from dueltable.errors import DuelTableError
from dueltable.messages.health import BridgeHealth
from dueltable.messages.wire import Json
from dueltable.tools.doctor import broker, disk, inputs
from dueltable.tools.doctor.broker_probe import BrokerReport, survey, try_hardware
from dueltable.tools.doctor.camera import check_camera
from dueltable.tools.doctor.display import check_display
from dueltable.tools.doctor.findings import Finding
from dueltable.tools.doctor.gpio import check_gpio
from dueltable.tools.doctor.permissions import check_permissions
from dueltable.tools.doctor.target import Target


def quieten() -> None:
    """What the bus and the bridge would log is in the findings, or on the test screen."""
    for name in ("dueltable.bus", "dueltable.services.bridge"):
        logging.getLogger(name).setLevel(logging.ERROR)


async def find_table(patient: Target) -> BrokerReport | None:
    """None if the table has no broker but its embedded one, and that is not running."""
    if (address := patient.last_broker) is None:
        return None
    found = await survey(address, patient.table.table.id)
    gone = found.problem and not broker.refuses_account(found)
    return None if gone and not (patient.broker or patient.installed) else found


def hardware_is_free(patient: Target, found: BrokerReport | None) -> bool:
    if found is None:
        return not patient.installed
    # An account for another table hears nothing, whatever is running.
    could_ask = not found.problem and bool(found.health or found.echo_seconds)
    return could_ask and not found.claims_online("bridge")


async def examine(patient: Target) -> list[Finding]:
    found = await find_table(patient)
    running = found.health["bridge"] if found and found.is_running("bridge") else {}
    try_it = patient.has_wires and hardware_is_free(patient, found)
    own_broker, tried = await _on_own_broker(patient, try_it) if try_it or not found else (None, {})
    health = BridgeHealth.read(running or tried)
    findings = [
        *filter(None, [broker.check_broker(found) if found else own_broker]),
        *broker.check_services(patient, found),
        *check_permissions(patient, bridge_is_running=bool(running)),
        *inputs.check_ports(patient, health),
        *check_gpio(patient, health),
        *inputs.check_sensors(patient, health if running else None, found.state if found else b""),
        *check_camera(patient, found),
        await asyncio.to_thread(check_display, patient, found),
        *disk.check_disk(patient),
        disk.check_commit(patient),
    ]
    return [*findings, *inputs.check_power(patient.machine)]


async def _on_own_broker(patient: Target, with_hardware: bool) -> tuple[Finding, Json]:
    try:
        async with embedded_broker() as address:
            found = await survey(address, patient.table.table.id)
            health = await try_hardware(patient, address) if with_hardware else {}
    except (DuelTableError, OSError) as error:
        remedy = "Bring the loopback interface up, or name another broker with --broker."
        return broker.BROKER.failure(f"The embedded broker cannot start: {error}", remedy), {}
    return broker.check_broker(found, embedded=True), health
