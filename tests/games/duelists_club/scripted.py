"""A match whose piles a test may stack. All play goes through the game's own commands."""

import pytest

from dueltable.errors import Refusal
from dueltable.games.duelists_club.cards import FORMAT
from dueltable.games.duelists_club.game import DuelistsClub
from tabletop import setup_of

GAME = DuelistsClub()
THRUST, BLOCK, JEER = "Thrust", "Block", "Jeer"
PLAIN = [
    {"name": f"{name}{suffix}", "type": kind, "rank": rank, "copies": copies}
    for name, kind in ((THRUST, "aggressive"), (BLOCK, "defensive"), (JEER, "taunt"))
    for suffix, rank, copies in (("", "basic", 5), ("+", "advanced", 2), ("++", "mistress", 1))
]
"""A deck without riders. Thrust+ is advanced, and Thrust++ is a Mistress technique."""


def plain_setup(seed=1, riders=None, **options):
    rows = FORMAT.check([row | (riders or {}).get(row["name"], {}) for row in PLAIN])
    return setup_of(GAME, [{"name": "Ana"}, {"name": "Bo"}], seed, cards=rows, options=options)


class ScriptedMatch:
    def __init__(self, riders=None, **options):
        self.setup = plain_setup(riders=riders, **options)
        self.match, self.events = GAME.start(self.setup)

    def side(self, seat):
        return self.match.sides["AB".index(seat)]

    def pile(self, seat, pile):
        return [card.name for card in getattr(self.side(seat), pile)]

    def stack(self, seat, **changes):
        """Piles go by their cards' names."""
        cards = {card.name: card for card in self.match.lineup.decks["Duelist"]}
        for field, value in changes.items():
            changes[field] = tuple(map(cards.get, value)) if isinstance(value, list) else value
        sides = list(self.match.sides)
        sides["AB".index(seat)] = self.side(seat)._replace(**changes)
        self.match = self.match._replace(sides=tuple(sides))

    def do(self, verb, seat, **keys):
        self.match, self.events = GAME.apply(self.match, {"do": verb, "player": seat, **keys})

    def remove(self, seat, card, source):
        self.do("remove", seat, card=card, **{"from": source})

    def refusal(self, verb, player, **keys):
        with pytest.raises(Refusal) as raised:
            GAME.apply(self.match, {"do": verb, "player": player, **keys})
        return raised.value

    def flip(self, *cards):
        """Ana's card and Bo's take the place of the first in each hand, and are played."""
        for seat, card in zip("AB", cards, strict=True):
            self.stack(seat, hand=[card, *self.pile(seat, "hand")[1:]])
        for seat in self.asked:
            self.do("play", seat, card=cards["AB".index(seat)])

    def round(self, *cards):
        """A flip, after which every peek and removal is passed."""
        self.flip(*cards)
        while self.match.phase == "effects" and self.asked:
            self.do("pass", next(iter(self.asked)))

    def view(self, seat=None):
        return GAME.view(self.match, seat)

    @property
    def asked(self):
        return {"AB"[player]: self.match.task(player) for player in self.match.awaited}

    @property
    def scores(self):
        return [player["score"] for player in self.view()["players"]]

    @property
    def hands(self):
        return [player["hand"] for player in self.view()["players"]]

    @property
    def winners(self):
        return (result := GAME.result(self.match)) and list(result.winners)
