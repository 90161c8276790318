import pytest

CLACK = "surface-north"


@pytest.fixture(autouse=True)
def _a1_is_acting(table):
    table.start()
    table.press(1)
    table.advance(2)


def declare(table, kind):
    table.press(kind)
    table.advance(3)


def prove_sensors(table):
    """As after some evenings of faultless hearing, among players who always declare."""
    sensors = [sensor.id for sensor in table.file.sensors]
    always, never = {"times": 300, "trials": 300}, {"times": 0, "trials": 300}
    rates = {
        "hits": dict.fromkeys(sensors, always),
        "false_alarms": dict.fromkeys(sensors, never),
        "undeclared": never,
    }
    table.send("calibrate", rates=rates)


def labels(table):
    return [choice["label"] for choice in table.prompt["choices"]]


@pytest.mark.both_ways
def test_when_sure_it_rules_and_says_why(table):
    prove_sensors(table)
    declare(table, "attack")
    table.knock("block-3")
    table.settle()
    ruling = table.state["ruling"]
    assert (ruling["by"], ruling["reason"]) == ("referee", "block-3 rang, no clack")
    assert (ruling["text"], table.life("A1")) == ("A1 attacks: A1 takes 1", 4)


@pytest.mark.both_ways
def test_a_clack_is_asked_about_and_the_victims_own_number_answers(table):
    declare(table, "attack")
    table.knock(CLACK)
    table.settle()
    assert (table.prompt["kind"], table.prompt["detail"]) == ("ruling", "A clack")
    table.press(4)
    assert (table.life("B4"), table.state["turn"]["attacks"]) == (4, 1)


def test_the_numbers_stay_in_place_and_the_list_has_the_likeliest_first(table):
    table.send("flick", kind="attack", contacts=[["A1", "B3"]])
    declare(table, "attack")
    table.knock(CLACK, "block-2")
    table.settle()
    assert labels(table)[:5] == [f"B{number} takes 2" for number in range(1, 6)]
    table.choose("Something else", "More")
    assert labels(table)[0] == "B3 takes 2"


def test_a_question_never_times_out(table):
    declare(table, "attack")
    table.knock(CLACK)
    table.advance(3600)
    assert table.asking and table.life("B2") == 5


def test_a_silent_move_is_settled_by_the_next_press(table):
    declare(table, "move")
    table.press("attack")
    turn = table.state["turn"]
    assert (turn["moves"], turn["declared"], table.asking) == (1, "attack", False)


def test_ok_closes_an_open_flick_and_otherwise_ends_the_turn(table):
    declare(table, "move")
    table.press("ok")
    assert (table.state["turn"]["disc"], table.state["turn"]["moves"]) == ("A1", 1)
    table.press("ok")
    assert table.state["turn"]["seat"] == "B"


def test_a_second_declaration_at_once_is_a_change_of_mind(table):
    table.press("move", "attack")
    assert (table.state["turn"]["moves"], table.state["turn"]["declared"]) == (2, "attack")


@pytest.mark.table(calibrated=False)
def test_silence_is_no_evidence_from_sensors_that_have_not_proved_that_they_hear(table):
    declare(table, "attack")
    table.press("ok")
    assert table.asking and "declare every flick" in table.state["warnings"][0]


@pytest.mark.table(noise="deaf")
def test_a_table_that_hears_no_clacks_asks_about_a_move_even_after_a_finger_tap(table):
    declare(table, "move")
    table.knock(CLACK, peak=30)
    table.settle()
    table.press("attack")
    assert table.prompt["text"] == "What did A1's move do?"


def test_an_undeclared_ring_of_a_block_is_kept_for_a_press(table):
    table.knock("block-1")
    table.settle()
    assert not table.asking and "Something was heard" in table.prompt["detail"]
    table.press(6)
    assert (table.life("A1"), table.state["turn"]["attacks"]) == (4, 1)


def test_an_outcome_that_is_not_offered_can_be_entered(table):
    declare(table, "attack")
    table.knock(CLACK)
    table.settle()
    table.choose("Enter it by hand", "Attack", "Own disc", "Terrain toppled")
    table.choose("Bo", "B5", "That is all")
    assert (table.life("B5"), table.asking) == (4, False)


