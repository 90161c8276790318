"""Carries a phone's command to the daemon, as its seat and in its match, and the result back."""

import hashlib
from collections import Counter

from dueltable.bus.commands import CommandSender
from dueltable.errors import Refusal
from dueltable.messages.results import Accepted, Refused
from dueltable.messages.wire import MAX_BYTES, Json, encode
from dueltable.services.phones.seat_store import new_secret
from dueltable.services.phones.seating import SeatStatus
from dueltable.services.web.site import Denial

ANSWER_SECONDS = 4.0
MOST_AT_ONCE = 8
"""For each seat, so that no phone can bury the table in commands."""


def stamped(command: Json, status: SeatStatus) -> Json:
    """The id is made from the token, so a retry is applied once and no seat can name another's."""
    if command.get("seat") not in (None, status.seat):
        raise Denial(403, "not-your-seat", f"This phone plays seat {status.seat} only.")
    if status.match_seats.match and command.get("match") not in (None, status.match_seats.match):
        raise Denial(409, "stale", "This phone has no seat in that match.")
    given = command.get("id")
    mixed = encode([status.holder.token, new_secret() if given is None else given])
    envelope = {"id": f"web-{hashlib.sha256(mixed).hexdigest()[:32]}", "seat": status.seat}
    whole = command | envelope | {"match": status.match_seats.match}
    if len(encode(whole)) > MAX_BYTES:
        raise Refusal("too-large", "The command is too large.")
    return whole


def naming(seat: str, name: str) -> Json:
    return {"do": "name-seat", "player": seat, "name": name or None}


class Relay:
    def __init__(self, commands: CommandSender) -> None:
        self._commands = commands
        self._waiting: Counter[str] = Counter()

    async def ask(self, seat: str, command: Json) -> Accepted | Refused:
        if self._waiting[seat] >= MOST_AT_ONCE:
            raise Denial(429, "busy", "Wait for the table to answer.")
        self._waiting[seat] += 1
        try:
            return await self._commands.send(command, ANSWER_SECONDS)
        except TimeoutError:
            raise Denial(504, "no-answer", "The table did not answer.") from None
        finally:
            self._waiting[seat] -= 1
