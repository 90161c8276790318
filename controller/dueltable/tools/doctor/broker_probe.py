"""Asks a broker who is on it. It sends only `probe` and `echo`, which the daemon never journals."""

import asyncio
import contextlib
import time
import uuid
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, field

from dueltable.bus.address import BrokerAddress
from dueltable.bus.client import Bus, Message
from dueltable.messages.health import AnyHealth
from dueltable.services.bridge.service import Bridge
from dueltable.services.runner.loop import alongside
from dueltable.tools.doctor.target import Target
from dueltable.tools.install.paths import SERVICES

_ANSWER_SECONDS = 3.0
_HEALTH_SECONDS = 6.5
"""Longer than any service leaves between repeats of its health."""
_NODE_SECONDS = 4.5
"""A board's bootloader holds it for a few seconds after its port is opened."""
_ECHOES = 9


async def until(condition: Callable[[], object], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        await asyncio.sleep(0.01)
    return True


@contextlib.asynccontextmanager
async def connected(bus: Bus) -> AsyncIterator[str | None]:
    """Gives the reason, if it is not."""
    async with alongside(bus.run()):
        await until(lambda: bus.connected.is_set() or bus.problem, _ANSWER_SECONDS)
        yield None if bus.connected.is_set() else bus.problem or "it does not answer"


@dataclass
class BrokerReport:
    broker: BrokerAddress
    problem: str | None = None
    echo_seconds: float | None = None
    """There and back between two clients; None if the account may not."""
    health: dict[str, AnyHealth] = field(default_factory=dict)
    heard: set[str] = field(default_factory=set)
    """Services that spoke just now. A retained "online" can outlive a power cut."""
    state: bytes = b""

    def claims_online(self, service: str) -> bool:
        return service in self.health and self.health[service].online

    def is_running(self, service: str) -> bool:
        return self.claims_online(service) and service in self.heard

    def is_silent(self, service: str) -> bool:
        return self.claims_online(service) and service not in self.heard

    def take(self, message: Message) -> None:
        family, _, service = message.topic.partition("/")
        if family == "state":
            self.state = message.payload
        elif family == "health" and (health := AnyHealth.read(message.payload)):
            self.health[service] = health
        if not message.retained:
            self.heard.add(service)


async def probe_broker(broker: BrokerAddress, table_id: str) -> BrokerReport:
    found = BrokerReport(broker)
    bus = Bus(broker, table_id, ["health/+", "heard/bridge", "state"], found.take)
    async with connected(bus) as found.problem:
        if found.problem is None:
            bus.publish("probe", {"instance": "doctor"})
            found.echo_seconds = await _echo_seconds(broker, table_id)
            await until(lambda: not any(map(found.is_silent, SERVICES)), _HEALTH_SECONDS)
    return found


async def _echo_seconds(broker: BrokerAddress, table_id: str) -> float | None:
    """Nagle's delay shows only between two clients."""
    out, back = (f"echo/{uuid.uuid4().hex[:12]}" for _ in range(2))
    answers: asyncio.Queue[Message] = asyncio.Queue()
    near = Bus(broker, table_id, [back], answers.put_nowait)
    far: Bus = Bus(broker, table_id, [out], lambda _: far.publish(back, {}))
    times: list[float] = []
    async with connected(near), connected(far):
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_ANSWER_SECONDS):
                for _ in range(_ECHOES):
                    # The last answer's receipt must go first. Sent later, it would end the delay.
                    await asyncio.sleep(0)
                    began = time.monotonic()
                    near.publish(out, {})
                    await answers.get()
                    times.append(time.monotonic() - began)
    # A busy machine slows some trips, and the broker's settings slow them all.
    return sorted(times)[len(times) // 3] if times else None


async def try_hardware(target: Target, broker: BrokerAddress) -> AnyHealth | None:
    """The health of a bridge of our own, once it has had the time to find every node."""
    found = BrokerReport(broker)
    bus = Bus(broker, target.table.table.id, ["health/bridge"], found.take)
    bridge = Bridge(target.table, broker, target.machine.hardware)

    def all_online() -> bool:
        health = found.health.get("bridge")
        return bool(health and health.online and all(n.online for n in health.nodes.values()))

    async with connected(bus), alongside(bridge.run()):
        await until(all_online, _NODE_SECONDS)
        return found.health.get("bridge")
