"""The referee beyond Classic: shots, crates, the ball, and beams in goals and gates."""

import pytest

from dueltable.errors import UsageError
from dueltable.package_data import shipped
from dueltable.table_file.loader import parse_table

ONLY_BEAMS = "".join(
    f'[[sensor]]\nid = "{role}-{value}"\nrole = "{role}"\n{key} = {value!r}\ngpio = {pin}\n'
    for pin, (role, key, value) in enumerate(
        [("goal", "seat", "A"), ("goal", "seat", "B"), ("gate", "gate", 1), ("gate", "gate", 2)], 7
    )
)
WITH_BEAMS = shipped("config/simulated.toml").read_text(encoding="utf-8") + ONLY_BEAMS
pytestmark = pytest.mark.table(toml=WITH_BEAMS)


def begin(table, mode, discs=3, **options):
    players = [{"name": name, "discs": discs} for name in ("Ana", "Bo")]
    options = {"setup_round": False} | options
    table.send("start", mode=mode, first="A", players=players, options=options)
    table.press(1)


def hear(table, button, *sensors):
    if button:
        table.press(button)
    table.advance(2)
    table.knock(*sensors)
    table.settle()


def labels(table):
    return [choice["label"] for choice in table.prompt["choices"]]


@pytest.mark.both_ways
def test_a_declared_move_through_its_next_gate_counts_with_no_press(table):
    begin(table, "racing")
    hear(table, "move", "gate-1")
    assert (table.disc("A1")["gates"], table.state["ruling"]["reason"]) == (1, "gate-1 was crossed")


def test_a_gate_out_of_order_counts_for_nothing(table):
    begin(table, "racing")
    hear(table, "move", "gate-2")
    assert table.disc("A1")["gates"] == 0


def test_after_a_clack_the_table_asks_who_passed_the_gate(table):
    begin(table, "racing", discs=1)
    hear(table, "attack", "surface-north", "gate-1")
    assert table.asking
    table.press(1, 6)
    assert table.state["ruling"]["text"] == "A1 attacks: B1 takes 1, A1 passes gate 1"


def test_a_hand_in_a_beam_between_turns_or_in_another_mode_is_nothing(table):
    begin(table, "classic")
    hear(table, "move", "gate-1", "goal-A")
    assert not table.asking and table.state["ruling"] is None


@pytest.mark.parametrize(("beam", "scores"), [("goal-B", [1, 0]), ("goal-A", [0, 1])])
def test_a_ball_in_a_goal_counts_for_the_other_side(table, beam, scores):
    begin(table, "soccer")
    hear(table, "attack", "surface-north", beam)
    if table.asking:
        table.choose("Something else", "More")
        table.choose(next(label for label in labels(table) if "goal" in label.lower()))
    assert [player["score"] for player in table.state["players"]] == scores


@pytest.mark.table(toml=ONLY_BEAMS)
def test_a_beam_alone_only_asks(table):
    begin(table, "soccer")
    hear(table, "attack", "goal-B")
    assert table.asking and table.state["players"][0]["score"] == 0
    table.press(6)
    assert table.state["players"][0]["score"] == 1


def test_two_clacks_in_soccer_may_be_a_pass(table):
    begin(table, "soccer", discs=1)
    hear(table, "attack", "surface-north", "surface-south")
    table.choose("The ball reaches B1")
    assert table.state["turn"]["bonus"] == "intercept"


def test_in_volleyball_the_side_is_one_short_question(table):
    begin(table, "volleyball")
    hear(table, "attack", "surface-north")
    table.choose("The ball moves")
    table.knock("surface-north")
    table.settle()
    table.choose("On Bo's side")
    assert table.state["volleyball"]["ball"] == "B" and not table.asking


def test_with_crates_about_a_clack_on_a_move_is_asked_about(table):
    begin(table, "classic", items=True)
    hear(table, "move", "surface-north")
    assert table.asking
    table.choose("A1 opened a crate")
    assert table.state["ruling"]["text"] == "A1 moves: A1 opens a crate"


def test_a_shot_into_terrain_does_not_hurt_the_shooter(table):
    begin(table, "classic", discs=[{"power": "ranged"}])
    table.choose("Shoot")
    hear(table, None, "block-1")
    if table.asking:
        table.choose("No damage")
    assert (table.life("A1"), table.state["turn"]["attacks"]) == (5, 1)


def test_only_a_gate_has_a_number():
    with pytest.raises(UsageError, match='gate applies only to a sensor whose role is "gate"'):
        parse_table('[[sensor]]\nid = "e"\nrole = "edge"\ngpio = 4\ngate = 1')


def test_the_rules_own_question_comes_before_a_flick_that_waits(table):
    begin(table, "volleyball")
    hear(table, "attack", "surface-north")
    hear(table, None, "surface-north")
    table.choose("The ball moves")
    assert table.prompt["text"] == "Where does the ball lie?"
    table.choose("On Ana's side")
    assert table.asking
