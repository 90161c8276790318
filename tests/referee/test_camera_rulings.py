import pytest
from pymunk import Vec2d

from camera_table import POSITIONS, CameraTable, camera_file
from dueltable.messages.observations import Hidden, Observation
from dueltable.messages.readings import Heard
from dueltable.sim.sensors import Ring
from dueltable.table.step import Tick

WHOLE_TABLE = Hidden(cause="hand", outline=((0, 0), (1220, 0), (1220, 1220), (0, 1220)))


@pytest.fixture
def table():
    return CameraTable().begin()


@pytest.fixture
def moving():
    """It takes an undeclared flick as a move."""
    return CameraTable(camera_file("move")).begin()


def test_the_disc_that_moved_is_the_one_that_was_hit(table):
    table.press(1)
    table.attack("A1", "B1", 450)
    assert table.ruling == "A1 attacks: B1 takes 1"
    assert table.state["ruling"]["by"] == "referee"
    assert table.state["ruling"]["reason"].startswith("B1 moved ")
    assert table.state["ruling"]["reason"].endswith("cm; a clack")


def test_a_miss_is_ruled_with_no_press_after_it(table):
    table.attack("A1", (500, 660), 450)
    assert (table.ruling, table.state["turn"]["attacks"]) == ("A1 attacks", 1)


@pytest.mark.parametrize(
    ("block", "aim", "ruling"),
    [
        ((680, 640, 40, 200), (500, 591), "B1 takes 2"),
        ((600, 740, 240, 40), (500, 622), "B1 takes 1, A1 takes 1"),
    ],
)
def test_the_paths_tell_which_disc_met_the_block(block, aim, ruling):
    table = CameraTable().begin(blocks=[block])
    table.attack("A1", aim, 750)
    assert table.ruling == f"A1 attacks: {ruling}"


def test_a_chain_is_followed():
    table = CameraTable().begin(POSITIONS | {"B2": (600, 600)})
    table.attack("A1", "B1", 700)
    assert table.ruling == "A1 attacks: B1 takes 1, B2 takes 1"


def knock_b1_off(table):
    table.put(B1=(80, 600))
    table.attack("A1", "B1", 700)
    assert table.ruling == "A1 attacks: B1 takes 1 and falls"


def test_a_disc_put_back_too_far_in_is_warned_of_until_it_is_moved(table):
    knock_b1_off(table)
    table.press("ok")
    table.put(B1=(320, 300))
    assert table.state["warnings"] == [
        "B1 is 11 in from the edge: put it back within 6 in of where it left."
    ]
    assert table.state["map"]["astray"] == ["B1"]
    table.put(B1=(100, 600))
    assert (table.state["warnings"], table.state["turn"]["disc"]) == ([], None)


def test_a_disc_under_a_hand_has_not_fallen(table):
    table.press(1, "attack")
    table.advance(2)
    table.ring(table.sensors.of_flick(table.arena.flick("A1", Vec2d(1400, 0))))
    table.observe(hand=table.arena.positions["B1"])
    table.advance(1)
    assert not table.asking and table.disc("B1")["status"] == "table"
    table.observe(began=-0.5)
    table.advance(1)
    assert table.ruling == "A1 attacks: B1 takes 1"


def test_an_unreadable_scene_is_asked_about_by_ear(table):
    table.press(1, "attack")
    table.advance(2)
    table.knock("surface-north")
    table.rig.see(Observation(began=-1, rested=0, hidden=(WHOLE_TABLE,)))
    table.advance(4)
    assert table.asking and {"B1 takes 1", "B2 takes 1"} <= set(table.answers)


def test_a_nudge_and_a_bump_use_up_no_declaration(table):
    table.press(1, "attack")
    table.put(B2=(1004, 200), A1=(312, 600))
    table.ring([Ring(0, "surface-north", 30)])
    table.advance(6)
    assert (table.ruling, table.state["turn"]["declared"]) == (None, "attack")


def test_pieces_moved_about_before_the_match_never_score():
    table = CameraTable(camera_file("move"))
    table.start(discs=2, setup_round=True)
    table.put(**POSITIONS)
    table.flick("A1", "B1", 450)
    table.press("ok")
    table.advance(3)
    assert (table.ruling, table.state["turn"]["disc"]) == (None, None)


def test_the_camera_sees_which_disc_acts(moving):
    moving.flick("A2", (400, 1000), 150)
    assert moving.ruling == "A2 moves"
    assert (moving.state["turn"]["disc"], moving.state["turn"]["moves"]) == ("A2", 1)


def test_of_two_friends_that_moved_it_finds_the_one_that_was_flicked(moving):
    moving.put(A2=(300, 800))
    moving.flick("A2", (312, 600), 450)
    assert moving.ruling == "A2 moves: A2 takes 1"


