"""Secret choices at panels and from phones."""

import json

import pytest

from dueltable.errors import Refusal
from dueltable.messages.readings import Heard, Reading
from dueltable.messages.state import State
from dueltable.services.bridge.lights import lit_inputs
from dueltable.table.match.timeline import REVEAL_UNDONE
from dueltable.table.step import DeviceReading, Opened
from dueltable.table.view import view
from dueltable.table_file.loader import parse_table
from table.toy import match_of, start, waiting

pytestmark = [pytest.mark.table(sensors="panels"), pytest.mark.usefixtures("toy_game")]

OWN_PANELS = "".join(f'[[panel]]\nid = "{s.lower()}"\nseat = "{s}"\nmqtt = true\n' for s in "AB")


def own_prompts(table, seat):
    seen = view(table.rig.table_state, seat)
    return [p for p in (*seen["prompts"], *seen.get("second_thoughts", ())) if p["seat"] == seat]


def choose(table, *numbers):
    for number in numbers:
        table.press_looking(number, panel="keyboard")


def hold(table, down=1, panel="keyboard"):
    table.advance(0.1)
    table.rig.signal(panel, down, "move")


def test_the_public_learns_only_who_is_choosing(table):
    start(table)
    choose(table, 3)
    assert table.state["prompts"] == []
    assert table.state["waiting"] == [{"seat": "B", "text": "choosing fingers"}]
    (change,) = own_prompts(table, "A")
    assert (change["text"], change["optional"]) == ("Change it?", True)


def test_seats_take_turns_at_a_shared_panel_and_each_round_begins_with_the_first(table):
    start(table, "ppp")
    choose(table, 1, 6, 2)
    assert (match_of(table).picks, table.state["at_panel"]) == ({"A": 1, "B": 7}, "C")
    choose(table, 1)
    assert (table.state["totals"], table.state["at_panel"]) == ([9], "A")


def test_attack_passes_the_shared_panel_on_and_anothers_choice_does_not_take_it_away(table):
    start(table, "ppp")
    table.press("attack", "attack")
    table.send("show", player="A", fingers=1)
    choose(table, 4)
    assert match_of(table).picks == {"A": 1, "C": 4}


@pytest.mark.table(toml=OWN_PANELS)
def test_own_panels_choose_at_once_and_may_change_while_the_shared_one_serves_the_rest(table):
    start(table, "ppp")
    assert table.state["at_panel"] == "C"
    table.press(6, panel="a")
    table.press(2, 3, panel="b")
    table.press(1, panel="a")
    assert (match_of(table).picks, waiting(table)) == ({"A": 6, "B": 3}, "C")


def test_the_leds_say_whose_panel_is_awaited_and_not_what_it_is_offered(table):
    def lit(seat):
        wiring = '[[panel]]\nid = "p"\nbuttons = { 1 = 4, 6 = 5, move = 6, back = 7 }\n'
        panels = parse_table(wiring + (f'seat = "{seat}"' if seat else "")).panels
        return lit_inputs(panels, State.read(json.dumps(table.state).encode()))

    start(table, "ppbb")
    table.send("show", player="A", fingers=1)
    assert [lit(seat) for seat in ("A", "B", "C", None)] == [set(), {6, 7}, set(), {6, 7}]


def test_a_look_stays_with_its_seat_when_the_panel_passes_on(table):
    start(table)
    hold(table)
    table.press(1, 2, panel="keyboard")
    assert (table.state["peeking"], match_of(table).picks) == ("A", {"A": 2})
    hold(table, 0)
    assert (table.state["peeking"], table.state["at_panel"]) == (None, "B")


@pytest.mark.table(toml=OWN_PANELS)
def test_one_seat_looks_at_a_time(table):
    start(table)
    hold(table, panel="b")
    table.press("move", panel="a")
    assert table.state["peeking"] == "B" and "Seat B is looking" in table.rig.notices[-1]


@pytest.mark.table(toml=OWN_PANELS)
def test_nobody_looks_at_a_bots_hand(table):
    start(table, "bp")
    table.advance(2)
    hold(table, panel="a")
    assert table.state["peeking"] is None
    hold(table)
    assert table.state["peeking"] == "B"


def lose_the_bridge(table):
    table.rig.take(Heard(source="bridge", boot=1, seq=0, oldest=1, t=0, sent=0))
    table.advance(4)


@pytest.mark.parametrize(
    "mishap",
    [
        lambda table: table.rig.take(Opened()),
        lambda table: table.advance(61),
        lambda table: table.send("abandon"),
        lose_the_bridge,
    ],
    ids=["restart", "stuck", "match over", "lost link"],
)
def test_a_look_ends_without_its_release(table, mishap):
    start(table)
    hold(table)
    assert table.state["peeking"] == "A"
    mishap(table)
    assert table.state["peeking"] is None


