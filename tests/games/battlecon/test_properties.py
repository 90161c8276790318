"""What must hold in any match: offers are legal, secrets keep, and nothing crashes."""

from contextlib import suppress
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dueltable.errors import Refusal
from dueltable.games.bots import offered, random_bot
from dueltable.games.chance import Chance
from dueltable.games.protocol import REVEAL
from dueltable.sim.flickless import simulate
from dueltable.sim.simulate import Plan
from games.battlecon.scripted import FIGHTERS, GAME, ScriptedMatch
from tabletop import assert_survives_storage, play, seen_by, setup_of


@cache
def states():
    """Every state of a few matches between random players."""
    setups = [setup_of(GAME, seed=seed, options={"best_of": 1}) for seed in range(12)]
    return [(s, state) for s in setups for _, state, _ in play(GAME, s, [random_bot] * 2)]


@settings(max_examples=6)
@given(st.integers(), st.randoms(use_true_random=True))
def test_every_offered_choice_is_accepted_and_one_is_always_offered(seed, rng):
    state = GAME.start(setup_of(GAME, seed=seed, options={"best_of": 1}))[0]
    while not GAME.result(state):
        prompts = GAME.prompts(state)
        assert any(not prompt.optional for prompt in prompts)
        assert all(len(offered(prompt)) > 1 for prompt in prompts)
        offers = [command | {"seat": p.seat} for p in prompts for command in offered(p)]
        state = rng.choice([GAME.apply(state, c)[0] for c in rng.sample(offers, 2)])
        one, other = GAME.view(state, None)["players"]
        assert one["space"] != other["space"]
        assert all(1 <= p["space"] <= 7 and 0 <= p["life"] <= 20 for p in (one, other))


def test_matches_that_differ_only_in_a_locked_attack_look_alike_until_the_reveal():
    compared = set()
    for _, state in states()[::3]:
        if state.phase != "choose":
            continue
        prompt = GAME.prompts(state)[0]
        others = (None, "B" if prompt.seat == "A" else "A")
        commands = offered(prompt)
        steps = [GAME.apply(state, command) for command in (commands[0], commands[-1])]
        while not any(event.kind == REVEAL for event in steps[0][1]):
            (one, told), (other, told_too) = steps
            assert told == told_too
            assert all(seen_by(GAME, one, seat) == seen_by(GAME, other, seat) for seat in others)
            assert seen_by(GAME, one, prompt.seat) != seen_by(GAME, other, prompt.seat)
            compared |= {one.phase, commands[-1]["do"]}
            onward = offered(GAME.prompts(one)[0])[0]
            steps = [GAME.apply(one, onward), GAME.apply(other, onward)]
    assert compared == {"choose", "ante", "lock", "overdrive"}


def test_no_view_depends_on_the_seed():
    for _, state in states()[::20]:
        reseeded = state._replace(chance=Chance(99, 5))
        assert all(seen_by(GAME, state, s) == seen_by(GAME, reseeded, s) for s in (None, "A", "B"))


def test_a_seat_cannot_act_for_the_other_or_learn_from_trying():
    refusals = set()
    for attack in ("One Shot", "Two Dash"):
        with pytest.raises(Refusal) as caught:
            ScriptedMatch().lock("A", attack).do("lock", "A", seat="B", style="One", base="Shot")
        refusals.add((caught.value.code, caught.value.message))
    assert refusals == {("not-your-seat", 'Seat "B" may act only for itself.')}


def test_a_match_is_stored_whole_in_every_phase():
    sample = [*states()[::7], states()[0], states()[-1]]
    assert {state.phase for _, state in sample} == {"pick", "choose", "ante", "resolve", "over"}
    for setup, state in sample:
        assert_survives_storage(GAME, setup, state)
        assert GAME.restore(setup, GAME.save(state), 1) == state


VALUES = st.sampled_from([None, True, -1, 0, 1, 3, 7, 10**30, 1.5, "", "A", "Shot", "Kiln", [], {}])
KEYS = ("seat", "fighter", "style", "base", "tokens", "space", "opponent", "way", "life", "score")


@settings(max_examples=150)
@given(
    st.integers(0, 300),
    st.sampled_from(["pick", "lock", "overdrive", "ante", "move", "adjust", "flick", None, []]),
    st.sampled_from("AB") | VALUES,
    st.dictionaries(st.sampled_from(KEYS), VALUES, max_size=2),
)
def test_any_command_is_refused_or_leaves_a_playable_match(index, verb, player, fields):
    state = states()[index][1]
    with suppress(Refusal):
        state = GAME.apply(state, {"do": verb, "player": player, **fields})[0]
    assert GAME.result(state) or offered(GAME.prompts(state)[0])
    assert GAME.view(state, "A")["players"]


def test_the_bot_beats_a_random_player():
    figures = simulate(Plan(game="battlecon", seed=1), 6, against_random=True)
    assert figures["finished"] == 6
    assert figures["bot_wins"] >= 5


def test_the_bot_cannot_be_counted_on_for_one_attack():
    setup = setup_of(GAME, [{"name": name, "fighter": name} for name in FIGHTERS[:2]])
    state = GAME.start(setup)[0]
    seen, commands = GAME.view(state, "A"), offered(GAME.prompts(state)[0])
    picks = [commands.index(GAME.bot(seen, "A", commands, Chance(seed))) for seed in range(20)]
    assert len(set(picks)) > 3


def test_the_bot_finishes_against_itself_with_every_fighter():
    for pair in zip(FIGHTERS[::2], FIGHTERS[1::2], strict=True):
        players = [{"name": name, "fighter": name} for name in pair]
        setup = setup_of(GAME, players, options={"best_of": 1})
        *_, (_, state, _) = play(GAME, setup, [GAME.bot] * 2)
        assert len(GAME.result(state).winners) == 1
