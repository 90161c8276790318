"""Where a web server listens, and the address at which a phone finds it."""

import ipaddress
import socket
from dataclasses import dataclass
from urllib.parse import urlsplit

from dueltable.bus.address import LOOPBACK
from dueltable.errors import UsageError, quote

DEFAULT_PORT = 8080
_EVERYWHERE = ("0.0.0.0", "::")
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "tap", "utun", "wg", "zt")


@dataclass(frozen=True)
class WebAddress:
    host: str = LOOPBACK
    port: int = DEFAULT_PORT

    @classmethod
    def parse(cls, text: str, flag: str = "--web", port: int = DEFAULT_PORT) -> "WebAddress":
        """HOST:PORT, or either alone. Without a host it is loopback; port 0 is any free one."""
        try:
            parts = urlsplit(f"//:{text}" if text.isdecimal() else f"//{text}")
            host = parts.hostname or LOOPBACK
            if not text or parts.netloc.lstrip(":") != text.lstrip(":") or parts.username:
                raise ValueError(text)
            if not all(letter.isalnum() or letter in ".-_:" for letter in host):
                raise ValueError(text)
            host.encode("idna")
            return cls(host, port if parts.port is None else parts.port)
        except ValueError:
            raise UsageError(
                f"{flag} should look like 0.0.0.0:{port} (for the whole network) or "
                f"{LOOPBACK}:{port}, not {quote(text)}."
            ) from None

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def is_loopback(self) -> bool:
        try:
            return ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"

    @property
    def url(self) -> str:
        return f"http://{self}"

    def as_others_see_it(self) -> "WebAddress":
        """Ask again from time to time: a Pi often joins its Wi-Fi after its services start."""
        if self.host not in _EVERYWHERE:
            return self
        return WebAddress(next(iter(network_addresses()), LOOPBACK), self.port)


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be shared with a phone first."""
    import psutil

    try:
        interfaces, stats = psutil.net_if_addrs(), psutil.net_if_stats()
    except OSError:
        return []
    found = []
    for name, entries in interfaces.items():
        if name in stats and not stats[name].isup:
            continue
        for entry in entries:
            if entry.family == socket.AF_INET:
                address = ipaddress.ip_address(entry.address)
                wireless = name.lower().startswith(("wl", "wi-fi", "ap", "uap"))
                unlikely = name.startswith(_VIRTUAL) or address.is_link_local
                if not address.is_loopback:
                    found.append((unlikely, not address.is_private, not wireless, str(address)))
    return [address for *_, address in sorted(found)]
