"""Bots play each mode on its own arena, through the referee and the panel."""

from random import Random

import pytest

from dueltable.sim.bots import Bots
from dueltable.sim.noise import NOISES
from dueltable.sim.rig import VirtualRig
from dueltable.sim.scorer import Scorer
from dueltable.sim.simulate import Plan, simulate
from dueltable.sim.table import SimTable
from dueltable.sim.truth import as_shown

SHORT = [
    ("classic", 2, {"items": True}),
    ("point-capture", 3, {"target": 2, "rotating_roster": True}),
    ("team", 8, {"target": 4}),
    ("soccer", 2, {"target": 2}),
    ("volleyball", 2, {"target": 2, "items": True}),
    ("racing", 2, {"items": True}),
    ("team-racing", 9, {"gates": 2}),
]


@pytest.mark.parametrize(("mode", "players", "options"), SHORT, ids=[row[0] for row in SHORT])
def test_a_match_is_refereed_to_its_end_with_few_wrong_rulings(mode, players, options):
    report = simulate(Plan(3, mode=mode, players=players, options=options), 1, None)
    assert (report["mode"], report["finished"]) == (mode, 1)
    assert report["silent_errors"] < 0.08


@pytest.mark.parametrize(("mode", "players", "options"), SHORT, ids=[row[0] for row in SHORT])
def test_every_flick_can_be_told_truly_with_panels_alone(mode, players, options, monkeypatch):
    plan = Plan(4, mode=mode, players=players, options=options, sensors="panels")
    table = SimTable(plan.table_file(), VirtualRig(plan.table_file()), NOISES["clean"], Random(4))
    tell, shown_rightly = Scorer.after_flick, []

    def tell_and_compare(scorer, flick):
        tell(scorer, flick)
        shown_rightly.append(flick.is_shown_by(as_shown(table), scorer._measured))

    monkeypatch.setattr(Scorer, "after_flick", tell_and_compare)
    Bots(table).play_match(plan.start_command(4))
    assert table.state["over"] and not table.state["abandoned"] and all(shown_rightly)


@pytest.mark.parametrize("sensors", ["panels", "camera"])
def test_seven_finish_a_team_match_with_real_cards(sensors):
    options = {"target": 2, "items": True, "draft": "by-hand"}
    plan = Plan(3, mode="team", players=7, options=options, sensors=sensors)
    assert simulate(plan, 1, None)["finished"] == 1


def test_a_race_on_a_table_without_gate_beams_is_told_its_gates():
    plan = Plan(3, mode="racing", options={"gates": 9, "draft": "plain"})
    assert not any(sensor.role == "gate" for sensor in plan.table_file().sensors)
    assert simulate(plan, 1, None)["finished"] == 1
