"""Who may do what, and when."""

from dueltable.errors import Refusal, quote
from dueltable.games.battlecon import beat, commands
from dueltable.games.battlecon.corrections import adjust
from dueltable.games.battlecon.lineup import named, pick
from dueltable.games.battlecon.state import SEATS, Attack, Match, Phase
from dueltable.games.battlecon.telling import Telling
from dueltable.games.protocol import Event


def apply(match: Match, command: commands.Command) -> tuple[Match, list[Event]]:
    player, telling = _actor(command), Telling(match)
    if isinstance(command, commands.Adjust):
        adjust(telling, player, command)
        return telling.done()
    if match.phase == "over":
        raise Refusal("match-over", "The match is over.")
    match command:
        case commands.Pick():
            pick(telling, player, command.fighter)
        case commands.Lock():
            _expect(match, "choose", player)
            _lock(telling, player, _pair(match, player, command))
        case commands.Overdrive():
            _expect(match, "choose", player)
            if reason := match.why_no_overdrive(player):
                raise Refusal("no-overdrive", reason)
            _lock(telling, player, match.overdrive(player))
        case commands.Ante():
            _expect(match, "ante", player)
            _ante(telling, player, command.tokens)
        case commands.Move():
            _expect(match, "resolve", player)
            _move(telling, command)
    return telling.done()


def _actor(command: commands.Command) -> int:
    if command.player not in SEATS:
        raise Refusal("bad-command", f'"player" should be A or B, not {quote(command.player)}.')
    if command.seat is not None and isinstance(command, commands.Adjust):
        raise Refusal("not-your-seat", 'Only the operator may send "adjust".')
    if command.seat not in (None, command.player):
        message = f"Seat {quote(command.seat)} may not act for seat {command.player}."
        raise Refusal("not-your-seat", message)
    return SEATS.index(command.player)


def _expect(match: Match, phase: Phase, player: int) -> None:
    asked = match.lineup.names[match.asked]
    now = {
        "pick": "Both players must pick a fighter first.",
        "choose": "Both players must lock in a style and a base first.",
        "ante": f"Both attacks are locked for good, and {asked} is to ante or pass.",
        "resolve": f"The attacks are revealed, and {asked} is to move.",
    }[match.phase]
    if match.phase != phase:
        raise Refusal("wrong-phase", now)
    if phase != "choose" and player != match.asked:
        raise Refusal("not-your-turn", now)


def _pair(match: Match, player: int, lock: commands.Lock) -> Attack:
    fighter = match.fighter(player)
    style = named(lock.style, fighter.styles, f"{fighter.name} has no style")
    base = named(lock.base, fighter.bases, f"{fighter.name} has no base")
    for slot, name in enumerate((style, base)):
        if beats := match.returns_in(player, slot, name):
            rule = "a card sits out the two beats after it is played"
            message = f"{name} is cooling down until beat {match.beat + beats}: {rule}."
            raise Refusal("cooling-down", message)
    return style, base


def _lock(telling: Telling, player: int, attack: Attack) -> None:
    own, foe = telling.match.facing(player)
    match = telling.match = telling.match.with_sides(player, own._replace(attack=attack))
    telling.say("lock", player, f"{telling.name(player)} locks in{' again' if own.attack else ''}")
    if foe.attack:
        _ask_for_ante(telling, match.first, passes=0)


def _ask_for_ante(telling: Telling, player: int, passes: int) -> None:
    """Whoever has nothing to ante passes without being asked."""
    while passes < 2:
        if telling.match.may_ante(player):
            telling.match = telling.match._replace(phase="ante", asked=player, passes=passes)
            return
        player, passes = 1 - player, passes + 1
    beat.reveal(telling)


def _ante(telling: Telling, player: int, tokens: int) -> None:
    match, name = telling.match, telling.name(player)
    side, token = match.sides[player], match.fighter(player).token
    if tokens > (most := match.may_ante(player)):
        raise Refusal("no-tokens", f"{name} can ante at most {most} {token} now, not {tokens}.")
    side = side._replace(tokens=side.tokens - tokens, anted=side.anted + tokens)
    telling.match = match.with_sides(player, side)
    telling.say("ante", player, f"{name} antes {tokens} {token}" if tokens else f"{name} passes")
    # With no answer to wait for, asking the same player again would be an empty question.
    afresh = 0 if match.may_ante(1 - player) else 2
    _ask_for_ante(telling, 1 - player, afresh if tokens else match.passes + 1)


def _move(telling: Telling, move: commands.Move) -> None:
    ways = beat.ways(telling.match)
    fitting = [
        (own, foe)
        for own, foe in ways
        if move.space in (None, own.space) and move.opponent in (None, foe.space)
    ]
    if len({(own.space, foe.space) for own, foe in fitting}) != 1:
        ends = dict.fromkeys(f"space {own.space} with opponent {foe.space}" for own, foe in ways)
        rule = "A move goes a listed distance, stays on the track and never passes a fighter"
        raise Refusal("bad-move", f"{rule}. Give {', or '.join(ends)}.")
    if move.way > len(fitting):
        raise Refusal("bad-move", f'"way" should be at most {len(fitting)} for those spaces.')
    beat.take(telling, fitting[move.way - 1])
