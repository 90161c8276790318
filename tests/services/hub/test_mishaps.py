"""Late entries, drop-outs, no-shows, and results that change or disagree."""

import pytest

from dueltable.errors import Refusal
from dueltable.services.hub import exports
from services.hub.offline_event import OfflineEvent


def test_a_result_counts_once_and_the_highest_revision_stands():
    offline = OfflineEvent(4, "round-robin")
    booking = offline.booking("Ana")
    assert offline.report(booking, "Dev", rev=3)
    assert not offline.report(booking, "Dev", rev=3)
    assert not offline.report(booking, "Ana", rev=1)
    assert (offline.rows["Dev"].wins, offline.rows["Ana"].wins) == (1, 0)


def test_a_result_undone_at_the_table_is_taken_back():
    offline = OfflineEvent(2, "single")
    booking = offline.wins("Ana")
    offline.report(booking, rev=2, over=False)
    assert (offline.at_tables, offline.rows["Ana"].wins) == ([("Ana", "Bo")], 0)
    offline.report(booking, "Bo", rev=3)
    assert (offline.ranks, offline.flags) == ({"Bo": 1, "Ana": 2}, [])


def test_an_abandoned_match_is_offered_again():
    offline = OfflineEvent(2, "single")
    offline.report(first := offline.booking("Ana"), abandoned=True)
    assert offline.booking("Ana").id != first.id


def test_a_bracket_that_has_not_moved_on_follows_a_correction():
    offline = OfflineEvent(4, "single")
    booking = offline.wins("Ana")
    offline.wins("Bo")
    offline.report(booking, "Dev", rev=2)
    assert (offline.at_tables, offline.flags) == ([("Dev", "Bo")], [])


@pytest.mark.parametrize(
    ("remedy", "final"),
    [("Let it stand", ("Ana", "Bo")), ("Replay it with the right players", ("Dev", "Bo"))],
)
def test_a_bracket_that_has_moved_on_is_flagged_and_not_rewritten(remedy, final):
    offline = OfflineEvent(4, "single")
    booking = offline.wins("Ana")
    offline.wins("Bo")
    offline.press_ok("Bo")
    offline.report(booking, "Dev", rev=2)
    assert offline.at_tables == [("Ana", "Bo")]
    assert "changed to a win for Dev after Ana v Bo (Final) began" in offline.flags[0].text
    offline.remedy(remedy)
    assert (offline.at_tables, offline.flags) == ([final], [])


@pytest.mark.parametrize("begun", [False, True])
def test_a_swiss_round_is_paired_again_only_if_nobody_has_begun_it(begun):
    offline = OfflineEvent(4, "swiss")
    booking = offline.wins("Ana")
    offline.wins("Bo")
    if begun:
        offline.press_ok("Bo")
    offline.report(booking, "Cleo", rev=2)
    assert offline.rows["Cleo"].points == 3
    assert set(offline.at_tables[0]) == {"Bo", "Ana" if begun else "Cleo"}
    assert len(offline.flags) == begun


@pytest.mark.parametrize(
    ("remedy", "winner"), [("Keep the hub's", "Ana"), ("Use the table's result", "Bo")]
)
def test_a_late_result_that_conflicts_with_an_entered_one_is_flagged(remedy, winner):
    offline = OfflineEvent(2, "swiss")
    booking = offline.press_ok("Ana")
    offline.do("enter", fixture=booking.fixture, places=[1, 2])
    offline.report(booking, "Bo")
    assert offline.ranks["Ana"] == 1
    assert "reports a win for Bo" in offline.flags[0].text
    offline.remedy(remedy)
    assert (offline.ranks[winner], offline.flags) == (1, [])


def test_a_late_result_that_agrees_raises_no_flag_and_counts_once():
    offline = OfflineEvent(2, "swiss")
    booking = offline.press_ok("Ana")
    offline.do("enter", fixture=booking.fixture, places=[1, 2])
    offline.report(booking, "Ana")
    assert (offline.rows["Ana"].points, offline.flags) == (3, [])


def test_a_moved_match_is_settled_by_its_first_table_if_that_finishes_it():
    offline = OfflineEvent(2, "swiss")
    first = offline.press_ok("Ana")
    offline.do("move", fixture=first.fixture, table="5")
    assert offline.booking("Ana").table == "5"
    offline.report(first, "Bo")
    assert (offline.ranks["Bo"], offline.at_tables, offline.flags) == (1, [], [])


def test_a_late_entry_takes_on_the_player_with_the_swiss_bye():
    offline = OfflineEvent(3, "swiss")
    offline.do("add-players", names=["Zed"])
    assert ("Cleo", "Zed") in offline.at_tables
    assert offline.rows["Cleo"].points == 0


def test_a_late_entry_meets_everyone_in_a_round_robin():
    offline = OfflineEvent(3, "round-robin")
    offline.wins(offline.at_tables[0][0])
    offline.do("add-players", names=["Zed"])
    offline.play_out()
    assert offline.rows["Zed"].losses == 3


