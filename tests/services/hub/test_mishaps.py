"""Late entries, drop-outs, no-shows, and results that change or disagree."""

import pytest

from dueltable.errors import Refusal
from dueltable.services.hub import exports
from services.hub.evening import Evening


def test_a_result_counts_once_and_the_highest_revision_stands():
    evening = Evening(4, "round-robin")
    booking = evening.booking("Ana")
    assert evening.report(booking, "Dev", rev=3)
    assert not evening.report(booking, "Dev", rev=3)
    assert not evening.report(booking, "Ana", rev=1)
    assert (evening.rows["Dev"].wins, evening.rows["Ana"].wins) == (1, 0)


def test_a_result_undone_at_the_table_is_taken_back():
    evening = Evening(2, "single")
    booking = evening.wins("Ana")
    evening.report(booking, rev=2, over=False)
    assert (evening.at_tables, evening.rows["Ana"].wins) == ([("Ana", "Bo")], 0)
    evening.report(booking, "Bo", rev=3)
    assert (evening.ranks, evening.flags) == ({"Bo": 1, "Ana": 2}, [])


def test_an_abandoned_match_is_offered_again():
    evening = Evening(2, "single")
    evening.report(first := evening.booking("Ana"), abandoned=True)
    assert evening.booking("Ana").id != first.id


def test_a_bracket_that_has_not_moved_on_follows_a_correction():
    evening = Evening(4, "single")
    booking = evening.wins("Ana")
    evening.wins("Bo")
    evening.report(booking, "Dev", rev=2)
    assert (evening.at_tables, evening.flags) == ([("Dev", "Bo")], [])


@pytest.mark.parametrize(
    ("remedy", "final"),
    [("Let it stand", ("Ana", "Bo")), ("Replay it with the right players", ("Dev", "Bo"))],
)
def test_a_bracket_that_has_moved_on_is_flagged_and_not_rewritten(remedy, final):
    evening = Evening(4, "single")
    booking = evening.wins("Ana")
    evening.wins("Bo")
    evening.press_ok("Bo")
    evening.report(booking, "Dev", rev=2)
    assert evening.at_tables == [("Ana", "Bo")]
    assert "it should be Dev v Bo" in evening.flags[0].text
    evening.remedy(remedy)
    assert (evening.at_tables, evening.flags) == ([final], [])


@pytest.mark.parametrize("begun", [False, True])
def test_a_swiss_round_is_paired_again_only_if_nobody_has_begun_it(begun):
    evening = Evening(4, "swiss")
    booking = evening.wins("Ana")
    evening.wins("Bo")
    if begun:
        evening.press_ok("Bo")
    evening.report(booking, "Cleo", rev=2)
    assert evening.rows["Cleo"].points == 3
    assert set(evening.at_tables[0]) == {"Bo", "Ana" if begun else "Cleo"}
    assert len(evening.flags) == begun


@pytest.mark.parametrize(
    ("remedy", "winner"), [("Keep the hub's", "Ana"), ("Use the table's result", "Bo")]
)
def test_a_late_result_that_conflicts_with_an_entered_one_is_flagged(remedy, winner):
    evening = Evening(2, "swiss")
    booking = evening.press_ok("Ana")
    evening.do("enter", fixture=booking.fixture, places=[1, 2])
    evening.report(booking, "Bo")
    assert evening.ranks["Ana"] == 1
    assert "reports a win for Bo" in evening.flags[0].text
    evening.remedy(remedy)
    assert (evening.ranks[winner], evening.flags) == (1, [])


def test_a_late_result_that_agrees_raises_no_flag_and_counts_once():
    evening = Evening(2, "swiss")
    booking = evening.press_ok("Ana")
    evening.do("enter", fixture=booking.fixture, places=[1, 2])
    evening.report(booking, "Ana")
    assert (evening.rows["Ana"].points, evening.flags) == (3, [])


def test_a_moved_match_is_settled_by_its_first_table_if_that_finishes_it():
    evening = Evening(2, "swiss")
    first = evening.press_ok("Ana")
    evening.do("move", fixture=first.fixture, table="5")
    assert evening.booking("Ana").table == "5"
    evening.report(first, "Bo")
    assert (evening.ranks["Bo"], evening.at_tables, evening.flags) == (1, [], [])


def test_a_late_entry_takes_on_the_player_with_the_swiss_bye():
    evening = Evening(3, "swiss")
    evening.do("add-players", names=["Zed"])
    assert ("Cleo", "Zed") in evening.at_tables
    assert evening.rows["Cleo"].points == 0


def test_a_late_entry_meets_everyone_in_a_round_robin():
    evening = Evening(3, "round-robin")
    evening.wins(evening.at_tables[0][0])
    evening.do("add-players", names=["Zed"])
    evening.play_out()
    assert evening.rows["Zed"].losses == 3


def test_a_late_entry_takes_a_bye_in_a_bracket_until_none_is_left():
    evening = Evening(3, "single")
    evening.press_ok("Bo")
    evening.do("add-players", names=["Zed"])
    assert ("Ana", "Zed") in evening.at_tables
    with pytest.raises(Refusal, match="no free place for Yan"):
        evening.do("add-players", names=["Yan"])


def test_a_drop_out_forfeits_what_has_not_begun_and_is_paired_no_more():
    evening = Evening(4, "swiss")
    evening.do("drop", player=evening.id("Ana"))
    assert evening.rows["Cleo"].points == 3
    evening.play_out()
    assert [evening.named(f) for f in evening.fixtures if "Ana" in evening.named(f)] == [
        ("Ana", "Cleo")
    ]


def test_a_no_show_loses_and_that_can_be_taken_back():
    evening = Evening(2, "single")
    fixture = evening.booking("Ana").fixture
    evening.do("no-show", fixture=fixture, absent=[evening.id("Ana")])
    assert (evening.ranks["Bo"], evening.at_tables) == (1, [])
    evening.do("clear", fixture=fixture)
    assert evening.at_tables == [("Ana", "Bo")]


def test_a_pod_plays_on_without_a_no_show():
    evening = Evening(4, "pods", game="gladiator")
    evening.do("no-show", fixture=evening.booking("Ana").fixture, absent=[evening.id("Bo")])
    assert evening.at_tables == [("Ana", "Cleo", "Dev")]


def test_walk_ups_gather_and_get_a_table_that_the_tournament_leaves_free():
    evening = Evening(2, "swiss", tables=1)
    evening.do("walk-up", names=["Yan"], game="duel")
    evening.do("walk-up", names=["Zed"], game="duel")
    assert evening.at_tables == [("Ana", "Bo")]
    evening.wins("Ana")
    evening.wins("Zed")
    assert list(evening.rows) == ["Ana", "Bo"]
    last = exports.rows_of(evening.night, "results")[-1]
    assert (last["round"], last["name"], last["result"]) == ("Walk-up", "Zed", "win")


def test_no_match_goes_to_a_closed_table_or_out_during_a_break():
    evening = Evening(4, "swiss", tables=2)
    evening.do("close-table", table="0", closed=True)
    assert evening.at_tables == [("Bo", "Dev")]
    evening.do("pause", paused=True)
    evening.wins("Bo")
    assert evening.at_tables == []
    evening.do("pause", paused=False)
    assert evening.booking("Ana").table == "1"


@pytest.mark.parametrize(
    ("names", "cause"),
    [(["Zed", " zed"], "listed twice"), (["ANA"], "Already entered"), (["x" * 61], "longer")],
)
def test_names_that_cannot_be_told_apart_or_shown_are_refused(names, cause):
    with pytest.raises(Refusal, match=cause):
        Evening().do("add-players", names=names)
