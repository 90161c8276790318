import pytest

from dueltable.games.bots import offered
from dueltable.games.protocol import REVEAL
from games.duel.scripted import GAME, ScriptedMatch


def on_path(number, a=(0, 0, "east"), b=(-4, 4, "north-east"), initiative=6):
    """A moves first. B's path is 1, and by default B is well out of the way."""
    script = ScriptedMatch({"initiative": initiative}).weighted().place("A", *a).place("B", *b)
    return script.paths(number, 1)


def facings(script, legs):
    return {c["facing"] for c in offered(script.prompt("A")) if c["legs"] == legs}


def test_fighters_start_at_opposite_edges_facing_inward():
    assert (ScriptedMatch().where("A"), ScriptedMatch().where("B")) == (
        (-4, 0, "east"),
        (4, 0, "west"),
    )
    assert ScriptedMatch(radius=6).both("hex") == [[-6, 0], [6, 0]]


def test_the_higher_die_plus_initiative_has_the_advantage():
    script = ScriptedMatch({"initiative": 6}, first=None).weighted()
    assert script.roll([3], [4]).view["advantage"] == "A"
    assert script.log[-1] == "Round 1: Ana has the Advantage, 9 to 8"


def test_a_tie_is_rolled_again_with_initiative_added_again():
    script = ScriptedMatch({"initiative": 6}, first=None).weighted().roll([2], [4])
    assert (script.phase, script.view["advantage"]) == ("advantage", None)
    assert script.roll([3], [4]).view["advantage"] == "A"


def test_the_advantage_is_rolled_for_every_round_and_its_holder_acts_first():
    script = ScriptedMatch().weighted().moved(gap=3).stances().roll([1], [2]).paths(1, 1)
    assert (script.view["round"], script.view["turn"]) == (2, {"seat": "B"})
    assert "Advantage first" in script.refuses(
        "not-your-turn", "move", "A", legs=[1], facing="east"
    )
    script.do("move", "B", legs=[1], facing="west").do("move", "A", legs=[1], facing="east")
    assert "Bo's turn" in script.refuses("not-your-turn", "stance", "A", change="none")


def test_initiative_limits_the_choice_of_path():
    script = ScriptedMatch(b={"initiative": 12}).weighted()
    assert script.both("open_paths") == [[1, 2, 3, 4], [1, 2, 3, 4, 5, 6]]
    assert "may take path 1, 2, 3 or 4" in script.refuses("path-closed", "path", "A", path=5)
    script.refuses("path-closed", "path", "B", path=7)


def test_initiative_never_falls_below_1_and_a_sole_path_is_not_asked_for():
    script = ScriptedMatch({"initiative": 1}).weighted(a="front")
    assert script.both("initiative")[0] == 1
    assert script.prompt("A") is None
    assert script.do("path", "B", path=2).both("path") == [1, 2]


def test_distance_is_not_capped_at_6():
    script = on_path(1, a=(-4, 0, "east"), initiative=8).do("move", "A", legs=[8], facing="east")
    assert script.where("A") == (4, 0, "east")


def test_a_path_may_be_changed_until_both_are_shown_together():
    script = ScriptedMatch().weighted().do("path", "A", path=2).do("path", "A", path=3)
    assert (script.both("path"), script.both("locked")) == ([None, None], [True, False])
    assert GAME.view(script.state, "A")["choice"] == 3
    assert script.do("path", "B", path=1).both("path") == [3, 1]
    assert REVEAL in [event.kind for event in script.events]
    script.refuses("wrong-phase", "path", "A", path=1)


@pytest.mark.parametrize(
    ("path", "legs", "end", "ways"),
    [
        (1, [2], (2, 0), {"north-east", "east", "south-east"}),
        (2, [2, 1], (3, -2), {"north-east", "east", "south-east"}),
        (3, [2, 1], (1, 2), {"north-east", "east", "south-east"}),
        (4, [2], (-2, 0), {"north-east", "east", "south-east"}),
        (5, [2, 1], (2, -1), {"east", "south-east", "south-west"}),
        (6, [2, 1], (1, 1), {"north-west", "north-east", "east"}),
    ],
)
def test_each_house_path_and_the_facings_at_its_end(path, legs, end, ways):
    script = on_path(path)
    assert facings(script, legs) == ways
    assert script.do("move", "A", legs=legs, facing="east").where("A") == (*end, "east")


def test_a_path_is_read_from_the_facing_at_the_start_of_the_move():
    script = on_path(2, a=(0, 0, "north-west")).do("move", "A", legs=[1, 2], facing="west")
    assert script.both("trail")[0] == [[0, 0], [-1, 0], [-1, -1], [-1, -2]]


def test_initiative_5_on_path_2_may_go_three_diagonally_and_two_straight():
    script = on_path(2, a=(-4, 2, "east"), initiative=5)
    assert script.do("move", "A", legs=[3, 2], facing="east").where("A") == (1, -1, "east")


@pytest.mark.parametrize("legs", [[], [2], [0, 2], [2, 0], [-1, 2], [1, 1, 1]])
def test_a_move_takes_at_least_one_hex_on_every_leg(legs):
    assert "every leg" in on_path(2).refuses("bad-move", "move", "A", legs=legs, facing="east")


def test_a_move_is_up_to_the_initiative_and_no_more():
    script = on_path(2, initiative=4)
    assert {sum(command["legs"]) for command in offered(script.prompt("A"))} == {2, 3, 4}
    assert "4 hexes" in script.refuses("bad-move", "move", "A", legs=[3, 2], facing="east")


def test_a_facing_that_the_path_does_not_give_is_refused():
    assert "path limits" in on_path(1).refuses("bad-facing", "move", "A", legs=[1], facing="west")
    on_path(1).refuses("bad-facing", "move", "A", legs=[1])


def test_a_step_into_the_opponent_stops_the_whole_move_facing_the_last_step():
    script = on_path(2, b=(2, -2, "east"))
    assert "forced stop" in script.refuses("bad-facing", "move", "A", legs=[3, 1], facing="east")
    assert script.do("move", "A", legs=[3, 1]).where("A") == (1, -1, "north-east")


def test_a_stop_at_the_corner_of_a_path_keeps_the_heading_of_the_leg_before():
    script = on_path(2, b=(2, -1, "east")).do("move", "A", legs=[1, 2])
    assert script.where("A") == (1, -1, "north-east")


def test_passing_beside_the_opponent_does_not_stop_a_move():
    script = on_path(1, b=(1, 1, "west")).do("move", "A", legs=[4], facing="east")
    assert script.where("A") == (4, 0, "east")


def test_the_edge_stops_only_a_step_that_would_leave_the_board():
    assert len(facings(on_path(1), [4])) == 3
    along = on_path(1, a=(0, -4, "east")).do("move", "A", legs=[3], facing="south-east")
    assert along.where("A") == (3, -4, "south-east")
    assert on_path(4).do("move", "A", legs=[5]).where("A") == (-4, 0, "west")


def test_a_blocked_fighter_stays_as_they_are_unasked_and_may_still_turn():
    script = ScriptedMatch().weighted().paths(4, 4)
    assert "Ana is blocked by the edge, facing east" in script.log
    assert script.do("stance", "A", change="left").where("A") == (-4, 0, "north-east")


def test_the_second_to_move_is_stopped_where_the_first_now_stands():
    script = ScriptedMatch().weighted().paths(1, 1).do("move", "A", legs=[4], facing="east")
    assert script.do("move", "B", legs=[4]).where("B") == (1, 0, "west")
