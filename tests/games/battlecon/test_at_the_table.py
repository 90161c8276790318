"""BattleCON on button panels, with the table's bots and its journal."""

from random import Random

import pytest

from dueltable.messages.playout import MOMENT_SECONDS
from dueltable.table.view import view

PLAYERS = [{"name": "Ana", "fighter": "Fennick"}, {"name": "Bo", "fighter": "Gaffer"}]


pytestmark = pytest.mark.table(sensors="panels")


def start(table, players=PLAYERS):
    table.send("start", game="battlecon", players=players, first="A", seed=1)


def any_button(table, rng):
    """One that the shared panel would take now, as whoever it asks would know."""
    seen = view(table.rig.table_state, table.state["at_panel"])
    asked = [prompt for prompt in seen["prompts"] if not prompt.get("optional")]
    return asked and rng.choice(asked[0]["choices"])["button"]


@pytest.mark.parametrize("opponent", ["Start", "Play a bot"])
def test_from_the_lobby_to_a_winner_on_one_panel(table, opponent):
    rng = Random(1)
    table.choose("BattleCON", "Length:", "One duel", opponent, "Quillon")
    for _ in range(600):
        if table.state["over"]:
            break
        if button := any_button(table, rng):
            (table.press if table.state["prompts"] else table.press_looking)(button)
        else:
            table.advance(1)
    assert table.state["players"][0]["fighter"] == "Quillon"
    assert len(table.state["winners"]) == 1
    assert table.state["log"][-1].endswith("wins the match 1-0")


def test_an_attack_is_two_presses_that_the_screen_does_not_show(table):
    start(table)
    table.press_looking(2, 2)
    assert table.state["log"][-1] == "Ana locks in"
    assert (table.state["prompts"], table.state["at_panel"]) == ([], "B")
    table.press_looking(3, 1)
    assert [attack["cards"] for attack in table.state["reveal"]["attacks"]] == [
        ["Darting", "Shot"],
        ["Netted", "Strike"],
    ]


def test_the_overdrive_is_the_sixth_style_and_then_ok(table):
    start(table)
    table.send("adjust", player="B", life=7)
    table.press_looking(6, "ok")
    table.press_looking(1, 2)
    assert table.state["reveal"]["attacks"][0]["cards"] == ["Last Word"]


def test_an_undone_reveal_is_announced(table):
    start(table)
    table.press_looking(2, 2)
    table.press_looking(3, 2)
    table.undo()
    assert table.state["reveal"] is None
    assert "reveal" in table.state["log"][-1]


def test_bots_wait_while_a_reveal_plays_out(table):
    start(table, [PLAYERS[0], PLAYERS[1] | {"bot": True}])
    table.send("lock", player="B", style="Netted", base="Shot")
    table.send("lock", player="A", style="Lunging", base="Shot")
    moments = len(table.state["reveal"]["moments"])
    table.advance(moments * MOMENT_SECONDS - 0.3)
    assert (moments, table.state["players"][1]["locked"]) == (5, False)
    table.advance(0.6)
    assert table.state["players"][1]["locked"]
