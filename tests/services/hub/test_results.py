"""One record of results, for each tournament of the evening, and what each player is told."""

import pytest

from dueltable.errors import Refusal
from dueltable.services.hub import exports
from dueltable.services.hub.pages import views
from dueltable.table.view import ending
from services.hub.offline_event import OfflineEvent


def listed(offline):
    results = views.played(offline.event, offline.event.tournament)
    return [(r["how"], *(p["name"] for p in r["players"] if p["won"])) for r in results]


def test_an_overruled_result_and_a_new_name_show_in_the_list_and_on_the_matchs_page():
    offline = OfflineEvent(2, "swiss")
    booking = offline.wins("Ana")
    offline.do("enter", fixture=booking.fixture, places=[2, 1])
    offline.do("rename", player=offline.id("Bo"), name="Bob")
    page = views.match_view(offline.event, f"match-{booking.id}")
    assert listed(offline) == [("entered", "Bob")]
    assert (page["winners"], page["places"]) == (["B"], {"A": 2, "B": 1})
    assert page["players"][1] == {"seat": "B", "name": "Bob"}


def test_a_replayed_match_leaves_the_list_and_its_page_names_no_winner():
    offline = OfflineEvent(2, "swiss")
    booking = offline.wins("Ana")
    offline.do("replay", fixture=booking.fixture)
    offline.wins("Bo")
    page = views.match_view(offline.event, f"match-{booking.id}")
    assert (listed(offline), page["counts"], page["winners"]) == ([("played", "Bo")], False, [])


def test_byes_forfeits_and_every_match_are_listed():
    offline = OfflineEvent(15, "single")
    offline.do("drop", player=offline.id("Bo"))
    offline.do("no-show", fixture=offline.booking("Cleo").fixture, absent=[offline.id("Cleo")])
    offline.play_out()
    assert len(listed(offline)) == 15
    assert {("bye", "Ana"), ("drop-out", "P15"), ("no-show", "P14")} <= set(listed(offline))


def test_a_correction_keeps_the_scores_unless_it_gives_others():
    offline = OfflineEvent(2, "swiss")
    offline.report(booking := offline.booking("Ana"), "Ana", scores={"A": 5, "B": 2})
    offline.do("enter", fixture=booking.fixture, places=[1, 1])
    assert offline.rows["Ana"].margin == 3
    offline.do("enter", fixture=booking.fixture, places=[2, 1], scores=[4, 5])
    assert offline.rows["Ana"].margin == -1


def test_an_entered_result_takes_the_scores_of_a_table_that_agrees():
    offline = OfflineEvent(2, "swiss")
    booking = offline.press_ok("Ana")
    offline.do("enter", fixture=booking.fixture, places=[1, 2])
    offline.report(booking, "Ana", scores={"A": 5, "B": 2})
    assert offline.rows["Ana"].margin == 3


def test_classic_is_won_by_the_life_that_is_left(table):
    table.start()
    table.send("adjust", disc="A1", life=2)
    for disc in table.state["players"][1]["discs"]:
        table.send("adjust", disc=disc["id"], life=0)
    left = sum(disc["life"] for disc in table.state["players"][0]["discs"])
    assert left > 0 and ending(table.rig.table_state)["scores"] == {"A": left, "B": 0}


def heats():
    offline = OfflineEvent(5, "round-robin", title="Heats")
    offline.play_out(lambda names: names[::-1])
    return offline


def test_a_top_cut_is_seeded_by_the_standings_and_passes_over_those_who_left():
    offline = heats()
    offline.do("drop", player=offline.id("Cleo"))
    offline.do("begin", format="single", game="duel", top=4)
    assert offline.at_tables == [("Edie", "Ana"), ("Dev", "Bo")]
    with pytest.raises(Refusal, match="Top 4 has no free place for Zed"):
        offline.do("add-players", names=["Zed"])


def test_a_tie_at_the_cut_is_pointed_out():
    offline = OfflineEvent(4, "single")
    offline.play_out()
    line = offline.do("begin", format="swiss", game="duel", top=3)
    assert line.endswith("Level with Cleo, and left out: Dev.")


def test_a_finished_tournament_keeps_its_record_through_the_next():
    offline = heats()
    first = offline.event.tournament
    before = [exports.rows_of(offline.event, what) for what in exports.COLUMNS]
    offline.do("drop-all")
    offline.do("begin", format="single", game="duel", top=4, title="Heats")
    offline.do("drop", player=offline.id("Edie"))
    assert [exports.rows_of(offline.event, what, first) for what in exports.COLUMNS] == before
    shown = views.summary(offline.event, first)
    assert shown["tournament"]["winners"] == ["Edie"]
    assert [each["title"] for each in shown["tournaments"]] == ["Heats", "Heats 2"]


def test_the_list_can_be_put_in_order():
    offline = OfflineEvent(3)
    offline.do("seed", player=offline.id("Cleo"), place=1)
    offline.do("add-players", names=["Dev"])
    offline.do("begin", format="single", game="duel", seeded=True)
    assert offline.at_tables == [("Cleo", "Dev"), ("Ana", "Bo")]


def test_each_waiting_match_has_its_own_place_in_the_line():
    offline = OfflineEvent(8, "swiss", tables=1)
    offline.do("walk-up", names=["Ana", "Zed"], game="duel")
    schedule = views.schedule(offline.event)
    assert [match.get("queue") for match in schedule] == [None, 1, 2, 3, None]
    assert schedule[-1]["waits_for"] == [offline.id("Ana")]


@pytest.mark.parametrize(
    ("format", "told"),
    [
        ("swiss", {"Edie": "bye", "Bo": "round", "Dev": "round", "Cleo": "round"}),
        ("single", {"Edie": "opponent", "Bo": "opponent", "Cleo": "out"}),
    ],
)
def test_a_bye_a_knock_out_and_a_wait_are_told_apart(format, told):
    offline = OfflineEvent(5, format)
    offline.wins("Bo")
    rows = views.league(offline.event, offline.event.tournament)
    assert {row["name"]: row["outlook"] for row in rows}.items() >= told.items()
