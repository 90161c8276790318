"""What a seat may put right by itself, and what waits for another person."""

import pytest

from dueltable.errors import Refusal

pytestmark = pytest.mark.table(sensors="panels")


def test_a_seat_undoes_its_own_step_at_once_and_anothers_only_by_agreement(table):
    table.start()
    table.send("activate", disc="A1", seat="A")
    table.send("undo", seat="A")
    assert table.state["turn"]["disc"] is None
    table.send("activate", disc="A2", seat="A")
    table.send("undo", seat="B")
    assert (table.state["turn"]["disc"], table.prompt["text"]) == ("A2", "Bo asks to undo")
    with pytest.raises(Refusal, match="Another player must agree"):
        table.send("agree", seat="B")
    table.choose("Agree", seat="A")
    assert (table.state["turn"]["disc"], "request" in table.state) == (None, False)


def test_a_step_that_revealed_something_is_not_undone_alone(table):
    table.start("Ana", "Bo", "Cy", game="gladiator")
    for seat in "ABC":
        table.choose(table.view(seat)["prompts"][0]["choices"][0]["label"], seat=seat)
    log = table.state["log"]
    table.send("undo", seat="C")
    assert table.state["log"] == log
    assert "past a reveal" in table.state["request"]["detail"]
    assert [prompt["seat"] for prompt in table.state["prompts"]] == ["A", "B"]


@pytest.mark.parametrize("ending", ["refused", "withdrawn", "lapsed"])
def test_a_request_that_is_not_agreed_changes_nothing_and_all_are_told(table, ending):
    table.start()
    table.send("adjust", disc="B1", life=1, seat="A")
    if ending == "lapsed":
        table.send("activate", disc="A1")
    else:
        table.send("refuse", seat="B" if ending == "refused" else "A")
    assert (table.life("B1"), "request" in table.state) == (5, False)
    assert any(ending in event.get("text", "") for event in table.events)


def test_the_panel_agrees_for_a_player_with_no_phone_and_so_does_the_same_request(table):
    table.start()
    table.send("adjust", disc="B1", life=1, seat="A")
    table.advance(1)
    table.choose("Agree")
    table.send("abandon", seat="A")
    table.send("abandon", seat="B")
    assert (table.life("B1"), table.state["abandoned"]) == (1, True)


def test_a_correction_that_cannot_be_made_is_refused_before_anyone_is_asked(table):
    table.start()
    with pytest.raises(Refusal, match="Z9"):
        table.send("adjust", disc="Z9", life=1, seat="A")


def test_the_only_person_needs_nobodys_agreement(table):
    table.send("start", game="duel", players=[{"name": "Ana"}, {"name": "Bot", "bot": True}])
    table.send("abandon", seat="A")
    assert table.state["abandoned"]


def test_a_seats_menu_is_its_own_and_stops_nobody(table):
    table.start()
    table.send("corrections", seat="B")
    assert table.view("B")["corrections"]["text"] == "Corrections"
    assert "corrections" not in table.view("A") | table.state
    table.press(1)
    assert table.state["turn"]["disc"] == "A1"


def test_what_two_seats_both_tell_a_scorekeeper_counts_once(table):
    table.start(game="battlecon", mode="scorekeeper")
    for seat in "AABB":
        table.send("damage", player="B", seat=seat)
    assert table.state["players"][1]["life"] == 18
    table.advance(6)
    table.send("damage", player="B", seat="B")
    assert table.state["players"][1]["life"] == 17


def test_names_stay_between_matches_and_no_two_seats_share_one(table):
    table.send("phones", seats=["A", "B"])
    table.send("name-seat", player="A", name="Ana")
    with pytest.raises(Refusal, match="Another seat is called ana"):
        table.send("name-seat", player="B", name="ana")
    for _ in range(2):
        table.start_from_lobby("Duel")
        assert [player["name"] for player in table.state["players"]] == ["Ana", "Player B"]
        table.send("abandon")
    table.send("phones", seats=["B"])
    table.send("name-seat", player="B", name="Ana")
    table.choose("Rematch")
    assert [player["name"] for player in table.state["players"]] == ["Player A", "Ana"]


def test_undo_takes_back_the_latest_play_and_keeps_a_name_given_since(table):
    def seen():
        return table.state["players"][1]["name"], table.state["turn"]["disc"], table.life("B1")

    table.start("Ana", "Player B")
    table.send("adjust", disc="B1", life=2)
    table.send("activate", disc="A1", seat="A")
    table.send("name-seat", player="B", name="Bo")
    table.send("undo", seat="A")
    assert seen() == ("Bo", None, 2)
    table.send("undo")
    assert (seen(), table.state["can_undo"]) == (("Bo", None, 5), False)
    table.send("redo")
    table.send("redo")
    assert seen() == ("Bo", "A1", 2)


def test_an_open_menu_does_not_hide_a_request(table):
    table.start()
    table.send("corrections", seat="B")
    table.send("abandon", seat="A")
    assert "corrections" not in table.view("B")
    table.choose("Refuse", seat="B")
    assert table.view("B")["corrections"]["text"] == "Corrections"


def test_a_request_left_behind_after_a_match_does_not_keep_the_next_players_out(table):
    table.start()
    table.send("concede", player="B", seat="B")
    table.send("undo", seat="A")
    table.send("phones", seats=["C"])
    assert (table.prompt["text"], table.state["winners"]) == ("Play again?", ["A"])
