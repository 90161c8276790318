"""Rolls, by the table or by hand, and the roll for first turn."""

from itertools import product

from dueltable.errors import Refusal
from dueltable.games.gladiator.state import Dice, Log, Match, about
from dueltable.games.protocol import REVEAL, Event
from dueltable.phrases import series

TOTALS = [first + second for first, second in product(range(1, 7), repeat=2)]
_WINS = {
    edge: sum(attack + edge > defence for attack, defence in product(TOTALS, repeat=2))
    for edge in range(-10, 12)
}


def chance_to_win(edge: int) -> float:
    """For an attacker whose bonus is that much above the defender's, before any roll."""
    return _WINS[max(min(edge, 11), -10)] / len(TOTALS) ** 2


def yet_to_roll(match: Match) -> list[int]:
    if match.phase not in ("start-roll", "roll"):
        return []
    fighting = match.phase == "roll"
    rollers = (match.fight.attacker, match.fight.defender) if fighting else match.contenders
    return [who for who in rollers if not match.players[who].dice]


def enter(match: Match, who: int, dice: Dice, log: Log) -> Match:
    if who not in match.lineup.own_dice:
        raise Refusal("table-rolls", f"The table rolls for {match.name(who)} in this match.")
    if who not in yet_to_roll(match):
        raise Refusal("not-your-turn", f"{match.name(who)} has no roll to make now.")
    return _rolled(match, who, dice, log)


def roll_for_players(match: Match, log: Log) -> Match:
    for who in yet_to_roll(match):
        if who not in match.lineup.own_dice:
            dice, chance = match.chance.roll(2)
            match = _rolled(match._replace(chance=chance), who, dice, log)
    return match


def find_starter(match: Match, log: Log) -> Match:
    """Goes as far as it can without a roll that someone must enter."""
    if match.lineup.first is not None:
        return _starts(match, match.lineup.first, log)
    while not yet_to_roll(match := roll_for_players(match, log)):
        best = max(sum(match.players[who].dice) for who in match.contenders)
        tied = tuple(who for who in match.contenders if sum(match.players[who].dice) == best)
        if len(tied) == 1:
            return _starts(match, tied[0], log)
        log.append(Event("tie", f"{series(map(match.name, tied))} tie, and roll again"))
        match = put_away(match)._replace(contenders=tied)
    return match


def put_away(match: Match) -> Match:
    return match._replace(players=tuple(player._replace(dice=()) for player in match.players))


def _starts(match: Match, who: int, log: Log) -> Match:
    log.append(about(who, "turn", f"{match.name(who)} goes first"))
    return match._replace(phase="attack", starter=who, contenders=())


def _rolled(match: Match, who: int, dice: Dice, log: Log) -> Match:
    words = f"{match.name(who)} rolls {dice[0]} and {dice[1]}"
    log += [about(who, REVEAL, words), about(who, "roll", dice=list(dice))]
    return match.with_player(who, dice=dice)
