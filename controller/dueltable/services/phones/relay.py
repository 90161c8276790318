"""Carries a phone's command to the daemon, as its seat and in its match, and the result back."""

import asyncio
import hashlib
from collections.abc import Callable

from dueltable.errors import Refusal
from dueltable.messages.wire import MAX_BYTES, Json, encode
from dueltable.services.phones.seat_store import new_secret
from dueltable.services.phones.seating import SeatStatus
from dueltable.services.web.site import Denial

ANSWER_SECONDS = 4.0
MOST_AT_ONCE = 8
"""For each seat, so that no phone can bury the table in commands."""


def stamped(command: Json, place: SeatStatus) -> Json:
    """The id is made from the token, so a retry is applied once and no seat can name another's."""
    if command.get("seat") not in (None, place.seat):
        raise Denial(403, "not-your-seat", f"This phone plays seat {place.seat} only.")
    if place.sitting.match and command.get("match") not in (None, place.sitting.match):
        raise Denial(409, "stale", "This phone has no seat in that match.")
    given = command.get("id")
    mixed = encode([place.holder.token, new_secret() if given is None else given])
    envelope = {"id": f"web-{hashlib.sha256(mixed).hexdigest()[:32]}", "seat": place.seat}
    whole = command | envelope | {"match": place.sitting.match}
    if len(encode(whole)) > MAX_BYTES:
        raise Refusal("too-large", "The command is too large.")
    return whole


def naming(seat: str, name: str) -> Json:
    return {"id": f"web-{new_secret()}", "do": "name-seat", "player": seat, "name": name or None}


class Relay:
    def __init__(self, publish: Callable[[str, object], None]) -> None:
        self._publish = publish
        self._waiting: dict[asyncio.Future[Json], tuple[str, str]] = {}

    async def ask(self, seat: str, command: Json) -> Json:
        if sum(asker == seat for asker, _ in self._waiting.values()) >= MOST_AT_ONCE:
            raise Denial(429, "busy", "Wait for the table to answer.")
        answer: asyncio.Future[Json] = asyncio.get_running_loop().create_future()
        self._waiting[answer] = (seat, command["id"])
        try:
            self._publish("command", command)
            return await asyncio.wait_for(answer, ANSWER_SECONDS)
        except TimeoutError:
            raise Denial(504, "no-answer", "The table did not answer.") from None
        finally:
            del self._waiting[answer]

    def receive(self, result: Json) -> None:
        for answer, (_, command_id) in self._waiting.items():
            if result.get("id") == command_id and not answer.done():
                answer.set_result(result)
