import pytest

from dueltable.errors import Refusal

pytestmark = pytest.mark.table(sensors="panels")


def hit(table, attacker, victim, **more):
    table.send("flick", kind="attack", contacts=[[attacker, victim]], **more)


@pytest.fixture(autouse=True)
def _a1_is_acting(table):
    table.start(discs=2)
    table.send("activate", disc="A1")


def test_a_flick_and_its_declaration_are_one_step(table):
    before = table.state
    table.send("declare", kind="attack")
    hit(table, "A1", "B1")
    after = table.state
    table.send("undo")
    assert (table.state["players"], table.state["turn"]) == (before["players"], before["turn"])
    assert table.prompt["id"] > after["prompts"][0]["id"]
    table.send("redo")
    assert (table.state["players"], table.state["turn"]) == (after["players"], after["turn"])


def test_undo_never_crosses_the_start_and_a_new_step_clears_redo(table):
    table.send("undo")
    with pytest.raises(Refusal, match="nothing to undo"):
        table.send("undo")
    table.send("activate", disc="A2")
    with pytest.raises(Refusal, match="nothing to redo"):
        table.send("redo")


@pytest.mark.parametrize("ending", [{"do": "abandon"}, {"do": "adjust", "disc": "B2", "life": 0}])
def test_undo_works_after_the_match_is_over(table, ending):
    table.send("adjust", disc="B1", life=0)
    table.rig.send(ending)
    assert table.state["over"]
    table.send("undo")
    assert (table.state["over"], table.state["turn"]["disc"]) == (False, "A1")


def test_undo_takes_the_bots_moves_back_with_ones_own_and_pauses_them(table):
    table.send("abandon")
    players = [{"name": "Ana"}, {"name": "Bot", "bot": True}]
    table.send(
        "start", players=players, first="A", options={"setup_round": False, "draft": "plain"}
    )
    table.press(1, "ok", 1, 3, "ok")
    table.send("undo")
    assert (table.state["turn"]["disc"], table.life("A3"), table.state["paused"]) == ("A1", 5, True)
    table.press("ok")
    assert not table.state["paused"]


def test_amend_replaces_a_flick_and_reapplies_what_followed(table):
    hit(table, "A1", "B1")
    table.send("end-turn")
    table.send("activate", disc="B1")
    hit(table, "B1", "A2")
    table.send("amend", flick=2, contacts=[["A1", "B2"]], fell=["B2"])
    assert [table.life(disc) for disc in ("A2", "B1", "B2")] == [4, 5, 3]
    assert table.state["turn"]["disc"] == "B1"
    table.send("undo")
    assert [table.life(disc) for disc in ("A2", "B1", "B2")] == [4, 4, 5]


def test_a_flick_is_amended_or_removed_from_the_panel(table):
    hit(table, "A1", "B1")
    hit(table, "A1", "B2")
    table.press("back")
    table.choose("Amend", "A1 attacks: B1", "Move", "B1", "That is all")
    assert [table.life(disc) for disc in ("A1", "B1", "B2")] == [4, 5, 4]
    table.press("back")
    table.choose("Amend", "A1 attacks: B2", "It never happened")
    assert (table.life("B2"), table.state["turn"]["attacks"]) == (5, 2)


@pytest.mark.parametrize(
    ("answer", "lives"), [("Leave it out", [3, 5]), ("Cancel the amendment", [4, 4])]
)
def test_amend_asks_about_what_no_longer_fits_and_changes_nothing_until_told(table, answer, lives):
    hit(table, "A1", "B2")
    hit(table, "A1", "B1")
    table.send("end-turn")
    table.send("amend", flick=2, contacts=[["A1", "B1"]], fell=["B1"])
    assert table.asking and "B1 is off the table" in table.prompt["detail"]
    assert [table.life("B1"), table.life("B2")] == [4, 4]
    table.settle()
    table.choose(answer)
    assert [table.life("B1"), table.life("B2")] == lives


def test_amend_offers_to_end_a_turn_that_no_longer_ends_by_itself(table):
    table.send("flick", kind="move", fell=["A1"])
    table.send("activate", disc="B1")
    table.send("amend", kind="move")
    table.settle()
    table.choose("First: end turn")
    assert (table.life("A1"), table.state["turn"]["disc"]) == (5, "B1")


def test_amend_reaches_five_flicks_back(table):
    for disc in ("B1", "A2", "B2"):
        table.send("flick", kind="move")
        table.send("flick", kind="move")
        table.send("end-turn")
        table.send("activate", disc=disc)
    with pytest.raises(Refusal, match="to 5, not 6"):
        table.send("amend", flick=6, kind="attack")


def test_a_turns_last_flick_can_be_amended_to_hit_ones_own_disc(table):
    for kind in ("move", "move", "attack", "attack"):
        table.send("flick", kind=kind)
    table.press("back", 1, 1)
    table.choose("Attack", "Own disc", "A2", "That is all")
    assert table.life("A2") == 4


def test_an_amendment_asks_before_a_later_flick_falls_to_another_disc(table):
    table.send("abandon")
    table.start(mode="volleyball", discs=3)
    table.send("activate", disc="A1")
    table.send("flick", kind="move")
    table.send("flick", kind="move")
    table.send("amend", flick=2, kind="attack", contacts=[["A1", "ball"], ["ball", "A2"]], side="A")
    assert table.prompt["detail"] == "A1 made that flick, but A2 would now be acting."
    table.choose("First: end turn")
    assert table.state["turn"]["disc"] == "A1"
