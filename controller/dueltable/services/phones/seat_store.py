"""Who holds which seat, as it is stored, so that a restart unseats nobody."""

import logging
import os
import secrets
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

log = logging.getLogger(__name__)


def new_secret() -> str:
    return secrets.token_urlsafe(24)


class Holder(BaseModel):
    phone: str
    """A digest of the key that the phone made up for itself."""
    token: str = Field(default_factory=new_secret)
    name: str = ""
    """The seat's name in its match; before that match, the name that the player expects."""
    kept: bool = False
    """It was carried over from the last match, and not scanned."""
    seen_at: float = 0


class MatchSeats(BaseModel):
    """The phones of one match. Its join codes are made from `secret`."""

    match: str | None = None
    secret: str = Field(default_factory=new_secret)
    holders: dict[str, Holder] = {}
    changes: dict[str, int] = {}
    """How often each seat was given up. Each time, its code changes."""
    began_at: float = 0
    ended_at: float | None = None


class StoredSeats(BaseModel):
    former: MatchSeats = Field(default_factory=MatchSeats)
    current: MatchSeats = Field(default_factory=MatchSeats)
    coming: MatchSeats = Field(default_factory=MatchSeats)


class SeatFile:
    """Play goes on without it, whatever befalls it: at worst, players scan again."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._failing = False

    def load(self) -> StoredSeats:
        try:
            return StoredSeats.model_validate_json(self._path.read_bytes())
        except FileNotFoundError:
            pass
        except (OSError, ValidationError) as error:
            cause = error.strerror if isinstance(error, OSError) else "it is damaged"
            log.warning("%s cannot be read: %s. Phones must scan again.", self._path, cause)
        return StoredSeats()

    def save(self, stored: StoredSeats) -> None:
        draft = self._path.with_name(f"{self._path.name}.part")
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            draft.unlink(missing_ok=True)
            with open(draft, "xb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
                file.write(stored.model_dump_json().encode())
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self._path)
        except OSError as error:
            if not self._failing:
                log.warning(
                    "%s cannot be written: %s. After a restart, phones must scan again.",
                    self._path,
                    error.strerror,
                )
            self._failing = True
        else:
            self._failing = False
