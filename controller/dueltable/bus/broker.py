"""The embedded broker. It trusts every client, so it listens on loopback only."""

import asyncio
import contextlib
import logging
import socket
import sys
import warnings
from collections.abc import AsyncIterator
from typing import Any

from dueltable.bus.address import LOOPBACK, BrokerAddress
from dueltable.errors import DuelTableError

_ANONYMOUS = {"amqtt.plugins.authentication.AnonymousAuthPlugin": {"allow_anonymous": True}}


def free_port(preferred: int = 0) -> int:
    with socket.socket() as probe:
        if sys.platform != "win32":
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((LOOPBACK, preferred))
        except OSError:
            probe.bind((LOOPBACK, 0))
        port: int = probe.getsockname()[1]
    return port


@contextlib.asynccontextmanager
async def embedded_broker(preferred_port: int = 0) -> AsyncIterator[BrokerAddress]:
    """Listens on the preferred port if that is free, and otherwise on any."""
    try:
        broker, address = await _start(free_port(preferred_port))
    except DuelTableError:
        # Another table took that port in the same instant.
        broker, address = await _start(free_port())
    try:
        yield address
    finally:
        # amqtt can wait for ever on a client that has gone.
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(broker.shutdown(), timeout=0.5)


async def _start(port: int) -> tuple[Any, BrokerAddress]:
    from amqtt.broker import Broker
    from amqtt.errors import BrokerError

    for name in ("amqtt", "transitions"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    address = BrokerAddress(LOOPBACK, port)
    listener = {"type": "tcp", "bind": f"{address.host}:{address.port}"}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        broker = Broker({"listeners": {"default": listener}, "plugins": _ANONYMOUS})
    _retain_only_for_subscribers(broker)
    try:
        await broker.start()
    except BrokerError as error:
        raise DuelTableError(f"The broker cannot listen at {address}: {error.__cause__}.") from None
    return broker, address


def _retain_only_for_subscribers(broker: Any) -> None:
    """amqtt 0.12 sends a new client what is retained under every other client's filters.

    That would hand a spectator the seats' secrets, and fails if another client subscribes
    meanwhile.
    """
    send = broker._publish_retained_messages_for_subscription

    async def if_subscribed(subscription: tuple[str, int], session: Any) -> None:
        subscribers = broker._subscriptions.get(subscription[0], ())
        if any(other.client_id == session.client_id for other, _ in subscribers):
            await send(subscription, session)

    broker._publish_retained_messages_for_subscription = if_subscribed
