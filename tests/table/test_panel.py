import pytest

from dueltable.errors import Refusal
from dueltable.messages.readings import Heard, Reading
from dueltable.table.step import DeviceReading, Tick

pytestmark = pytest.mark.table(sensors="panels")

OWN_PANELS = (
    '[[panel]]\nid = "a"\nseat = "A"\nmqtt = true\n[[panel]]\nid = "b"\nseat = "B"\nmqtt = true'
)


def buttons(table):
    return {choice["button"]: choice["label"] for choice in table.prompt["choices"]}


@pytest.mark.both_ways
@pytest.mark.parametrize(("players", "discs"), [(2, 5), (4, 4), (6, 3)])
def test_the_lobby_starts_a_match_with_default_names(table, players, discs):
    assert table.state["game"] is None
    table.start_from_lobby("Disc Duelers", players)
    teams = [(player["name"], len(player["discs"])) for player in table.state["players"]]
    assert teams == [(f"Player {seat}", discs) for seat in "ABCDEF"[:players]]
    for _ in range(discs):
        for seat in "ABCDEF"[:players]:
            assert table.state["waiting"][0]["seat"] == seat
            table.press_looking(1)
    assert table.state["phase"] == "setup"
    table.press("ok")
    assert table.prompt["text"].endswith("choose a disc")


@pytest.mark.both_ways
def test_a_match_is_tallied_to_its_end_and_one_press_starts_a_rematch(table):
    table.start("Ana", "Bo", discs=1)
    table.press(1, 1, 1)
    table.advance(3)
    table.press(1, 1, 1, "ok")
    ended = table.state
    assert (ended["over"], ended["winners"]) == (True, ["A"])
    table.press("ok", "attack")
    assert table.state["match"] != ended["match"]
    assert ([p["name"] for p in table.state["players"]], table.life("B1")) == (["Ana", "Bo"], 5)


def test_the_tally_reaches_ones_own_discs_and_ok_ends_the_turn(table):
    table.start()
    table.press(2, 3, 6, 2, "ok")
    assert (table.life("B3"), table.life("A2"), table.state["turn"]["seat"]) == (4, 4, "B")


def test_with_more_players_the_tally_is_player_then_disc(table):
    table.start("Ana", "Bo", "Cy", discs=4)
    table.press(1, 3, 4)
    assert table.life("C4") == 4


def test_declarations_count_the_actions_even_without_sensors(table):
    table.start()
    table.press(1, "move", "attack")
    assert table.state["turn"] | {"disc": None} == {
        "seat": "A",
        "disc": None,
        "moves": 1,
        "attacks": 2,
        "declared": "attack",
    }


def test_a_discs_number_never_changes(table):
    table.start(discs=3)
    table.send("adjust", disc="A2", life=0)
    assert buttons(table) == {"1": "A1", "3": "A3"}


def test_on_a_list_longer_than_six_the_sixth_button_is_more(table):
    table.start(discs=8)
    assert buttons(table)["6"] == "More"
    table.press(6, 2)
    assert table.state["turn"]["disc"] == "A7"


def test_back_leaves_a_half_made_choice_and_then_opens_the_corrections(table):
    table.start("Ana", "Bo", "Cy")
    table.press(1, 2, "back")
    assert table.prompt["text"] == "Ana: flick A1"
    table.press("back")
    assert table.prompt["text"] == "Corrections"
    table.press("back")
    assert table.prompt["text"] == "Ana: flick A1"


@pytest.mark.both_ways
def test_back_held_for_a_second_undoes_once(table):
    table.start()
    table.press(1, 2)
    table.advance(3)
    table.press(2)
    table.press("back", hold=3)
    assert (table.life("B2"), table.prompt["text"]) == (4, "Ana: flick A1")


def test_life_and_score_are_adjusted_and_a_match_abandoned_from_the_panel(table):
    table.start()
    table.press("back")
    table.choose("Adjust", "Bo", "B4", "2 life")
    table.press("back")
    table.choose("Adjust", "A score", "Ana", "One more", "One more", "Set it")
    assert (table.life("B4"), table.state["players"][0]["score"]) == (2, 2)
    table.press("back")
    table.choose("Abandon", "Abandon it")
    assert (table.state["over"], table.state["abandoned"], table.state["winners"]) == (
        True,
        True,
        [],
    )


def test_any_flick_can_be_entered_from_the_panel(table):
    table.start()
    table.press(1, "back")
    table.choose("Enter a flick", "Attack", "B2", "B2", "Got stuck")
    table.choose("Own disc", "Terrain toppled", "Ana", "A3", "That is all")
    assert (table.life("B2"), table.disc("B2")["status"], table.life("A3")) == (4, "fallen", 4)


def test_a_press_made_before_a_prompt_opened_does_not_answer_it(table):
    table.start()
    table.advance(10)
    for seq, t in enumerate((105.0, 106.0), 1):
        late = Reading(value=1, button="1", source="pad", boot="x", seq=seq, t=t, sent=110.0)
        table.rig.take(DeviceReading("keyboard", late))
    assert (table.state["turn"]["disc"], table.life("B1")) == ("A1", 5)
    assert "did not count" in table.rig.notices[-1]


