"""A top cut, when the tournament before it was not quite as it seemed."""

from services.hub.offline_event import OfflineEvent


def test_a_correction_that_changes_who_made_the_cut_is_flagged():
    offline = OfflineEvent(6, "round-robin")
    offline.play_out()
    offline.do("drop", player=offline.id("Ana"))
    offline.do("begin", format="single", game="duel", top=2)
    assert (offline.at_tables, offline.flags) == ([("Bo", "Cleo")], [])
    match = next(f for f in offline.fixtures if set(offline.named(f)) == {"Cleo", "Dev"})
    places = [1 if name == "Dev" else 2 for name in offline.named(match)]
    offline.do("enter", fixture=match.id, places=places)
    (flag,) = offline.flags
    assert "Dev now ranks above Cleo" in flag.text
    offline.undo(2)
    offline.do("begin", format="single", game="duel", top=2)
    assert (offline.at_tables, offline.flags) == ([("Bo", "Dev")], [])


def test_one_who_comes_back_after_the_end_is_told_so_and_may_make_the_cut():
    offline = OfflineEvent(4, "swiss", rounds=1)
    offline.wins("Ana", "Cleo")
    offline.do("drop", player=offline.id("Dev"))
    assert offline.do("add-players", names=["Dev"]) == (
        "Entered Dev. Duel tournament is over: to put Dev back in it, undo the drop-out."
    )
    offline.do("begin", format="single", game="duel", top=4)
    assert "Dev" in offline.rows
