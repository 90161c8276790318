"""How a match comes by its cards, and keeps them."""

import json

import pytest

from cards.card_folder import CLUB, GAMES, cards_in_play, examples, save_examples, table_with_cards
from dueltable.cards.house import house_cards
from dueltable.errors import Refusal
from live import dueltable

PLAYERS = [{"name": "Ana"}, {"name": "Bo"}]
USUAL = f'[cards]\n{CLUB} = "mine.csv"\n'


def start(table, **options):
    table.send("start", game=CLUB, players=PLAYERS, options=options)


def refusal(table, **options):
    with pytest.raises(Refusal) as raised:
        start(table, **options)
    assert raised.value.code == "bad-cards"
    return raised.value.message


def labels(table):
    return [choice["label"] for choice in table.prompt["choices"]]


@pytest.mark.parametrize(
    ("place", "name"),
    [
        ("table/mine.csv", "mine.csv"),
        ("table/cards/mine.toml", "mine.toml"),
        ("table/cards/mine.TXT", "cards/mine.TXT"),
        ("data/cards/mine.xlsx", "mine.xlsx"),
        ("data/cards/mine.csv", "{folder}/data/cards/mine.csv"),
    ],
)
def test_a_file_is_found_by_the_table_file_or_in_the_data_folder(tmp_path, place, name):
    save_examples(tmp_path / place)
    start(table := table_with_cards(tmp_path), cards=name.format(folder=tmp_path))
    assert cards_in_play(table) == examples(CLUB)
    assert not table.state["house_cards"]


def test_no_other_file_is_opened_and_the_refusal_does_not_say_whether_it_exists(tmp_path):
    save_examples(tmp_path / "table/mine.csv").rename(tmp_path / "table/mine.env")
    (tmp_path / "table/link.csv").symlink_to(tmp_path / "far.csv")
    table = table_with_cards(tmp_path)
    names = ["../far.csv", str(tmp_path / "far.csv"), "link.csv", "mine.env", "a\0.csv", "x" * 999]
    while_missing = [refusal(table, cards=name) for name in names]
    save_examples(tmp_path / "far.csv")
    for name, earlier in zip(names, while_missing, strict=True):
        assert refusal(table, cards=name) == earlier
        assert "There is no card file" in earlier


def test_a_mistyped_name_is_answered_with_the_nearest(tmp_path):
    save_examples(tmp_path / "table/mine.csv")
    assert 'Did you mean "mine.csv"?' in refusal(table_with_cards(tmp_path), cards="mien.csv")


@pytest.mark.parametrize(
    ("cards", "said"),
    [
        (7, "the name of a card file, or a list of cards"),
        (" ", "the name of a card file, or a list of cards"),
        ([], "holds no cards"),
        (["Lunge"], "card 1: It should hold keys and values"),
        ([{"name": "Jab", "type": "rude"}], 'card 1 ("Jab"), key "type": There is no type'),
        ([{"name": ["Jab"]}], "one plain value"),
        ("same", "needs the last match"),
    ],
)
def test_cards_that_cannot_be_used_start_nothing(tmp_path, cards, said):
    assert said in refusal(table := table_with_cards(tmp_path), cards=cards)
    assert table.state["game"] is None


def test_the_table_file_names_the_usual_set_and_start_may_overrule_it(tmp_path):
    save_examples(tmp_path / "table/mine.csv")
    start(table := table_with_cards(tmp_path, USUAL))
    assert cards_in_play(table) == examples(CLUB)
    table.send("abandon")
    start(table, cards="house")
    assert cards_in_play(table) == house_cards(CLUB)


def test_a_usual_set_that_has_gone_is_refused_and_the_lobby_asks(tmp_path):
    table = table_with_cards(tmp_path, USUAL)
    assert 'There is no card file "mine.csv"' in refusal(table)
    table.choose("Duelist's Club", "Start")
    assert table.state["match"] is None
    assert 'There is no card file "mine.csv"' in table.prompt["detail"]
    table.choose("Play with the house set")
    assert table.state["house_cards"]


def test_the_lobby_offers_the_files_that_suit_the_game(tmp_path):
    save_examples(tmp_path / "table/theirs.csv", "gladiator")
    table = table_with_cards(tmp_path)
    table.choose("Duelist's Club")
    assert not any(label.startswith("Cards") for label in labels(table))
    table.press("back")

    save_examples(tmp_path / "data/cards/mine.csv")
    save_examples(tmp_path / "table/old.toml")
    (tmp_path / "table/notes.txt").write_text("Buy more felt")
    table.choose("Duelist's Club", "Cards: House set")
    assert labels(table) == ["Start", "House set", "mine.csv", "old.toml"]
    table.choose("mine.csv", "Start")
    assert cards_in_play(table) == examples(CLUB)


