"""A round: deal, choose, flip, the point, the winner's effects, the loser's, discard."""

from dueltable.games.duelists_club.cards import BEATS
from dueltable.games.duelists_club.effects import begin_effects, carry_out, prepare_choice
from dueltable.games.duelists_club.state import SEATS, Flip, Match
from dueltable.games.duelists_club.working_match import WorkingMatch, in_order, listed, without
from dueltable.games.protocol import REVEAL

BOTH = (0, 1)


def advance(work: WorkingMatch) -> None:
    """Play on until someone must choose, or the match ends."""
    while not work.match.ending and not work.match.awaited:
        match = work.match
        if match.phase == "choose":
            _flip(work)
        elif answers := {p: side.answer for p, side in enumerate(match.sides) if side.answer}:
            for player, answer in answers.items():
                carry_out(work, player, answer)
                prepare_choice(work, player)
        elif match.queue:
            _next_effects(work)
        else:
            _next_round(work)
    if work.match.ending:
        work.say("over", verdict(work.match))


def _flip(work: WorkingMatch) -> None:
    sides = work.match.sides
    cards = tuple((side.answer and side.answer.card) or side.hand[0] for side in sides)
    winner = next((p for p in BOTH if BEATS[cards[p].type] == cards[1 - p].type), None)
    for player, (side, card) in enumerate(zip(sides, cards, strict=True)):
        hand, known = without(side.hand, card), without(side.known, card)
        work.change(player, hand=hand, known=known, answer=None)
        if winner == 1 - player:
            work.change(player, set_aside=(*side.set_aside, card))
        else:
            work.change(player, played=(card,), score=side.score + (winner == player))
    order = (1, 0) if winner == 1 else BOTH
    flip = Flip(work.match.round, cards, winner)
    work.set(phase="effects", flip=flip, queue=order)
    work.say(
        REVEAL,
        described(work.match, flip),
        cards={seat: card.name for seat, card in zip(SEATS, cards, strict=True)},
    )
    work.say("flip", "")
    if winner is not None:
        work.say("point", "", seat=SEATS[winner], amount=1)


def described(match: Match, flip: Flip) -> str:
    order = (1, 0) if flip.winner == 1 else BOTH
    first, second = (f"{match.lineup.names[p]}'s {flip.cards[p].name}" for p in order)
    return f"{first} meets {second}: a draw" if flip.winner is None else f"{first} beats {second}"


def _next_effects(work: WorkingMatch) -> None:
    queue, flip = work.match.queue, work.match.flip
    together = queue if flip and flip.winner is None else queue[:1]
    work.set(queue=queue[len(together) :])
    for player in together:
        begin_effects(work, player)
    for player in together:
        prepare_choice(work, player)


def _next_round(work: WorkingMatch) -> None:
    for player, side in enumerate(work.match.sides):
        discard = side.discard + side.played + in_order(side.hand)
        work.change(player, hand=(), played=(), known=(), discard=discard)
    types = [{card.type for card in side.circulating} for side in work.match.sides]
    if not all(types):
        work.set(halted="no-cards")
    elif len(types[0] | types[1]) == 1:
        work.set(halted="stalemate")
    else:
        work.set(phase="choose", round=work.match.round + 1)
        for player in BOTH:
            _deal(work, player)
        work.say(REVEAL, "", round=work.match.round)


def _deal(work: WorkingMatch, player: int) -> None:
    side = work.side(player)
    hand = work.take(player, side.next_hand)
    counted = len(side.deck) if len(side.deck) <= side.next_hand else 0
    shown = in_order(hand[counted : counted + side.exposed])
    work.change(player, hand=hand, known=in_order(hand[:counted] + shown), extra=0, exposed=0)
    if shown:
        work.say(REVEAL, f"{work.name(player)} shows {listed(shown)}")


def verdict(match: Match) -> str:
    high, low = sorted((side.score for side in match.sides), reverse=True)
    why = {"stalemate": "Only one type is left. ", "no-cards": "No cards are left. "}
    if (winner := match.leader) is None:
        return f"{why.get(match.ending or '', '')}A draw at {high} all"
    name, rival = match.lineup.names[winner], match.lineup.names[1 - winner]
    if match.ending == "no-cards" and match.sides[winner].circulating:
        return f"{rival} has no card to play. {name} wins"
    return f"{why.get(match.ending or '', '')}{name} wins {high}–{low}"
