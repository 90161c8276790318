"""What holds in every match, whatever is chosen."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dueltable.errors import Refusal
from dueltable.games.bots import offered, random_bot
from dueltable.games.chance import Chance
from dueltable.games.gladiator.piles import without
from dueltable.games.gladiator.state import Pile
from dueltable.games.setup import SEATS
from games.gladiator.measure import wins_against_thrifty
from games.gladiator.scripted import GAME, ScriptedMatch
from tabletop import assert_survives_storage, play, seen_by, setup_of

MATCHES = st.builds(
    lambda players, seed, dice: setup_of(GAME, players, seed, options={"rounds": 2, "dice": dice}),
    st.integers(3, 6),
    st.integers(0, 2**64),
    st.sampled_from(["table", "physical"]),
)


def wander(setup):
    """Each state of a match of random choices, asides included."""
    state, rng = GAME.start(setup)[0], Random(setup.seed)
    while not GAME.result(state):
        yield state
        state = GAME.apply(state, rng.choice(offered(rng.choice(GAME.prompts(state)))))[0]
    yield state


def every_card(state):
    piles = [state.row, *state.equipment[:2], *state.techniques[:2]]
    for player in state.players:
        piles += [player.equipment, player.hand, player.pack, [c.card for c in player.face_up]]
    return Counter(card for pile in piles for card in pile)


@settings(max_examples=3)
@given(MATCHES)
def test_every_offer_is_legal_and_no_token_or_card_is_made_or_lost(setup):
    whole_set = {row["name"]: row["copies"] for row in setup.cards}
    for step, state in enumerate(wander(setup)):
        prompts, view = GAME.prompts(state), GAME.view(state, None)
        awaited = [prompt.seat for prompt in prompts if not prompt.optional]
        assert awaited == view["asked"] and bool(awaited) != bool(GAME.result(state))
        assert len({prompt.seat for prompt in prompts}) == len(prompts)
        for prompt in prompts:
            for command in offered(prompt)[step % 3 :: 3]:
                GAME.apply(state, command | {"seat": prompt.seat})
        scores = [player["score"] for player in view["players"]]
        assert min(scores) >= 0 and sum(scores) + view["centre"] == 7 * len(scores) + 5
        assert every_card(state) == whole_set
        if step % 15 == 0:
            assert_survives_storage(GAME, setup, state)
            assert GAME.restore(setup, GAME.save(state), 1) == state


def with_other_secrets(state, viewer, rng):
    """Deals again every card that the viewer cannot see, and changes the seed."""
    others = [who for who, seat in enumerate(SEATS[: len(state.players)]) if seat != viewer]
    drafting = state.phase == "equipment-draft"
    hidden = {
        "equipment": ("equipment", "pack") if drafting else (),
        "techniques": () if drafting else ("hand", "pack"),
    }
    for name, fields in hidden.items():
        pile, places = getattr(state, name), [(who, field) for who in others for field in fields]
        piles = [pile.deck, without(pile.discard, pile.seen)]
        piles += [getattr(state.players[who], field) for who, field in places]
        cards = [card for held in piles for card in held]
        rng.shuffle(cards)
        deck, unseen, *held = (tuple(cards.pop() for _ in old) for old in piles)
        state = state._replace(**{name: Pile(deck, unseen + pile.seen, pile.seen)})
        for (who, field), new in zip(places, held, strict=True):
            state = state.with_player(who, **{field: new})
    for who in others:
        if state.players[who].pick:
            state = state.with_player(who, pick=rng.choice(state.players[who].pack))
    return state._replace(chance=Chance(rng.getrandbits(64)))


def after_a_blind_choice(state, viewer):
    """What the viewer sees of a lock-in, a purchase or a pass."""
    command = offered(GAME.prompts(state)[0])[-1 if state.phase.endswith("-roll") else 0]
    state, events = GAME.apply(state, command)
    return events, seen_by(GAME, state, viewer)


@settings(max_examples=3)
@given(MATCHES)
def test_matches_that_differ_only_in_secrets_look_alike_and_ask_the_same_seats(setup):
    rng, differed = Random(0), 0
    for state in wander(setup):
        viewer = rng.choice([None, *setup.seats])
        twin = with_other_secrets(state, viewer, rng)
        differed += twin.players != state.players
        assert seen_by(GAME, twin, viewer) == seen_by(GAME, state, viewer)
        asked = GAME.view(state, None)["asked"]
        if state.phase.endswith("draft"):
            discloses = len(asked) == 1
        elif state.phase == "market":
            discloses = viewer in asked
        else:
            discloses = not (asked and state.lineup.own_dice)
        if not discloses and viewer not in asked[:1] and not shops_openly(state):
            assert after_a_blind_choice(twin, viewer) == after_a_blind_choice(state, viewer)
    assert differed > 10


def shops_openly(state):
    return state.visit and offered(GAME.prompts(state)[0])[0]["do"] == "swap"


def test_a_refusal_does_not_tell_what_another_seat_holds():
    def told(hand, **sender):
        script = ScriptedMatch().holding(A=["Net"], B=hand)
        script.attack("B")
        with pytest.raises(Refusal) as refusal:
            script.send({"do": "play", "player": "B", "card": "Trip", **sender})
        return refusal.value.code, refusal.value.message

    assert told(["Trip"], seat="C") == told(["Dodge"], seat="C")
    assert told(["Trip"]) == told(["Dodge"])


def test_each_step_that_discloses_something_is_marked_as_a_reveal():
    setup = setup_of(GAME, 4, options={"rounds": 3})
    before, marked = GAME.start(setup)[0], Counter()
    for command, state, events in play(GAME, setup, [random_bot] * 4):
        revealed = any(event.kind == "reveal" for event in events)
        hands = [sum(len(p.hand) for p in each.players) for each in (before, state)]
        if state.chance != before.chance or hands[1] < hands[0] or command["do"] in ("buy", "swap"):
            assert revealed, command
        marked[command["do"], revealed] += 1
        before = state
    assert marked["keep", True] == 5 and marked["pass", False] and marked["play", True]


JUNK = st.sampled_from(
    [None, True, -1, 0, 2, 10**30, 1.5, "", "A", "B", "AB", "Trip", "Buckler", "combat", {}]
) | st.lists(st.sampled_from([1, 7, "Trip", None, []]), max_size=3)
KEYS = ("target", "card", "cards", "uses", "dice", "scope", "tokens", "discard", "take", "score")
VERBS = ("keep", "roll", "attack", "play", "pass", "rejoin", "buy", "swap", "done", "adjust", "x")


@pytest.fixture(scope="module")
def one_state_of_each_phase():
    setup = setup_of(GAME, 4, options={"rounds": 2, "dice": "physical"})
    return list({state.phase: state for state in wander(setup)}.values())


@settings(max_examples=25)
@given(fields=st.dictionaries(st.sampled_from([*KEYS, "player", "seat"]), JUNK, max_size=3))
def test_a_malformed_command_is_refused_or_leaves_a_playable_match(one_state_of_each_phase, fields):
    for state in one_state_of_each_phase:
        player = (GAME.view(state, None)["asked"] or ["A"])[0]
        for verb in VERBS:
            with suppress(Refusal):
                after = GAME.apply(state, {"do": verb, "player": player, **fields})[0]
                assert GAME.prompts(after) or GAME.result(after)
                assert every_card(after) == every_card(state)


def test_the_bot_beats_random_players_even_when_they_keep_their_tokens():
    assert wins_against_thrifty(3, 12) >= 8


@pytest.mark.parametrize("players", [3, 6])
def test_bots_finish_a_match_among_themselves_and_use_their_cards(players):
    steps = list(play(GAME, setup_of(GAME, players), [GAME.bot] * players))
    assert GAME.result(steps[-1][1])
    assert sum(command["do"] == "play" for command, _, _ in steps) > players
