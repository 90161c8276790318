"""The same mistake gets the same code in every game."""

from random import Random

import pytest

from dueltable.games import Refusal
from dueltable.games.bots import offered
from dueltable.games.registry import find_game
from games.duel.test_own_sets import OWN as TWO_SHEETS
from tabletop import setup_of

MISTAKES = {
    # For the opening state: a pick of a card that does not exist, and a command of a later phase.
    "disc-duelers": ({"do": "draft", "by": "A", "card": "?"}, {"do": "end-turn"}),
    "battlecon": ({"do": "pick", "player": "A", "fighter": "?"}, {"do": "ante", "player": "A"}),
    "duel": (
        {"do": "sheet", "player": "A", "name": "?"},
        {"do": "stance", "player": "A", "change": "none"},
    ),
    "duelists-club": ({"do": "pick", "player": "A", "duelist": "?"}, {"do": "pass", "player": "A"}),
    "gladiator": ({"do": "keep", "player": "A", "cards": ["?"]}, {"do": "done", "player": "A"}),
}
SETUPS = {"disc-duelers": {"mode": "point-capture"}, "duel": {"cards": TWO_SHEETS}}
WINNING_ADJUSTMENT = {
    "disc-duelers": {"player": "A", "score": 7},
    "battlecon": {"player": "A", "score": 2},
    "duel": {"player": "B", "life": 0},
    "duelists-club": {"player": "A", "score": 7},
}


@pytest.fixture(params=MISTAKES)
def game(request):
    return find_game(request.param)


def opening(game):
    players = min(game.modes[0].player_counts)
    return game.start(setup_of(game, players, first="A", **SETUPS.get(game.id, {})))[0]


def played(game, steps):
    state, rng = opening(game), Random(1)
    while steps and not game.result(state):
        prompt = next(p for p in game.prompts(state) if not (p.optional or p.aside))
        state, steps = game.apply(state, rng.choice(offered(prompt)))[0], steps - 1
    return state


def under_way(game):
    """Ten picks end the draft of Disc Duelers."""
    return played(game, 10)


def code(game, state, command):
    with pytest.raises(Refusal) as refused:
        game.apply(state, command)
    return refused.value.code


@pytest.mark.parametrize("seat", ["F", "AB", ""])
def test_adjusting_a_seat_that_is_not_in_the_match(game, seat):
    command = {"do": "adjust", "player": seat, "score": 1}
    assert code(game, under_way(game), command) == "unknown-seat"


def test_adjusting_from_a_seat(game):
    command = {"do": "adjust", "player": "A", "score": 1, "seat": "A"}
    assert code(game, under_way(game), command) == "not-your-seat"


def test_adjusting_nothing(game):
    assert code(game, under_way(game), {"do": "adjust", "player": "A"}) == "bad-command"


def test_acting_for_another_seat(game):
    assert code(game, opening(game), MISTAKES[game.id][0] | {"seat": "B"}) == "not-your-seat"


def test_picking_a_card_that_is_not_there(game):
    assert code(game, opening(game), MISTAKES[game.id][0]) == "no-such-card"


def test_a_command_of_a_later_phase(game):
    assert code(game, opening(game), MISTAKES[game.id][1]) == "wrong-phase"


def test_playing_on_after_the_end(game):
    if keys := WINNING_ADJUSTMENT.get(game.id):
        state = game.apply(under_way(game), {"do": "adjust", **keys})[0]
    else:
        state = played(game, 5000)
    assert code(game, state, MISTAKES[game.id][1]) == "match-over"
