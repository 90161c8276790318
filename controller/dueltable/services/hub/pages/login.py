"""The organiser's password, and the tokens that it buys."""

import hmac
import math
import os
import secrets
import time
from collections.abc import Callable
from pathlib import Path

from dueltable.errors import DuelTableError
from dueltable.services.web.site import Denial
from dueltable.text_files import read_text

ATTEMPTS = 5
"""Wrong passwords from one address within the window."""
WINDOW_SECONDS = 60.0
_TOKEN_SECONDS = 24 * 3600
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def _new_password() -> str:
    """59 bits, with no letters that look alike."""
    return "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(3))


def _kept_or_new(path: Path, make: Callable[[], str]) -> tuple[str, bool]:
    if path.exists() and (kept := read_text(path).strip()):
        return kept, False
    try:
        with open(path, "w", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write((made := make()) + "\n")
    except OSError as error:
        raise DuelTableError(f"{path}: cannot be written: {error.strerror}.") from None
    return made, True


class Login:
    """Tokens are signed, not stored: they outlast a restart, and not a change of password."""

    def __init__(self, folder: Path, clock: Callable[[], float] = time.time) -> None:
        self.file = folder / "password"
        self.password, self.is_new = _kept_or_new(self.file, _new_password)
        # With the password alone as the key, forged tokens would be guesses that nothing limits.
        self._key = (_kept_or_new(folder / "key", secrets.token_hex)[0] + self.password).encode()
        self._clock = clock
        self._failures: dict[str, list[float]] = {}

    def attempt(self, password: str, address: str) -> str:
        now = self._clock()
        self._failures = {
            who: recent
            for who, times in self._failures.items()
            if (recent := [at for at in times if 0 <= now - at < WINDOW_SECONDS])
        }
        failures = self._failures.setdefault(address, [])
        if len(failures) >= ATTEMPTS:
            wait = math.ceil(failures[0] + WINDOW_SECONDS - now)
            raise Denial(429, "too-many", f"Too many wrong passwords. Try again in {wait} s.")
        if not hmac.compare_digest(password.strip().encode(), self.password.encode()):
            failures.append(now)
            raise Denial(401, "wrong-password", "That is not the password.")
        return self._token(str(int(now + _TOKEN_SECONDS)))

    def accepts(self, token: str) -> bool:
        expiry = token.partition(".")[0]
        signed = token.isascii() and hmac.compare_digest(token, self._token(expiry))
        return signed and int(expiry) > self._clock()

    def _token(self, expiry: str) -> str:
        return f"{expiry}.{hmac.new(self._key, expiry.encode(), 'sha256').hexdigest()}"
