"""Steps that a further press or a question takes back are stored, but are not the match."""

import json

import pytest

from dueltable.services.hub import timeline
from dueltable.storage import history
from dueltable.storage.data_folder import TableFiles
from dueltable.table.replay import replay
from dueltable.table.view import view
from dueltable.tools.bench.faults.audit import audit_so_far
from dueltable.tools.bench.faults.ledger import Ledger, outcome
from dueltable.tools.bench.faults.stored_rows import read_rows

pytestmark = [pytest.mark.wired, pytest.mark.table(sensors="panels")]


def flicks_everywhere(table, folder, seen):
    """As exported, and on the hub's timeline. `seen` is the last state that the audit saw."""
    script = history.export_match(folder, "last", force=True)
    again = view(replay("\n".join(map(json.dumps, script)), "", lambda _: None))
    assert outcome(json.loads(json.dumps(again))) == outcome(table.state)
    ledger = Ledger(endings={seen["match"]: seen})
    audit_so_far(folder, read_rows(TableFiles(folder, "demo").journal), ledger, finished=True)
    assert (ledger.replayed, ledger.setbacks) == (1, [])
    heard = [moment[2] for event in table.events for moment in timeline.of_event(event, 0)]
    told = [each["text"] for each in timeline.as_it_stands(heard) if each["kind"] == "flick"]
    return [command for command in script if command["do"] == "flick"], told


def test_a_flick_of_two_presses_is_one_flick(table, tmp_path):
    table.start()
    table.press(1, "attack", 2)
    first = table.state
    table.press(3)
    (flick,), told = flicks_everywhere(table, tmp_path, first)
    assert flick["contacts"][0] == ["A1", "B2"] and "B3" in flick["contacts"][1]
    assert told == [table.state["ruling"]["text"]] != [first["ruling"]["text"]]


def test_a_flick_that_is_asked_about_counts_only_as_it_is_answered(table, tmp_path):
    table.start()
    table.send("adjust", disc="B2", life=2)
    table.press(1, "attack", 2, 2)
    shown = table.state
    table.advance(3)
    assert table.asking and table.life("B2") == 2
    assert flicks_everywhere(table, tmp_path, shown) == ([], [])
    table.settle()
    table.choose("B2 takes 2")
    flicks, told = flicks_everywhere(table, tmp_path, table.state)
    assert (len(flicks), told, table.life("B2")) == (1, [table.state["ruling"]["text"]], 0)
