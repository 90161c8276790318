import pytest

from dueltable.games.bots import offered
from dueltable.sim.flickless import simulate
from dueltable.sim.rig import VirtualRig
from dueltable.sim.simulate import Plan
from dueltable.table.step import Command
from dueltable.table_file.model import TableFile
from games.gladiator.scripted import GAME

pytestmark = pytest.mark.table(calibrated=False)
START = {"do": "start", "game": GAME.id, "seed": 3, "players": [{"name": n} for n in "XYZ"]}


def press_on(table):
    """As people would at one shared panel, who pass without looking at their hands."""
    state = table.state
    if state["phase"] == "attack":
        table.press(table.prompt["choices"][0]["button"])
    elif state["at_panel"] and not state["prompts"]:
        table.press_looking(1)
    else:
        table.press("ok" if state["phase"] == "market" else 1)


def press_until(table, phase):
    for _ in range(1000):
        if table.state["phase"] == phase:
            return
        press_on(table)
    pytest.fail(f"The match never reached {phase}.")


def test_a_whole_match_from_the_lobby_with_an_undo(table):
    table.choose("Gladiator", "3 players", "Rounds:", "3 rounds", "Start")
    press_until(table, "market")
    table.choose("Buy 1 card")
    assert table.state["prompts"] == []
    table.undo()
    assert "past a reveal" in table.state["log"][-1]
    table.choose("Buy 2 cards")
    table.press_looking(1)
    table.choose("Swap", "Top of the deck")
    assert sorted(player["hand_size"] for player in table.state["players"]) == [3, 3, 5]
    press_until(table, "over")
    assert table.state["winners"]


def test_one_person_with_real_dice_plays_two_bots_on_the_panel(table):
    players = [{"name": "Ana"}, {"name": "Bo", "bot": True}, {"name": "Cy", "bot": True}]
    options = {"dice": "physical", "rounds": 1}
    table.send("start", game=GAME.id, players=players, options=options, seed=2)
    rolls = 0
    for _ in range(300):
        if table.state["over"]:
            break
        if "A" not in table.state["asked"]:
            table.advance(3)
        elif table.state["phase"] in ("start-roll", "roll"):
            table.press(6, 5)
            assert "Ana rolls 6 and 5" in table.state["log"]
            rolls += 1
        else:
            press_on(table)
    assert table.state["over"] and rolls >= 2
    assert table.rig.notices == []


def test_tokens_are_corrected_from_the_panel(table):
    table.start_from_lobby("Gladiator", 3)
    table.press("back")
    table.choose("Adjust tokens", "Player B", "One more", "One more", "Set it to 9")
    assert (table.state["players"][1]["score"], table.state["centre"]) == (9, 3)


def test_a_seat_at_the_shared_panel_takes_back_a_standing_pass(table):
    table.start_from_lobby("Gladiator", 3)
    press_until(table, "before-roll")
    (seat,) = table.state["asked"]
    table.press_looking(2)
    table.press("back")
    table.choose("More", "Stop passing", f"Player {seat}")
    press_on(table)
    press_on(table)
    assert table.state["phase"] == "before-roll" and table.state["asked"] == [seat]


def test_tables_whose_players_drafted_other_techniques_publish_the_same_state():
    def published(pick):
        rig, states = VirtualRig(TableFile()), []
        rig.send(START)
        while rig.state["phase"] != "market":
            game_state = rig.table_state.head.game_state
            commands = offered(GAME.prompts(game_state)[0])
            which = pick if game_state.phase == "technique-draft" else 0
            stepped = rig.take(Command(commands[which]))
            states.append((rig.state | {"match": None}, stepped.events))
        return states, [player.hand for player in game_state.players]

    (one, hands), (other, other_hands) = published(0), published(-1)
    assert hands != other_hands and one == other


def test_simulate_finishes_its_matches():
    assert simulate(Plan(game=GAME.id, players=5, seed=1), 1)["finished"] == 1
