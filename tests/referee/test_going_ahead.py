"""Players who do not wait for the table, and a table that was not there."""

import pytest

from dueltable.errors import Refusal
from dueltable.messages.readings import Reading
from dueltable.table.step import DeviceReading, Opened

CLACK = "surface-north"


def attack(table, *rang):
    table.press("attack")
    table.advance(3)
    table.knock(*rang)
    table.settle()


def arrives(table, device, seq, t, **reading):
    table.rig.take(DeviceReading(device, Reading(source="box", boot=1.5, seq=seq, t=t, **reading)))


@pytest.fixture(autouse=True)
def _a_match(table):
    table.start()
    table.advance(1)


def test_a_flick_after_an_ok_that_was_not_heeded_can_go_to_the_next_player(table):
    table.press(1)
    attack(table, CLACK)
    table.press("ok")
    attack(table, CLACK)
    for answer in ("B2 takes 1", "It was the next player's", "B3", "A4 takes 1"):
        table.choose(answer)
        table.settle()
    turn = table.state["turn"]
    assert (table.life("B2"), table.life("A4"), turn["disc"], turn["attacks"]) == (4, 4, "B3", 1)


def test_a_flick_after_a_forgotten_ok_can_go_to_the_next_player(table):
    table.press(1)
    attack(table, CLACK)
    table.choose("It was the next player's")
    table.settle()
    table.choose("B1")
    assert table.prompt["text"] == "What did B1's attack do?"


def test_a_waiting_flick_follows_a_change_of_disc_but_not_an_undo_into_another_turn(table):
    table.press(1, "ok", 1)
    table.knock(CLACK)
    table.settle()
    table.undo()
    table.settle()
    table.choose("B2")
    assert table.prompt["text"] == "What did B2's flick do?"
    table.undo()
    table.undo()
    assert (table.state["turn"]["disc"], table.asking) == ("A1", False)


def test_a_turn_begun_while_the_daemon_was_away_keeps_its_flick(table):
    arrives(table, "block-1", 1, t=100, value=50)
    table.advance(30)
    table.rig.take(Opened())
    arrives(table, "shared", 2, t=105, value=1, button="1")
    arrives(table, CLACK, 3, t=112, value=300)
    table.settle()
    assert (table.prompt["text"], table.prompt["detail"]) == (
        "What did A1's flick do?",
        "A clack; some readings may be missing",
    )


def test_a_press_resent_after_a_restart_is_still_known_to_be_old(table):
    arrives(table, "block-1", 1, t=100, value=50)
    table.advance(10)
    table.press(1, "ok")
    table.rig.take(Opened())
    arrives(table, "shared", 2, t=103, value=1, button="2")
    assert (table.state["turn"]["seat"], table.state["turn"]["disc"]) == ("B", None)


def test_the_guard_on_a_follow_up_question_holds_for_a_device_with_no_clock(table):
    table.send("adjust", disc="B2", life=2)
    table.press(1, 2, 2)
    table.send("settle")
    for wait, life in ((0.35, 2), (0.1, 0)):
        table.advance(wait)
        table.rig.take(DeviceReading("shared", Reading(value=1, button="6")))
        assert table.life("B2") == life


def test_back_cancels_an_amendment_that_is_waiting(table):
    table.press(1)
    table.send("flick", kind="move", fell=["A1"])
    table.send("activate", disc="B1")
    table.send("amend", kind="move")
    table.press("back")
    assert (table.prompt["text"], table.life("A1")) == ("Bo: flick B1", 4)


def test_a_teammate_cannot_cut_in_while_a_flick_is_being_heard(table):
    table.send("abandon")
    table.start(*"ABCDEFGH", mode="team", discs=1)
    table.send("activate", disc="A1")
    table.advance(1)
    table.knock(CLACK)
    with pytest.raises(Refusal, match="still being heard"):
        table.send("activate", disc="B1")
