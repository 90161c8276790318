"""What a table does with an offer, a call of time, and the hub's own topic."""

import uuid
from random import Random

import pytest

from dueltable.errors import Refusal
from dueltable.games.registry import find_game, working_games
from dueltable.table.match import time_limit
from dueltable.table.view import ending
from live import START, wait_until
from services.hub.live_event import Players

NAMES = [{"name": "Ana"}, {"name": "Bo"}]
OFFER = {"label": "Round 1", "start": {"game": "duel", "players": NAMES, "ref": "night:7"}}


def pick_any(table, rng):
    state = table.rig.table_state
    prompt = next(p for p in state.prompts if not (p.page.aside or p.page.optional))
    table.rig.send(rng.choice(prompt.page.choices).command | {"prompt": prompt.id})


def test_an_offered_match_starts_on_ok_with_its_names_filled_in(table):
    table.send("offer", **OFFER)
    assert table.prompt["text"] == "Next: Ana v Bo"
    assert table.state["offer"]["ref"] == "night:7"
    table.press("ok")
    assert [player["name"] for player in table.state["players"]] == ["Ana", "Bo"]
    assert (table.state["ref"], table.state["offer"]) == ("night:7", None)


def test_a_withdrawn_offer_gives_the_lobby_back(table):
    table.send("offer", **OFFER)
    table.send("withdraw")
    assert table.prompt["text"] == "Which game?"
    with pytest.raises(Refusal, match="No match is on offer"):
        table.send("withdraw")


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"players": NAMES * 2}, "takes 2 players"), ({"seed": 1}, "seed"), ({"game": "go"}, "go")],
)
def test_an_offer_that_could_not_start_is_refused_at_once(table, change, cause):
    with pytest.raises(Refusal, match=cause):
        table.send("offer", start=OFFER["start"] | change)
    assert table.state["offer"] is None


def test_no_offer_interrupts_a_match(table):
    table.start()
    with pytest.raises(Refusal, match="still being played"):
        table.send("offer", **OFFER)


@pytest.mark.table(sensors="panels")
@pytest.mark.parametrize("game", [game.id for game in working_games()])
def test_at_time_the_round_is_finished_and_the_standing_decides(table, game):
    rules, rng = find_game(game), Random(3)
    players = [{"name": f"P{n}"} for n in range(min(rules.modes[0].player_counts))]
    table.send("start", game=game, players=players, seed=5)
    table.send("time")
    assert time_limit.WARNING in table.state["warnings"]
    called_in = rules.round(table.rig.table_state.head.game_state)
    while not table.state["over"]:
        assert rules.round(table.rig.table_state.head.game_state) == called_in
        pick_any(table, rng)
    final, told = table.rig.table_state.head.game_state, ending(table.rig.table_state)
    assert told["on_time"]
    assert told["winners"] == list(rules.standing(final).winners)
    table.send("undo")
    assert (table.state["over"], table.state["time_called"]) == (False, True)


def test_time_is_called_once_and_can_be_undone(table):
    table.send("start", game="duel", players=NAMES)
    table.send("time")
    with pytest.raises(Refusal, match="already been called"):
        table.send("time")
    table.send("undo")
    assert not table.state["time_called"]


def test_the_hubs_topic_needs_if_seq_and_takes_no_play(lab):
    broker = lab.mosquitto().url
    lab.service("daemon", "--broker", broker)
    bus = lab.watch(broker)

    def from_hub(command):
        command = {"id": uuid.uuid4().hex, **command}
        bus.publish("hub/command", command)
        answer = bus.wait("hub/result", lambda result: result["id"] == command["id"])
        return answer["ok"] or answer["error"]["code"]

    seq = bus.do(START | {"id": "theirs"})["seq"]
    assert from_hub({"do": "abandon"}) == "bad-command"
    assert from_hub({"do": "abandon", "if_seq": seq - 1}) == "stale"
    assert from_hub({"do": "activate", "disc": "A1", "if_seq": seq}) == "not-allowed"
    assert from_hub({"do": "abandon", "if_seq": seq, "id": "theirs"}) is True
    assert wait_until(lambda: bus.state["abandoned"])
    assert len(bus.all("result")) == 1


def test_time_leaves_the_referees_question_open(table):
    table.start()
    table.press(1, "attack")
    table.advance(2)
    table.knock("surface-north")
    table.settle()
    table.send("time")
    table.advance(1)
    table.choose("B4 takes 1")
    assert (table.life("B4"), table.state["time_called"]) == (4, True)


def test_an_offer_and_a_call_of_time_outlast_a_crash(lab):
    broker = lab.mosquitto().url
    table = Players(lab, broker, "1")

    def crash():
        seq = table.bus.state["seq"]
        table.daemon.kill()
        table.bus.wait("health/daemon", lambda health: not health["online"])
        table.bus.messages.clear()
        table.start_daemon()
        return table.bus.wait("state", lambda state: state["seq"] >= seq)

    table.bus.wait("state")
    table.bus.do({"do": "offer", **OFFER})
    crash()
    assert table.press_ok() == ["Ana", "Bo"]
    table.bus.do("time")
    assert crash()["time_called"]
