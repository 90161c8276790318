import uuid

import pytest

from dueltable.errors import Refusal

pytestmark = pytest.mark.table(sensors="panels")

TWO = [{"name": "Ana"}, {"name": "Bo"}]


def test_start_needs_only_a_game_and_names(table):
    table.send("start", game="disc-duelers", players=TWO)
    assert uuid.UUID(table.state["match"]).version == 4
    assert (table.state["mode"], table.state["seq"] > 0) == ("classic", True)


def test_the_seed_chooses_who_goes_first(table):
    firsts = []
    for seed in [*range(12), 0]:
        table.send("start", game="disc-duelers", seed=seed, players=TWO)
        firsts.append(table.state["turn"]["seat"])
        table.send("abandon")
    assert (set(firsts), firsts[0]) == ({"A", "B"}, firsts[-1])


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"game": "disk-duelers"}, 'Did you mean "disc-duelers"'),
        ({"mode": "golf"}, 'no mode "golf"'),
        ({"players": TWO[:1]}, "2, 3, 4, 5 or 6 players, not 1"),
        ({"players": TWO * 4}, "not 8"),
        ({"players": [{"name": " "}, TWO[1]]}, "is empty"),
        ({"players": [{"name": "A\0"}, TWO[1]]}, "control character"),
        ({"players": [{}, TWO[1]]}, r"players\[0\].name"),
        ({"players": [{"name": "Ana", "discs": 0}, TWO[1]]}, "from 1 to 50"),
        ({"players": [{"name": "Ana", "disc": 2}, TWO[1]]}, 'Did you mean "discs"'),
        ({"players": [{"name": "Ana", "discs": ["Tank"]}, TWO[1]]}, 'no card "Tank"'),
        ({"players": [{"name": "Ana", "discs": [{"life": 0}]}, TWO[1]]}, "disc 1.*life"),
        ({"first": "C"}, "should be a seat"),
        ({"seed": "x"}, "whole number"),
        ({"options": {"setup": False}}, 'Did you mean "setup_round"'),
        ({"options": {"setup_round": "no"}}, "true or false"),
        ({"options": {"rotating_roster": True}}, "not available"),
    ],
)
def test_a_wrong_start_is_refused_with_its_cause(table, change, words):
    with pytest.raises(Refusal, match=words):
        table.send("start", **{"game": "disc-duelers", "players": TWO} | change)
    assert table.state["game"] is None


@pytest.mark.parametrize(
    ("command", "code"),
    [
        ({"do": "start", "game": "disc-duelers", "players": TWO}, "match-unfinished"),
        ({"do": "activate", "disc": "A1", "if_seq": 0}, "stale"),
        ({"do": "activate", "disc": "A1", "match": "another"}, "stale"),
        ({"do": "activate", "disc": "A1", "seat": "B"}, "not-your-turn"),
        ({"do": "concede", "player": "B", "seat": "A"}, "not-your-seat"),
        ({"do": "time", "seat": "A"}, "not-your-seat"),
        ({"do": "back", "seat": "A"}, "not-your-seat"),
        ({"do": "adjust", "disc": "B1", "life": -1}, "bad-command"),
        ({"do": "adjust", "disc": "B1", "score": 1}, "bad-command"),
        ({"do": "choose", "button": "1"}, "bad-command"),
        ({"do": "udno"}, "unknown-command"),
        ({"do": ["activate"]}, "bad-command"),
        ({"disc": "A1"}, "bad-command"),
    ],
)
def test_a_refused_command_changes_nothing(table, command, code):
    table.start()
    before = table.rig.table_state
    with pytest.raises(Refusal) as refusal:
        table.rig.send(command)
    assert (refusal.value.code, table.rig.table_state) == (code, before)


def test_a_command_with_the_current_match_seq_and_seat_is_taken_whatever_else_it_holds(table):
    table.start()
    state = table.state
    table.send("activate", disc="A1", match=state["match"], if_seq=state["seq"], seat="A", colour=3)
    assert (table.state["seq"], table.state["turn"]["disc"]) == (state["seq"] + 1, "A1")


def test_merged_rates_leave_a_skipped_sensor_its_earlier_ones(table):
    good = {block: {"times": 9, "trials": 9} for block in ("block-1", "block-2")}
    table.send("calibrate", rates={"hits": good, "clacks": {"count": 5, "mean": 4}})
    earlier = table.rig.table_state.calibration
    table.send("calibrate", rates={"hits": {"block-1": {"times": 1, "trials": 9}}}, merge=True)
    now = table.rig.table_state.calibration
    assert (now.hits["block-1"].times, now.hits["block-2"]) == (1, earlier.hits["block-2"])
    assert now.clacks == earlier.clacks
