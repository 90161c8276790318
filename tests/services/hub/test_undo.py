"""The organiser takes actions back."""

import pytest

from dueltable.errors import Refusal
from dueltable.services.hub import exports
from dueltable.services.hub.actions import ACTIONS
from dueltable.services.hub.pages import views
from services.hub.offline_event import OfflineEvent


def picture(offline):
    event = offline.event
    return {
        "exports": [exports.rows_of(event, what) for what in exports.COLUMNS],
        "summary": views.summary(event, event.tournament),
        "schedule": [match | {"id": 0} for match in views.schedule(event)],
        "others": (event.listed, event.spots, [flag.text for flag in offline.flags]),
    }


def slips():
    """An event in which each action can be taken, and what to send for each."""
    offline = OfflineEvent(7, "single", minutes=20.0)
    offline.do("walk-up", names=["Yan"], game="duel")
    done = offline.wins("Bo")
    offline.wins("Cleo")
    playing = offline.press_ok("Bo")
    offline.do("enter", fixture=done.fixture, places=[2, 1])
    offline.report(done, "Bo", rev=2)
    now, then, ana = {"fixture": playing.fixture}, {"fixture": done.fixture}, offline.id("Ana")
    return offline, {
        "add-players": {"names": ["Zed"]},
        "rename": {"player": ana, "name": "Anna"},
        "seed": {"player": ana, "place": 3},
        "drop": {"player": offline.id("Dev")},
        "walk-up": {"names": ["Zed"], "game": "duel"},
        "stop": {},
        "pause": {"paused": True},
        "close-table": {"table": "7", "closed": True},
        "dismiss": {"flag": offline.flags[0].key},
        "enter": now | {"places": [1, 2]},
        "no-show": now | {"absent": [offline.id("Bo")]},
        "accept": {"booking": done.id},
        "clear": then,
        "replay": now,
        "replay-after": then,
        "move": now | {"table": "7"},
        "cancel": {"fixture": offline.fixtures[-1].id},
        "extend": now | {"minutes": 5.0},
        "drop-all": {},
        "begin": {"format": "swiss", "game": "duel"},
    }


@pytest.mark.parametrize("verb", sorted(ACTIONS.keys() - {"undo"}))
def test_every_action_can_be_undone_and_done_again(verb):
    offline, fields = slips()
    if verb in ("begin", "drop-all"):
        offline.do("stop")
    before = picture(offline)
    line = offline.do(verb, **fields[verb])
    after = picture(offline)
    assert after != before
    assert (offline.undo(), picture(offline)) == (f"Undid: {line}", before)
    assert offline.undo() == f"Redid: {line}"
    assert picture(offline)["exports"] == after["exports"]
    assert picture(offline)["others"] == after["others"]


@pytest.mark.parametrize("format", ["swiss", "round-robin", "single", "double", "pods"])
def test_undoing_a_drop_out_lifts_its_forfeits(format):
    offline = OfflineEvent(4, format, game="gladiator" if format == "pods" else "duel")
    before = picture(offline)["exports"], offline.at_tables
    offline.do("drop", player=offline.id("Bo"))
    offline.undo()
    assert (picture(offline)["exports"], offline.at_tables) == before


def test_a_round_that_was_paired_without_a_player_is_paired_again_with_them():
    offline = OfflineEvent(4, "swiss")
    offline.wins("Ana")
    offline.do("drop", player=offline.id("Ana"))
    offline.wins("Bo")
    offline.undo()
    assert offline.at_tables == [("Ana", "Bo"), ("Cleo", "Dev")]


@pytest.mark.parametrize("format", ["swiss", "round-robin", "single"])
def test_undoing_a_late_entry_gives_the_bye_back(format):
    offline = OfflineEvent(3, format)
    offline.press_ok(offline.at_tables[0][0])
    before = picture(offline)
    offline.do("add-players", names=["Zed"])
    offline.undo()
    assert picture(offline) == before


def test_a_pods_no_show_can_be_taken_back():
    offline = OfflineEvent(4, "pods", game="gladiator")
    fixture = offline.booking("Ana").fixture
    for take_back in (offline.undo, lambda: offline.do("clear", fixture=fixture)):
        offline.do("no-show", fixture=fixture, absent=[offline.id("Bo")])
        take_back()
        assert offline.at_tables == [("Ana", "Bo", "Cleo", "Dev")]


def test_an_earlier_action_is_undone_alone_and_what_was_played_since_is_kept():
    offline = OfflineEvent(6, "swiss")
    for name in ("Ana", "Bo"):
        offline.do("drop", player=offline.id(name))
    offline.press_ok("Cleo")
    offline.undo(back=2)
    offline.wins("Cleo")
    assert offline.at_tables == [("Ana", "Dev")]
    assert [name for name, row in offline.rows.items() if row.dropped] == ["Bo"]


def test_an_undo_that_would_lose_something_is_refused_and_says_what():
    offline = OfflineEvent(4, "swiss")
    offline.wins("Ana")
    with pytest.raises(Refusal, match="would lose the result of Ana v Cleo"):
        offline.undo()
    for name in ("Anna", "Annie"):
        offline.do("rename", player=offline.event.listed[0].id, name=name)
    with pytest.raises(Refusal, match="Undo this first: Renamed Anna to Annie"):
        offline.undo(back=2)
    offline.do("undo", step=(step := max(offline.event.steps)))
    with pytest.raises(Refusal, match="undone already"):
        offline.do("undo", step=step)


@pytest.mark.parametrize("verb", ["drop", "drop-all", "add-players", "begin"])
def test_a_stopped_tournament_does_not_go_on_with_another_list_or_beside_another(verb):
    offline = OfflineEvent(4, "swiss")
    fields = {
        "drop": {"player": offline.id("Ana")},
        "add-players": {"names": ["Zed"]},
        "begin": {"format": "single", "game": "duel"},
    }
    offline.do("stop")
    line = offline.do(verb, **fields.get(verb, {}))
    with pytest.raises(Refusal, match=f"Undo this first: {line}"):
        offline.undo(2)
    offline.undo()
    offline.do("walk-up", names=["Yan"], game="duel")
    assert offline.undo(3) == "Undid: Stopped Duel tournament."
    assert offline.at_tables == [("Ana", "Cleo"), ("Bo", "Dev")]