def test_a_late_entry_takes_a_bye_in_a_bracket_until_none_is_left():
    offline = OfflineEvent(3, "single")
    offline.press_ok("Bo")
    offline.do("add-players", names=["Zed"])
    assert ("Ana", "Zed") in offline.at_tables
    with pytest.raises(Refusal, match="no free place for Yan"):
        offline.do("add-players", names=["Yan"])


def test_a_drop_out_forfeits_what_has_not_begun_and_is_paired_no_more():
    offline = OfflineEvent(4, "swiss")
    offline.do("drop", player=offline.id("Ana"))
    assert offline.rows["Cleo"].points == 3
    offline.play_out()
    assert [offline.named(f) for f in offline.fixtures if "Ana" in offline.named(f)] == [
        ("Ana", "Cleo")
    ]


def test_a_no_show_loses_and_that_can_be_taken_back():
    offline = OfflineEvent(2, "single")
    fixture = offline.booking("Ana").fixture
    offline.do("no-show", fixture=fixture, absent=[offline.id("Ana")])
    assert (offline.ranks["Bo"], offline.at_tables) == (1, [])
    offline.do("clear", fixture=fixture)
    assert offline.at_tables == [("Ana", "Bo")]


def test_a_pod_plays_on_without_a_no_show():
    offline = OfflineEvent(4, "pods", game="gladiator")
    offline.do("no-show", fixture=offline.booking("Ana").fixture, absent=[offline.id("Bo")])
    assert offline.at_tables == [("Ana", "Cleo", "Dev")]


def test_walk_ups_gather_and_get_a_table_that_the_tournament_leaves_free():
    offline = OfflineEvent(2, "swiss", tables=1)
    offline.do("walk-up", names=["Yan"], game="duel")
    offline.do("walk-up", names=["Zed"], game="duel")
    assert offline.at_tables == [("Ana", "Bo")]
    offline.wins("Ana")
    offline.wins("Zed")
    assert list(offline.rows) == ["Ana", "Bo"]
    last = exports.rows_of(offline.event, "results")[-1]
    assert (last["round"], last["name"], last["result"]) == ("Walk-up", "Zed", "win")


def test_no_match_goes_to_a_closed_table_or_out_during_a_break():
    offline = OfflineEvent(4, "swiss", tables=2)
    offline.do("close-table", table="0", closed=True)
    assert offline.at_tables == [("Bo", "Dev")]
    offline.do("pause", paused=True)
    offline.wins("Bo")
    assert offline.at_tables == []
    offline.do("pause", paused=False)
    assert offline.booking("Ana").table == "1"


@pytest.mark.parametrize(
    ("names", "cause"),
    [(["Zed", " zed"], "listed twice"), (["ANA"], "Already entered"), (["x" * 61], "longer")],
)
def test_names_that_cannot_be_told_apart_or_shown_are_refused(names, cause):
    with pytest.raises(Refusal, match=cause):
        OfflineEvent().do("add-players", names=names)


def test_letting_it_stand_keeps_both_players_where_they_went():
    offline = OfflineEvent(4, "double")
    first = offline.wins("Ana")
    offline.wins("Bo")
    offline.press_ok("Ana")
    offline.do("enter", fixture=first.fixture, places=[2, 1])
    offline.remedy("Let it stand")
    offline.do("move", fixture=offline.booking("Ana").fixture, table="7")
    assert offline.at_tables == [("Ana", "Bo"), ("Dev", "Cleo")]
    offline.play_out()
    assert offline.ranks == {"Ana": 1, "Bo": 2, "Cleo": 3, "Dev": 4}


def test_a_bracket_that_is_let_stand_has_one_champion():
    offline = OfflineEvent(4, "single")
    first = offline.wins("Ana")
    offline.play_out()
    offline.do("enter", fixture=first.fixture, places=[2, 1])
    offline.remedy("Let it stand")
    assert offline.ranks == {"Ana": 1, "Bo": 2, "Dev": 3, "Cleo": 3}


def test_a_result_for_players_who_have_left_the_match_is_refused():
    offline = OfflineEvent(4, "single")
    first = offline.wins("Ana")
    offline.wins("Bo")
    final = offline.booking("Ana")
    offline.report(first, "Dev", rev=2)
    with pytest.raises(Refusal, match="is now Dev v Bo"):
        offline.do("enter", fixture=final.fixture, players=list(final.players), places=[1, 2])


@pytest.mark.parametrize("format", ["swiss", "pods"])
def test_a_late_entry_with_no_round_left_is_refused(format):
    offline = OfflineEvent(4, format, rounds=1, game="gladiator" if format == "pods" else "duel")
    with pytest.raises(Refusal, match="no round left for Zed"):
        offline.do("add-players", names=["Zed"])


def test_a_player_who_comes_back_too_late_is_told_so():
    offline = OfflineEvent(4, "single")
    offline.do("drop", player=offline.id("Dev"))
    offline.wins("Bo")
    offline.press_ok("Ana")
    assert offline.do("add-players", names=["Dev"]).endswith("has no match left for Dev.")
