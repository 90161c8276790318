"""An owner's own characters, from three columns to discs on the table."""

import json

import pytest
from openpyxl import Workbook
from typer.testing import CliRunner

from cards.card_folder import table_with_cards
from dueltable.cli.main import app
from live import dueltable

CLEAN = "name,moves,attacks\nZoë,1,3\nScout,3,1\n"
SAVED_AS = {
    "clean.csv": CLEAN.encode(),
    "semicolons.csv": f"sep=;\r\n{CLEAN}".replace(",", ";").encode("cp1252"),
    "unicode.txt": CLEAN.replace(",", "\t").encode("utf-16"),
    "titled.csv": ("My box,,\n,,\n NAME ,Moves, ATTACKS\n\n" + CLEAN[19:]).encode("utf-8-sig"),
}


def figures(file):
    run = CliRunner().invoke(app, ["cards", "check", str(file), "--json"])
    return [
        [c[key] for key in ("name", "moves", "attacks", "life")] for c in json.loads(run.stdout)
    ]


def test_three_columns_are_enough_however_they_are_saved(tmp_path):
    book = Workbook()
    for line in CLEAN.splitlines():
        book.active.append(line.split(","))
    book.save(tmp_path / "book.xlsx")
    for name, content in SAVED_AS.items():
        (tmp_path / name).write_bytes(content)
    for name in ("book.xlsx", *SAVED_AS):
        assert figures(tmp_path / name) == [["Zoë", 1, 3, 5], ["Scout", 3, 1, 5]], name


def test_a_broken_rule_is_named_by_row_and_column(tmp_path):
    (file := tmp_path / "mine.csv").write_text("My box\n\nName,Moves,Attacks\nTank,1,1\nImp,-1,2\n")
    run = dueltable("cards", "check", file, "--json")
    assert (run.returncode, run.stdout) == (1, "")
    assert run.stderr.startswith(f'{file}: row 5, column B ("Moves"): It should be from 0 to')


@pytest.mark.parametrize("usual", [False, True])
def test_discs_are_named_from_the_file_and_a_rematch_needs_it_no_more(tmp_path, usual):
    (tmp_path / "table").mkdir()
    (file := tmp_path / "table/mine.csv").write_text(CLEAN, encoding="utf-8")
    table = table_with_cards(tmp_path, '[cards]\ndisc-duelers = "mine.csv"' * usual)
    players = [{"name": "Ana", "discs": ["Zoë"]}, {"name": "Bo", "discs": ["Scout"]}]
    table.send("start", players=players, options={} if usual else {"cards": "mine.csv"})
    file.unlink()
    table.send("abandon")
    table.settle()
    table.choose("Rematch")
    assert not table.state["over"]
    assert (table.disc("A1")["name"], table.disc("A1")["attacks"]) == ("Zoë", 3)


def test_a_draft_by_hand_lists_accented_names_where_people_look_for_them(table):
    names = ["Clive", "César", "Zed", "Éva", "Cat", *(f"X{n}" for n in range(15))]
    cards = [{"name": name, "moves": 1, "attacks": 1} for name in names]
    table.start(draft="by-hand", cards=cards)
    table.press(1)
    labels = [choice["label"] for choice in table.prompt["choices"]]
    assert labels[:4] == ["Cat", "César", "Clive", "Éva"]
