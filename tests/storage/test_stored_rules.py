"""Matches stored under rules version 1, in the middle of what version 2 changed."""

import json
from contextlib import contextmanager

import pytest

from dueltable.storage.data_folder import TableFiles
from dueltable.table.view import view
from storage.journalled import do, opened
from storage.stored_matches import SITUATIONS, STORED, facts
from storage.test_stored import unpacked

UNDO, REDO, END_TURN = {"do": "undo"}, {"do": "redo"}, {"do": "end-turn"}


@contextmanager
def stored(name, folder):
    files = TableFiles(folder, "main")
    if not files.journal.exists():
        unpacked(STORED / f"match-{name}.sqlite3.gz", files.journal)
    with opened(files) as journalled:
        yield journalled


def acting(journalled):
    turn = view(journalled.state)["turn"]
    return turn["disc"], turn.get("bonus")


def pass_to(disc):
    return {"kind": "attack", "contacts": [["A1", "ball"], ["ball", disc]]}


@pytest.mark.parametrize("name", SITUATIONS)
def test_it_opens_whole_and_every_step_can_be_undone_and_redone(tmp_path, name):
    known = json.loads((STORED / f"match-{name}.json").read_text(encoding="utf-8"))
    with stored(name, tmp_path) as journalled:
        assert facts(journalled.state) == known
        steps = len([*journalled.state.head.lineage()]) - 1
        do(journalled, *[UNDO] * steps)
        assert journalled.state.head.parent is None
        do(journalled, *[REDO] * steps)
        assert facts(journalled.state) == known


def test_soccers_bonuses_run_on_and_a_disc_that_had_one_gets_another(tmp_path):
    with stored("soccer-bonus", tmp_path) as journalled:
        assert acting(journalled) == ("B1", "intercept")
        do(journalled, END_TURN)
        assert acting(journalled) == ("A3", "pass")
        do(journalled, END_TURN, {"do": "flick", **pass_to("A2")})
        assert acting(journalled) == ("A2", "pass")


def test_a_stored_flick_is_amended_under_the_present_rules(tmp_path):
    with stored("soccer-bonus", tmp_path) as journalled:
        do(journalled, {"do": "amend", **pass_to("A2")})
        assert acting(journalled) == ("A2", "pass")
        do(journalled, UNDO)
        assert acting(journalled) == ("B1", "intercept")


def test_a_teammate_cuts_into_a_stored_turn_and_that_is_stored_too(tmp_path):
    with stored("team-turn", tmp_path) as journalled:
        do(journalled, {"do": "activate", "disc": "C1"})
    with stored("team-turn", tmp_path) as journalled:
        do(journalled, END_TURN, {"do": "activate", "disc": "B1"})
        state = view(journalled.state)
        assert (state["turn"]["attacks"], state["players"][4]["discs"][0]["life"]) == (1, 3)


def test_a_stored_rally_goes_on_and_its_next_touch_is_a_pass(tmp_path):
    with stored("volleyball-rally", tmp_path) as journalled:
        assert acting(journalled) == ("B1", "intercept")
        do(journalled, UNDO)
        assert acting(journalled) == ("A1", None)
        do(journalled, {"do": "flick", **pass_to("A2"), "side": "A"})
        assert acting(journalled) == ("A2", "pass")


def test_a_stored_bout_keeps_the_discards_with_which_it_began(tmp_path):
    with stored("club-peek", tmp_path) as journalled:
        (seat, _), *_ = journalled.state.awaited
        do(journalled, {"do": "adjust", "player": seat, "score": 1})
    with stored("club-peek", tmp_path) as journalled:
        card = view(journalled.state, seat)["peek"]
        for each, _ in journalled.state.awaited:
            do(journalled, {"do": "discard", "player": each})
        assert any(line.endswith(f"discards {card}") for line in view(journalled.state)["log"])
