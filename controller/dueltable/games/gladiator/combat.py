"""A combat's beginning, its totals and its settlement."""

from typing import Literal

from dueltable.errors import Refusal
from dueltable.games.gladiator.dice import chance_to_win, put_away
from dueltable.games.gladiator.state import Combat, Log, Match, Outcome, Visit, about
from dueltable.games.protocol import Event
from dueltable.phrases import counted, series

CROWD_ROLL = 10
Side = Literal["attack", "defence"]


def worn(match: Match, who: int, side: Side) -> int:
    """What a player's equipment adds."""
    return sum(getattr(match.card(name), side) for name in match.players[who].equipment)


def odds(match: Match, target: int) -> float:
    """The chance that the player whose turn it is would beat that one, with no techniques."""
    return chance_to_win(worn(match, match.attacker, "attack") - worn(match, target, "defence"))


def fighter(match: Match, side: Side) -> int:
    return match.fight.attacker if side == "attack" else match.fight.defender


def bonus(match: Match, side: Side) -> int:
    """What equipment and techniques add to that side's dice."""
    if outcome := match.fight.outcome:
        return outcome.attack_bonus if side == "attack" else outcome.defence_bonus
    cards = [match.card(played.card) for played in match.fight.played if not played.cancelled]
    ignored = any(card.effect == f"ignore-{side}" for card in cards)
    equipment = 0 if ignored else worn(match, fighter(match, side), side)
    return equipment + sum(card.attack if side == "attack" else card.defence for card in cards)


def total(match: Match, side: Side) -> int:
    return sum(match.players[fighter(match, side)].dice) + bonus(match, side)


def check_still_in(match: Match, who: int) -> None:
    if match.players[who].out:
        raise Refusal("already-out", f"{match.name(who)} has conceded.")


def attack(match: Match, who: int, target: int, log: Log) -> Match:
    if target == who:
        raise Refusal("bad-target", "Attack another player, not yourself.")
    check_still_in(match, target)
    log.append(about(who, "attack", f"{match.name(who)} attacks {match.name(target)}"))
    match = put_away(match).with_player(who, passing=None).with_player(target, passing=None)
    return match._replace(phase="before-roll", combat=Combat(who, target, match.clockwise(who)))


def settle(match: Match, log: Log) -> Match:
    """The steal, then the crowd, then the check for a winner."""
    attacker, defender = match.fight.attacker, match.fight.defender
    hit, block = total(match, "attack"), total(match, "defence")
    won = hit > block
    stolen = won and match.players[defender].tokens > 0
    one, other = match.name(attacker), match.name(defender)
    if stolen:
        match = match.with_tokens(defender, -1).with_tokens(attacker, 1)
        log.append(about(attacker, "steal", f"{one} takes a token from {other}, {hit} to {block}"))
    elif won:
        words = f"{one} wins {hit} to {block}, but {other} has no token to take"
        log.append(about(attacker, "steal-nothing", words))
    else:
        log.append(about(defender, "defend", f"{other} holds off {one}, {block} to {hit}"))
    cheered = []
    for who in (attacker, defender):
        if sum(match.players[who].dice) < CROWD_ROLL:
            continue
        cheers = f"The crowd cheers {match.name(who)}"
        if match.centre:
            match = match.with_tokens(who, 1)
            cheered.append(who)
            log.append(about(who, "cheer", f"{cheers}: a token from the centre"))
        else:
            log.append(about(who, "cheer-nothing", f"{cheers}, but the centre is empty"))
    outcome = Outcome(bonus(match, "attack"), bonus(match, "defence"), won, stolen, tuple(cheered))
    return next_turn(match.with_fight(outcome=outcome), log)


def leaders(match: Match) -> list[int]:
    most = max(player.tokens for player in match.players)
    return [who for who in match.still_in if match.players[who].tokens == most]


def next_turn(match: Match, log: Log) -> Match:
    players = tuple(
        player._replace(
            face_up=tuple(card._replace(used=False) for card in player.face_up),
            passing=None if player.passing == "combat" else player.passing,
        )
        for player in match.players
    )
    return after_a_combat(match._replace(players=players, turns=match.turns + 1), log)


def after_a_combat(match: Match, log: Log) -> Match:
    """The end of the match, the market or the next attack."""
    most = max(player.tokens for player in match.players)
    if most >= match.lineup.target or match.rounds_played == match.lineup.rounds:
        names = list(map(match.name, leaders(match)))
        wins = f"{series(names)} {'wins' if len(names) == 1 else 'share the win'}"
        log.append(Event("over", f"{wins} with {counted(most, 'token')}"))
        return match._replace(phase="over")
    if match.attacker == match.starter:
        log.append(Event("market"))
        return match._replace(phase="market", visit=Visit(match.starter))
    log.append(about(match.attacker, "turn"))
    return match._replace(phase="attack")
