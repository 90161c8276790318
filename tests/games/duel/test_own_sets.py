"""Sheets, paths and roll tables are data."""

import pytest

from dueltable.cards.house import house_cards
from dueltable.errors import Refusal
from dueltable.games.cards import CardError
from dueltable.games.duel.cards import CARDS
from dueltable.sim.rig import VirtualRig
from dueltable.table_file.model import TableFile
from games.duel.scripted import GAME, ScriptedMatch
from tabletop import setup_of

OWN = [
    {"kind": "sheet", "name": "Fencer", "initiative": 5, "attack": 2, "wounds": 4},
    {
        "kind": "sheet",
        "name": "Ox",
        "initiative": 4,
        "attack": 4,
        "wounds": 7,
        "weighting": "front",
    },
    {"kind": "path", "number": 1, "legs": "ahead"},
    {"kind": "path", "number": 2, "legs": "left, ahead, right", "facings": "back"},
    {"kind": "hit", "front": 6, "front_side": 6, "rear_side": 4, "rear": 1},
    {"kind": "parry", "front": 2, "front_side": 5},
]


def changed(index, **cells):
    row = {key: value for key, value in (OWN[index] | cells).items() if value is not None}
    return [*OWN[:index], row, *OWN[index + 1 :]]


def test_the_house_sheet_is_initiative_4_attack_3_and_wounds_5():
    view = ScriptedMatch().view
    sheet = {"name": "Duellist", "initiative": 4, "attack": 3, "wounds": 5, "modifier": 0}
    assert (view["house"], view["players"][0]["sheet"]) == (True, sheet)


@pytest.mark.parametrize("rows", [OWN, CARDS.examples, house_cards("duel")])
def test_a_checked_set_is_accepted_again_unchanged(rows):
    assert CARDS.check(CARDS.check(rows)) == CARDS.check(rows)


def test_with_several_sheets_each_player_picks_one_which_may_fix_the_weighting():
    script = ScriptedMatch(cards=OWN)
    assert script.labels("A") == ["Fencer", "Ox"]
    assert '"Fencer"' in script.refuses("no-such-card", "sheet", "A", name="Fenser")
    script.do("sheet", "A", name="fencer").refuses("already-chosen", "sheet", "A", name="Ox")
    script.do("sheet", "B", name="Ox").refuses("already-chosen", "weighting", "B", weighting="back")
    script.do("weighting", "A", weighting="back")
    assert (script.both("life"), script.both("initiative")) == ([4, 7], [6, 3])


def test_ones_own_path_is_walked():
    script = ScriptedMatch("Ox", "Ox", cards=OWN).paths(2, 1)
    assert script.where("A") == (-2, 0, "west")


def test_a_path_with_more_legs_than_the_initiative_is_closed():
    script = ScriptedMatch({"name": "Ox", "initiative": 3}, "Ox", cards=OWN)
    assert script.both("open_paths") == [[1], [1, 2]]


def test_ones_own_tables_sort_the_dice_and_a_bonus_needs_a_hit():
    script = ScriptedMatch("Ox", "Ox", cards=OWN).moved().stances().roll([6, 5, 2, 1], [1, 1, 1, 1])
    assert script.view["exchange"]["pools"][0]["outcomes"] == ["double", "parry", "parry", "miss"]


def test_a_spreadsheet_may_write_a_roll_as_5_plus(tmp_path):
    file = tmp_path / "own.csv"
    file.write_text(
        "Kind,Name,Init,Attack,Wounds,Number,Legs,Front,Front side,Rear side,Rear\n"
        "Sheet,Ox,4,4,7,,,,,,\nPath,,,,,1,Forward,,,,\n"
        "To hit,,,,,,,6+,5 +,4.0,3\nTo parry,,,,,,,2+,3+,,\n"
    )
    rig = VirtualRig(TableFile())
    players = [{"name": "Ana"}, {"name": "Bo"}]
    rig.send({"do": "start", "game": "duel", "players": players, "options": {"cards": str(file)}})
    assert rig.state["to_hit"] == {"front": 6, "front_side": 5, "rear_side": 4, "rear": 3}
    assert (rig.state["to_parry"], rig.state["house"]) == ({"front": 2, "front_side": 3}, False)


def test_directions_are_read_as_people_write_them():
    path = CARDS.check(changed(3, kind=" Path", legs="Ahead Left then FORWARD; back_right"))[3]
    assert path["legs"] == "ahead-left, ahead, back-right"


@pytest.mark.parametrize(
    ("rows", "index", "column", "says"),
    [
        (changed(0, attack=0), 0, "attack", "from 1 to 12"),
        (changed(0, wounds=None), 0, "wounds", "is empty"),
        (changed(0, legs="ahead"), 0, "legs", "A sheet row has no"),
        (changed(1, name="FENCER"), 1, "name", "already a sheet"),
        (changed(1, weighting="frnt"), 1, "weighting", '"front"'),
        (changed(3, number=1), 3, "number", "already a path"),
        (changed(3, legs="ahed"), 3, "legs", '"ahead"'),
        (changed(3, legs="ahead," * 5), 3, "legs", "at most 4 legs"),
        (changed(2, number=3), None, "number", "No path has the number 1"),
        (changed(4, rear="2-3"), 4, "rear", "from 1 to 11"),
        (changed(4, rear="12+"), 4, "rear", "from 1 to 11"),
        (changed(5, rear=2), 5, "rear", "A parry row has no"),
        (OWN[:-1], None, "kind", 'kind "parry"'),
    ],
)
def test_a_mistake_in_a_set_is_named_with_its_row_and_column(rows, index, column, says):
    with pytest.raises(CardError, match=says) as error:
        CARDS.check(rows)
    assert (error.value.index, error.value.column) == (index, column)


@pytest.mark.parametrize(
    ("wanted", "says"),
    [
        ({"radius": 0}, "radius"),
        ({"radus": 3}, '"radius"'),
        ({"dice": "real"}, "dice"),
        ({"a": "Nobody"}, "no sheet"),
        ({"a": {"atack": 4}}, '"attack"'),
        ({"a": {"wounds": 0}}, "from 1 to 99"),
        ({"a": 7}, "should be a name"),
        (
            {"a": {"initiative": 2}, "cards": changed(2, legs="left, right")},
            "no path is that short",
        ),
    ],
)
def test_a_set_up_that_cannot_be_played_is_refused(wanted, says):
    with pytest.raises(Refusal, match=says):
        ScriptedMatch(**wanted)


def test_it_takes_two():
    with pytest.raises(Refusal, match="2 players, not 3"):
        GAME.start(setup_of(GAME, 3))
