from random import Random

import pytest

from dueltable.errors import Refusal
from dueltable.games.registry import working_games
from dueltable.table.match.bots import blocks
from table.stored_and_restored import restored

pytestmark = pytest.mark.table(sensors="panels")

NAMES = [f"P{number}" for number in range(9)]
MANY_SIDED = [
    (game.id, mode.id, next(count for count in mode.player_counts if count >= 4))
    for game in working_games()
    for mode in game.modes
    if max(mode.player_counts) >= 4
]


@pytest.mark.parametrize("game", ["disc-duelers", "battlecon", "duel", "duelists-club"])
def test_of_two_the_other_wins_and_undo_takes_it_back(table, game):
    table.start(game=game)
    table.send("concede", player="A", seat="A")
    assert (table.state["over"], table.state["winners"]) == (True, ["B"])
    assert table.state["log"][-2:] == ["Ana concedes", "Bo wins"]
    with pytest.raises(Refusal, match="was conceded"):
        table.send("concede", player="B")
    table.send("undo", seat="A")
    assert not table.state["over"]


def test_of_three_play_goes_on_and_those_who_left_are_placed_last(table):
    table.start("Ana", "Bo", "Cy", mode="point-capture")
    table.send("adjust", player="A", score=5)
    table.press(1)
    table.press("back")
    table.choose("More", "A player concedes", "Ana", "Concede the match")
    assert (table.state["over"], table.state["turn"]["seat"]) == (False, "B")
    assert table.state["players"][0]["out"]
    table.send("adjust", player="C", score=1)
    table.send("time")
    while not table.state["over"]:
        table.press(next(c["button"] for c in table.prompt["choices"]), "ok")
    assert table.state["winners"] == ["C"]


def test_a_team_plays_on_without_one_who_concedes_and_wins_without_them(table):
    table.start(*NAMES[:8], mode="team", discs=1)
    for seat in "AEFG":
        table.send("concede", player=seat)
    assert not table.state["over"]
    table.send("concede", player="H")
    assert table.state["winners"] == ["B", "C", "D"]


def test_a_concession_and_a_late_name_are_stored(table):
    table.start("Ana", "Player B", "Cy")
    table.send("name-seat", player="B", name="Bo")
    table.send("concede", player="A")
    table.send("concede", player="C", seat="C")
    head = restored(table.rig.table_state).head
    assert (head.conceded, head.forfeited, head.seat) == (("A", "C"), True, "C")
    assert [step.match.name_of("B") for step in head.lineage()] == ["Bo"] * 3 + ["Player B"]


def random_command(prompt, rng):
    while callable(then := rng.choice(prompt.choices).then):
        prompt = then()
    return then


@pytest.mark.parametrize(("game", "mode", "count"), MANY_SIDED)
def test_whenever_a_seat_concedes_it_is_never_asked_again(table, game, mode, count):
    for seed in range(12):
        rng, gone = Random(seed), []
        players = [{"name": name} for name in NAMES[:count]]
        table.send("start", game=game, mode=mode, seed=seed, players=players)
        for number in range(70):
            if table.state["over"]:
                break
            state = table.rig.table_state
            asked = [p for p in state.match.game.prompts(state.head.game_state) if blocks(p)]
            assert asked and not [p for p in asked if p.seat in gone and not p.anyone]
            if number in (seed * 3, seed * 4 + 5):
                seats = [p["seat"] for p in table.state["players"] if not p.get("out")]
                gone.append(
                    asked[0].seat if seed % 2 and asked[0].seat in seats else rng.choice(seats)
                )
                table.send("concede", player=gone[-1])
            elif (command := random_command(asked[0], rng))["do"] not in ("hit", "report"):
                table.send(**command)
        assert gone and not set(gone) & set(table.state["winners"])
        if not table.state["over"]:
            table.send("abandon")
