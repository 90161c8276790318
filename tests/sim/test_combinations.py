"""Modes, tiers, habits and cards, together."""

from dataclasses import replace

import pytest

from dueltable.sim.simulate import Plan, simulate

PLAYERS = {"classic": 4, "point-capture": 2, "team": 8, "soccer": 2, "volleyball": 2, "racing": 2}
TABLES = [("panels", "all"), ("impact", "none"), ("camera", "attacks"), ("impact", "all")]


@pytest.mark.parametrize(("index", "mode"), list(enumerate(PLAYERS)))
def test_a_match_with_characters_and_items_finishes(index, mode):
    sensors, declare = TABLES[index % len(TABLES)]
    options = {"items": True} | ({} if mode in ("classic", "racing") else {"target": 2})
    plan = Plan(index, mode=mode, players=PLAYERS[mode], options=options)
    report = simulate(replace(plan, sensors=sensors, declare=declare), 1, None)
    assert report["finished"] == 1


def test_a_chain_of_shots_that_nobody_declared_leaves_no_red_disc_behind():
    plan = Plan(5, players=4, options={"items": True}, declare="none")
    report = simulate(plan, None, 600)
    assert report["finished"] == report["matches"]
