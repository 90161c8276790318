"""The table's state as bytes. Every release must go on reading what earlier ones wrote here."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import fields
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple, get_type_hints

from pydantic import TypeAdapter, ValidationError

from dueltable.errors import DuelTableError, quote
from dueltable.games.registry import find_game
from dueltable.games.setup import Setup
from dueltable.messages.live_map import Map
from dueltable.messages.wire import Json, encode
from dueltable.referee.evidence import FlickEvidence
from dueltable.storage.compression import pack, unpack
from dueltable.table.flick_machine import FlickState
from dueltable.table.state import Amendment, MatchInfo, Shelved, Step, TableState
from dueltable.table.trace import TraceEntry

_TIMELINE = ("match", "head", "redo", "amendment", "shelved")
_STORED_AS = {
    "flicks.window": "window",
    "flicks.pending": "waiting",
    "flicks.question": "question",
    "flicks.entry": "entry",
    "flicks.reruling": "reruling",
    "back_button": "held_back",
    "camera": "watch",
    "live_map": "chart",
}
_HEARD: TypeAdapter[FlickEvidence | None] = TypeAdapter(FlickEvidence | None)
_TRACE: TypeAdapter[list[TraceEntry]] = TypeAdapter(list[TraceEntry])
_UNKNOWN_KEY = ("extra_forbidden", "unexpected_keyword_argument")
SUMMARY = "summary"
"""The part that says how far the journal got, with the sum of the others' checksums."""
_SMALL_PART = 1200
_SELDOM_SET = ("seat", "conceded", "forfeited")


class UnknownPart(DuelTableError):
    def __init__(self, name: str) -> None:
        super().__init__(
            f"The journal holds {quote(name)}, which this Duel Table does not know. "
            "A newer one wrote it. Upgrade to open it."
        )


class StepRow(NamedTuple):
    number: int
    match: str
    parent: int | None
    undo_to: int | None
    command: str
    data: bytes


RowsOf = Callable[[str | None, int | None], Iterable[StepRow]]
"""A match's steps, oldest first, and no later ones than that if a step is given."""


@cache
def _parts() -> dict[str, tuple[Callable[[TableState], Any], TypeAdapter[Any]]]:
    """By the name under which each is stored: how to get it from the state, and its type."""
    types = get_type_hints(TableState)
    stored = (f.name for f in fields(TableState) if f.compare and f.name not in _TIMELINE)
    paths = {name: types[name] for name in stored if name != "flicks"}
    paths |= {f"flicks.{name}": hint for name, hint in get_type_hints(FlickState).items()}
    return {
        _STORED_AS.get(path, path): (attrgetter(path), TypeAdapter(hint))
        for path, hint in paths.items()
    }


def _pack_part(data: bytes) -> bytes:
    """A part is written over its last version, so compressing a small one saves nothing."""
    return pack(data) if len(data) > _SMALL_PART else data


def changed_parts(state: TableState, stored: TableState | None) -> Iterator[tuple[str, bytes]]:
    """Only what differs is written again, to spare the SD card."""
    for name, (part_of, adapter) in _parts().items():
        value = part_of(state)
        if stored is None or value is not part_of(stored):
            yield name, _pack_part(adapter.dump_json(value, by_alias=True))
    if stored is None or any(getattr(state, n) is not getattr(stored, n) for n in _TIMELINE):
        amendment = state.amendment
        timeline = {
            "match": state.match and state.match.id,
            "head": state.head and state.head.number,
            "redo": [step.number for step in state.redo],
            "amendment": amendment and [amendment.head.number, amendment.rest, amendment.problem],
            "shelved": [
                [each.head.match.id, each.head.number, each.map and each.map.dump()]
                for each in state.shelved
            ],
        }
        yield "timeline", _pack_part(encode(timeline))


def step_row(step: Step) -> StepRow:
    match = step.match
    data = {
        "version": match.game.state_version,
        "game": match.game.save(step.game_state),
        "log": step.log,
        "ruling": step.ruling,
        "heard": _HEARD.dump_python(step.evidence, mode="json", by_alias=True),
        "amended": step.amended,
        "by_bot": step.by_bot,
        "revealed": step.revealed,
        **({} if step.last_round is None else {"last_round": step.last_round}),
        **{name: value for name in _SELDOM_SET if (value := getattr(step, name))},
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


def trace_data(trace: Sequence[TraceEntry]) -> list[Json]:
    marks: list[Json] = _TRACE.dump_python(
        list(trace), mode="json", by_alias=True, exclude_none=True
    )
    return marks


def reachable_steps(state: TableState) -> list[Step]:
    found: dict[int, Step] = {}
    unseen = [state.head, *state.redo, state.amendment.head if state.amendment else None]
    unseen += [each.head for each in state.shelved]
    while unseen:
        if (step := unseen.pop()) and step.number not in found:
            found[step.number] = step
            unseen += [step.parent, step.undo_to]
    return list(found.values())


def restore_state(parts: Mapping[str, bytes], rows_of: RowsOf) -> TableState:
    """An absent part takes its default."""
    state = _without_timeline(parts)
    timeline = json.loads(unpack(parts["timeline"]))
    steps = restore_steps(rows_of(timeline["match"], None))
    state.shelved = tuple(
        Shelved(restore_steps(rows_of(match, head))[head], places and Map.model_validate(places))
        for match, head, places in timeline.get("shelved", ())
    )
    if timeline["match"]:
        state.head = steps[timeline["head"]]
        state.match = state.head.match
        state.redo = tuple(steps[number] for number in timeline["redo"])
    if timeline["amendment"]:
        head, rest, problem = timeline["amendment"]
        state.amendment = Amendment(steps[head], tuple(rest), problem)
    return state


def restore_steps(rows: Iterable[StepRow]) -> dict[int | None, Step]:
    """Of one match, oldest first."""
    steps: dict[int | None, Step] = {}
    match = None
    for row in rows:
        command = json.loads(row.command)
        if match is None:
            match = MatchInfo(row.match, find_game(command["game"]), Setup.model_validate(command))
        steps[row.number] = _restore_step(match, row, command, steps)
    return steps


def _without_timeline(parts: Mapping[str, bytes]) -> TableState:
    """To skip what is not known here would silently reset it."""
    paths, known = {stored: path for path, stored in _STORED_AS.items()}, _parts()
    values: Json = {}
    flicks: Json = {}
    for name in parts.keys() - {"timeline", SUMMARY}:
        if name not in known:
            raise UnknownPart(name)
        try:
            value = known[name][1].validate_json(unpack(parts[name]), extra="forbid")
        except ValidationError as error:
            if all(each["type"] in _UNKNOWN_KEY for each in error.errors()):
                raise UnknownPart(f"{name}.{error.errors()[0]['loc'][-1]}") from None
            raise
        owner, _, field = paths.get(name, name).rpartition(".")
        (flicks if owner else values)[field] = value
    return TableState(**values, flicks=FlickState(**flicks))


def _restore_step(
    match: MatchInfo, row: StepRow, command: Json, earlier: Mapping[int | None, Step]
) -> Step:
    data = step_data(row.data)
    if data["version"] > match.game.state_version:
        raise DuelTableError(f"The last match was saved by a newer {match.game.title}. Upgrade it.")
    parent = None if row.parent is None else earlier[row.parent]
    match = parent.match if parent else match
    if command["do"] == "name-seat":
        match = match.renamed(command["player"], command["name"])
    return Step(
        row.number,
        match,
        parent,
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
        seat=data.get("seat"),
        conceded=tuple(data.get("conceded", ())),
        forfeited=data.get("forfeited", False),
    )
