"""Holds the journal to the ledger, once play has stopped."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from dueltable.errors import DuelTableError
from dueltable.messages.wire import Json, encode
from dueltable.storage import history
from dueltable.storage.data_folder import TableFiles
from dueltable.table.replay import replay
from dueltable.table.view import view
from dueltable.tools.bench.faults.ledger import Ledger, Signal, outcome
from dueltable.tools.bench.faults.stored_rows import Rows, head_at, heads, inputs_among, read_rows


class Findings(NamedTuple):
    lost: list[str]
    doubled: list[str]
    readings: int
    unheard: int
    """Lines that a node sent into a fault, and that nobody acknowledged."""


def audit(files: TableFiles, ledger: Ledger) -> Findings:
    rows = read_rows(files.journal)
    audit_so_far(files.folder, rows, ledger, finished=True)
    lost, inputs = list(ledger.setbacks), inputs_among(rows)
    lost += [f"Match {match} is not stored." for match in ledger.endings.keys() - ledger.audited]

    commands = _commands([*inputs, *ledger.lost_inputs])
    lost += [f"Command {key} is not stored." for key in ledger.results if key not in commands]
    # One whose effects were lost is rightly carried out when it is sent again.
    twice = ledger.answered_anew - _commands(ledger.lost_inputs).keys()
    doubled = sorted(ledger.doubled | {f"Command {key} was carried out twice." for key in twice})

    readings = _readings([*inputs, *ledger.lost_inputs])
    for boot, last in ledger.acks.items():
        missing = (seq for seq in range(1, last + 1) if (boot, seq) not in readings)
        lost += [f"Reading {seq} of boot {boot} is not stored." for seq in missing]
    written = sum(map(len, ledger.written.values()))
    return Findings(lost, doubled, len(readings), max(written - len(readings), 0))


def audit_so_far(folder: Path, rows: Rows, ledger: Ledger, *, finished: bool = False) -> None:
    """Also done before each damage, which could destroy the evidence."""
    stored = history.list_matches(folder)
    for standing in stored if finished else stored[:-1]:
        if (match := standing["match"]) not in ledger.audited:
            ledger.setbacks += _faults_of_match(folder, standing, rows, ledger)
            ledger.audited.add(match)
            ledger.replayed += 1
    inputs = inputs_among(rows)
    found = [
        f"Command {key} was carried out twice." for key, n in _commands(inputs).items() if n > 1
    ]
    found += [f"Reading {key} was counted twice." for key, n in _readings(inputs).items() if n > 1]
    for device, signals in _by_device(_knocks(inputs)).items():
        if _never_sent(signals, list(ledger.written[device])):
            found.append(f"{device} was heard more often than it spoke.")
    ledger.doubled.update(found)


def _commands(inputs: Iterable[Json]) -> Counter[str]:
    return Counter(given["body"]["id"] for given in inputs if given["topic"] == "command")


def _knocks(inputs: Iterable[Json]) -> list[Json]:
    return [given for given in inputs if given["topic"].startswith("reading/")]


def _readings(inputs: Iterable[Json]) -> Counter[tuple[str, int]]:
    return Counter((given["body"]["boot"], given["body"]["seq"]) for given in _knocks(inputs))


def _faults_of_match(folder: Path, standing: Json, rows: Rows, ledger: Ledger) -> Iterator[str]:
    """A stored input is not enough: what it did must have lasted."""
    match = standing["match"]
    whole = history.whole_match(folder, match, force=True)
    try:
        script = history.export_match(folder, match, force=True)
    except DuelTableError as error:
        yield f"Match {match}: {error}"
        return
    made = sum(len(given.get("steps", ())) for given in whole.inputs) - _superseded(whole)
    if match not in ledger.undone and len(script) != made:
        yield f"Match {match} made {made} steps, and has {len(script)}."
    for given in whole.inputs:
        # The player undoes only by command.
        undid = any(event.startswith("Undone") for event in given.get("events", ()))
        if undid and given["topic"] != "command":
            yield f"A step of match {match} was undone by {given['topic']} {given['body']}."
    seen = ledger.endings.get(match)
    shown = head_at(rows, match, seen["seq"]) if seen else None
    steps = {step["step"]: step for step in whole.steps}
    until_seen = [steps[number]["command"] for number in _line(steps, shown)]
    try:
        again = _replayed(script)
        # A match can end and the next begin in one commit, whose last state alone is published.
        as_seen = _replayed(until_seen) if until_seen else again
    except DuelTableError as error:
        yield f"Match {match} does not replay: {error}"
        return
    if seen and outcome(as_seen) != outcome(seen):
        yield f"Match {match} replays to another end than the players saw."
    if (again["over"], list(again["winners"])) != (standing["over"], standing["winners"]):
        yield f"Match {match} replays to another end than its history shows."


def _line(steps: Mapping[int, Json], head: int | None) -> list[int]:
    """From the start to that step."""
    line = []
    while head is not None and head in steps:
        line.append(head)
        head = steps[head]["parent"]
    return line[::-1]


def _superseded(match: history.WholeMatch) -> int:
    """How many steps a further press, a question or a second ruling took back. No restart may."""
    steps = {step["step"]: step for step in match.steps}
    heard = {number for number, step in steps.items() if step["heard"]}
    # A flick is ruled on again by way of a declaration, which goes with it.
    declared = {
        n for n, s in steps.items() if s["command"]["do"] == "declare" and s["parent"] in heard
    }
    gone: set[int] = set()
    line: set[int] = set()
    for given in match.inputs:
        if moved := heads(given):
            before, line = line, set(_line(steps, moved[-1]))
            dropped = (before | set(given.get("steps", ()))) - line
            if given["topic"] != "opened" and dropped & heard:
                gone |= dropped & (heard | declared)
            gone -= line
    return len(gone)


def _replayed(script: Sequence[Json]) -> Json:
    return view(replay("\n".join(encode(line).decode() for line in script), "", lambda _: None))


def _by_device(knocks: Iterable[Json]) -> dict[str, list[Signal]]:
    """In the order in which the bridge numbered them."""
    boots: dict[str, dict[int, Json]] = defaultdict(dict)
    for given in knocks:
        boots[given["body"]["boot"]][given["body"]["seq"]] = given
    signals = defaultdict(list)
    for numbered in boots.values():
        for _, given in sorted(numbered.items()):
            device, body = given["topic"].removeprefix("reading/"), given["body"]
            signals[device].append((body.get("button"), body["value"]))
    return signals


def _never_sent(heard: Sequence[Signal], sent: Sequence[Signal]) -> int:
    """What was heard must be what was sent, with gaps at most."""
    rest = iter(sent)
    return sum(signal not in rest for signal in heard)
