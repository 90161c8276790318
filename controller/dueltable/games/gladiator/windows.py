"""The windows before and after the roll, in which anyone may play a technique.

Who is asked depends only on what everyone can see. A hidden hand counts as holding any card that
is not accounted for, so being asked or skipped tells nothing about it.
"""

from dueltable.errors import Refusal, quote
from dueltable.games.gladiator.cards import Card
from dueltable.games.gladiator.piles import discard, without
from dueltable.games.gladiator.state import Activation, FaceUp, Log, Match, Passing, about
from dueltable.games.protocol import REVEAL


def bad_timing(match: Match, card: Card) -> str | None:
    """Why that technique cannot be played at this moment, whoever holds it."""
    pending = match.fight.pending
    if pending and card.effect != "cancel":
        return f"{card.name} must wait until {pending[0].card} has resolved."
    if card.effect == "cancel" and not pending:
        return f"{card.name} stops a technique as it is played, and none is being played."
    if card.effect == "redirect" and match.phase == "after-roll":
        return f"{card.name} can only be played before the roll."
    if card.effect == "redirect" and len(match.still_in) < 3:
        return f"{card.name} needs a third player."
    if card.effect.startswith("reroll") and match.phase == "before-roll":
        return f"{card.name} can only be played after the roll."
    return None


def ready_copies(match: Match, who: int) -> list[tuple[str, int]]:
    """Each different card and its uses left that has not been used in this combat."""
    player = match.players[who]
    hidden = [(name, match.card(name).uses) for name in player.hand]
    face_up = [(copy.card, copy.uses) for copy in player.face_up if not copy.used]
    return sorted({*hidden, *face_up})


def skip_to_next_asked(match: Match) -> Match:
    to_ask = match.fight.to_ask
    while to_ask and not _might_play(match, to_ask[0]):
        to_ask = to_ask[1:]
    return match.with_fight(to_ask=to_ask)


def _might_play(match: Match, who: int) -> bool:
    player = match.players[who]
    if player.passing or player.out:
        return False
    if any(not (copy.used or bad_timing(match, match.card(copy.card))) for copy in player.face_up):
        return True
    if not player.hand:
        return False
    in_sight = [*match.techniques.seen, *(copy.card for p in match.players for copy in p.face_up)]
    return any(
        card.effect and in_sight.count(card.name) < card.copies and not bad_timing(match, card)
        for card in match.lineup.cards.values()
    )


def decline(match: Match, who: int, scope: Passing | None, log: Log) -> Match:
    words = {"combat": "passes this combat", "until-fight": "passes until their next fight"}
    log.append(about(who, "pass", f"{match.name(who)} {words[scope] if scope else 'passes'}"))
    return match.with_player(who, passing=scope).with_fight(to_ask=match.fight.to_ask[1:])


def rejoin(match: Match, who: int, log: Log) -> Match:
    if not match.players[who].passing:
        raise Refusal("not-passing", f"{match.name(who)} is not sitting out.")
    log.append(about(who, "rejoin", f"{match.name(who)} is watching again"))
    match, fight = match.with_player(who, passing=None), match.fight
    answers_self = bool(fight.pending) and fight.pending[-1].player == who
    if fight.outcome or who in fight.to_ask or answers_self:
        return match
    return match.with_fight(to_ask=(*fight.to_ask, who))


def play(
    match: Match, who: int, name: str, uses: int | None, target: int | None, log: Log
) -> Match:
    card = match.lineup.cards.get(name)
    if card is None or not card.effect:
        raise Refusal("no-such-card", f"There is no technique {quote(name)} in this match.")
    if reason := bad_timing(match, card):
        raise Refusal("wrong-phase", reason)
    _check_target(match, card, target)
    left = min(
        (n for held, n in ready_copies(match, who) if held == name and uses in (None, n)), default=0
    )
    if not left:
        message = f"You have no such {name} ready. Each card is used at most once in a combat."
        raise Refusal("no-such-card", message)
    aimed = "" if target is None else f", pointing at {match.name(target)}"
    kind = REVEAL if left == card.uses else "technique"
    log.append(about(who, kind, f"{match.name(who)} plays {name}{aimed}", card=name))
    match = _spend_use(match, who, card, left)
    if target is not None:
        match = match.with_player(target, passing=None)
    pending = (*match.fight.pending, Activation(who, name, target))
    return match.with_fight(pending=pending, to_ask=match.clockwise(who)[1:])


def _check_target(match: Match, card: Card, target: int | None) -> None:
    if card.effect != "redirect":
        if target is not None:
            raise Refusal("bad-target", f'{card.name} takes no "target".')
    elif target not in match.still_in or target in (match.fight.attacker, match.fight.defender):
        raise Refusal("bad-target", f'{card.name} needs a "target" other than the two fighters.')


def _spend_use(match: Match, who: int, card: Card, left: int) -> Match:
    hand, face_up = match.players[who].hand, list(match.players[who].face_up)
    if left == card.uses:
        hand = without(hand, [card.name])
    else:
        face_up.remove(FaceUp(card.name, left, used=False))
    if left > 1:
        face_up.append(FaceUp(card.name, left - 1, used=True))
    else:
        match = match._replace(techniques=discard(match.techniques, (card.name,), seen=True))
    return match.with_player(who, hand=hand, face_up=tuple(face_up))


def resolve(match: Match, log: Log) -> Match:
    """Nobody answers the last pending card, so it stands, and every other one below it falls."""
    fight = match.fight
    chain = [
        activation._replace(cancelled=(len(fight.pending) - place) % 2 == 0)
        for place, activation in enumerate(fight.pending)
    ]
    first = chain[0]
    to_ask = match.clockwise(first.player + 1)
    match = match.with_fight(played=(*fight.played, *chain), pending=(), to_ask=to_ask)
    whose = f"{match.name(first.player)}’s {first.card}"
    if first.cancelled:
        log.append(about(first.player, "cancel", f"{whose} is cancelled"))
        return match
    if len(chain) > 1:
        log.append(about(first.player, "stand", f"{whose} stands"))
    if first.target is not None and first.target in match.still_in:
        log.append(about(first.target, "redirect", f"{match.name(first.target)} now defends"))
        return match.with_fight(defender=first.target)
    rerolls = {"reroll-attack": fight.attacker, "reroll-defence": fight.defender}
    if (roller := rerolls.get(match.card(first.card).effect)) is not None:
        return match.with_player(roller, dice=())._replace(phase="roll")
    return match
