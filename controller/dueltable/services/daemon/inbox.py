"""Reads messages from the bus as inputs for the table's step."""

import contextlib
import json
from typing import NamedTuple

from dueltable.bus.client import Message
from dueltable.errors import Refusal
from dueltable.messages.readings import Heard, Reading
from dueltable.messages.wire import MAX_BYTES, decode, encode
from dueltable.services.daemon import hub_commands
from dueltable.table.step import Command, DeviceReading, Input
from dueltable.validation import parse

_KEPT_OF_BAD_INPUT = 1000
_LONGEST_ID = 200


class Arrival(NamedTuple):
    topic: str
    given: Input | Refusal
    body: str = ""
    command_id: str | float | None = None

    @property
    def answered_on(self) -> str | None:
        return {"command": "result", hub_commands.COMMANDS: hub_commands.RESULTS}.get(self.topic)

    @property
    def key(self) -> str | None:
        """The hub's ids are kept apart, or repeating a player's would fetch that one's answer."""
        if self.command_id is None:
            return None
        return "hub " * (self.topic == hub_commands.COMMANDS) + encode(self.command_id).decode()


def read(message: Message) -> Arrival:
    topic, payload = message.topic, message.payload
    if topic == hub_commands.COMMANDS:
        return read(message._replace(topic="command"))._replace(topic=topic)
    family, _, device = topic.partition("/")
    if family == "reading" and len(payload) <= MAX_BYTES:
        # Readings are most of the traffic. Only a bad one takes the long way, for its message.
        with contextlib.suppress(ValueError):
            return Arrival(
                topic, DeviceReading(device, Reading.model_validate_json(payload)), payload.decode()
            )
    command_id = None
    try:
        body = decode(payload)
        given: Input
        if family == "command":
            given, command_id = Command(body), _usable_id(body.get("id"))
            if command_id is None:
                raise Refusal(
                    "bad-command", 'A command needs a unique "id": short text or a number.'
                )
        elif family == "heard":
            given = parse(Heard, body, topic, "bad-reading")
        else:
            given = DeviceReading(device, parse(Reading, body, topic, "bad-reading"))
    except Refusal as refusal:
        if family == "command":
            command_id = _salvage_id(payload)
        return Arrival(
            topic, refusal, payload[:_KEPT_OF_BAD_INPUT].decode(errors="replace"), command_id
        )
    return Arrival(topic, given, payload.decode(errors="replace"), command_id)


def _usable_id(value: object) -> str | float | None:
    if isinstance(value, str):
        return value if 0 < len(value) <= _LONGEST_ID and value.isprintable() else None
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    return value if abs(value) < 2**128 else None


def _salvage_id(payload: bytes) -> str | float | None:
    """So that the sender of a command that is too large or too odd still gets its answer."""
    try:
        return _usable_id(json.loads(payload[: 64 * MAX_BYTES])["id"])
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
