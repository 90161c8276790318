"""The example game in real services and a real browser. `.ci/example` runs its own tests."""

import os
import tomllib

import pytest
from playwright.sync_api import expect

from services.phones.browser import chromium, fits_the_screen, open_phone, tap
from services.phones.phones import WebTable
from testing.manual import EXAMPLE

WIRELESS = """
table = { settle_ms = 5000 }
sensor = [{ id = "west", role = "goal", seat = "A", mqtt = true },
          { id = "east", role = "goal", seat = "B", mqtt = true }]
"""


@pytest.fixture
def with_the_example(tmp_path):
    """An environment in which its entry point is found, as if it were installed."""
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text())["project"]
    ((name, target),) = project["entry-points"]["dueltable.games"].items()
    (about := tmp_path / "site" / "table_football-1.dist-info").mkdir(parents=True)
    (about / "METADATA").write_text("Name: table-football\nVersion: 1\n")
    (about / "entry_points.txt").write_text(f"[dueltable.games]\n{name} = {target}\n")
    return os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (about.parent, EXAMPLE)))}


def scores(state):
    return [player["score"] for player in state["players"]]


def test_a_phone_starts_it_a_beam_scores_and_it_outlives_the_daemon(lab, with_the_example):
    broker, file = lab.mosquitto().url, lab.table_file(WIRELESS)
    command = ("run", file, "--headless", "--broker", broker, "--web", "0")
    running, web_table = lab.service(*command, env=with_the_example), WebTable(lab, broker)
    with chromium() as browser:
        phone = open_phone(browser, web_table.link("A"))
        for label in ("Table Football", "Start", "Goal for Player B"):
            tap(phone, label)
        web_table.bus.wait("state", lambda state: scores(state) == [0, 1])
        for value in (1, 0, 1, 0):
            web_table.bus.publish("reading/west", {"value": value})
        web_table.bus.publish("reading/east", {"value": 1})
        expect(phone.locator(".player .figure strong")).to_have_text(["1", "2"])
        assert fits_the_screen(phone) and phone.faults == []
    running.kill()
    running.wait()
    lab.service("daemon", file, "--broker", broker, env=with_the_example)
    assert scores(web_table.bus.do("undo")) == [0, 2]