def test_the_next_players_flick_ends_a_turn_that_nobody_ended(moving):
    moving.flick("A2", (400, 1000), 150)
    moving.attack("B1", "A1", 400)
    assert moving.ruling == "B1 attacks: A1 takes 1"


def test_unless_it_is_set_to_an_undeclared_hit_is_asked_about(table):
    table.flick("A1", "B1", 450)
    assert table.asking and table.answers[0] == "B1 takes 1"
    table.press(6)
    assert (table.life("A1"), table.life("B1")) == (4, 5)


def test_an_undeclared_flick_that_does_nothing_needs_no_press(table):
    table.flick("A2", (400, 1000), 150)
    assert (table.asking, table.state["turn"]["disc"]) == (False, "A2")


def test_a_press_that_beats_the_camera_waits_for_it(table):
    table.press(1, "attack")
    table.advance(2)
    table.ring(table.sensors.of_flick(table.arena.flick("A1", Vec2d(1400, 0))))
    table.press("move")
    assert table.ruling is None
    table.observe()
    table.advance(0.5)
    assert (table.ruling, table.state["turn"]["declared"]) == ("A1 attacks: B1 takes 1", "move")


def test_an_undone_ruling_is_asked_again_with_the_map(table):
    table.attack("A1", "B1", 450)
    table.undo()
    assert table.asking and table.answers[0] == "B1 takes 1"
    flick = table.state["map"]["flick"]
    assert flick["asked"] and {path["id"] for path in flick["paths"]} == {"A1", "B1"}


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        ("unplugged", "gives no picture"),
        ("covered", "cannot see the table"),
        ("moved", "was moved"),
    ],
)
def test_without_its_camera_the_table_plays_on_by_ear(table, condition, words):
    overhead, table.overhead = table.overhead, None
    table.camera_is(condition)
    assert table.state["tier"] == "impact" and "map" not in table.state
    assert table.state["warnings"] == [f"The camera {words}: the table judges without it."]
    table.press(1)
    table.attack("A1", "B1", 450)
    table.choose("B1 takes 1")

    table.overhead = overhead
    table.observe()
    table.advance(3)
    assert (table.state["tier"], table.state["warnings"]) == ("camera", [])
    assert table.state["turn"]["attacks"] == 1
    table.attack("A1", "B1", 450)
    assert table.life("B1") == 3


def test_a_camera_that_dies_and_is_started_again_is_trusted_again(table):
    def beat(boot):
        table.rig.take(Heard(source="camera", boot=boot, seq=0, oldest=1, t=0, sent=0))

    beat("first")
    table.advance(4)
    table.press(1)
    table.rig.take(Tick())
    assert table.state["tier"] == "impact"
    assert table.state["warnings"] == ["The camera is not running: the table judges without it."]
    beat("second")
    table.put(B2=(900, 900))
    assert table.state["tier"] == "camera"
    assert not table.asking and table.ruling is None


def test_an_unheard_stop_shot_is_not_taken_for_the_next_players_flick(moving):
    moving.put(B1=(336, 600))
    moving.press(1, "attack")
    moving.advance(2)
    moving.play_out(moving.arena.flick("A1", Vec2d(1200, 0)), [])
    assert moving.state["turn"]["disc"] == "A1"
    assert "B1 takes 1" in (moving.answers[0] if moving.asking else moving.ruling)


def test_a_flick_after_the_last_turn_of_a_timed_match_only_ends_it(moving):
    moving.send("time")
    moving.press(1, "ok", 1)
    moving.advance(2)
    moving.flick("A2", (400, 1000), 150)
    assert moving.state["over"]


def test_an_undeclared_shot_is_not_taken_for_the_next_players_move():
    archers = [{"moves": 1, "attacks": 1, "power": "ranged"}] * 2
    table = CameraTable(camera_file("move")).begin(discs=archers)
    table.press(1)
    table.put(shot=(340, 600))
    table.flick("shot", "B1", 700)
    assert (table.asking, table.state["turn"]["disc"]) == (True, "A1")


def test_a_move_made_under_a_question_is_still_asked_about_after_attack_is_pressed(moving):
    moving.press(1, "attack")
    moving.advance(2)
    moving.ring(moving.sensors.of_flick(moving.arena.flick("A1", Vec2d(1400, 0))))
    moving.observe(hand=moving.arena.positions["B1"])
    moving.advance(4)
    moving.press("move")
    moving.advance(2)
    moving.flick("A1", (300, 900), 150)
    for button in ("attack", 1):
        moving.advance(2)
        moving.press(button)
    moving.advance(4)
    assert (moving.life("B1"), moving.asking) == (4, True)
