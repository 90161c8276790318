"""The end of a round: one purchase of techniques and one swap of equipment for each player."""

from collections import Counter

from dueltable.errors import Refusal, quote, suggest
from dueltable.games.gladiator.commands import MOST_BOUGHT
from dueltable.games.gladiator.piles import discard, draw, without
from dueltable.games.gladiator.state import Log, Match, Visit, about
from dueltable.games.protocol import REVEAL
from dueltable.phrases import counted


def most_to_buy(match: Match, visit: Visit) -> int:
    on_sale = len(match.techniques.deck) + len(match.techniques.discard)
    return 0 if visit.paid else min(MOST_BOUGHT, match.players[visit.player].tokens, on_sale)


def may_swap(match: Match, visit: Visit) -> bool:
    return not visit.swapped and match.players[visit.player].tokens > 0


def has_business(match: Match, visit: Visit) -> bool:
    choosing = bool(match.players[visit.player].pack)
    return choosing or may_swap(match, visit) or most_to_buy(match, visit) > 0


def buy(match: Match, visit: Visit, tokens: int, log: Log) -> Match:
    who, held = visit.player, match.players[visit.player].tokens
    if visit.paid:
        raise Refusal("already-bought", "Techniques are bought once in each market.")
    if tokens > held:
        message = f"{match.name(who)} has {counted(held, 'token')}, and cannot pay {tokens}."
        raise Refusal("too-few-tokens", message)
    pack, pile, chance = draw(match.techniques, MOST_BOUGHT, match.chance)
    if not pack:
        raise Refusal("sold-out", "Every technique is held by a player, so none can be bought.")
    paid = min(tokens, len(pack))
    log.append(about(who, REVEAL, f"{match.name(who)} buys {counted(paid, 'technique')}"))
    match = match._replace(techniques=pile, chance=chance, visit=visit._replace(paid=paid))
    match = match.with_player(who, tokens=held - paid, pack=pack)
    return _take(match, who, list(pack)) if paid == len(pack) else match


def keep(match: Match, visit: Visit, cards: list[str], log: Log) -> Match:
    who, kept = visit.player, counted(visit.paid, "card")
    if not match.players[who].pack:
        raise Refusal("wrong-phase", "Pay for techniques before choosing which to keep.")
    if len(cards) != visit.paid or Counter(cards) - Counter(match.players[who].pack):
        raise Refusal("no-such-card", f"Keep {kept} of those drawn: one for each token paid.")
    log.append(about(who, "keep", f"{match.name(who)} keeps {kept}"))
    return _take(match, who, cards)


def _take(match: Match, who: int, cards: list[str]) -> Match:
    player = match.players[who]
    match = match._replace(techniques=discard(match.techniques, without(player.pack, cards)))
    return match.with_player(who, hand=(*player.hand, *cards), pack=())


def swap(match: Match, visit: Visit, old: str, wanted: str | None, log: Log) -> Match:
    who, player = visit.player, match.players[visit.player]
    if visit.swapped:
        raise Refusal("already-swapped", "Equipment is swapped once in each market.")
    if not player.tokens:
        raise Refusal("too-few-tokens", f"A swap costs a token, and {match.name(who)} has none.")
    if old not in player.equipment:
        advice = suggest(old, player.equipment)
        raise Refusal("no-such-card", f"{match.name(who)} has no {quote(old)} to discard. {advice}")
    if wanted is not None and wanted not in match.row:
        advice = suggest(wanted, match.row)
        raise Refusal("no-such-card", f"No {quote(wanted)} is face up at the market. {advice}")
    (top,), pile, chance = draw(discard(match.equipment, (old,), seen=True), 1, match.chance)
    row, new = list(match.row), wanted or top
    if wanted:
        row[row.index(wanted)] = top
    source = "" if wanted else " from the deck"
    log.append(about(who, REVEAL, f"{match.name(who)} swaps {old} for {new}{source}"))
    equipment = (*without(player.equipment, [old]), new)
    match = match.with_player(who, tokens=player.tokens - 1, equipment=equipment)
    visit = visit._replace(swapped=True)
    return match._replace(equipment=pile, row=tuple(row), chance=chance, visit=visit)


def leave(match: Match, visit: Visit, log: Log) -> Match:
    following = match.clockwise(visit.player)[1]
    if following != match.starter:
        return match._replace(visit=Visit(following))
    log.append(about(match.starter, "turn", f"Round {match.rounds_played + 1} begins"))
    return match._replace(phase="attack", visit=None)
