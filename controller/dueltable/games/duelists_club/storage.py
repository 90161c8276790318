"""A match as JSON. A card is stored as its row in the match's own set."""

from dueltable.games.chance import Chance
from dueltable.games.duelists_club.state import Answer, Flip, Match, Side, Terms
from dueltable.messages.wire import Json

_PILES = ("deck", "hand", "played", "discard", "set_aside", "removed", "known")


def save(match: Match) -> Json:
    flip = match.flip
    return {
        "draws": match.chance.draws,
        "sides": [_save_side(side) for side in match.sides],
        "phase": match.phase,
        "round": match.round,
        "flip": flip and flip._asdict() | {"cards": [card.row for card in flip.cards]},
        "queue": list(match.queue),
        "halted": match.halted,
        "peek_discards": match.terms.peek_discards,
    }


def _save_side(side: Side) -> Json:
    piles = {pile: [card.row for card in getattr(side, pile)] for pile in _PILES}
    answer = side.answer and [side.answer.card and side.answer.card.row, side.answer.source]
    return side._asdict() | piles | {"answer": answer}


def restore(terms: Terms, seed: int, saved: Json) -> Match:
    cards = {card.row: card for deck in terms.decks.values() for card in deck}

    def side(kept: Json) -> Side:
        piles = {pile: tuple(cards[row] for row in kept[pile]) for pile in _PILES}
        answer = kept["answer"] and Answer(cards.get(kept["answer"][0]), kept["answer"][1])
        fields: Json = kept | piles | {"answer": answer}
        return Side(**fields)

    flip = saved["flip"]
    return Match(
        terms,
        Chance(seed, saved["draws"]),
        tuple(map(side, saved["sides"])),
        saved["phase"],
        saved["round"],
        flip and Flip(flip["round"], tuple(cards[row] for row in flip["cards"]), flip["winner"]),
        tuple(saved["queue"]),
        saved["halted"],
    )
