"""Whatever is pressed, knocked or sent, in whatever order."""

import json
from random import Random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from dueltable.errors import Refusal
from dueltable.games.bots import bot_of
from dueltable.games.registry import working_games
from dueltable.messages.readings import BUTTONS
from dueltable.sim.noise import NOISES
from dueltable.sim.rig import VirtualRig
from dueltable.sim.simulate import Plan
from dueltable.sim.table import SimTable
from dueltable.table.prompts.seating import shared_prompt
from dueltable.table.replay import replay
from dueltable.table.view import view
from table.stored_and_restored import restored

FILES = {tier: Plan(0, sensors=tier).table_file() for tier in ("panels", "impact")}
OWN_PANEL = '[[panel]]\nid = "a"\nseat = "A"\nmqtt = true'
OF_THE_MATCH = ("players", "turn", "over", "winners", "phase")


def new_table(tier, players, seed):
    table = SimTable(FILES[tier], VirtualRig(FILES[tier]), NOISES["clean"], Random(seed))
    teams = [{"name": "P", "discs": [{"life": 2}] * 2}] * players
    table.send("start", game="disc-duelers", seed=seed, players=teams)
    return table


def match_of(state):
    return {key: state[key] for key in OF_THE_MATCH}


def check_export_and_storage(table):
    state = table.rig.table_state
    script = "\n".join(json.dumps(step.command) for step in [*state.head.lineage()][::-1])
    assert match_of(view(replay(script, "", pytest.fail))) == match_of(table.state)
    again = restored(state)
    assert view(again) == table.state
    assert again.flicks == state.flicks


@pytest.mark.parametrize("tier", FILES)
@pytest.mark.parametrize("players", [2, 3, 6])
def test_offered_choices_are_all_accepted_and_finish_the_match(tier, players):
    table, closed = new_table(tier, players, players), set()
    for _ in range(20_000):
        if table.state["over"]:
            break
        prompt = table.prompt
        assert prompt["id"] not in closed
        closed.add(prompt["id"])
        table.rig.send(table.rng.choice(prompt["choices"])["command"])
    assert table.state["over"]
    check_export_and_storage(table)


@given(st.sampled_from(sorted(FILES)), st.integers(2, 4), st.integers(0, 2**32))
@example("impact", 2, 485)  # An effect is chosen under a question.
@example("impact", 2, 494)  # An effect is chosen while a flick is being heard.
def test_a_table_that_is_mashed_always_offers_a_legal_way_on(tier, players, seed):
    mash(new_table(tier, players, seed), 120)


@pytest.mark.table(toml=OWN_PANEL)
@pytest.mark.parametrize("game", [*filter(bot_of, working_games())], ids=lambda game: game.id)
def test_so_does_one_with_secrets_bots_and_a_seats_own_panel(table, game):
    players = [{"name": "P", "bot": seat == "B"} for seat in "ABC"]
    table.send("start", game=game.id, players=players[: min(game.modes[0].player_counts)])
    mash(table.sim, 200, panels=(None, "a"))


def way_on(table):
    """The choices at a panel, which are none only while a bot is about to choose."""
    state = table.rig.table_state
    at_own_panel = (p for p in state.prompts if p.secret and p.page.seat == "A")
    prompt = shared_prompt(state) or next(at_own_panel, None)
    assert prompt.page.choices if prompt else table.rig.table_state.bot_due
    choices = prompt.page.choices if prompt else ()
    return [choice.command | {"prompt": prompt.id} for choice in choices]


def mash(table, times, panels=(None,)):
    rng, sensors = table.rng, [sensor.id for sensor in FILES["impact"].sensors]
    for _ in range(times):
        seq = table.state["seq"]
        match rng.choice(
            ["press"] * 6 + ["knock", "knock", "wait", "pick", "pick", "undo", "redo"]
        ):
            case "press":
                table.press(rng.choice(BUTTONS), panel=rng.choice(panels))
            case "knock":
                table.knock(*rng.choices(sensors, k=rng.randint(1, 3)), peak=rng.randint(5, 500))
            case "wait":
                table.settle()
            case "pick" if commands := way_on(table):
                table.rig.send(rng.choice(commands))
            case "undo" if table.state["can_undo"] and not table.rig.table_state.amendment:
                before, head = match_of(table.state), table.rig.table_state.head
                table.send("undo")
                if rng.random() < 0.5 and any(s is head for s in table.rig.table_state.redo):
                    table.send("redo")
                    assert match_of(table.state) == before
            case "redo" if table.state["can_redo"] and not table.rig.table_state.amendment:
                table.send("redo")
        way_on(table)
        assert table.state["seq"] >= seq
        assert table.state == view(table.rig.table_state)
    check_export_and_storage(table)


VALUES = st.recursive(
    st.sampled_from([None, True, -1, 1, 2, 1.5, "", "A", "A1", "B1", "attack", "skip", "terrain"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["do", "name"]), inner)
    ),
    max_leaves=5,
)
KEYS = "kind disc contacts fell life flick remove how blocks rates on players options seat prompt"
VERBS = "start activate flick declare adjust amend refit terrain calibrate tally-mode settle back"


@pytest.mark.parametrize("verb", VERBS.split())
@given(st.dictionaries(st.sampled_from(KEYS.split()), VALUES, max_size=3))
def test_any_command_is_taken_or_refused_in_words(verb, fields):
    table = new_table("impact", 2, 1)
    table.press("ok", 1)
    table.send("flick", kind="move")
    seq = table.state["seq"]
    try:
        table.send(verb, **fields)
    except Refusal as refusal:
        assert refusal.message.endswith((".", "?")) and table.state["seq"] == seq
    else:
        assert table.state["seq"] == seq + 1
