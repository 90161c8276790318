"""Duel on panels, through the table."""

from random import Random

import pytest

from dueltable.table.view import view

PANELS = "".join(f'[[panel]]\nid = "{seat}"\nseat = "{seat}"\nmqtt = true\n' for seat in "AB")
pytestmark = pytest.mark.table(toml=PANELS)


def start(table, **options):
    players = [{"name": "Ana"}, {"name": "Bo"}]
    table.send("start", game="duel", seed=1, first="A", players=players, options=options)


def start_past_the_weightings(table):
    start(table)
    table.press(2, panel="A")
    table.press(2, panel="B")


def both(table, key):
    return [player[key] for player in table.state["players"]]


def test_two_people_play_from_the_lobby_to_a_winner_on_their_own_panels(table):
    table.start_from_lobby("Duel")
    table.press(3, panel="A")
    table.press(1, panel="B")
    assert both(table, "weighting") == ["front", "back"]
    for _ in range(400):
        if table.state["winners"]:
            break
        if table.state["over"]:
            table.choose("Rematch")
        if table.state["phase"] in ("weighting", "path"):
            table.press(1, panel="A")
            table.press(1, panel="B")
            continue
        choices = table.prompt["choices"]
        ahead = (c for c in choices if c["label"] in ("Face east", "Face west", "Keep the stance"))
        table.press(next(ahead, choices[-1])["button"], panel=table.prompt["seat"])
    (winner,) = table.state["winners"]
    assert both(table, "out") == [seat != winner for seat in "AB"]


def test_one_person_plays_a_bot_on_the_shared_panel_with_real_dice(table):
    table.choose("Duel", "Dice:", "Play a bot")
    rng, rolled = Random(2), set()
    for _ in range(2000):
        if table.state["over"]:
            break
        prompts = view(table.rig.table_state, "A")["prompts"]
        if asked := [p for p in prompts if p["seat"] == "A" and not p.get("optional")]:
            rolled.add(table.state["phase"])
            table.press(rng.choice(asked[0]["choices"])["button"])
        else:
            table.advance(1)
    assert table.state["over"]
    assert "advantage" in rolled
    assert not table.rig.notices


def test_a_path_is_on_the_button_with_its_number_and_only_its_seat_sees_it(table):
    start_past_the_weightings(table)
    table.press(4, panel="A")
    table.press(3, panel="A")
    seen = {seat: view(table.rig.table_state, seat) for seat in "AB"}
    assert (seen["A"]["choice"], seen["B"]["choice"]) == (3, None)
    assert table.state["waiting"] == [{"seat": "B", "text": "choosing a path"}]
    assert table.state["prompts"] == []


def test_an_undo_past_a_reveal_is_announced(table):
    start_past_the_weightings(table)
    table.press(1, panel="A")
    table.press(1, panel="B")
    assert both(table, "path") == [1, 1]
    table.undo()
    assert both(table, "path") == [None, None]
    assert "reveal" in table.state["log"][-1].lower()


def test_wounds_are_corrected_from_a_panel(table):
    start_past_the_weightings(table)
    table.press("back")
    table.choose("Adjust a fighter", "Bo", "Wounds", "One less", "One less", "Set it to 3")
    assert both(table, "life") == [5, 3]
