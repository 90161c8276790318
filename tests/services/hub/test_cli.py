"""`demo --event` and `bench --event`, small."""

import asyncio
import json
import re
from types import SimpleNamespace

import pytest

from dueltable.sim.demo.event import _commentate
from live import dueltable
from services.hub.offline_event import OfflineEvent
from system import needs_program


@pytest.mark.parametrize(
    ("options", "matches"),
    [
        ("--entrants 2 --tables 1 --format single", 1),
        ("--game duelists-club --option target=3 --entrants 4 --tables 2 --format single", 3),
    ],
)
def test_the_demo_plays_a_tournament_to_its_standings(options, matches):
    done = dueltable("demo", "--event", "--headless", "--web", 0, "--seed", 1, *options.split())
    assert (done.returncode, done.stderr) == (0, "")
    assert len(re.findall(r"^Table \d: .* a win for", done.stdout, re.MULTILINE)) == matches
    assert re.search(r"Final standings\n +1  \w+ +\d-0-0", done.stdout)


def test_a_draw_is_worth_one_point_and_not_one_points(capsys):
    offline = OfflineEvent(2, "swiss")
    offline.report(offline.booking("Ana"))
    asyncio.run(_commentate(SimpleNamespace(event=offline.event, log=[])))
    assert capsys.readouterr().out.count("0-1-0   1 pt\n") == 2


def test_the_demo_at_its_own_pace_begins_and_stops_cleanly(lab):
    demo = lab.service("demo", "--event", "--web", 0, "--tables", 1, "--entrants", 2)
    assert any("Began Demo night: Swiss" in line for line in demo.stdout), demo.errors()
    demo.terminate()
    assert demo.wait() == 0


def test_a_demo_that_cannot_be_played_is_refused_before_anything_starts():
    done = dueltable("demo", "--event", "--game", "gladiator", "--format", "swiss")
    assert (done.returncode, done.stdout) == (2, "")
    assert "played in pods" in done.stderr


def test_the_benchmark_accounts_for_every_command_state_and_result():
    needs_program("mosquitto", "mosquitto")
    report = json.loads(dueltable("bench", "--event", "--quick", "--json").stdout)
    assert report["commands"] == 2 * report["tables"] * report["seconds"]
    assert report["deliveries"] >= report["spectators"] * report["tables"]
    assert (report["unanswered"], report["undelivered"], report["results_missing"]) == (0, 0, 0)
