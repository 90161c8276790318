import json
from itertools import pairwise

import pytest

from dueltable.errors import Refusal
from dueltable.games.bots import bot_of
from dueltable.games.registry import working_games
from dueltable.table.replay import replay
from dueltable.table.step import Opened
from dueltable.table.view import view
from table.stored_and_restored import restored
from table.toy import match_of, start, waiting

pytestmark = pytest.mark.table(sensors="panels")


def script_of(table):
    steps = [*table.rig.table_state.head.lineage()][::-1]
    return [json.dumps(step.command) for step in steps]


def test_a_bot_waits_a_moment_and_nobody_is_offered_its_choices(toy_game, table):
    start(table, "pb")
    assert (waiting(table), view(table.rig.table_state, "B")["prompts"]) == ("AB", [])
    table.advance(0.5)
    assert waiting(table) == "AB"
    table.advance(1)
    assert waiting(table) == "A"


def test_bots_leave_time_to_take_in_a_reveal(toy_game, table):
    start(table, "bb", rounds=9)
    moments = {}
    while not table.state["over"]:
        table.advance(0.25)
        moments.setdefault(len(match_of(table).totals), table.rig.table_state.now)
    del moments[0]
    assert all(2.5 < later - sooner < 4 for sooner, later in pairwise(moments.values()))


def test_a_bot_is_given_only_its_own_view_and_commands(toy_game, table, monkeypatch):
    given = []
    monkeypatch.setattr(toy_game, "bot", lambda *seen: given.append(seen) or seen[2][0])
    start(table, "pb", rounds=1)
    table.send("show", player="A", fingers=5)
    table.advance(2)
    ((seen, seat, commands, _),) = given
    assert ("secrets" in seen, seat, {c["player"] for c in commands}) == (False, "B", {"B"})


def test_the_bots_choices_follow_from_the_tables_salt(toy_game, table):
    start(table, "bb", rounds=9)
    begun, totals = table.rig.table_state, []
    for salt in "aab":
        table.rig.table_state = begun.copy()
        table.rig.table_state.salt = salt
        table.advance(60)
        totals.append(match_of(table).totals)
    assert totals[0] == totals[1] != totals[2]


def test_undo_takes_back_a_persons_step_with_the_bots_and_playing_on_resumes(toy_game, table):
    start(table, "pbb")
    table.send("show", player="A", fingers=1)
    table.advance(2)
    assert len(match_of(table).totals) == 1
    table.undo()
    table.advance(10)
    assert (match_of(table).totals, waiting(table), table.state["paused"]) == ((), "ABC", True)
    table.press(2)
    table.advance(2)
    assert (len(match_of(table).totals), table.state["paused"]) == (1, False)


def test_among_bots_alone_undo_goes_step_by_step_and_ok_resumes(toy_game, table):
    start(table, "bb")
    table.advance(60)
    table.undo()
    table.undo()
    table.send("redo")
    table.advance(10)
    assert (table.prompt["text"], table.state["can_redo"]) == ("The bots are paused", True)
    table.press("ok")
    table.advance(2)
    assert table.state["over"]
    with pytest.raises(Refusal, match="not paused"):
        table.send("resume")


def test_bots_wait_while_the_corrections_are_open(toy_game, table):
    start(table, "bb")
    table.press("back")
    table.advance(60)
    assert match_of(table).picks == {}
    table.press("ok")
    table.advance(60)
    assert table.state["over"]


@pytest.mark.parametrize(("seats", "over"), [("bp", False), ("bb", True)])
def test_what_anyone_may_answer_is_left_to_people_if_there_are_any(toy_game, table, seats, over):
    start(table, seats, applause=True)
    table.send("show", player="B", fingers=1)
    table.advance(60)
    assert table.state["over"] == over
    assert over or table.prompt["text"] == "Applaud"


def test_a_restart_keeps_the_bots_playing_or_paused(toy_game, table):
    def restart():
        table.rig.table_state = restored(table.rig.table_state)
        table.rig.take(Opened())
        table.advance(60)

    start(table, "bb")
    restart()
    assert table.state["over"]
    table.undo()
    restart()
    assert (table.state["over"], table.state["paused"]) == (False, True)


def test_a_replay_holds_only_the_bots_steps_that_were_made(toy_game, table):
    start(table, "bb")
    table.advance(60)
    lines = script_of(table)
    assert view(replay("\n".join(lines), "", pytest.fail))["totals"] == table.state["totals"]
    assert replay("\n\n\n\n".join(lines[:2]), "", pytest.fail).steps_made == 2


@pytest.mark.parametrize("fault", [lambda *_: 1 / 0, lambda *_: {"do": "abandon"}])
def test_a_faulty_bot_does_not_stop_the_match(toy_game, table, monkeypatch, fault):
    monkeypatch.setattr(toy_game, "bot", fault)
    start(table, "bb")
    table.advance(60)
    assert table.state["winners"] and "chose at random" in table.rig.notices[-1]


@pytest.mark.parametrize("error", [Refusal("no", "Not with 3 fingers."), KeyError("3 fingers")])
def test_a_choice_that_the_rules_fail_on_pauses_the_bots(toy_game, table, monkeypatch, error):
    def refuse(match, command):
        raise error

    start(table, "bb")
    monkeypatch.setattr(toy_game, "apply", refuse)
    table.advance(60)
    (notice,) = table.rig.notices
    assert table.state["paused"] and "fingers" not in notice


@pytest.mark.parametrize("game", [*filter(bot_of, working_games())], ids=lambda game: game.id)
def test_bots_finish_each_game_on_the_table_and_it_replays(table, game):
    players = [{"name": "Bot", "bot": True}] * min(game.modes[0].player_counts)
    table.send("start", game=game.id, players=players)
    table.advance(3600)
    assert (table.state["over"], table.rig.notices) == (True, [])
    replayed = view(replay("\n".join(script_of(table)), "", pytest.fail))
    assert all(replayed[key] == table.state[key] for key in ("players", "winners", "log"))