@pytest.mark.table(toml=OWN_PANELS)
def test_a_seats_panel_plays_only_its_own_turn_and_tallies_its_own_discs(table):
    table.start()
    table.press(1, panel="b")
    assert table.state["turn"]["disc"] is None
    table.press(1, panel="a")
    table.press(4, "ok", panel="b")
    assert (table.life("B4"), table.state["turn"]["disc"]) == (4, "A1")


def test_a_closed_prompts_choice_is_refused_even_when_the_next_reads_the_same(table):
    table.start()
    table.press(1)
    choice = table.prompt["choices"][0]["command"]
    table.rig.send(choice)
    with pytest.raises(Refusal, match="not open"):
        table.rig.send(choice)
    assert table.life("B1") == 4


def a_while_after_b2_took_1(table):
    table.start()
    table.press(1, 2)
    table.advance(5)
    return table.rig.table_state.now


def test_a_release_after_lost_readings_is_not_taken_for_the_end_of_a_hold(table):
    now = a_while_after_b2_took_1(table)
    pad = {"source": "pad", "boot": "x", "sent": now}
    table.rig.take(DeviceReading("keyboard", Reading(value=1, button="back", seq=1, t=now, **pad)))
    table.rig.take(Heard(seq=1, oldest=1, t=now, lost=now, **pad))
    table.rig.take(
        DeviceReading("keyboard", Reading(value=0, button="back", seq=2, t=now + 1.5, **pad))
    )
    assert table.life("B2") == 4


def test_a_tap_of_back_that_waited_out_an_outage_is_still_a_tap(table):
    now = a_while_after_b2_took_1(table)
    tap = {"source": "pad", "boot": "x", "sent": now, "button": "back"}
    table.rig.take(DeviceReading("keyboard", Reading(value=1, seq=1, t=now - 2, **tap)))
    table.rig.take(DeviceReading("keyboard", Reading(value=0, seq=2, t=now - 1.9, **tap)))
    assert table.life("B2") == 4
    assert table.state["correcting"]


def back(table, seq, t, value, **more):
    """From a numbered source that sends no `heard`, as the overlay's keyboard is."""
    source = {"source": "display", "boot": "x", "sent": table.rig.table_state.now}
    reading = Reading(value=value, button="back", seq=seq, t=t, **source, **more)
    table.rig.take(DeviceReading("keyboard", reading))


@pytest.mark.parametrize("delay", [1.5, 4, 60])
def test_a_tap_of_back_whose_release_comes_late_undoes_nothing(table, delay):
    now = a_while_after_b2_took_1(table)
    back(table, 1, now, 1)
    table.advance(delay)
    back(table, 2, now + 0.08, 0)
    assert (table.life("B2"), table.state["correcting"]) == (4, True)


def test_another_sources_heartbeat_does_not_make_a_hold(table):
    now = a_while_after_b2_took_1(table)
    back(table, 1, now, 1)
    table.advance(2)
    table.rig.take(Heard(source="bridge", boot=1, seq=0, oldest=1, t=now + 2, sent=now + 2))
    assert table.life("B2") == 4


@pytest.mark.parametrize("proof", ["held", "heard"])
def test_back_undoes_before_its_release_once_its_source_says_that_it_is_still_down(table, proof):
    now = a_while_after_b2_took_1(table)
    back(table, 1, now, 1)
    table.advance(1.1)
    if proof == "held":
        back(table, 2, now + 1.1, 1, held=True)
    else:
        table.rig.take(
            Heard(source="display", boot="x", seq=1, oldest=1, t=now + 1.1, sent=now + 1.1)
        )
    assert table.life("B2") == 5
    back(table, 2 + (proof == "held"), now + 1.1, 0)
    assert (table.state["turn"]["disc"], table.state["correcting"]) == ("A1", False)


def test_a_press_that_a_stall_made_too_late_is_told_until_play_has_gone_on(table):
    table.start()
    table.advance(10)
    for seq, (t, button) in enumerate(((105.0, "ok"), (105.5, "1"), (106.0, "ok")), 1):
        late = Reading(value=1, button=button, source="pad", boot="x", seq=seq, t=t, sent=110.0)
        table.rig.take(DeviceReading("keyboard", late))
    table.press("ok")
    table.advance(600)
    assert "did not count (OK)" in table.state["warnings"][0]
    table.press(1)
    assert not table.state["warnings"]


def test_so_is_one_that_never_arrived(table):
    now = a_while_after_b2_took_1(table)
    back(table, 1, now, 0)
    back(table, 3, now, 0)
    table.advance(6)
    table.rig.take(Tick())
    assert "delayed or lost" in table.state["warnings"][0]


@pytest.mark.table(toml='[[sensor]]\nid = "tray"\nrole = "edge"\nmqtt = true')
def test_a_sensor_on_mqtt_is_a_warning_until_it_is_first_heard(table):
    assert table.state["warnings"] == [
        'Sensor "tray" has never been heard. Trigger it once to check it.'
    ]
    table.knock("tray")
    assert not table.state["warnings"]
