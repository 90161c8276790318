"""Cards copied as they are printed, and sheets with several mistakes."""

import re

import pytest

from cards.card_folder import GAMES, examples
from dueltable.cards.files import read_cards
from dueltable.cards.lists import SheetError
from dueltable.cards.rows import format_of, from_tables
from dueltable.games.registry import find_game


def checked(game, rows):
    return from_tables(format_of(find_game(game)), rows, "f")


def character(tmp_path, wording, heading="Special Power"):
    file = tmp_path / "mine.csv"
    file.write_text(f'Character Name,Attacks,Movements,{heading}\nGoat,2,1,"{wording}"\n')
    (card,), warnings = read_cards("disc-duelers", file, "f")
    assert checked("disc-duelers", [card]).rows == [card]
    return card.get("power"), card["life"], warnings


@pytest.mark.parametrize("heading", ["Special Power", "Ability", "Power"])
@pytest.mark.parametrize(
    ("wording", "power", "life"),
    [
        ("Can make ranged attacks.", "ranged", 5),
        ("Has 7 life", None, 7),
        ("Starts with three life, and takes no damage from falling", "immune fall", 3),
        ("Immune to terrain damage", "immune terrain", 5),
        ("Ranged Attack. Ranged attacks deal +1 damage.", "ranged, ranged-bonus 1", 5),
        ("Starts the game with two items", "start-items 2", 5),
        ("Gets +1 attack for each damage on her", "rage-attacks-each 1", 5),
        ("+1 move for every 2 damage he has", "rage-moves 1", 5),
        ("On a melee hit, she may heal 1 life.", "on melee-hit: may heal 1", 5),
        ("When hit by a ranged attack, makes a move", "on ranged-struck: move-now 1", 5),
        ("on hit: heal 1", "on hit: heal 1", 5),
    ],
)
def test_a_plain_wording_is_applied(tmp_path, heading, wording, power, life):
    assert character(tmp_path, wording, heading) == (power, life, [])


@pytest.mark.parametrize("heading", ["Special Power", "Text"])
@pytest.mark.parametrize(
    "wording",
    ["Flies over walls", "Life 7", "Immune to terrain damage, while on a block", "Heal 1"],
)
def test_any_other_wording_is_named_and_not_applied(tmp_path, heading, wording):
    said = f'The table will not apply "{wording}" for "Goat", so the players must.'
    warning = f'f: row 2, column D ("{heading}"): {said}'
    assert character(tmp_path, wording, heading) == (None, 5, [warning])


@pytest.mark.parametrize(
    "wording",
    [
        "Takes no damage from terrain; unless it moved",
        "Ranged attack. Only once per game.",
        "Ranged attack. Costs 1 life.",
        "While on a block. Has 7 life!",
    ],
)
def test_a_sentence_that_may_limit_another_keeps_both_as_text(tmp_path, wording):
    power, life, (warning,) = character(tmp_path, wording)
    assert (power, life, f'not apply "{wording.rstrip(".")}" for' in warning) == (None, 5, True)


def test_a_printed_power_never_counts_twice_or_against_its_row():
    wall = {"name": "Wall", "moves": 1, "attacks": 1, "Special Power": "Has 7 life"}
    (card,), warnings = checked("disc-duelers", [wall | {"power": "life 2"}])
    assert (card["life"], card["power"], warnings) == (5, "life 2", [])
    assert "Has 7 life" in checked("disc-duelers", [wall | {"power": "ranged"}]).warnings[0]
    with pytest.raises(SheetError, match='says 7 life, but "life" is 6'):
        checked("disc-duelers", [wall | {"life": 6}])


@pytest.mark.parametrize("game", GAMES)
def test_no_game_passes_over_a_printed_power(game):
    first, *rest = examples(game)
    first = {key: value for key, value in first.items() if key != "effects"}
    try:
        said = checked(game, [first | {"Special Power": "Flies"}, *rest]).warnings[0]
    except SheetError as error:
        said = str(error)
    assert '"flies"' in said.lower()


def test_battlecon_reads_a_range_as_printed():
    rows = examples("battlecon")
    printed = [{k: v for k, v in row.items() if not k.endswith("_range")} for row in rows]
    for row, copy in zip(rows, printed, strict=True):
        copy["Range"] = f"+{row['min_range']}~{row['max_range']}" if "min_range" in row else "N/A"
    assert checked("battlecon", printed) == (rows, [])


def test_gladiator_reads_a_technique_as_printed():
    dodge = {"name": "Dodge", "type": "technique", "Ability": "The attacker rolls again."}
    rows, warnings = checked("gladiator", [*examples("gladiator"), dodge])
    assert (rows[-1]["effect"], warnings) == ("reroll-attack", [])


@pytest.mark.parametrize("game", GAMES)
def test_one_run_names_every_faulty_row_and_no_other(game):
    rows = [dict(row) for row in examples(game)]
    figure = next(c.name for c in format_of(find_game(game)).columns if c.holds is int)
    rows[0][figure] = "many"
    rows[1]["kind" if "kind" in rows[1] else "type"] = "odd"
    rows[3]["name"] = "x" * 300
    rows.append(rows[2])
    with pytest.raises(SheetError) as raised:
        checked(game, rows)
    named = [re.match(r"f: card (\d+)", line)[1] for line in str(raised.value).splitlines()]
    assert named == ["1", "2", "4", str(len(rows))]


def test_every_bad_power_is_named():
    rows = [{"name": f"C{n}", "moves": 1, "attacks": 1, "power": "fly, dig"} for n in range(30)]
    with pytest.raises(SheetError) as raised:
        checked("disc-duelers", rows)
    assert (str(raised.value).count('"fly"'), str(raised.value).count('"dig"')) == (30, 30)
