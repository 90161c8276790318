from itertools import islice

from hypothesis import given, settings
from hypothesis import strategies as st

from dueltable.games.bots import offered, random_bot
from dueltable.games.duel.cards import CARDS
from dueltable.games.duel.hexes import distance
from dueltable.sim.flickless import simulate
from dueltable.sim.simulate import Plan
from dueltable.table.match.bots import blocks
from games.duel.scripted import GAME, ScriptedMatch
from tabletop import assert_survives_storage, play, seen_by, setup_of

sheets = st.none() | st.fixed_dictionaries(
    {"initiative": st.integers(1, 7), "attack": st.integers(1, 5), "modifier": st.integers(-2, 2)}
)
matches = st.builds(
    ScriptedMatch,
    sheets,
    sheets,
    first=st.sampled_from([None, "A", "B"]),
    seed=st.integers(0, 2**64),
    cards=st.sampled_from([None, list(CARDS.examples)]),
    radius=st.integers(1, 4),
    dice=st.sampled_from(["table", "physical"]),
)


def states(script, rng, steps):
    """Any offered choice, a change of mind included."""
    state = script.state
    for _ in range(steps):
        yield state
        if GAME.result(state):
            return
        state = GAME.apply(state, rng.choice(offered(rng.choice(GAME.prompts(state)))))[0]


@settings(max_examples=12)
@given(matches, st.randoms(use_true_random=True))
def test_every_offered_choice_is_accepted_and_an_unfinished_match_offers_one(script, rng):
    for state in states(script, rng, 50):
        prompts, (a, b) = GAME.prompts(state), (fighter.place.hex for fighter in state.fighters)
        assert any(map(blocks, prompts)) != bool(GAME.result(state))
        assert a != b
        assert max(distance(a), distance(b)) <= state.lineup.radius
        for prompt in prompts:
            for command in offered(prompt):
                GAME.apply(state, command | {"seat": prompt.seat})


@settings(max_examples=5)
@given(matches, st.randoms(use_true_random=True))
def test_a_match_is_stored_and_restored_whole_at_any_moment(script, rng):
    for state in states(script, rng, 30):
        assert GAME.restore(script.setup, GAME.save(state), GAME.state_version) == state
        assert_survives_storage(GAME, script.setup, state)


@settings(max_examples=5)
@given(matches, st.randoms(use_true_random=True))
def test_matches_that_differ_only_in_a_secret_look_the_same_to_everyone_else(script, rng):
    for state in states(script, rng, 30):
        reseeded = state._replace(chance=state.chance._replace(seed=state.chance.seed + 1))
        for seat in (None, "A", "B"):
            assert seen_by(GAME, reseeded, seat) == seen_by(GAME, state, seat)
        for prompt in GAME.prompts(state):
            who = "AB".index(prompt.seat)
            assert prompt.secret == (state.phase in ("weighting", "path"))
            if prompt.secret and state.fighters[1 - who].locked is None:
                (one, told), *others = (GAME.apply(state, c) for c in offered(prompt))
                for other, events in others:
                    assert events == told
                    assert GAME.view(other, prompt.seat) != GAME.view(one, prompt.seat)
                    for seat in (None, "AB"[1 - who]):
                        assert seen_by(GAME, other, seat) == seen_by(GAME, one, seat)


def test_the_bot_beats_a_random_player_clearly():
    report = simulate(Plan(game="duel", players=2, seed=1), 12, against_random=True)
    assert report["finished"] == 12
    assert report["bot_wins"] >= 10


def test_two_bots_finish_on_the_smallest_and_the_largest_board():
    for radius in (1, 10):
        setup = setup_of(GAME, options={"radius": radius})
        *_, (_, state, _) = play(GAME, setup, [GAME.bot] * 2, most_steps=400)
        assert GAME.result(state)


def test_the_same_seed_and_commands_give_the_same_match():
    setup = setup_of(GAME, seed=9)
    state = GAME.start(setup)[0]
    for command, expected, _ in islice(play(GAME, setup, [GAME.bot, random_bot]), 60):
        state = GAME.apply(state, command)[0]
        assert state == expected
