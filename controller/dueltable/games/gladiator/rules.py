"""Gives each command to its rule, and then plays on until someone has a choice to make."""

from dueltable.errors import Refusal
from dueltable.games.common.commands import PlayerCommand, match_over
from dueltable.games.common.seats import acting_player, player_at
from dueltable.games.gladiator import combat, dice, drafts, market, windows
from dueltable.games.gladiator import commands as c
from dueltable.games.gladiator.piles import discard
from dueltable.games.gladiator.state import DRAFTS, WINDOWS, Log, Match, Visit, about
from dueltable.phrases import counted, series


def apply(match: Match, command: PlayerCommand) -> tuple[Match, Log]:
    who = acting_player(match.seats, command.player, command.seat)
    if match.phase == "over" and not isinstance(command, c.Adjust):
        raise match_over()
    log: Log = []
    return _play_on(_dispatch(match, who, command, log), log), log


def withdraw(match: Match, seat: str) -> tuple[Match, Log]:
    """Their tokens go to the centre. Their combat is called off, and its attacker goes again."""
    who = player_at(match.seats, seat)
    log: Log = []
    techniques = discard(match.techniques, match.players[who].pack if match.visit else ())
    match = match.with_player(who, out=True, tokens=0, passing=None)
    if match.phase in (*WINDOWS, "roll") and who in (match.fight.attacker, match.fight.defender):
        match = match._replace(phase="attack", combat=None)
    elif match.visit:
        match = match.with_player(who, pack=())._replace(techniques=techniques)
    return _play_on(match, log), log


def asked(match: Match) -> list[int]:
    """Whom the match is waiting for. Everyone may know this."""
    if match.phase in DRAFTS:
        return [who for who, player in enumerate(match.players) if not player.pick]
    if match.phase in WINDOWS:
        return [match.fight.to_ask[0]]
    if match.visit:
        return [match.visit.player]
    return [match.attacker] if match.phase == "attack" else dice.yet_to_roll(match)


def _dispatch(match: Match, who: int, command: PlayerCommand, log: Log) -> Match:
    match command:
        case c.Adjust(score=score):
            return _adjust(match, who, score, log)
        case c.Rejoin():
            return windows.rejoin(match, who, log)
        case c.Roll(dice=faces):
            return dice.enter(match, who, tuple(faces), log)
        case c.Keep(cards=cards) if match.phase in DRAFTS:
            return drafts.pick(match, who, cards, log)
        case c.Attack(target=target):
            _expect(match, who, ("attack",), "A player attacks once, at the start of their turn.")
            return combat.attack(match, who, player_at(match.seats, target), log)
        case c.Play(card=card, uses=uses, target=target):
            _expect(match, who, WINDOWS, "Techniques are played in turn, during a combat.")
            aimed = None if target is None else player_at(match.seats, target)
            return windows.play(match, who, card, uses, aimed, log)
        case c.Pass(scope=scope):
            _expect(match, who, WINDOWS, "Only a chance to play a technique can be passed.")
            return windows.decline(match, who, scope, log)
    _expect(match, who, ("market",), "The market opens after a round, for each player in turn.")
    assert match.visit is not None
    return _shop(match, match.visit, command, log)


def _shop(match: Match, visit: Visit, command: PlayerCommand, log: Log) -> Match:
    if isinstance(command, c.Keep):
        return market.keep(match, visit, command.cards, log)
    if match.players[visit.player].pack:
        raise Refusal("wrong-phase", "First choose which of the drawn techniques to keep.")
    if isinstance(command, c.Buy):
        return market.buy(match, visit, command.tokens, log)
    if isinstance(command, c.Swap):
        return market.swap(match, visit, command.discard, command.take, log)
    log.append(about(visit.player, "done", f"{match.name(visit.player)} leaves the market"))
    return market.leave(match, visit, log)


def _expect(match: Match, who: int, phases: tuple[str, ...], rule: str) -> None:
    waiting = asked(match)
    if match.phase in phases and who in waiting:
        return
    task = {
        "attack": "attack",
        "market": "finish at the market",
        **dict.fromkeys(DRAFTS, "keep a card"),
        **dict.fromkeys(WINDOWS, "play or pass"),
    }.get(match.phase, "roll")
    names = series(map(match.name, waiting))
    code = "not-your-turn" if match.phase in phases else "wrong-phase"
    raise Refusal(code, f"{rule} Now {names} must {task}.")


def _adjust(match: Match, who: int, tokens: int, log: Log) -> Match:
    was = match.players[who].tokens
    combat.check_still_in(match, who)
    words = f"Correction: {match.name(who)} has {counted(tokens, 'token')}, not {was}"
    log.append(about(who, "adjust", words))
    match = match.with_player(who, tokens=tokens)
    return combat.after_a_combat(match, log) if match.phase == "over" else match


def _play_on(match: Match, log: Log) -> Match:
    while True:
        waiting = () if match.phase in WINDOWS else asked(match)
        absent = [who for who in waiting if match.players[who].out]
        if match.phase in DRAFTS and absent:
            match = drafts.pick(match, absent[0], [match.players[absent[0]].pack[0]], log)
        elif match.phase == "start-roll":
            rolling = tuple(who for who in match.contenders if who in match.still_in)
            match = dice.find_starter(match._replace(contenders=rolling), log)
            if match.phase == "start-roll":
                return match
        elif match.phase == "attack" and absent:
            match = combat.next_turn(match, log)
        elif match.phase == "roll":
            match = dice.roll_for_players(match, log)
            if dice.yet_to_roll(match):
                return match
            match = match._replace(phase="after-roll")
        elif match.phase in WINDOWS:
            match = windows.skip_to_next_asked(match)
            if match.fight.to_ask:
                return match
            match = _all_passed(match, log)
        elif match.visit and not market.has_business(match, match.visit):
            match = market.leave(match, match.visit, log)
        else:
            return match


def _all_passed(match: Match, log: Log) -> Match:
    if match.fight.pending:
        return windows.resolve(match, log)
    if match.phase == "after-roll":
        return combat.settle(match, log)
    return match.with_fight(to_ask=match.clockwise(match.attacker))._replace(phase="roll")
