"""The names in stored matches, as renames, merges and forgetting have left them."""

import sqlite3
from bisect import bisect_left

from pydantic import TypeAdapter

from dueltable.storage.compression import unpack
from dueltable.storage.rows import checked
from dueltable.table.regulars import NameChange, is_guest, key_of, name_now


def stored_part(db: sqlite3.Connection, name: str) -> bytes | None:
    found = checked("parts", db.execute("SELECT * FROM parts WHERE name = ?", [name]))
    return unpack(found[0][1]) if found else None


class Names:
    def __init__(self, db: sqlite3.Connection) -> None:
        stored = stored_part(db, "name_changes") or b"[]"
        self.changes = TypeAdapter(list[NameChange]).validate_json(stored)
        self._made_at = sorted(change.steps_made for change in self.changes)
        self._known: dict[tuple[str, int], tuple[str | None, str | None]] = {}

    def now(self, name: str, first_step: int) -> tuple[str | None, str | None]:
        """The name, unless it is forgotten, and the player's key, unless that is a guest."""
        # The answer is the same for all the matches that began between two changes.
        asked = name, bisect_left(self._made_at, first_step)
        if asked not in self._known:
            now = name_now(name, first_step, self.changes)
            self._known[asked] = now, None if now is None or is_guest(now) else key_of(now)
        return self._known[asked]
