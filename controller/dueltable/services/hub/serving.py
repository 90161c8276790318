"""The hub and its site, running together."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from pathlib import Path
from typing import NamedTuple

from dueltable.bus.address import BrokerAddress
from dueltable.garbage import collect_seldom
from dueltable.services.hub.pages.login import Login
from dueltable.services.hub.pages.routes import Site
from dueltable.services.hub.service import REST_SECONDS, Hub
from dueltable.services.hub.store import Store
from dueltable.services.runner.loop import alongside
from dueltable.services.web.address import WebAddress
from dueltable.services.web.site import listening


class Running(NamedTuple):
    hub: Hub
    login: Login
    address: WebAddress

    def announce(self) -> None:
        url, login = self.address.as_others_see_it().url, self.login
        password = (
            f"{login.password} (kept in {login.file})" if login.is_new else f"in {login.file}"
        )
        lines = [
            f"The hub is ready at {url}",
            f"Organiser: {url}/organiser",
            f"Password: {password}",
        ]
        if self.address.is_loopback:
            lines.append(
                f"Only this machine can see it. For phones: --web 0.0.0.0:{self.address.port}"
            )
        print("\n".join(lines), flush=True)


@contextlib.asynccontextmanager
async def running_hub(
    data: Path, broker: BrokerAddress, address: WebAddress, rest: float = REST_SECONDS
) -> AsyncIterator[Running]:
    """The pages are served even while the broker is away."""
    with contextlib.closing(Store(data / "hub")) as store:
        hub, login = Hub(store, broker, rest), Login(data / "hub")
        site = Site(hub, login)
        async with (
            alongside(hub.run()),
            alongside(site.feed.run()),
            listening(site.app, address) as site.address,
        ):
            yield Running(hub, login, site.address)


async def serve_hub(data: Path, broker: BrokerAddress, address: WebAddress, rest: float) -> None:
    async with running_hub(data, broker, address, rest) as running:
        collect_seldom()
        running.announce()
        await asyncio.Event().wait()
