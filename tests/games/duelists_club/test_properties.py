"""What holds in every match, and how well the bot plays."""

from collections import Counter
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from dueltable.games.bots import offered, random_bot
from dueltable.games.chance import Chance
from dueltable.games.duelists_club.riders import MEANINGS
from dueltable.games.duelists_club.working_match import without
from games.duelists_club.scripted import GAME, PLAIN, plain_setup
from tabletop import assert_survives_storage, play, seen_by, setup_of

SEEDS = st.integers(0, 2**32)
RIDER = st.dictionaries(st.sampled_from(list(MEANINGS)), st.integers(1, 5), max_size=2).map(
    lambda effects: ", ".join(f"{word} {amount}" for word, amount in effects.items())
)
RIDERS = st.fixed_dictionaries(
    {
        card["name"]: st.fixed_dictionaries({"win": RIDER, "draw": RIDER, "lose": RIDER})
        for card in PLAIN
        if card["rank"] != "basic"
    }
)


@settings(max_examples=8)
@given(SEEDS, RIDERS, st.sampled_from([7, 24]))
def test_with_any_riders_every_choice_is_accepted_and_no_card_is_lost(seed, riders, target):
    setup, rng = plain_setup(seed, riders, target=target, peek_discards=target > 7), Random(seed)
    for _, match, _ in play(GAME, setup, [random_bot] * 2):
        prompts = GAME.prompts(match)
        assert bool(GAME.result(match)) != any(not prompt.optional for prompt in prompts)
        for prompt in prompts:
            for command in offered(prompt):
                GAME.apply(match, command | {"seat": prompt.seat})
        for side in match.sides:
            cards = side.circulating + side.set_aside + side.removed
            assert Counter(card.name for card in cards) == {c["name"]: c["copies"] for c in PLAIN}
        if rng.random() < 0.1:
            assert_survives_storage(GAME, setup, match)
            assert GAME.restore(setup, GAME.save(match), GAME.state_version) == match


def with_side(match, player, **changes):
    sides = list(match.sides)
    sides[player] = sides[player]._replace(**changes)
    return match._replace(sides=tuple(sides))


def dealt_otherwise(match, player, rng):
    """Another seed, another hand and another order of the deck, as far as those are secret."""
    side = match.sides[player]
    hidden = side.hand
    for card in side.known:
        hidden = without(hidden, card)
    cards = tuple(rng.sample(hidden + side.deck, len(hidden + side.deck)))
    hand, deck = side.known + cards[: len(hidden)], cards[len(hidden) :]
    other = with_side(match, player, hand=hand, deck=deck)
    return other._replace(chance=Chance(rng.getrandbits(64)))


@settings(max_examples=3)
@given(SEEDS)
def test_matches_that_differ_only_in_a_secret_look_the_same_to_everyone_else(seed):
    rng, differed = Random(seed), 0
    for _, match, _ in play(GAME, setup_of(GAME, seed=seed), [random_bot] * 2):
        player = rng.randrange(2)
        pair, onlookers = [match, dealt_otherwise(match, player, rng)], (None, "AB"[1 - player])
        if match.task(player) and 1 - player in match.awaited and match.phase != "pick":
            prompts = [next(p for p in GAME.prompts(m) if p.seat == "AB"[player]) for m in pair]
            steps = [
                GAME.apply(m, rng.choice(offered(p))) for m, p in zip(pair, prompts, strict=True)
            ]
            assert steps[0][1] == steps[1][1]
            pair = [state for state, _ in steps]
        for seat in onlookers:
            assert seen_by(GAME, pair[0], seat) == seen_by(GAME, pair[1], seat)
        differed += GAME.view(pair[0], "AB"[player]) != GAME.view(pair[1], "AB"[player])
    assert differed


@settings(max_examples=3)
@given(SEEDS)
def test_a_player_does_not_learn_the_order_of_their_own_deck(seed):
    for _, match, _ in play(GAME, setup_of(GAME, seed=seed), [random_bot] * 2):
        deck, seen = match.sides[0].deck, int(match.task(0) == "peek")
        other = with_side(match, 0, deck=deck[:seen] + deck[seen:][::-1])
        assert seen_by(GAME, other, "A") == seen_by(GAME, match, "A")
        assert list(map(offered, GAME.prompts(other))) == list(map(offered, GAME.prompts(match)))


def test_the_bot_beats_a_random_player():
    wins = 0
    for seed in range(50):
        own = seed % 2
        bots = [GAME.bot if player == own else random_bot for player in (0, 1)]
        *_, (_, match, _) = play(GAME, setup_of(GAME, seed=seed), bots)
        wins += GAME.result(match).winners == ["AB"[own]]
    assert wins > 32
