"""Where a broker listens."""

from dataclasses import dataclass, field
from urllib.parse import quote, unquote, urlsplit

from dueltable.errors import UsageError

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 1883


@dataclass(frozen=True)
class BrokerAddress:
    host: str = LOOPBACK
    port: int = DEFAULT_PORT
    username: str | None = None
    password: str | None = field(default=None, repr=False)

    @classmethod
    def parse(cls, url: str) -> "BrokerAddress":
        try:
            parts = urlsplit(url if "://" in url else f"mqtt://{url}")
            if parts.scheme != "mqtt" or not parts.hostname or parts.path.strip("/"):
                raise ValueError(url)
            parts.hostname.encode("idna")
            return cls(
                parts.hostname,
                parts.port or DEFAULT_PORT,
                parts.username and unquote(parts.username),
                parts.password and unquote(parts.password),
            )
        except ValueError:
            raise UsageError(
                "--broker should look like mqtt://HOST:PORT or mqtt://USER:PASSWORD@HOST:PORT."
            ) from None

    @classmethod
    def if_given(cls, url: str | None) -> "BrokerAddress | None":
        return cls.parse(url) if url else None

    def __str__(self) -> str:
        """Safe to print: it leaves the account out."""
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"mqtt://{host}:{self.port}"

    def with_account(self) -> str:
        if self.username is None:
            return str(self)
        account = f"{quote(self.username, safe='')}:{quote(self.password or '', safe='')}@"
        return str(self).replace("://", f"://{account}", 1)
