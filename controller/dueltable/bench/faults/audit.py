"""Holds the journal to the ledger, once play has stopped."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from dueltable.bench.faults.ledger import Ledger, Signal, outcome
from dueltable.daemon import history
from dueltable.messages.errors import DuelTableError
from dueltable.messages.wire import Json, encode
from dueltable.table.replay import replay
from dueltable.table.view import view


class Findings(NamedTuple):
    lost: list[str]
    doubled: list[str]
    readings: int
    unheard: int
    """Lines that a node sent into a fault, and that nobody acknowledged."""


def audit(folder: Path, ledger: Ledger) -> Findings:
    """The ledger begins with the first match."""
    lost, inputs = list(ledger.setbacks), []
    stored = [match["match"] for match in history.list_matches(folder)]
    lost += [f"Match {match} is not stored." for match in ledger.endings.keys() - set(stored)]
    for match in stored:
        whole = history.whole_match(folder, match, force=True)
        inputs += whole.inputs
        lost += _faults_of_match(folder, match, whole, ledger)

    commands = Counter(given["body"]["id"] for given in inputs if given["topic"] == "command")
    lost += [f"Command {key} is not stored." for key in ledger.results if key not in commands]
    twice = ledger.answered_anew | {key for key, times in commands.items() if times > 1}
    doubled = [f"Command {key} was carried out twice." for key in sorted(twice)]

    felt = [given for given in inputs if given["topic"].startswith("reading/")]
    readings = Counter((given["body"]["boot"], given["body"]["seq"]) for given in felt)
    for boot, last in ledger.acks.items():
        missing = (seq for seq in range(1, last + 1) if (boot, seq) not in readings)
        lost += [f"Reading {seq} of boot {boot} is not stored." for seq in missing]
    doubled += [f"Reading {key} was counted twice." for key, n in readings.items() if n > 1]
    for device, signals in _by_device(felt).items():
        extra = _never_sent(signals, ledger.written[device])
        doubled += [f"{device} was heard more often than it spoke."] * extra
    written = sum(map(len, ledger.written.values()))
    return Findings(lost, doubled, len(readings), max(written - len(readings), 0))


def _faults_of_match(
    folder: Path, match: str, whole: history.WholeMatch, ledger: Ledger
) -> Iterator[str]:
    """A stored input is not enough: what it did must have lasted."""
    script = history.export_match(folder, match, force=True)
    made = sum(len(given.get("steps", ())) for given in whole.inputs)
    if match not in ledger.undone and len(script) != made:
        yield f"Match {match} made {made} steps, and has {len(script)}."
    for given in whole.inputs:
        # The player undoes only by command.
        undid = any(event.startswith("Undone") for event in given.get("events", ()))
        if undid and given["topic"] != "command":
            yield f"A step of match {match} was undone by {given['topic']} {given['body']}."
    try:
        again = view(
            replay("\n".join(encode(line).decode() for line in script), "", lambda _: None)
        )
    except DuelTableError as error:
        yield f"Match {match} does not replay: {error}"
    else:
        if outcome(again) != outcome(ledger.endings.get(match, again)):
            yield f"Match {match} replays to another end than the players saw."


def _by_device(felt: Iterable[Json]) -> dict[str, list[Signal]]:
    """In the order in which the bridge numbered them."""
    boots: dict[str, dict[int, Json]] = defaultdict(dict)
    for given in felt:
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