def test_a_press_that_arrives_late_shows_no_hand(table):
    start(table)
    table.advance(10)
    late = Reading(value=1, button="move", source="pad", boot="x", seq=1, t=105.0, sent=110.0)
    table.rig.take(DeviceReading("keyboard", late))
    assert table.state["peeking"] is None


def test_another_seat_cannot_tell_whether_a_secret_prompt_is_open(table):
    start(table)
    command, refusals = own_prompts(table, "A")[0]["choices"][-1]["command"], set()
    for _ in range(2):
        with pytest.raises(Refusal) as refusal:
            table.rig.send(command | {"seat": "B"})
        refusals.add((refusal.value.code, refusal.value.message))
        choose(table, 6)
    assert refusals == {("not-your-seat", 'That prompt is not for seat "B".')}


def test_a_seat_may_answer_what_is_asked_of_anyone_but_not_the_corrections(table):
    start(table, applause=True)
    choose(table, 1, 1)
    clap = table.prompt["choices"][0]["command"]
    with pytest.raises(Refusal, match="not for seat"):
        table.rig.send(clap | {"seat": "C"})
    table.rig.send(clap | {"seat": "B"})
    table.press("back")
    with pytest.raises(Refusal, match="not for seat"):
        table.rig.send(table.prompt["choices"][0]["command"] | {"seat": "A"})


def test_an_aside_reaches_a_seat_that_has_no_panel_and_stays_out_of_the_public_state(table):
    table.start()
    table.press(1)
    assert [prompt["seat"] for prompt in table.state["prompts"]] == ["A"]
    table.rig.send(own_prompts(table, "B")[0]["choices"][2]["command"] | {"seat": "B"})
    assert table.life("B3") == 4


def test_the_corrections_do_not_say_what_a_secret_choice_was(table):
    start(table)
    choose(table, 3)
    table.press("back")
    assert table.prompt["detail"] == "Undo takes back: a secret choice"


def test_undo_past_a_reveal_is_said_until_the_next_and_stays_in_the_log(table):
    start(table)
    choose(table, 1)
    table.undo()
    assert not table.state["warnings"]
    choose(table, 1, 2)
    table.undo()
    table.undo()
    table.advance(600)
    assert table.state["warnings"] == table.state["log"][-1:] == [REVEAL_UNDONE]
    choose(table, 4)
    assert table.state["warnings"] == [REVEAL_UNDONE]
    choose(table, 4)
    assert (table.state["warnings"], table.state["log"][1:]) == ([], [REVEAL_UNDONE, "8 fingers"])


def test_redoing_the_reveal_withdraws_the_word(table):
    start(table)
    choose(table, 1, 2)
    table.undo()
    table.send("redo")
    assert REVEAL_UNDONE not in (*table.state["warnings"], *table.state["log"])


def test_a_reveal_among_the_bots_follow_ups_counts(table):
    start(table, "pbb")
    table.send("show", player="A", fingers=1)
    table.advance(10)
    table.undo()
    assert table.state["warnings"] == [REVEAL_UNDONE]


def test_numbers_choose_nothing_at_a_shared_panel_unless_move_is_held(table):
    table.start(draft="deal")
    table.press(1, 1)
    assert (waiting(table), table.state["can_undo"]) == ("AB", False)
    assert "Hold MOVE" in table.rig.notices[-1]


def test_a_double_tap_does_not_pick_from_the_next_hand(table):
    table.start(draft="deal")
    table.press_looking(1)
    hold(table)
    for value in (1, 0, 1, 0):
        table.advance(0.09)
        table.rig.signal("keyboard", value, "1")
    assert waiting(table) == "AB"
    assert table.view("B")["prompts"]


def test_the_one_person_among_bots_needs_no_move(table):
    start(table, "pbb")
    table.press(2)
    assert match_of(table).picks["A"] == 2


@pytest.mark.parametrize("phones", ["AB", "A"])
def test_the_shared_panel_neither_shows_nor_plays_a_hand_that_is_on_a_phone(table, phones):
    start(table)
    table.send("phones", seats=list(phones))
    table.press("attack")
    hold(table)
    assert table.state["peeking"] == (None if "B" in phones else "B")
    table.press(1, panel="keyboard")
    assert "A" not in match_of(table).picks


@pytest.mark.table(toml=OWN_PANELS)
def test_nor_that_of_a_seat_with_its_own_panel(table):
    start(table)
    hold(table)
    assert table.state["peeking"] is None


def test_a_look_ends_when_a_phone_takes_that_seat(table):
    start(table)
    hold(table)
    table.send("phones", seats=["A"])
    assert table.state["peeking"] is None


def test_a_seat_whose_phone_is_flat_moves_to_the_panel_and_everyone_is_told(table):
    start(table)
    table.send("phones", seats=["A", "B"])
    table.press("back")
    table.choose("More", f"{table.state['players'][1]['name']} plays at this panel")
    choose(table, 3)
    assert match_of(table).picks == {"B": 3}
    assert table.state["warnings"] == ["The shared panel can show seat B's hand."]
