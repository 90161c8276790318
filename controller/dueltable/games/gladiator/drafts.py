"""The deal and the two drafts, in which everyone picks at once and in secret."""

from dueltable.errors import Refusal
from dueltable.games.chance import Chance
from dueltable.games.gladiator.cards import EQUIPMENT_DEALT, MARKET_ROW, TECHNIQUES_DEALT
from dueltable.games.gladiator.piles import discard, draw, without
from dueltable.games.gladiator.state import Lineup, Log, Match, Pile, Player, about
from dueltable.games.protocol import REVEAL, Event

EQUIPMENT_KEPT, TECHNIQUES_KEPT = 2, 3


def deal(lineup: Lineup, seed: int, log: Log) -> Match:
    cards = [card for card in lineup.cards.values() for _ in range(card.copies)]
    equipment, chance = Chance(seed).shuffle(card.name for card in cards if not card.effect)
    techniques, chance = chance.shuffle(card.name for card in cards if card.effect)
    players, pile = _deal_packs((Player(),) * len(lineup.names), Pile(equipment), EQUIPMENT_DEALT)
    log.append(Event("start", "The equipment draft begins"))
    return Match(lineup, chance, "equipment-draft", players, pile, Pile(techniques))


def pick(match: Match, who: int, cards: list[str], log: Log) -> Match:
    player = match.players[who]
    if len(cards) != 1 or cards[0] not in player.pack:
        raise Refusal("no-such-card", "Keep exactly one of the cards that you are choosing from.")
    words = "locks in again" if player.pick else "locks in a card"
    if not player.out:
        log.append(about(who, "lock", f"{match.name(who)} {words}"))
    match = match.with_player(who, pick=cards[0])
    if not all(player.pick for player in match.players):
        return match
    if match.phase == "equipment-draft":
        return _keep_equipment(match, log)
    return _keep_techniques(match, log)


def _keep_equipment(match: Match, log: Log) -> Match:
    players = tuple(p._replace(equipment=(*p.equipment, str(p.pick))) for p in match.players)
    players = _pass_packs(players, 1)
    if len(players[0].equipment) < EQUIPMENT_KEPT:
        log.append(Event(REVEAL, "The rest pass to the left"))
        return match._replace(players=players)
    for who, player in enumerate(players):
        log.append(about(who, REVEAL, f"{match.name(who)} has {' and '.join(player.equipment)}"))
    pile = discard(match.equipment, tuple(card for player in players for card in player.pack))
    row, pile, chance = draw(pile, MARKET_ROW, match.chance)
    players, techniques = _deal_packs(players, match.techniques, TECHNIQUES_DEALT)
    log.append(Event(REVEAL, "The technique draft begins"))
    return Match(match.lineup, chance, "technique-draft", players, pile, techniques, row)


def _keep_techniques(match: Match, log: Log) -> Match:
    players = tuple(p._replace(hand=(*p.hand, str(p.pick))) for p in match.players)
    players = _pass_packs(players, -1)
    if len(players[0].hand) < TECHNIQUES_KEPT:
        log.append(Event(REVEAL, "The rest pass to the right"))
        return match._replace(players=players)
    log.append(Event("drafted", "The drafts are over"))
    return match._replace(
        phase="start-roll",
        players=tuple(player._replace(pack=()) for player in players),
        techniques=discard(match.techniques, tuple(c for p in players for c in p.pack)),
        contenders=match.clockwise(0),
    )


def _deal_packs(
    players: tuple[Player, ...], pile: Pile, size: int
) -> tuple[tuple[Player, ...], Pile]:
    dealt = (p._replace(pack=pile.deck[i * size : (i + 1) * size]) for i, p in enumerate(players))
    return tuple(dealt), Pile(pile.deck[len(players) * size :])


def _pass_packs(players: tuple[Player, ...], seats_clockwise: int) -> tuple[Player, ...]:
    """The next seat clockwise is on a player's left."""
    packs = [without(player.pack, [str(player.pick)]) for player in players]
    return tuple(
        player._replace(pack=packs[(who - seats_clockwise) % len(players)], pick=None)
        for who, player in enumerate(players)
    )
