"""The table and the referee judge any flicking game, and know nothing of Disc Duelers."""

import pytest

from camera_table import CameraTable, camera_file
from referee.sumo import Sumo

PLACES = {"X1": (800, 600), "X2": (200, 1000), "Y1": (1000, 600), "Y2": (300, 200)}


@pytest.fixture(autouse=True)
def sumo(monkeypatch):
    monkeypatch.setattr("dueltable.table.match.start.find_game", lambda name: Sumo())


def started(file):
    table = CameraTable(file)
    table.send("start", game="sumo", players=[{"name": "Ana"}, {"name": "Bo"}], first="A")
    table.send("terrain", blocks=[], unsensed=False)
    table.put(**PLACES)
    table.advance(2)
    return table


def test_piezos_rule_on_a_hit_that_changes_nothing_and_ask_who_fell():
    table = started(camera_file().model_copy(update={"camera": None}))
    table.press(1)
    table.attack("X1", "Y2", 100)
    table.press("ok")
    assert (table.ruling, table.prompt["seat"]) == ("nobody is out", "B")

    table.press(2)
    table.attack("Y2", "X2", 1500)
    assert table.asking
    table.choose("X2 is out")
    assert table.state["pucks"] == ["X1", "Y1", "Y2"]


def test_a_camera_sees_whose_flick_it_was_and_rules_on_it():
    table = started(camera_file())
    table.flick("X1", "Y1", 900)
    assert (table.ruling, table.state["ruling"]["by"]) == ("Y1 is out", "referee")
    assert (table.state["pucks"], table.prompt["seat"]) == (["X1", "X2", "Y2"], "B")
