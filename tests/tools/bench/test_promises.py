"""Short runs of the benchmarks behind the promises. Their timings are not judged here."""

import json
import sys
from pathlib import Path

import pytest

from dueltable.bus.address import BrokerAddress
from dueltable.errors import DuelTableError
from dueltable.tools.bench import day, flood, stored
from dueltable.tools.bench.faults import run
from dueltable.tools.bench.faults.kinds import FAULTS
from dueltable.tools.bench.faults.ledger import Ledger
from live import dueltable

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs ptys and prlimit")


@linux_only
def test_one_fault_of_each_kind_loses_nothing_and_doubles_nothing():
    done = dueltable("bench", "--faults", len(FAULTS), "--seed", 3, "--json")
    assert done.returncode == 0, done.stderr
    report = json.loads(done.stdout)
    assert (report["faults"], report["lost"], report["doubled"]) == (len(FAULTS), 0, 0)
    assert report["kinds"].keys() == FAULTS.keys()
    assert min(report["commands"], report["readings"]) > len(FAULTS)


@linux_only
def test_a_daemon_that_loses_and_doubles_is_caught(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent))
    monkeypatch.setattr(run, "RESUME_SECONDS", 0)
    report = run.measure(2, 1, kinds=["jump-date"], daemon_module="careless_daemon")
    assert {"lost", "doubled", "slow"} <= set(report["missed"])


@linux_only
def test_a_daemon_that_drops_what_a_file_held_without_a_word_is_caught(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent))
    monkeypatch.setattr(run, "_MOST_FINDINGS", 1000)
    report = run.measure(1, 1, kinds=["damage-backup"], daemon_module="careless_daemon")
    findings = " ".join(report["findings"])
    assert "still held were not restored" in findings and "without a word" in findings


@pytest.mark.parametrize("change", [{"seq": 4}, {"epoch": "new"}, {"winners": ["B"]}])
def test_a_state_that_is_taken_back_counts_as_lost(change):
    ledger = Ledger()
    state = dict.fromkeys(["match", "game", "over", "winners", "players", "turn", "epoch"])
    state["warnings"] = []
    for told in (state | {"seq": 5}, state | {"seq": 5}, state | {"seq": 5} | change):
        ledger.take_state(told)
    assert len(ledger.setbacks) == 1


@linux_only
def test_presses_are_answered_through_a_flood_by_either_route():
    report = flood.measure(0.4)
    assert all(report[route]["presses"] and report[route]["per_second"] for route in flood.ROUTES)


def test_a_journal_of_many_matches_starts_and_takes_commands():
    report = stored.measure(30, effort=0.01)
    assert report["stored"] == 30 and report["command"]["full_ms"] > 0


def test_a_steady_leak_is_growth_and_warming_up_is_not():
    assert day.growth([60 + hour / 2 for hour in range(12)]) > day.MOST_GROWTH
    assert day.growth([50, 58, *[60] * 10]) == 0


@pytest.mark.wired
def test_a_day_does_not_go_on_without_its_overlay(table, monkeypatch):
    with day.Overlay(BrokerAddress.parse(table.broker), "demo") as overlay:
        table.start()
        overlay.await_frame(table.state["seq"])
        overlay.kill()
        overlay.wait()
        table.press(1)
        monkeypatch.setattr(day, "TIMEOUT_SECONDS", 0)
        with pytest.raises(DuelTableError, match="stopped drawing"):
            overlay.await_frame(table.state["seq"])
