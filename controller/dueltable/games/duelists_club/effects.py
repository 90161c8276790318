"""What follows the flip: each type's secondary effect, and the techniques' riders."""

from collections import Counter

from dueltable.games.duelists_club.riders import meaning
from dueltable.games.duelists_club.state import FEWEST_CARDS, SEATS, Answer
from dueltable.games.duelists_club.working_match import WorkingMatch, listed, without
from dueltable.games.protocol import REVEAL

SECONDARY = {"aggressive": "hurt", "defensive": "peek", "taunt": "remove"}


def begin_effects(work: WorkingMatch, player: int) -> None:
    """All that needs no choice happens now. Removals and peeks are left for the player."""
    flip, rival = work.match.flip, 1 - player
    assert flip is not None
    card = flip.cards[player]
    rider = card.riders.get(flip.outcome(player), ())
    if rider:
        work.say("rider", f"{work.name(player)}'s {card.name}: {meaning(rider)}")
    amounts = Counter(dict(rider))
    amounts[SECONDARY[card.type]] += 1
    own, other = work.side(player), work.side(rival)
    extra = own.extra + amounts["hand"] - amounts["tire"]
    work.change(player, extra=extra, removals=amounts["remove"], peeks=amounts["peek"])
    work.change(rival, extra=other.extra - amounts["hurt"], exposed=amounts["expose"])
    _give_points(work, player, amounts["score"])
    _give_points(work, rival, amounts["concede"])
    if milled := work.take(rival, amounts["mill"]):
        work.change(rival, discard=work.side(rival).discard + milled)
        work.say(REVEAL, f"{work.name(rival)} discards {listed(milled)}")


def _give_points(work: WorkingMatch, scorer: int, points: int) -> None:
    """A point is a card set aside, so a rider's comes off the top of the other's deck."""
    if not points:
        return
    loser = 1 - scorer
    lost = work.take(loser, points)
    work.change(loser, set_aside=work.side(loser).set_aside + lost)
    work.change(scorer, score=work.side(scorer).score + points)
    if lost:
        work.say(REVEAL, f"{work.name(loser)} also sets aside {listed(lost)}")
    work.say("point", "", seat=SEATS[scorer], amount=points)


def prepare_choice(work: WorkingMatch, player: int) -> None:
    """Drop what cannot be done, and see that a peek has a card to look at."""
    if len(work.side(player).circulating) <= FEWEST_CARDS:
        work.change(player, removals=0)
    if work.match.task(player) == "peek":
        work.refill(player)
        if not work.side(player).deck:
            work.change(player, peeks=0)
        else:
            work.say(REVEAL, "", seat=SEATS[player])


def carry_out(work: WorkingMatch, player: int, answer: Answer) -> None:
    """A pass also gives up any further removals, or peeks."""
    side, name, card = work.side(player), work.name(player), answer.card
    work.change(player, answer=None)
    if side.removals and card:
        left = without(side.pile(answer.source), card)
        work.change(player, removals=side.removals - 1, removed=(*side.removed, card))
        work.change(player, **{answer.source: left})
        if answer.source == "deck":
            work.shuffle(player, left)
        elif answer.source == "hand":
            work.change(player, known=without(side.known, card))
        work.say(REVEAL, f"{name} removes {card.name} from their {answer.source}")
    elif side.removals:
        work.change(player, removals=0)
        work.say("pass", f"{name} removes nothing")
    elif card:
        work.change(player, peeks=side.peeks - 1, deck=side.deck[1:], discard=(*side.discard, card))
        work.say(REVEAL, f"{name} peeks, and discards {card.name}")
    else:
        work.change(player, peeks=0)
        kept = ", and keeps the card" * work.match.lineup.peek_discards
        work.say("pass", f"{name} peeks{kept}")
