"""Tables that differ only in a secret look the same to everyone else, in every installed game.

Each game's own tests prove that of its rules. Here it is proved of all that the table adds: `seq`,
prompt ids, notices, the corrections, undo and redo. LEDs and the overlay go by these views alone.
"""

from random import Random

import pytest

from dueltable.games.bots import bot_of
from dueltable.games.registry import working_games
from dueltable.messages.readings import Reading
from dueltable.table.config import TableConfig
from dueltable.table.match.timeline import REVEAL_UNDONE
from dueltable.table.prompts.seating import shared_prompt
from dueltable.table.state import TableState
from dueltable.table.step import Command, DeviceReading, step
from dueltable.table.view import ending, view
from dueltable.table_file.model import TableFile
from table.toy import Toy
from tabletop import seen_by

LAYOUT = TableConfig.of(TableFile())
PROBES = ("back", "back", "undo", "redo")
MOST_STEPS = 40
SALT = "5a17ed"


class Watched:
    """A table, and all that has been said to everyone but one seat."""

    def __init__(self, state, but=None):
        self.state, self.but = state, but
        self.said = [self._views()]

    def _views(self):
        seats = self.state.match.setup.seats if self.state.match else []
        others = [seat for seat in seats if self.but not in (seat, "all")]
        result = self.state.match and ending(self.state)
        return [view(self.state, seat) for seat in (None, *others)], result

    def take(self, given):
        before = self.state.seq
        stepped = step(LAYOUT, self.state, given, self.state.now + 1)
        self.state = stepped.state
        if stepped.events or stepped.refusal or self.state.seq != before:
            self.said.append((stepped.events, str(stepped.refusal), self._views()))

    def press(self, button):
        for value in (1, 0):
            self.take(DeviceReading("keyboard", Reading(value=value, button=button)))

    def choose(self, rng):
        looks = shared_prompt(self.state).secret
        if looks:
            self.take(DeviceReading("keyboard", Reading(value=1, button="move")))
        self._choose(rng)
        if looks:
            self.take(DeviceReading("keyboard", Reading(value=0, button="move")))

    def _choose(self, rng):
        """By panel or by phone, with dead presses and second thoughts on the way."""
        head = self.state.head
        while self.state.head is head:
            prompt = shared_prompt(self.state)
            choices, seat = prompt.page.choices, {"seat": prompt.page.seat}
            choice = rng.choice(choices)
            dead = sorted({*"123456", "ok"} - {each.button for each in choices})
            if prompt.secret and dead and rng.random() < 0.3:
                self.press(rng.choice(dead))
            elif prompt.secret and prompt.page.follow_up and rng.random() < 0.3:
                self.take(Command({"do": "back"} | seat))
            elif rng.random() < 0.5:
                self.press(choice.button)
            else:
                self.take(Command(choice.command | {"prompt": prompt.id} | seat))

    def probe(self, guesses):
        """The others also try that seat's commands, in case a refusal says which it could make."""
        for verb in PROBES:
            self.take(Command({"do": verb}))
        for seat in self.state.match.setup.seats:
            for guess in guesses if seat != self.but else ():
                self.take(Command(guess | {"seat": seat}))
        return self.said

    def told_by_the_rules(self):
        match, head = self.state.match, self.state.head
        others = [seat for seat in match.setup.seats if self.but not in (seat, "all")]
        views = [seen_by(match.game, head.game_state, seat) for seat in (None, *others)]
        return views, head.log, head.revealed


def started(game, seed):
    table = Watched(TableState("epoch", SALT), but="all")
    players = [{"name": f"P{n}"} for n in range(min(game.modes[0].player_counts))]
    table.take(
        Command({"do": "start", "game": game.id, "seed": seed, "first": "A", "players": players})
    )
    return table


@pytest.fixture(params=[*working_games(), Toy], ids=lambda game: game.id)
def game(request):
    return request.getfixturevalue("toy_game") if request.param is Toy else request.param


def test_another_secret_choice_looks_the_same(game):
    compared = 0
    for seed in range(2):
        rng, state = Random(seed), started(game, seed).state
        for _ in range(MOST_STEPS):
            if not state.unfinished:
                break
            prompt = shared_prompt(state)
            one, other = (Watched(state, but=prompt.page.seat) for _ in range(2))
            one.choose(rng)
            at_once, state = len(state.awaited) > 1, one.state
            if not prompt.secret:
                continue
            other.choose(rng)
            # A choice that is made alone, or last, may be shown by the rules at once.
            if at_once or one.told_by_the_rules() == other.told_by_the_rules():
                guesses = [twin.state.head.command for twin in (one, other)]
                compared += guesses[0] != guesses[1]
                assert one.probe(guesses) == other.probe(guesses)
    assert compared >= 3 or not bot_of(game)


def test_another_seed_looks_the_same_until_the_rules_reveal_a_difference(game):
    compared = announced = 0
    for seed in range(10):
        one, other = twins = started(game, seed), started(game, seed + 100)
        while one.told_by_the_rules() == other.told_by_the_rules():
            assert one.said == other.said
            compared += 1
            if not one.state.unfinished or compared > MOST_STEPS:
                break
            for twin in twins:
                twin.choose(Random(compared))
        else:
            if one.state.head.parent and one.state.head.command == other.state.head.command:
                announced += 1
                for twin in twins:
                    twin.take(Command({"do": "undo"}))
                assert any(REVEAL_UNDONE in view(twin.state)["warnings"] for twin in twins)
    assert compared >= 5 or not bot_of(game)
    assert announced or game.id != "duel"


def test_no_seat_is_ever_told_the_seed_or_the_salt(game):
    table, rng = started(game, None), Random(1)
    table.but = None
    for _ in range(MOST_STEPS):
        if table.state.unfinished:
            table.choose(rng)
    table.take(Command({"do": "abandon"}))
    said, seed = repr(table.probe([])), table.state.match.setup.seed
    assert "Rematch" in said and seed > 2**64
    assert not [secret for secret in (str(seed), f"{seed:x}", SALT) if secret in said]
