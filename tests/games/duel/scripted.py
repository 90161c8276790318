"""A match of Duel with the fighters placed by the test, and no table around it."""

import pytest

from dueltable.errors import Refusal
from dueltable.games.duel.game import Duel
from dueltable.games.duel.hexes import COMPASS, Position
from tabletop import setup_of

GAME = Duel()


class ScriptedMatch:
    """Real dice, so that a test says what is rolled. A is given the first Advantage."""

    def __init__(self, a=None, b=None, *, first="A", seed=1, cards=None, **options):
        players = [
            {"name": name} | ({"sheet": sheet} if sheet else {})
            for name, sheet in (("Ana", a), ("Bo", b))
        ]
        options = {"dice": "physical"} | options
        self.setup = setup_of(GAME, players, seed, first=first, options=options, cards=cards)
        self.state, self.events = GAME.start(self.setup)

    def do(self, verb, player, **fields):
        self.state, self.events = GAME.apply(self.state, {"do": verb, "player": player, **fields})
        return self

    def refuses(self, code, verb, player, **fields):
        with pytest.raises(Refusal) as refusal:
            self.do(verb, player, **fields)
        assert refusal.value.code == code
        return refusal.value.message

    def weighted(self, a="centre", b="centre"):
        return self.do("weighting", "A", weighting=a).do("weighting", "B", weighting=b)

    def place(self, seat, q, r, facing):
        place = Position((q, r), COMPASS.index(facing))
        self.state = self.state.with_fighter("AB".index(seat), place=place)
        return self

    def paths(self, a, b):
        return self.do("path", "A", path=a).do("path", "B", path=b)

    def moved(self, a="east", b="west", gap=1):
        """At the stances, with B so many hexes east of A."""
        self.state = self.state._replace(phase="stance")
        return self.place("A", 0, 0, a).place("B", gap, 0, b)

    def stances(self, a="none", b="none"):
        for seat in sorted("AB", key=lambda seat: seat != self.view["advantage"]):
            self.do("stance", seat, change={"A": a, "B": b}[seat])
        return self

    def roll(self, a, b):
        for seat, dice in (("A", a), ("B", b)):
            if dice:
                self.do("roll", seat, dice=list(dice))
        return self

    @property
    def view(self):
        return GAME.view(self.state, None)

    @property
    def phase(self):
        return self.view["phase"]

    @property
    def result(self):
        return GAME.result(self.state)

    @property
    def log(self):
        return [event.text for event in self.events if event.text]

    def both(self, key):
        return [player[key] for player in self.view["players"]]

    def where(self, seat):
        player = self.view["players"]["AB".index(seat)]
        return (*player["hex"], player["facing"])

    def prompt(self, seat):
        return next((p for p in GAME.prompts(self.state) if p.seat == seat), None)

    def labels(self, seat):
        return [choice.label for choice in self.prompt(seat).choices]
