"""The Game protocol must carry what Classic lacks: simultaneous secrets, dice, interrupts."""

from typing import NamedTuple

import pytest

from dueltable.errors import Refusal
from dueltable.games import registry
from dueltable.games.chance import Chance
from dueltable.games.protocol import Choice, Event, ModeInfo, Prompt, Result
from dueltable.table.view import view


class Round(NamedTuple):
    chance: Chance
    bids: tuple = (None, None)
    roll: int | None = None
    done: bool = False


class Bidding:
    """Both bid in secret and a die is rolled. B may force one reroll. The nearer bid wins."""

    id, title, rules_version, state_version = "bidding", "Bidding", 1, 1
    modes = (ModeInfo("plain", "Plain", [2]),)

    def start(self, setup):
        return Round(Chance(setup.seed)), []

    def apply(self, state, command):
        if command["do"] == "bid":
            bids = [*state.bids]
            bids["AB".index(command["by"])] = command["n"]
            state = state._replace(bids=tuple(bids))
            if None in bids:
                return state, [Event("locked", f"{command['by']} is locked in")]
        elif command["do"] == "pass":
            return state._replace(done=True), []
        roll, chance = state.chance.below(6)
        return state._replace(chance=chance, roll=roll + 1, done=command["do"] == "reroll"), []

    def prompts(self, state):
        def number(seat, first):
            bids = [
                Choice(f"{n}", {"do": "bid", "by": seat, "n": n}) for n in range(first, first + 3)
            ]
            return lambda: Prompt(seat, f"From {first}", bids)

        if state.roll:
            return [
                Prompt(
                    "B", "Reroll?", [Choice("Yes", {"do": "reroll"}), Choice("No", {"do": "pass"})]
                )
            ]
        return [
            Prompt(
                seat,
                "Bid",
                [Choice("Low", number(seat, 1)), Choice("High", number(seat, 4))],
                secret=True,
            )
            for seat, bid in zip("AB", state.bids, strict=True)
            if bid is None
        ]

    def view(self, state, seat):
        players = [
            {
                "seat": own,
                "name": own,
                "score": 0,
                "bid": bid if state.roll or own == seat else None,
            }
            for own, bid in zip("AB", state.bids, strict=True)
        ]
        return {"players": players, "roll": state.roll}

    def result(self, state):
        misses = [abs(bid - state.roll) for bid in state.bids] if state.done else None
        return misses and Result(["AB"[misses.index(min(misses))]], {}, {})

    def corrections(self, state):
        return []


SEATED = """
[[panel]]
id = "a"
seat = "A"
mqtt = true
[[panel]]
id = "b"
seat = "B"
mqtt = true
"""
pytestmark = pytest.mark.table(toml=SEATED)


class Installed:
    def load(self):
        return Bidding


@pytest.fixture(autouse=True)
def _bidding(table, monkeypatch):
    installed = registry._installed() | {"bidding": Installed()}
    monkeypatch.setattr(registry, "_installed", lambda: installed)
    table.send("start", game="bidding", seed=5, players=[{"name": "Ana"}, {"name": "Bo"}])
    yield
    registry.find_game.cache_clear()
    registry.working_games.cache_clear()


def seen_by(table, seat):
    return view(table.rig.table_state, seat)


def test_a_secret_prompt_and_its_answer_reach_only_their_seat(table):
    table.press(2, 3, panel="a")
    assert table.state["prompts"] == []
    assert [p["seat"] for p in seen_by(table, "B")["prompts"]] == ["B"]
    bids = {seat: seen_by(table, seat)["players"][0]["bid"] for seat in ("A", "B", None)}
    assert bids == {"A": 6, "B": None, None: None}


def test_one_seats_half_made_choice_outlasts_anothers_lock_in(table):
    table.press(2, panel="b")
    half_made = seen_by(table, "B")["prompts"]
    table.press(1, 1, panel="a")
    assert seen_by(table, "B")["prompts"] == half_made


def test_a_seat_cannot_pick_from_anothers_prompt(table):
    command = seen_by(table, "A")["prompts"][0]["choices"][0]["command"]
    with pytest.raises(Refusal, match="not for seat"):
        table.rig.send(command | {"seat": "B"})


def test_an_interrupt_goes_to_its_seat_and_an_undone_die_falls_the_same_again(table):
    table.press(1, 1, panel="a")
    table.press(2, 3, panel="b")
    table.press(1, panel="a")
    assert not table.state["over"]
    table.press(1, panel="b")
    ending = table.state["roll"], table.state["winners"]
    table.send("undo")
    table.press(1, panel="b")
    assert (table.state["roll"], table.state["winners"]) == ending != (None, [])


def test_chance_is_the_same_on_any_python_and_fair():
    chance, rolls = Chance(1), []
    for _ in range(6000):
        roll, chance = chance.below(6)
        rolls.append(roll)
    assert rolls[:8] == [1, 1, 3, 4, 2, 1, 2, 0]
    assert all(900 < rolls.count(face) < 1100 for face in range(6))