@pytest.mark.parametrize(
    ("name", "right", "wrong", "said"),
    [
        ("mine.csv", "taunt", "rude", 'There is no type "rude"'),
        ("mine.csv", "type", "tipe", 'There is no column "type"'),
        ("mine.toml", '"taunt"', "taunt", "is not valid TOML"),
    ],
)
def test_the_lobby_says_why_it_leaves_a_file_out_until_that_is_mended(
    tmp_path, name, right, wrong, said
):
    file, table = save_examples(tmp_path / "table" / name), table_with_cards(tmp_path)
    file.write_bytes(file.read_bytes().replace(right.encode(), wrong.encode()))
    table.choose("Duelist's Club", f"Why not {name}?")
    assert said in table.prompt["detail"]
    save_examples(tmp_path / name).replace(file)
    table.choose("Settings")
    assert "Cards: House set" in labels(table) and f"Why not {name}?" not in labels(table)


def test_the_lobby_does_not_complain_of_other_games_cards_or_of_other_files(tmp_path):
    for game in set(GAMES) - {CLUB}:
        for suffix in ("csv", "toml"):
            save_examples(tmp_path / f"table/{game}.{suffix}", game)
    (tmp_path / "table/table.toml").write_text('[table]\nname = "Den"\ntype = "oak"\n')
    (tmp_path / "table/players.csv").write_text("name,club\nAna,North\n")
    (tmp_path / "table/broken.xlsx").write_bytes(b"PK\x03\x04")
    (table := table_with_cards(tmp_path)).choose("Duelist's Club")
    assert [label for label in labels(table) if "Why" in label] == ["Why not broken.xlsx?"]


def test_the_lobby_starts_from_the_usual_set(tmp_path):
    save_examples(tmp_path / "table/mine.csv")
    table = table_with_cards(tmp_path, USUAL)
    table.choose("Duelist's Club", "Cards: mine.csv")
    assert "Cards: House set" in labels(table)
    table.choose("Start")
    assert cards_in_play(table) == house_cards(CLUB)


@pytest.mark.parametrize("inline", [False, True])
def test_a_rematch_has_the_same_cards_whatever_became_of_the_file(tmp_path, inline):
    file, table = save_examples(tmp_path / "table/mine.csv"), table_with_cards(tmp_path)
    start(table, cards=examples(CLUB) if inline else "mine.csv")
    file.unlink()
    for _ in range(2):
        table.send("abandon")
        assert "Thrust" not in json.dumps(table.state["prompts"])
        table.settle()
        table.choose("Rematch")
        assert not table.state["over"]
        assert cards_in_play(table) == examples(CLUB)


def test_a_match_outlives_its_file_through_a_restart_an_export_and_a_replay(lab):
    file, table_file = save_examples(lab.folder / "mine.xlsx"), lab.table_file("[table]")
    broker = lab.mosquitto().url
    daemon, bus = lab.service("daemon", table_file, "--broker", broker), lab.watch(broker)
    bus.do({"do": "start", "game": CLUB, "players": PLAYERS, "options": {"cards": "mine.xlsx"}})
    hands = {seat: bus.wait(f"seat/{seat}", lambda s: s.get("secrets"))["secrets"] for seat in "AB"}
    first = {seat: piles[0]["cards"][0]["name"] for seat, piles in hands.items()}
    bus.do({"do": "play", "player": "A", "card": first["A"]})
    daemon.kill()
    daemon.wait()
    file.unlink()

    lab.service("daemon", table_file, "--broker", broker)
    live = bus.do({"do": "play", "player": "B", "card": first["B"]})
    assert {seat: card["name"] for seat, card in live["flip"]["cards"].items()} == first
    script = lab.folder / "match.jsonl"
    script.write_text(dueltable("export", live["match"], "--force", "--data", lab.data).stdout)
    replayed = json.loads(dueltable("replay", script, "--json").stdout)
    for key in ("players", "flip", "shown", "house_cards"):
        assert replayed[key] == live[key]


def test_checking_a_table_file_reads_the_card_files_that_it_names(lab):
    table_file = lab.table_file(f"[table]\n{USUAL}")
    run = dueltable("check", table_file)
    assert (run.returncode, 'There is no card file "mine.csv"' in run.stderr) == (2, True)
    save_examples(lab.folder / "mine.csv")
    assert f"{CLUB}: 12 cards from mine.csv" in dueltable("check", table_file).stdout
