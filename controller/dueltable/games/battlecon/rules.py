"""Who may do what, and when."""

from dueltable.errors import Refusal
from dueltable.games.battlecon import beat, commands
from dueltable.games.battlecon.corrections import adjust
from dueltable.games.battlecon.lineup import named, pick
from dueltable.games.battlecon.state import SEATS, Attack, Match, Phase
from dueltable.games.battlecon.working_match import WorkingMatch
from dueltable.games.common.commands import PlayerCommand, match_over
from dueltable.games.common.seats import acting_player
from dueltable.games.protocol import Event


def apply(match: Match, command: PlayerCommand) -> tuple[Match, list[Event]]:
    player, work = acting_player(SEATS, command.player, command.seat), WorkingMatch(match)
    if isinstance(command, commands.Adjust):
        adjust(work, player, command)
        return work.finish()
    if match.phase == "over":
        raise match_over()
    match command:
        case commands.Pick():
            pick(work, player, command.fighter)
        case commands.Lock():
            _expect(match, "choose", player)
            _lock(work, player, _pair(match, player, command))
        case commands.Overdrive():
            _expect(match, "choose", player)
            if reason := match.why_no_overdrive(player):
                raise Refusal("no-overdrive", reason)
            _lock(work, player, match.overdrive(player))
        case commands.Ante():
            _expect(match, "ante", player)
            _ante(work, player, command.tokens)
        case commands.Move():
            _expect(match, "resolve", player)
            _move(work, command)
    return work.finish()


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


def _lock(work: WorkingMatch, player: int, attack: Attack) -> None:
    own, foe = work.match.facing(player)
    match = work.match = work.match.with_sides(player, own._replace(attack=attack))
    work.log("lock", player, f"{work.name(player)} locks in{' again' if own.attack else ''}")
    if foe.attack:
        _ask_for_ante(work, match.first, passes=0)


def _ask_for_ante(work: WorkingMatch, player: int, passes: int) -> None:
    """Whoever has nothing to ante passes without being asked."""
    while passes < 2:
        if work.match.may_ante(player):
            work.set(phase="ante", asked=player, passes=passes)
            return
        player, passes = 1 - player, passes + 1
    beat.reveal(work)


def _ante(work: WorkingMatch, player: int, tokens: int) -> None:
    match, name = work.match, work.name(player)
    side, token = match.sides[player], match.fighter(player).token
    if tokens > (most := match.may_ante(player)):
        raise Refusal("no-tokens", f"{name} can ante at most {most} {token} now, not {tokens}.")
    side = side._replace(tokens=side.tokens - tokens, anted=side.anted + tokens)
    work.match = match.with_sides(player, side)
    work.log("ante", player, f"{name} antes {tokens} {token}" if tokens else f"{name} passes")
    # With no answer to wait for, asking the same player again would be an empty question.
    afresh = 0 if match.may_ante(1 - player) else 2
    _ask_for_ante(work, 1 - player, afresh if tokens else match.passes + 1)


def _move(work: WorkingMatch, move: commands.Move) -> None:
    ways = beat.ways(work.match)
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
    beat.take(work, fitting[move.way - 1])
