import pytest

from camera_table import CameraTable, camera_file
from dueltable.errors import UsageError
from dueltable.table_file.loader import parse_table
from dueltable.table_file.model import Sensor

GOALS = {"A": [[450, 1100], [770, 1100]], "B": [[450, 120], [770, 120]]}
COURT = {"A": [[300, 610], [920, 1220]], "B": [[300, 610], [920, 0]]}
GATES = [[[200, 100], [200, 500]], [[600, 100], [600, 500]], [[900, 100], [900, 500]]]
FAR_OFF = {"A2": (100, 1150), "B1": (1100, 1150), "B2": (1150, 1000)}


def kick(table, slide):
    table.press(1)
    table.attack("A1", "ball", slide)


@pytest.mark.parametrize(("x", "slide", "score"), [(610, 520, 1), (610, 250, 0), (380, 520, 0)])
def test_a_goal_is_wholly_over_the_line_between_the_posts(x, slide, score):
    positions = FAR_OFF | {"A1": (x, 450), "ball": (x, 350)}
    table = CameraTable(camera_file(goals=GOALS)).begin(positions, mode="soccer")
    kick(table, slide)
    assert "ball" in table.arena.positions and table.ruling
    assert table.state["players"][0]["score"] == score


@pytest.mark.parametrize(
    ("x", "slide", "side"), [(610, 500, "B"), (610, 200, "A"), (200, 500, "out")]
)
def test_the_camera_says_where_the_ball_lies(x, slide, side):
    positions = FAR_OFF | {"A1": (x, 900), "ball": (x, 800)}
    table = CameraTable(camera_file(court=COURT)).begin(positions, mode="volleyball")
    kick(table, slide)
    assert "asking" not in table.state
    assert table.state["volleyball"]["ball"] == side


def test_what_the_camera_measured_can_be_undone_and_answered_by_hand():
    positions = FAR_OFF | {"A1": (610, 900), "ball": (610, 800)}
    table = CameraTable(camera_file(court=COURT)).begin(positions, mode="volleyball")
    kick(table, 500)
    table.undo()
    table.put(B2=(1140, 1000))
    assert table.prompt["text"] == "Where does the ball lie?"


def test_with_no_court_marked_the_players_are_asked():
    table = CameraTable().begin(FAR_OFF | {"A1": (610, 900), "ball": (610, 800)}, mode="volleyball")
    kick(table, 500)
    assert table.prompt["text"] == "Where does the ball lie?"


def test_placing_the_pieces_for_a_kick_off_is_no_flick():
    positions = FAR_OFF | {"A1": (610, 450), "ball": (610, 350)}
    table = CameraTable(camera_file("move", goals=GOALS)).begin(positions, mode="soccer")
    table.put(A1=(300, 800), ball=(610, 50))
    assert (table.ruling, table.state["turn"]["disc"]) == (None, None)


def racing():
    positions = {"A1": (400, 200), "B1": (400, 400)}
    return CameraTable(camera_file("move", gates=GATES)).begin(
        positions, mode="racing", discs=1, gates=3
    )


def move(table, disc, toward, slide):
    table.press(1, "move")
    table.advance(2)
    table.flick(disc, toward, slide)


@pytest.mark.parametrize(
    ("toward", "slide", "gates"),
    [((700, 200), 300, 1), ((700, 200), 600, 2), ((700, 200), 100, 0), ((600, 40), 290, 0)],
)
def test_gates_are_passed_in_order_and_between_their_ends(toward, slide, gates):
    table = racing()
    move(table, "A1", toward, slide)
    assert table.ruling and table.disc("A1")["gates"] == gates


@pytest.mark.parametrize(("slide", "order"), [(40, ["B1", "A1"]), (150, ["A1", "B1"])])
def test_the_disc_furthest_from_the_gate_goes_first(slide, order):
    table = racing()
    move(table, "A1", (700, 200), 100)
    table.press("ok")
    move(table, "B1", (700, 400), slide)
    table.press("ok")
    assert "asking" not in table.state
    assert table.state["race"]["order"] == order


def test_a_disc_by_the_far_edge_scores_the_zone_point():
    positions = {f"{seat}1": (100 + 120 * n, 600) for n, seat in enumerate("ABCDEFGH")}
    table = CameraTable(camera_file(team_edges=["south", "north"]))
    table.begin(positions, mode="team", players=8, discs=1)
    team = [p["discs"][0]["id"] for p in table.state["players"] if p["team"] == 1]
    table.send("activate", disc=team[0])
    table.send("end-turn")
    table.put(**{team[0]: (100, 85)})
    for disc in team[1:]:
        table.send("activate", disc=disc)
        table.send("end-turn")
    assert "asking" not in table.state
    assert table.state["players"][0]["score"] == 1


def test_a_shot_is_told_from_setting_the_red_disc_down():
    table = CameraTable().begin(discs=[{"power": "ranged"}, {}])
    table.press(1)
    table.choose("Shoot")
    table.put(shot=(340, 600))
    assert table.ruling is None
    table.flick("shot", "B1", 400)
    assert table.ruling == "A1 shoots: B1 takes 1"


@pytest.mark.parametrize(
    ("toml", "complaint"),
    [
        ("[pitch]\ngates = [[[1, 2], [1, 2]]]", "two different places"),
        ("[pitch.goals]\nnorth = [[1, 2], [3, 4]]", "capital letter"),
        ('[pitch]\nteam_edges = ["up"]', "team_edges"),
        ("[pitch]\ngaols = 1", "goals"),
        ('[camera]\nundeclared = "attack"', "undeclared"),
    ],
)
def test_a_badly_marked_pitch_is_refused(toml, complaint):
    with pytest.raises(UsageError, match=complaint):
        parse_table(toml)


def test_a_short_flick_counts_if_it_breaks_a_gates_beam():
    file = camera_file(gates=GATES)
    beam = Sensor(id="gate-1", role="gate", gate=1, mqtt=True)
    table = CameraTable(file.model_copy(update={"sensors": [*file.sensors, beam]}))
    table.begin({"A1": (592, 200), "B1": (400, 400)}, mode="racing", discs=1, gates=3)
    table.press(1, "move")
    table.advance(2)
    table.knock("gate-1", peak=1)
    table.flick("A1", (700, 200), 16)
    assert table.ruling == "A1 moves: A1 passes gate 1"


def test_the_camera_follows_teammates_who_interleave_and_then_the_next_team():
    positions = {f"{seat}1": (120 + 120 * n, 300) for n, seat in enumerate("ABCDEFGHI")}
    table = CameraTable(camera_file("move")).begin(positions, mode="team", players=9, discs=1)

    def flick(disc):
        table.advance(2)
        table.flick(disc, (positions[disc][0], 1200), 150)
        return table.state["turn"]["disc"], table.state["turn"]["moves"]

    seen = [flick(disc) for disc in ("A1", "B1", "A1", "C1", "D1")]
    assert seen == [("A1", 1), ("B1", 1), ("A1", 0), ("C1", 1), ("D1", 1)]


@pytest.mark.parametrize(("mode", "life"), [("classic", 4), ("racing", 5)])
def test_an_undeclared_shove_is_taken_for_an_attack_except_in_a_race(mode, life):
    table = CameraTable(camera_file("move"))
    table.begin({"A1": (300, 900), "B1": (500, 600)}, mode=mode, discs=1)
    move(table, "A1", (300, 600), 300)
    table.press("ok")
    table.advance(2)
    table.flick("B1", "A1", 450)
    assert table.life("A1") == life
    assert table.asking or table.ruling.startswith("B1 ")
