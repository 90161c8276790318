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
    _write_line(path, "w", made := make())
    return made, True


def _write_line(path: Path, mode: str, line: str) -> None:
    try:
        with open(path, mode, opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(line + "\n")
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise DuelTableError(f"{path}: cannot be written: {error.strerror}.") from None


class Login:
    """A token is signed. It outlasts a restart, but not a log-out or a new password."""

    def __init__(self, folder: Path, clock: Callable[[], float] = time.time) -> None:
        self.file = folder / "password"
        self.password, self.is_new = _kept_or_new(self.file, _new_password)
        # With the password alone as the key, forged tokens would be guesses that nothing limits.
        self._key = (_kept_or_new(folder / "key", secrets.token_hex)[0] + self.password).encode()
        self._clock = clock
        self._revoked_file = revoked = folder / "logged-out"
        self._revoked = set(read_text(revoked).split() if revoked.exists() else ())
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
        return self._token(f"{int(now + _TOKEN_SECONDS)}.{secrets.token_hex(8)}")

    def accepts(self, token: str) -> bool:
        login = token.rpartition(".")[0]
        signed = token.isascii() and hmac.compare_digest(token, self._token(login))
        return signed and login not in self._revoked and int(login.split(".")[0]) > self._clock()

    def revoke(self, token: str) -> None:
        self._revoked.add(login := token.rpartition(".")[0])
        _write_line(self._revoked_file, "a", login)

    def _token(self, login: str) -> str:
        return f"{login}.{hmac.new(self._key, login.encode(), 'sha256').hexdigest()}"
