"""`dueltable cards`, for every game."""

import csv
import json
from random import Random

import pytest
from openpyxl import load_workbook
from typer.testing import CliRunner

from cards.card_folder import CLUB, GAMES, examples, save_examples
from dueltable.cards.files import read_cards
from dueltable.cards.house import house_cards
from dueltable.cards.lists import SheetError
from dueltable.cards.rows import format_of, from_tables
from dueltable.cards.writing import write_cards
from dueltable.cli.main import app
from dueltable.errors import DuelTableError
from dueltable.games.bots import random_bot
from dueltable.games.flicking import as_flick_game
from dueltable.games.registry import find_game
from live import dueltable
from tabletop import play, setup_of


def cards(*arguments):
    return CliRunner().invoke(app, ["cards", *map(str, arguments)], catch_exceptions=False)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("suffix", [".csv", ".txt", ".xlsx", ".toml"])
def test_a_template_reads_back_as_it_was_written(tmp_path, game, suffix):
    for flags, rows in (([], examples(game)), (["--house"], house_cards(game))):
        cards("template", file := tmp_path / f"{len(flags)}{suffix}", "--game", game, *flags)
        run = cards("check", file, "--game", game, "--json")
        assert (json.loads(run.stdout), run.stderr) == (rows, "")


@pytest.mark.parametrize("game", GAMES)
def test_the_cards_that_a_match_stored_are_accepted_unchanged(game):
    assert from_tables(format_of(find_game(game)), house_cards(game), "") == (house_cards(game), [])


@pytest.mark.parametrize("game", GAMES)
def test_the_house_set_and_the_columns_are_listed(game):
    listed = cards("list", "--game", game).stdout.splitlines()
    assert (len(listed) - 1, "not official" in listed[-1]) == (len(house_cards(game)), True)
    columns = json.loads(cards("columns", "--game", game, "--json").stdout)
    assert cards("template", "--game", game).stdout.startswith(",".join(c["name"] for c in columns))


def test_a_template_never_replaces_a_file(tmp_path):
    (file := tmp_path / "mine.csv").write_text("hours of typing")
    with pytest.raises(DuelTableError, match="already exists"):
        cards("template", file, "--game", CLUB)
    assert file.read_text() == "hours of typing"


def test_a_forgotten_game_is_pointed_out(tmp_path):
    run = dueltable("cards", "check", save_examples(tmp_path / "mine.csv"), "--game", "gladiator")
    assert (run.returncode, run.stdout) == (1, "")
    assert run.stderr.endswith(f"Add --game {CLUB}.\n")


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".toml"])
def test_text_that_looks_like_a_formula_stays_text(tmp_path, suffix):
    texts = ["=1+1", "'=1+1", "+2 life", "-1", "@home", "'Tis", 'a "b"; c,', "1-2", "007", "# 1"]
    rows = [row | {"text": text} for row, text in zip(examples(CLUB), texts * 2, strict=False)]
    rows = [row | {"duelist": "=Me"} for row in rows]
    write_cards(file := tmp_path / f"mine{suffix}", format_of(find_game(CLUB)).columns, rows)
    assert read_cards(CLUB, file) == (rows, [])
    if suffix == ".xlsx":
        assert not any(cell.data_type == "f" for row in load_workbook(file).active for cell in row)
    if suffix == ".csv":
        cells = [cell for row in csv.reader(file.read_text().splitlines()) for cell in row]
        assert not any(cell.startswith(tuple("=+-@")) for cell in cells)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("[[card]\n", "is not valid TOML"),
        ('[card]\nname = "Jab"', "under the heading [[card]]"),
        ('[[cards]]\nname = "Jab"', '"cards" does not belong here'),
        ('[[card]]\nname = "Jab"\ncopies = "many"', 'card 1 ("Jab"), key "copies": It should be'),
        ('[[card]]\nname = "Jab"\ntpye = "taunt"', 'Did you mean "type"?'),
        ('[[card]]\nname = "Jab"\n' * 1001, "A set may have 1,000"),
        ("#" * 2**21 + "#", "more than 2 MiB"),
        ("#" * 2**24 + "#", "larger than 16 MiB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_in_toml_is_named(tmp_path, content, said):
    (file := tmp_path / "mine.toml").write_text(content)
    with pytest.raises(SheetError) as raised:
        read_cards(CLUB, file)
    assert said in str(raised.value)


ODD_CELLS = ["", "0", "-1", "1", "7", "999999999", "yes", "x", "²", ":", ",", "1-", "a: b 1", True]


@pytest.mark.parametrize("game_id", GAMES)
def test_a_set_with_odd_cells_is_refused_in_words_or_can_be_played(game_id):
    game, rng, clean = find_game(game_id), Random(1), examples(game_id)
    form, mode = format_of(game), game.modes[0]
    odd = ODD_CELLS + [value for row in clean for value in row.values()]
    accepted = []
    for _ in range(400):
        rows = [dict(row) for row in clean]
        rng.choice(rows)[rng.choice(form.columns).name] = rng.choice(odd)
        try:
            accepted.append(from_tables(form, rows, "f").rows)
        except SheetError as error:
            assert str(error).startswith("f: ")
    assert 0 < len(accepted) < 400
    for seed, rows in enumerate(accepted[:4]):
        assert from_tables(form, rows, "f").rows == rows
        if not as_flick_game(game):
            setup = setup_of(game, min(mode.player_counts), seed, cards=rows)
            steps = play(game, setup, [random_bot] * len(setup.players))
            assert len(list(zip(range(40), steps, strict=False))) > 1


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".toml"])
def test_a_damaged_file_is_read_or_refused_in_words(tmp_path, suffix):
    file, rng, refused = save_examples(tmp_path / f"mine{suffix}"), Random(1), 0
    whole = file.read_bytes()
    for _ in range(40):
        at = rng.randrange(len(whole))
        file.write_bytes(whole[:at] + rng.randbytes(rng.randrange(3)) + whole[at + 2 :])
        try:
            assert len(read_cards(CLUB, file, "f").rows) == len(examples(CLUB))
        except SheetError as error:
            refused += 1
            assert str(error).startswith("f: ")
    assert refused
