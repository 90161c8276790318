"""A match that no longer counts is ended at its table, and taken up again if that was a slip."""

import pytest

from dueltable.errors import Refusal
from live import wait_until
from services.hub.model_event import ModelEvent


def playing(tables=2):
    model = ModelEvent(tables)
    model.do({"do": "add-players", "names": ["Ana", "Bo"]})
    model.do({"do": "begin", "format": "single", "game": "duel"})
    model.come_to_rest()
    model.tables[0].press_ok()
    model.come_to_rest()
    return model, {"fixture": next(iter(model.event.fixtures))}


@pytest.mark.parametrize(
    "action", [{"do": "move", "table": "1"}, {"do": "enter", "places": [1, 2]}, {"do": "replay"}]
)
def test_the_table_ends_the_dead_match_and_gets_another(action):
    model, match = playing()
    model.do(action | match)
    for names in (["Yan", "Zed"], ["Vi", "Wu"]):
        model.do({"do": "walk-up", "names": names, "game": "duel"})
    model.come_to_rest()
    assert model.tables[0].said["abandoned"] and model.tables[0].offer


def test_no_match_is_moved_to_an_offline_table_or_waits_for_one():
    model, match = playing(3)
    model.tables[2].online = False
    with pytest.raises(Refusal, match="Table 2 is offline"):
        model.do({"do": "move", "table": "2"} | match)
    model.do({"do": "move", "table": "1"} | match)
    model.tables[1].online = False
    model.come_to_rest()
    assert model.tables[0].offer


def test_a_real_table_says_why_and_plays_on_from_where_it_was_after_an_undo(live_event):
    organiser, tables = live_event.organiser, live_event.tables
    organiser.do("walk-up", names=["Ana", "Bo"], game="duel")
    (fixture,) = organiser.sees("/api/event", lambda e: "table" in e["schedule"][0])["schedule"]
    (other,) = tables.keys() - {fixture["table"]}
    one, two = tables[fixture["table"]], tables[other]
    one.press_ok()
    match = one.bus.do({"do": "adjust", "player": "A", "life": 2})["match"]
    organiser.sees("/api/event", lambda event: "match" in event["schedule"][0])
    move = {"do": "move", "fixture": fixture["id"], "table": other}
    # The hub may still be catching up with the other table.
    step = wait_until(lambda: organiser.post("/api/action", move)[1].get("step"))
    two.bus.wait("state", lambda state: state["offer"])
    ended = one.bus.wait("state", lambda state: state["abandoned"])
    assert ended["log"][-1] == f"This match is to start again at table {other}"

    organiser.do("undo", step=step)
    again = one.bus.wait("state", lambda state: state["seq"] > ended["seq"] and not state["over"])
    assert (again["match"], again["players"][0]["life"]) == (match, 2)
    one.win("Ana")
    rows = organiser.sees("/api/results.json", len)
    assert (rows[0]["match"], rows[0]["result"]) == (match, "win")
    assert two.bus.state["offer"] is None
