"""Applies a script of commands to a table that has no bus, sensors or panels."""

from collections.abc import Callable

from dueltable.errors import DuelTableError, Refusal, quote
from dueltable.messages.wire import Json, decode, encode
from dueltable.table.config import CardLibrary, TableConfig
from dueltable.table.state import TableState
from dueltable.table.step import Command, step
from dueltable.table_file.model import TableFile


def replay(
    script: str, salt: str, warn: Callable[[str], None], card_library: CardLibrary | None = None
) -> TableState:
    """`script` is JSON Lines. The salt gives the seed of any match that names none."""
    config = TableConfig.of(TableFile(), lobby=False, card_library=card_library)
    state = TableState(epoch="replay", salt=salt)
    seen: set[bytes] = set()
    for number, line in enumerate(script.split("\n"), 1):
        if not (line := line.strip().lstrip("\ufeff")):
            continue
        try:
            command = _decoded(line)
        except Refusal as refusal:
            raise DuelTableError(f"line {number}: {refusal.message}") from None
        if "id" in command:
            if (key := encode(command["id"])) in seen:
                continue
            seen.add(key)
        stepped = step(config, state, Command(command), now=number)
        if stepped.refusal:
            raise DuelTableError(f"line {number}: {stepped.refusal.message}")
        state = stepped.state
        for event in stepped.events:
            if event.kind == "notice" and command["do"] == "start":
                warn(f"line {number}: {event.text}")
        if warning := _other_rules(state, command):
            warn(f"line {number}: {warning}")
    if state.match is None:
        raise DuelTableError(
            'The script starts no match. Its first line should be {"do": "start", …}.'
        )
    return state


def _decoded(line: str) -> Json:
    """An exported `start` holds its cards, and so may be larger than the bus allows."""
    command = decode(line, len(line))
    return command if command.get("do") == "start" and "cards" in command else decode(line)


def _other_rules(state: TableState, command: Json) -> str | None:
    if command["do"] != "start" or state.match is None:
        return None
    now = state.match.game.rules_version
    if command.get("rules", now) == now:
        return None
    then = quote(command["rules"])
    return f"it was played under rules version {then}, and may go differently under version {now}."
