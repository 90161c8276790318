"""Matches stored under rules version 1, in the middle of what version 2 changed."""

import json
from contextlib import contextmanager

import pytest

from daemon.desk import do, opened
from daemon.stored_matches import SITUATIONS, STORED, facts
from daemon.test_stored import unpacked
from dueltable.daemon.data_folder import TableFiles
from dueltable.table.view import view

UNDO, REDO, END_TURN = {"do": "undo"}, {"do": "redo"}, {"do": "end-turn"}


@contextmanager
def stored(name, folder):
    files = TableFiles(folder, "main")
    if not files.journal.exists():
        unpacked(STORED / f"match-{name}.sqlite3.gz", files.journal)
    with opened(files) as keeper:
        yield keeper


def acting(keeper):
    turn = view(keeper.state)["turn"]
    return turn["disc"], turn.get("bonus")


def pass_to(disc):
    return {"kind": "attack", "contacts": [["A1", "ball"], ["ball", disc]]}


@pytest.mark.parametrize("name", SITUATIONS)
def test_it_opens_whole_and_every_step_can_be_undone_and_redone(tmp_path, name):
    known = json.loads((STORED / f"match-{name}.json").read_text(encoding="utf-8"))
    with stored(name, tmp_path) as keeper:
        assert facts(keeper.state) == known
        steps = len([*keeper.state.head.lineage()]) - 1
        do(keeper, *[UNDO] * steps)
        assert keeper.state.head.parent is None
        do(keeper, *[REDO] * steps)
        assert facts(keeper.state) == known


def test_soccers_bonuses_run_on_and_a_disc_that_had_one_gets_another(tmp_path):
    with stored("soccer-bonus", tmp_path) as keeper:
        assert acting(keeper) == ("B1", "intercept")
        do(keeper, END_TURN)
        assert acting(keeper) == ("A3", "pass")
        do(keeper, END_TURN, {"do": "flick", **pass_to("A2")})
        assert acting(keeper) == ("A2", "pass")


def test_a_stored_flick_is_amended_under_the_present_rules(tmp_path):
    with stored("soccer-bonus", tmp_path) as keeper:
        do(keeper, {"do": "amend", **pass_to("A2")})
        assert acting(keeper) == ("A2", "pass")
        do(keeper, UNDO)
        assert acting(keeper) == ("B1", "intercept")


def test_a_teammate_cuts_into_a_stored_turn_and_that_is_stored_too(tmp_path):
    with stored("team-turn", tmp_path) as keeper:
        do(keeper, {"do": "activate", "disc": "C1"})
    with stored("team-turn", tmp_path) as keeper:
        do(keeper, END_TURN, {"do": "activate", "disc": "B1"})
        state = view(keeper.state)
        assert (state["turn"]["attacks"], state["players"][4]["discs"][0]["life"]) == (1, 3)


def test_a_stored_rally_goes_on_and_its_next_touch_is_a_pass(tmp_path):
    with stored("volleyball-rally", tmp_path) as keeper:
        assert acting(keeper) == ("B1", "intercept")
        do(keeper, UNDO)
        assert acting(keeper) == ("A1", None)
        do(keeper, {"do": "flick", **pass_to("A2"), "side": "A"})
        assert acting(keeper) == ("A2", "pass")


def test_a_stored_bout_keeps_the_discards_with_which_it_began(tmp_path):
    with stored("club-peek", tmp_path) as keeper:
        (seat, _), *_ = keeper.state.awaited
        do(keeper, {"do": "adjust", "player": seat, "score": 1})
    with stored("club-peek", tmp_path) as keeper:
        card = view(keeper.state, seat)["peek"]
        for each, _ in keeper.state.awaited:
            do(keeper, {"do": "discard", "player": each})
        assert any(line.endswith(f"discards {card}") for line in view(keeper.state)["log"])
