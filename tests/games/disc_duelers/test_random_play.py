"""Offered choices, picked at random, in every mode."""

import json
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from dueltable.games.disc_duelers.game import DiscDuelers
from dueltable.games.disc_duelers.powers import EFFECTS, TRIGGERS
from dueltable.sim.rig import VirtualRig
from dueltable.table.replay import replay
from dueltable.table.view import view
from dueltable.table_file.model import TableFile
from tabletop import assert_survives_storage, setup_of

GAME = DiscDuelers()
MODES = {mode.id: mode for mode in GAME.modes}
SHORT = {
    "point-capture": {"target": 3},
    "team": {"target": 2},
    "soccer": {"target": 3},
    "volleyball": {"target": 3, "best_of": 3},
    "racing": {"gates": 2, "laps": 2},
    "team-racing": {"gates": 2},
}


def random_options(mode, rng):
    options = {
        "items": rng.random() < 0.7,
        "draft": rng.choice(["deal", "deal", "by-hand", "plain"]),
    }
    if mode in ("point-capture", "team"):
        options["rotating_roster"] = rng.random() < 0.5
    if rng.random() < 0.3:
        options |= {"life": 3, "fall_damage": rng.randrange(4), "handicap": {"A": 2}}
        options["traps"] = {"spring": "hurt-self 1 and move-now 1"}
    return SHORT.get(mode, {}) | options


def random_command(prompt, rng):
    while True:
        assert prompt.choices, prompt.text
        keys = [choice.key for choice in prompt.choices if choice.key is not None]
        assert len(set(keys)) == len(keys), prompt.text
        then = rng.choice(prompt.choices).then
        if isinstance(then, dict):
            return then
        prompt = then()


def check(state):
    shown = GAME.view(state, None)
    discs = [disc for player in shown["players"] for disc in player["discs"]]
    assert all(disc["life"] >= 0 for disc in discs)
    assert all(disc["life"] == 0 for disc in discs if disc["status"] == "defeated")
    items = [*state.items.cards, *state.items.discards, *(i for d in state.discs for i in d.items)]
    assert sorted(items) == list(range(len(state.lineup.items)))
    cards = [disc.card for disc in state.discs if disc.card]
    assert len(set(cards)) == len(cards)
    assert set(GAME.standing(state).places) == {player["seat"] for player in shown["players"]}


def random_cards(rng):
    def power():
        once, may = rng.choice(["", "once "]), rng.choice(["", "may "])
        return f"{once}on {rng.choice(list(TRIGGERS))}: {may}{rng.choice(list(EFFECTS))}"

    figures = {"moves": 1, "attacks": 2}
    cards = [
        {"name": f"C{n}", "power": f"ranged, start-items 1, {power()}, {power()}"} | figures
        for n in range(40)
    ]
    cards += [{"name": f"I{n}", "kind": "item", "power": power()} for n in range(8)]
    return GAME.cards.check([card | {"needs_items": False} for card in cards])


def play_at_random(mode, seed, steps, corrections=0.0, any_powers=False):
    rng = Random(seed)
    players = rng.choice(MODES[mode].player_counts)
    more = {"cards": random_cards(rng)} if any_powers else {}
    setup = setup_of(GAME, players, seed, mode=mode, options=random_options(mode, rng), **more)
    state = GAME.start(setup)[0]
    for step in range(steps):
        if GAME.result(state):
            break
        prompts = GAME.prompts(state)
        assert any(not (prompt.aside or prompt.optional) for prompt in prompts)
        assert len({prompt.seat for prompt in prompts}) == len(prompts)
        prompt = rng.choice(prompts[:1] if not state.draft and rng.random() < 0.8 else prompts)
        if rng.random() < corrections and GAME.corrections(state):
            prompt = rng.choice(GAME.corrections(state)).then()
        round_before = GAME.round(state)
        state = GAME.apply(state, random_command(prompt, rng))[0]
        assert GAME.round(state) >= round_before
        if step % 10 == 0:
            check(state)
        if step % 100 == 0:
            saved = json.loads(json.dumps(GAME.save(state)))
            assert GAME.restore(setup, saved, GAME.state_version).discs == state.discs
            assert_survives_storage(GAME, setup, state)
    return state


@pytest.mark.parametrize("mode", MODES)
@settings(max_examples=6)
@given(st.integers(0, 2**32))
def test_every_choice_is_accepted_and_choices_alone_finish_the_match(mode, seed):
    result = GAME.result(play_at_random(mode, seed, 20_000))
    assert all(result.places[seat] == 1 for seat in result.winners)


@pytest.mark.parametrize("mode", MODES)
@settings(max_examples=6)
@given(st.integers(0, 2**32))
def test_corrections_at_any_moment_leave_a_way_on(mode, seed):
    check(play_at_random(mode, seed, 200, corrections=0.15))


@pytest.mark.parametrize("mode", MODES)
@settings(max_examples=3)
@given(st.integers(0, 2**32))
def test_any_effect_at_any_moment_leaves_a_way_on(mode, seed):
    check(play_at_random(mode, seed, 300, corrections=0.15, any_powers=True))


def match_of(state):
    return {k: v for k, v in state.items() if k in ("players", "turn", "over", "winners", "asking")}


@pytest.mark.parametrize("mode", MODES)
@settings(max_examples=2)
@given(st.integers(0, 2**32))
@example(122)  # A power is chosen while presses await a question.
@example(378)  # A gate is pressed beyond the finish.
def test_undo_restores_the_state_and_export_and_replay_agree(mode, seed):
    rng, rig = Random(seed), VirtualRig(TableFile())
    players = [{"name": "P"}] * MODES[mode].player_counts[0]
    options = random_options(mode, rng)
    rig.send({"do": "start", "mode": mode, "seed": seed, "players": players, "options": options})
    for _ in range(250):
        if rig.state["over"]:
            break
        head, before = rig.table_state.head, match_of(rig.state)
        prompt = rig.table_state.prompts[0]
        rig.send(rng.choice(prompt.page.choices).command | {"prompt": prompt.id})
        if rig.table_state.head.undo_to is head and rng.random() < 0.2:
            after = match_of(rig.state)
            rig.send({"do": "undo"})
            assert match_of(rig.state) == before
            rig.send({"do": "redo"})
            assert match_of(rig.state) == after
    script = "\n".join(json.dumps(step.command) for step in [*rig.table_state.head.lineage()][::-1])
    assert match_of(view(replay(script, "", pytest.fail))) == match_of(rig.state)
