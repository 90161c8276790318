"""The working copy of a match, and the ways in which its cards move between piles."""

from typing import Any

from dueltable.games.common.working_copy import WorkingCopy
from dueltable.games.duelists_club.cards import Card
from dueltable.games.duelists_club.state import Match, Pile, Side


class WorkingMatch(WorkingCopy[Match]):
    def side(self, player: int) -> Side:
        return self.match.sides[player]

    def name(self, player: int) -> str:
        return self.match.lineup.names[player]

    def change(self, player: int, **changes: Any) -> None:
        sides = list(self.match.sides)
        sides[player] = sides[player]._replace(**changes)
        self.set(sides=tuple(sides))

    def shuffle(self, player: int, cards: Pile) -> None:
        """Those cards become the player's deck."""
        deck, chance = self.match.chance.shuffle(cards)
        self.set(chance=chance)
        self.change(player, deck=deck)

    def refill(self, player: int) -> None:
        """Discards return only to an empty deck, and only when a card is needed."""
        side = self.side(player)
        if side.discard and not side.deck:
            self.shuffle(player, side.discard)
            self.change(player, discard=())
            self.say("reshuffle", f"{self.name(player)} reshuffles")

    def take(self, player: int, count: int) -> Pile:
        """From the top of the deck: as many of them as exist."""
        taken: Pile = ()
        if len(self.side(player).deck) < count:
            taken = self.side(player).deck
            self.change(player, deck=())
            self.refill(player)
        deck, count = self.side(player).deck, count - len(taken)
        self.change(player, deck=deck[count:])
        return taken + deck[:count]


def without(pile: Pile, card: Card) -> Pile:
    """Less one copy of it, if it has one."""
    if card not in pile:
        return pile
    index = pile.index(card)
    return pile[:index] + pile[index + 1 :]


def in_order(pile: Pile) -> Pile:
    """As the set lists them, which tells nothing of how they lay."""
    return tuple(sorted(pile, key=lambda card: card.row))


def listed(pile: Pile) -> str:
    return ", ".join(card.name for card in pile)
