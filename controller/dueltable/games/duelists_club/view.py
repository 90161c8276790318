"""The match as the room sees it, and as one duelist does."""

from collections import Counter

from dueltable.games.duelists_club.cards import BEATS, Card
from dueltable.games.duelists_club.prompts import census, locked_in
from dueltable.games.duelists_club.riders import meaning
from dueltable.games.duelists_club.rounds import described, verdict
from dueltable.games.duelists_club.state import SEATS, Flip, Match, Pile
from dueltable.games.duelists_club.working_match import in_order
from dueltable.messages.wire import Json


def view(match: Match, seat: str | None) -> Json:
    awaited = [SEATS[player] for player in match.awaited]
    shown: Json = {
        "phase": "over" if match.ending else match.phase,
        "turn": {"seat": awaited[0] if len(awaited) == 1 else None} if awaited else None,
        "round": match.round,
        "target": match.lineup.target,
        "house_cards": match.lineup.house,
        "verdict": verdict(match) if match.ending else None,
        "flip": match.flip and _flip(match.flip),
        "headline": f"Round {match.flip.round}: {described(match, match.flip)}"
        if match.flip
        else "",
        "players": [_player(match, player) for player in (0, 1)],
        "shown": _open_piles(match),
    }
    return shown | (_own(match, SEATS.index(seat)) if seat in SEATS else {})


def _card(card: Card) -> Json:
    return {"name": card.name, "text": card.text, "type": card.type, "rank": card.rank}


def _by_type(pile: Pile) -> dict[str, int]:
    types = [card.type for card in pile]
    return {kind: types.count(kind) for kind in BEATS}


def _flip(flip: Flip) -> Json:
    return {
        "round": flip.round,
        "winner": None if flip.winner is None else SEATS[flip.winner],
        "cards": {
            SEATS[player]: _card(card)
            | {"rider": meaning(card.riders.get(flip.outcome(player), ()))}
            for player, card in enumerate(flip.cards)
        },
    }


def _player(match: Match, player: int) -> Json:
    side = match.sides[player]
    summary = f"{side.duelist}: {len(side.hand)} in hand. Unseen: {census(side.deck + side.hand)}"
    lone_card = match.phase == "choose" and not match.ending and not match.task(player)
    return {
        "seat": SEATS[player],
        "name": match.lineup.names[player],
        "score": side.score,
        "summary": summary if side.duelist else "No duelist yet",
        "duelist": side.duelist,
        "task": match.task(player),
        "locked": side.answer is not None or lone_card,
        "hand": len(side.hand),
        "next_hand": side.next_hand,
        "deck": len(side.deck),
        "unseen": _by_type(side.deck + side.hand),
        "known": _by_type(side.known),
        "discard": _by_type(side.discard),
        "set_aside": _by_type(side.set_aside),
        "removed": _by_type(side.removed),
    }


def _pile(title: str, pile: Pile) -> Json:
    return {"title": title, "cards": [_card(card) for card in pile]}


def _counted(title: str, pile: Pile) -> Json:
    """Copies share an entry, so that a long pile is still quick to read on a phone."""
    copies = Counter(card.row for card in pile)
    cards = [
        _card(card) | ({"name": f"{card.name} ×{copies[row]}"} if copies[row] > 1 else {})
        for row, card in {card.row: card for card in in_order(pile)}.items()
    ]
    return {"title": title, "cards": cards}


def _open_piles(match: Match) -> list[Json]:
    piles = []
    if flip := match.flip:
        piles.append(_pile(f"Round {flip.round}: {' and '.join(match.lineup.names)}", flip.cards))
    for name, side in zip(match.lineup.names, match.sides, strict=True):
        titled = {
            "known to be in hand": side.known,
            "discards": side.discard,
            "set aside": side.set_aside,
            "removed": side.removed,
        }
        piles += [_counted(f"{name}: {title}", pile) for title, pile in titled.items() if pile]
    return piles


def _own(match: Match, player: int) -> Json:
    side, task = match.sides[player], match.task(player)
    secrets = [_pile("Your hand", side.hand)] if side.hand else []
    if task == "peek":
        secrets.append(_pile("Top of your deck", side.deck[:1]))
    if task and side.answer:
        chosen = {"name": locked_in(task, side.answer), "text": ""}
        secrets.append({"title": "Locked in", "cards": [chosen]})
    deck = {card.name: card for card in match.lineup.decks.get(side.duelist or "", ())}
    return {
        "secrets": secrets,
        "peek": side.deck[0].name if task == "peek" else None,
        "deck_list": {
            name: {"type": card.type, "rank": card.rank}
            | {outcome: dict(rider) for outcome, rider in card.riders.items()}
            for name, card in deck.items()
        },
    }
