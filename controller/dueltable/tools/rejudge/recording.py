"""A match as JSON Lines: a heading, every step of the game, and every input with its trace."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from dueltable import __version__
from dueltable.errors import DuelTableError, Refusal
from dueltable.games.registry import find_game
from dueltable.games.setup import Setup
from dueltable.messages.wire import Json
from dueltable.referee.evidence import FlickEvidence
from dueltable.storage.history import WholeMatch
from dueltable.table.match.table_rules import apply
from dueltable.table.state import MatchInfo, Step
from dueltable.table.trace import Checkpoint, TraceEntry
from dueltable.text_files import read_text
from dueltable.validation import parse

FORMAT = "dueltable-recording"
VERSION = 1
_MAKE_ONE = "Make one with `dueltable export MATCH --readings`."


class _Heading(BaseModel):
    v: Literal[1]
    match: str
    lines: int


class _StepLine(BaseModel):
    step: int
    parent: int | None
    undo_to: int | None
    command: Json
    heard: FlickEvidence | None
    amended: bool


class _InputLine(BaseModel):
    topic: str
    trail: list[TraceEntry] = []


@dataclass
class Recording:
    match: MatchInfo
    steps: dict[int, Step]
    trace: list[TraceEntry] = field(default_factory=list)
    """It opens with a whole Standing."""


def recording_lines(match: WholeMatch) -> Iterator[Json]:
    opening = match.inputs[0].get("trail", []) if match.inputs else []
    if not any("layout" in entry for entry in opening):
        raise DuelTableError(
            "The journal does not hold that match's readings from its start, so it cannot be "
            "judged again. Without --readings, its commands can still be exported."
        )
    lines = 1 + len(match.steps) + len(match.inputs)
    yield {"format": FORMAT, "v": VERSION, "dueltable": __version__, **match.labels, "lines": lines}
    yield from match.steps
    yield from match.inputs


def load_recording(path: Path) -> Recording:
    lines = [(n, line) for n, line in enumerate(read_text(path).split("\n"), 1) if line.strip()]
    if not lines:
        raise DuelTableError(f"{path}: is empty. {_MAKE_ONE}")
    number = lines[0][0]
    try:
        heading = _heading(lines[0][1])
        recording = None
        for number, line in lines[1:]:  # noqa: B007 - the error below names the line
            recording = _take(recording, heading, _decode(line))
    except Refusal as refusal:
        raise DuelTableError(f"{path}: line {number}: {refusal.message}") from None
    if len(lines) != heading.lines or recording is None or not recording.trace:
        raise DuelTableError(
            f"{path}: has {len(lines)} lines where its heading promises {heading.lines}, "
            "or lacks the match's start. Export it again."
        )
    return recording


def _decode(line: str) -> Json:
    try:
        value = json.loads(line.lstrip("\ufeff"))
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, dict):
        raise Refusal("bad-json", f"a recording has one JSON object on each line. {_MAKE_ONE}")
    return value


def _heading(line: str) -> _Heading:
    heading = _decode(line)
    if heading.get("format") != FORMAT:
        raise Refusal("bad-recording", f"this is not a recording's heading. {_MAKE_ONE}")
    if isinstance(version := heading.get("v"), int) and version > VERSION:
        raise Refusal(
            "bad-recording",
            f"a newer Duel Table made this recording (version {version}; this one reads up to "
            f"{VERSION}). Upgrade to judge it.",
        )
    return parse(_Heading, heading, "heading")


def _take(recording: Recording | None, heading: _Heading, line: Json) -> Recording:
    if recording is None:
        command = parse(_StepLine, line, "first step").command
        game, setup = find_game(str(command.get("game"))), parse(Setup, command, "start")
        recording = Recording(MatchInfo(heading.match, game, setup), {})
    if "step" in line:
        step = _replayed(recording, parse(_StepLine, line, "step"))
        recording.steps[step.number] = step
        return recording
    for entry in parse(_InputLine, line, "input").trail:
        if isinstance(entry, Checkpoint):
            _step_numbered(recording, entry.head)
        whole = isinstance(entry, Checkpoint) and entry.config and entry.calibration
        if recording.trace or whole:
            recording.trace.append(entry)
    return recording


def _replayed(recording: Recording, line: _StepLine) -> Step:
    command = line.command
    parent, undo_to = (
        None if number is None else _step_numbered(recording, number)
        for number in (line.parent, line.undo_to)
    )
    if not isinstance(command.get("do"), str) or (line.amended and undo_to is None):
        raise Refusal("bad-recording", "the step is incomplete.")
    if parent is None:
        match = recording.match
        after = Step(0, match, None, None, command, match.game.start(match.setup)[0], ())
    else:
        after = parent if command["do"] in ("abandon", "time") else apply(parent, command)[0]
    return replace(
        after,
        number=line.step,
        parent=parent,
        undo_to=undo_to,
        command=command,
        evidence=line.heard,
        amended=line.amended,
    )


def _step_numbered(recording: Recording, number: int) -> Step:
    if number not in recording.steps:
        raise Refusal("bad-recording", f"no earlier line gives step {number}.")
    return recording.steps[number]
