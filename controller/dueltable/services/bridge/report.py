"""The condition of the hardware, for the referee and in words for the screen."""

from collections.abc import Mapping
from typing import NamedTuple

from dueltable.hardware.serial.ports import Ports
from dueltable.messages.health import BridgeHealth, NodeHealth, SensorHealth
from dueltable.services.bridge.faults import FaultWatch
from dueltable.table_file.wiring import Wire


class Report(NamedTuple):
    health: BridgeHealth
    down: list[str]
    faulty: list[str]
    searching: bool
    """Some node has not yet had the time to be found."""


def report_of(
    ports: Ports,
    gpio_failures: Mapping[Wire, str],
    watches: Mapping[Wire, FaultWatch],
    now: float,
    *,
    starting: bool,
) -> Report:
    offline = [node for node in ports.nodes.values() if not node.online]
    awaited = {node.id for node in offline if starting and node.seen_at is None}
    warnings = [
        f'Node "{node.id}" is offline: {ports.why_offline(node)}.'
        for node in offline
        if node.id not in awaited
    ]
    warnings += [
        f"GPIO inputs are offline: {why}." for why in dict.fromkeys(gpio_failures.values())
    ]
    sensors, down, faulty = {}, [], []
    for wire, watch in watches.items():
        node = wire.terminal.node
        reachable = ports.nodes[node].online if node else wire not in gpio_failures
        fault = watch.fault(now) if reachable else None
        if wire.button:
            if fault:
                warnings.append(f'Button "{wire.button}" of panel "{wire.device}" is {fault}.')
            continue
        sensors[wire.device] = SensorHealth(condition=fault or ("ok" if reachable else "offline"))
        if fault:
            warnings.append(f'Sensor "{wire.device}" is {fault}, and is ignored.')
            faulty.append(wire.device)
        if fault or not (reachable or node in awaited):
            down.append(wire.device)
    nodes = {
        node.id: NodeHealth.model_validate(node, from_attributes=True)
        for node in ports.nodes.values()
    }
    health = BridgeHealth(online=True, nodes=nodes, sensors=sensors, warnings=tuple(warnings))
    return Report(health, down, faulty, bool(awaited))