def test_not_a_flick_keeps_the_declaration(table):
    declare(table, "attack")
    table.knock(CLACK)
    table.settle()
    table.choose("Not a flick")
    assert (table.state["turn"]["declared"], table.state["turn"]["attacks"]) == ("attack", 2)
    table.advance(3)
    table.press("move")
    assert table.asking or table.state["turn"]["attacks"] == 1


def test_flicks_made_under_an_open_question_are_asked_about_in_order(table):
    declare(table, "attack")
    table.knock(CLACK)
    table.settle()
    declare(table, "move")
    table.knock("edge-west")
    table.settle()
    assert "1 more to ask" in table.prompt["detail"]
    table.press(2)
    table.advance(3)
    assert (table.prompt["text"], labels(table)[5]) == ("What did A1's move do?", "A1 falls")


def test_a_flick_left_over_when_the_turn_ends_asks_for_its_disc(table):
    declare(table, "attack")
    for _ in range(2):
        table.knock(CLACK, "edge-west")
        table.settle()
    table.send("flick", kind="attack", fell=["A1"])
    table.settle()
    table.choose("B3")
    assert table.prompt["text"] == "What did B3's flick do?"


def test_an_undone_ruling_is_asked_again(table):
    declare(table, "move")
    table.knock("edge-north")
    table.settle()
    table.choose("A1 falls")
    table.undo()
    assert (table.life("A1"), table.prompt["text"]) == (5, "What did A1's move do?")
    table.send("redo")
    assert (table.life("A1"), table.asking) == (4, False)


def test_readings_between_turns_never_score(table):
    table.press("ok")
    before = table.state
    table.knock(CLACK, "block-1", "edge-east")
    table.settle()
    assert table.state == before
    table.press(1)
    table.settle()
    assert not table.asking


def test_the_thump_of_a_press_and_a_weak_bump_use_up_no_declaration(table):
    for level in (1, 0):
        table.knock(CLACK, peak=300)
        table.advance(0.01)
        table.rig.signal("shared", level, "move")
        table.advance(0.2)
    table.advance(3)
    table.knock(CLACK, peak=25)
    table.advance(4)
    assert "If that was the flick" in table.prompt["detail"]
    assert (table.asking, table.state["turn"]["declared"]) == (False, "move")
    table.knock("edge-east")
    table.settle()
    assert (table.prompt["detail"], labels(table)[5]) == ("Edge-east rang, no clack", "A1 falls")


def test_fishing_a_disc_from_its_tray_uses_up_no_declaration(table):
    declare(table, "attack")
    table.knock(CLACK, "edge-east")
    table.settle()
    table.choose("B2 takes 1 and falls")
    declare(table, "attack")
    table.knock("edge-east", "edge-east", apart=0.4)
    table.advance(4)
    assert (table.asking, table.state["turn"]["declared"]) == (False, "attack")
    table.knock(CLACK)
    table.settle()
    assert table.prompt["detail"] == "A clack"


def test_crosstalk_that_comes_first_is_not_taken_for_the_hit(table):
    declare(table, "attack")
    table.knock("block-1", peak=40)
    table.advance(0.002)
    table.knock("block-5", CLACK, peak=300, apart=0.001)
    table.settle()
    heard = table.prompt["detail"] if table.asking else table.state["ruling"]["reason"]
    assert heard.lower() == "block-5 rang, no clack"


def test_one_pass_that_crosses_a_beam_twice_counts_once(table):
    declare(table, "move")
    table.knock("edge-north", "edge-north", apart=0.04)
    table.settle()
    assert table.prompt["detail"] == "Edge-north rang, no clack"


def test_any_table_can_switch_to_the_tally_and_back_mid_match(table):
    table.press("back")
    table.choose("Tally by hand")
    table.knock(CLACK)
    table.settle()
    table.press(2)
    assert (table.state["tier"], table.life("B2"), table.asking) == ("panels", 4, False)
    table.press("back")
    table.choose("Use the sensors again")
    assert table.state["tier"] == "impact"


def test_the_blocks_in_play_are_tapped_at_set_up_and_kept_for_next_time(table):
    for tapped in (["block-2", "block-4"], []):
        table.send("abandon")
        table.start(setup_round=True)
        table.press(1)
        table.knock(*tapped)
        table.choose("Done: some has none")
        terrain = table.rig.table_state.terrain
        assert (terrain.blocks, terrain.unsensed) == (("block-2", "block-4"), True)
