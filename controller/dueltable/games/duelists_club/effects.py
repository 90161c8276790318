"""What follows the flip: each type's secondary effect, and the techniques' riders."""

from collections import Counter

from dueltable.games.duelists_club.piles import Bout, listed, without
from dueltable.games.duelists_club.riders import meaning
from dueltable.games.duelists_club.state import FEWEST_CARDS, SEATS, Answer
from dueltable.games.protocol import REVEAL

SECONDARY = {"aggressive": "hurt", "defensive": "peek", "taunt": "remove"}


def begin_effects(bout: Bout, player: int) -> None:
    """All that needs no choice happens now. Removals and peeks are left for the player."""
    flip, rival = bout.match.flip, 1 - player
    assert flip is not None
    card = flip.cards[player]
    rider = card.riders.get(flip.outcome(player), ())
    if rider:
        bout.tell("rider", f"{bout.name(player)}'s {card.name}: {meaning(rider)}")
    amounts = Counter(dict(rider))
    amounts[SECONDARY[card.type]] += 1
    own, other = bout.side(player), bout.side(rival)
    extra = own.extra + amounts["hand"] - amounts["tire"]
    bout.change(player, extra=extra, removals=amounts["remove"], peeks=amounts["peek"])
    bout.change(rival, extra=other.extra - amounts["hurt"], exposed=amounts["expose"])
    _give_points(bout, player, amounts["score"])
    _give_points(bout, rival, amounts["concede"])
    if milled := bout.take(rival, amounts["mill"]):
        bout.change(rival, discard=bout.side(rival).discard + milled)
        bout.tell(REVEAL, f"{bout.name(rival)} discards {listed(milled)}")


def _give_points(bout: Bout, scorer: int, points: int) -> None:
    """A point is a card set aside, so a rider's comes off the top of the other's deck."""
    if not points:
        return
    loser = 1 - scorer
    lost = bout.take(loser, points)
    bout.change(loser, set_aside=bout.side(loser).set_aside + lost)
    bout.change(scorer, score=bout.side(scorer).score + points)
    if lost:
        bout.tell(REVEAL, f"{bout.name(loser)} also sets aside {listed(lost)}")
    bout.tell("point", "", seat=SEATS[scorer], amount=points)


def prepare_choice(bout: Bout, player: int) -> None:
    """Drop what cannot be done, and see that a peek has a card to look at."""
    if len(bout.side(player).circulating) <= FEWEST_CARDS:
        bout.change(player, removals=0)
    if bout.match.task(player) == "peek":
        bout.refill(player)
        if not bout.side(player).deck:
            bout.change(player, peeks=0)
        else:
            bout.tell(REVEAL, "", seat=SEATS[player])


def carry_out(bout: Bout, player: int, answer: Answer) -> None:
    """A pass also gives up any further removals, or peeks."""
    side, name, card = bout.side(player), bout.name(player), answer.card
    bout.change(player, answer=None)
    if side.removals and card:
        left = without(side.pile(answer.source), card)
        bout.change(player, removals=side.removals - 1, removed=(*side.removed, card))
        bout.change(player, **{answer.source: left})
        if answer.source == "deck":
            bout.shuffle(player, left)
        elif answer.source == "hand":
            bout.change(player, known=without(side.known, card))
        bout.tell(REVEAL, f"{name} removes {card.name} from their {answer.source}")
    elif side.removals:
        bout.change(player, removals=0)
        bout.tell("pass", f"{name} removes nothing")
    elif card:
        bout.change(player, peeks=side.peeks - 1, deck=side.deck[1:], discard=(*side.discard, card))
        bout.tell(REVEAL, f"{name} peeks, and discards {card.name}")
    else:
        bout.change(player, peeks=0)
        kept = ", and keeps the card" * bout.match.terms.peek_discards
        bout.tell("pass", f"{name} peeks{kept}")
