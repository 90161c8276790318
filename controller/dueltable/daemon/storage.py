"""The table's state as bytes. Every release must go on reading what earlier ones wrote here."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields
from functools import cache
from typing import Any, NamedTuple, get_type_hints

from pydantic import TypeAdapter

from dueltable.daemon.packing import pack, unpack
from dueltable.games.registry import find_game
from dueltable.games.setup import Setup
from dueltable.messages.errors import DuelTableError
from dueltable.messages.wire import Json, encode
from dueltable.referee.window import HeardFlick
from dueltable.table.state import Amendment, MatchInfo, Step, TableState
from dueltable.table.trail import Mark

_TIMELINE = ("match", "head", "redo", "amendment")
_HEARD: TypeAdapter[HeardFlick | None] = TypeAdapter(HeardFlick | None)
_TRAIL: TypeAdapter[list[Mark]] = TypeAdapter(list[Mark])
_SMALL_PART = 1200


class StepRow(NamedTuple):
    number: int
    match: str
    parent: int | None
    undo_to: int | None
    command: str
    data: bytes


@cache
def _adapters() -> dict[str, TypeAdapter[Any]]:
    types = get_type_hints(TableState)
    stored = (f.name for f in fields(TableState) if f.compare and f.name not in _TIMELINE)
    return {name: TypeAdapter(types[name]) for name in stored}


def _pack_part(data: bytes) -> bytes:
    """A part is written over its last version, so compressing a small one saves nothing."""
    return pack(data) if len(data) > _SMALL_PART else data


def changed_parts(state: TableState, stored: TableState | None) -> Iterator[tuple[str, bytes]]:
    """Only what differs is written again, to spare the SD card."""
    for name, adapter in _adapters().items():
        value = getattr(state, name)
        if stored is None or value is not getattr(stored, name):
            yield name, _pack_part(adapter.dump_json(value))
    if stored is None or any(getattr(state, n) is not getattr(stored, n) for n in _TIMELINE):
        amendment = state.amendment
        timeline = {
            "match": state.match and state.match.id,
            "head": state.head and state.head.number,
            "redo": [step.number for step in state.redo],
            "amendment": amendment and [amendment.head.number, amendment.rest, amendment.problem],
        }
        yield "timeline", _pack_part(encode(timeline))


def step_row(match: MatchInfo, step: Step) -> StepRow:
    data = {
        "version": match.game.state_version,
        "game": match.game.save(step.game_state),
        "log": step.log,
        "ruling": step.ruling,
        "heard": _HEARD.dump_python(step.heard, mode="json"),
        "amended": step.amended,
        "by_bot": step.by_bot,
        "revealed": step.revealed,
        **({} if step.last_round is None else {"last_round": step.last_round}),
    }
    parent, undo_to = (other.number if other else None for other in (step.parent, step.undo_to))
    command = encode(step.command).decode()
    return StepRow(step.number, match.id, parent, undo_to, command, pack(encode(data)))


def step_data(blob: bytes) -> Json:
    data: Json = json.loads(unpack(blob))
    return data


def pack_input(body: str, effects: Json) -> bytes:
    return pack(encode(effects) + b"\n" + body.encode())


def unpack_input(blob: bytes) -> tuple[str, Json]:
    effects, _, body = unpack(blob).partition(b"\n")
    return body.decode(), json.loads(effects)


def trail_data(trail: Sequence[Mark]) -> list[Json]:
    marks: list[Json] = _TRAIL.dump_python(list(trail), mode="json", exclude_none=True)
    return marks


def reachable_steps(state: TableState) -> list[Step]:
    found: dict[int, Step] = {}
    unseen = [state.head, *state.redo, state.amendment.head if state.amendment else None]
    while unseen:
        if (step := unseen.pop()) and step.number not in found:
            found[step.number] = step
            unseen += [step.parent, step.undo_to]
    return list(found.values())


def stored_match(parts: Mapping[str, bytes]) -> str | None:
    match: str | None = json.loads(unpack(parts["timeline"]))["match"]
    return match


def restore_state(parts: Mapping[str, bytes], rows: Iterable[StepRow]) -> TableState:
    """`rows` are the current match's steps, oldest first. An absent part takes its default."""
    adapters = _adapters()
    state = TableState(
        **{n: adapters[n].validate_json(unpack(blob)) for n, blob in parts.items() if n in adapters}
    )
    timeline = json.loads(unpack(parts["timeline"]))
    steps: dict[int | None, Step] = {}
    for row in rows:
        command = json.loads(row.command)
        if state.match is None:
            state.match = MatchInfo(
                row.match, find_game(command["game"]), Setup.model_validate(command)
            )
        steps[row.number] = _restore_step(state.match, row, command, steps)
    if timeline["match"]:
        state.head = steps[timeline["head"]]
        state.redo = tuple(steps[number] for number in timeline["redo"])
    if timeline["amendment"]:
        head, rest, problem = timeline["amendment"]
        state.amendment = Amendment(steps[head], tuple(rest), problem)
    return state


def _restore_step(
    match: MatchInfo, row: StepRow, command: Json, earlier: Mapping[int | None, Step]
) -> Step:
    data = step_data(row.data)
    if data["version"] > match.game.state_version:
        raise DuelTableError(f"The last match was saved by a newer {match.game.title}. Upgrade it.")
    return Step(
        row.number,
        None if row.parent is None else earlier[row.parent],
        None if row.undo_to is None else earlier[row.undo_to],
        command,
        match.game.restore(match.setup, data["game"], data["version"]),
        tuple(data["log"]),
        data["ruling"],
        _HEARD.validate_python(data["heard"]),
        data["amended"],
        data.get("by_bot", False),
        data.get("revealed", False),
        last_round=data.get("last_round"),
    )
