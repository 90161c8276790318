"""A match of Gladiator with the cards arranged by the test, and no table around it."""

import pytest

from dueltable.errors import Refusal
from dueltable.games.bots import offered
from dueltable.games.gladiator.game import Gladiator
from dueltable.games.gladiator.piles import without
from dueltable.games.gladiator.state import Pile
from dueltable.games.setup import SEATS
from tabletop import setup_of

GAME = Gladiator()
NO_ATTACK = ("Buckler", "Buckler")
NO_DEFENCE = ("Longsword", "Longsword")


class ScriptedMatch:
    """Real dice, so that a test says what is rolled, and A goes first."""

    def __init__(self, players=3, seed=1, first="A", cards=None, **options):
        options = {"dice": "physical"} | options
        self.setup = setup_of(GAME, players, seed, first=first, options=options, cards=cards)
        self.state, self.events = GAME.start(self.setup)

    def drafted(self):
        while self.phase.endswith("draft"):
            self.send(offered(GAME.prompts(self.state)[0])[0])
        return self

    def holding(self, **hands):
        """Past the drafts, with only these techniques held. A has no attack, and the rest no
        defence."""
        state = self.drafted().state
        deck = [c.name for c in state.lineup.cards.values() if c.effect for _ in range(c.copies)]
        for who, seat in enumerate(self.setup.seats):
            hand, equipment = tuple(hands.get(seat, ())), NO_DEFENCE if who else NO_ATTACK
            deck = without(deck, hand)
            state = state.with_player(who, hand=hand, equipment=equipment)
        self.state = state._replace(techniques=Pile(deck))
        return self

    def set(self, seat, **changes):
        self.state = self.state.with_player(SEATS.index(seat), **changes)
        return self

    def send(self, command):
        self.state, self.events = GAME.apply(self.state, command)

    def do(self, seat, verb, **fields):
        self.send({"do": verb, "player": seat, **fields})

    def refuses(self, words, seat, verb, /, **fields):
        with pytest.raises(Refusal, match=words):
            self.send({"do": verb, "player": seat, **fields})

    def attack(self, target):
        self.do(self.view()["turn"]["seat"], "attack", target=target)

    def all_pass(self):
        """Until the dice are wanted or the combat is over. Gives the seats that were asked."""
        asked = ""
        while self.phase.endswith(("before-roll", "after-roll")):
            asked += self.asked
            self.do(self.asked, "pass")
        return asked

    def play(self, seat, card, **fields):
        """The others pass until that seat is asked for such a card."""
        for _ in range(20):
            mine = [c for p in GAME.prompts(self.state) if p.seat == seat for c in offered(p)]
            if any(command.get("card") == card for command in mine):
                break
            self.do(self.asked, "pass")
        self.do(seat, "play", card=card, **fields)

    def roll(self, *totals):
        self.all_pass()
        for seat, total in zip(self.asked, totals, strict=True):
            self.do(seat, "roll", dice=[total // 2, total - total // 2])

    def fight(self, target, attack, defence):
        self.attack(target)
        self.roll(attack, defence)
        self.all_pass()

    def quiet_round(self):
        """Every attack fails, and nobody is cheered."""
        while self.phase == "attack":
            self.fight("B" if self.asked == "A" else "A", 2, 9)
        return self

    def view(self, seat=None):
        return GAME.view(self.state, seat)

    def player(self, seat):
        return self.state.players[SEATS.index(seat)]

    @property
    def phase(self):
        return self.state.phase

    @property
    def asked(self):
        return "".join(self.view()["asked"])

    @property
    def tokens(self):
        return [player["score"] for player in self.view()["players"]]

    @property
    def totals(self):
        combat = self.view()["combat"]
        return combat["attacker"]["total"], combat["defender"]["total"]
