"""What each command does, and the rule that refuses it."""

from collections.abc import Callable
from typing import Any

from dueltable.errors import Refusal
from dueltable.games.common.commands import PlayerCommand, match_over
from dueltable.games.common.seats import acting_player
from dueltable.games.duel import commands, rounds, wording
from dueltable.games.duel.card_set import WEIGHTINGS
from dueltable.games.duel.corrections import adjust
from dueltable.games.duel.hexes import COMPASS
from dueltable.games.duel.lineup import find_sheet
from dueltable.games.duel.movement import walk
from dueltable.games.duel.rounds import Events
from dueltable.games.duel.state import SEATS, Match, Phase
from dueltable.games.protocol import Event

SIDES = {"left": -1, "right": 1}

_NOW = {
    "sheet": "sheets are being picked",
    "weighting": "the starting weightings are being chosen",
    "advantage": "the Advantage is being rolled for",
    "path": "paths are being chosen",
    "move": "the fighters are moving",
    "stance": "stances are being taken",
    "duel": "the attack dice are being rolled",
}


def apply(match: Match, command: PlayerCommand) -> tuple[Match, Events]:
    who = acting_player(SEATS, command.player, command.seat)
    events: Events = []
    if isinstance(command, commands.Adjust):
        return rounds.advance(adjust(match, who, command, events), events), events
    if match.over:
        raise match_over()
    handler, phases, rule = _HANDLERS[type(command)]
    if isinstance(command, commands.Roll) and not match.lineup.own_dice[who]:
        how = 'People roll their own only with the option "dice": "physical".'
        raise Refusal("table-rolls", f"The table rolls for {match.name(who)}. {how}")
    if match.phase not in phases:
        raise Refusal("wrong-phase", f"{rule}, and now {_NOW[match.phase]}.")
    return rounds.advance(handler(match, who, command, events), events), events


def _sheet(match: Match, who: int, pick: commands.PickSheet, events: Events) -> Match:
    if not match.fighters[who].picking:
        raise Refusal("already-chosen", f"{match.name(who)} already has a sheet.")
    sheet = find_sheet(match.lineup.card_set, pick.name, "no-such-card")
    events.append(Event("sheet", f"{match.name(who)} fights as {sheet.name}", {"seat": SEATS[who]}))
    return match.with_fighter(who, sheet=sheet, life=sheet.wounds, picking=False)


def _weighting(match: Match, who: int, pick: commands.PickWeighting, events: Events) -> Match:
    if match.fighters[who].sheet.weighting:
        raise Refusal("already-chosen", f"{match.name(who)}'s sheet sets the starting weighting.")
    return _lock(match, who, pick.weighting, events)


def _path(match: Match, who: int, pick: commands.PickPath, events: Events) -> Match:
    numbers = [path.number for path in match.open_paths(who)]
    if pick.path not in numbers:
        limit = f"Initiative limits the choice: with {match.fighters[who].initiative}"
        allowed = wording.either([str(number) for number in numbers])
        raise Refusal("path-closed", f"{limit}, {match.name(who)} may take path {allowed}.")
    return _lock(match, who, pick.path, events)


def _lock(match: Match, who: int, choice: str | int, events: Events) -> Match:
    again = "" if match.fighters[who].locked is None else " again"
    text = f"{match.name(who)} locks in a {match.phase}{again}"
    events.append(Event("lock", text, {"seat": SEATS[who]}))
    return match.with_fighter(who, locked=choice)


def _move(match: Match, who: int, move: commands.Move, events: Events) -> Match:
    _check_turn(match, who, "moves")
    own, other, path = match.fighters[who], match.fighters[1 - who], match.path_of(who)
    if len(move.legs) != len(path.legs) or min(move.legs) < 1:
        rule = f"A move covers at least 1 hex on every leg of its path ({wording.legs(path)})"
        wanted = wording.count(len(path.legs), "length")
        raise Refusal("bad-move", f'{rule}, so "legs" needs {wanted} of 1 or more.')
    if sum(move.legs) > own.initiative:
        most = wording.count(own.initiative, "hex")
        raise Refusal("bad-move", f"A move goes no further than the Initiative: {most} in all.")
    route = walk(own.place, path, move.legs, other.place.hex, match.lineup.radius)
    allowed = [COMPASS[facing] for facing in route.facings]
    facing = allowed[0] if move.facing is None and len(allowed) == 1 else move.facing
    if facing is None or facing not in allowed:
        rule = (
            "A forced stop fixes the facing" if route.stopped_by else "The path limits the facing"
        )
        raise Refusal("bad-facing", f'{rule}: "facing" should be {wording.either(allowed)}.')
    return rounds.move(match, route, COMPASS.index(facing), events)


def _stance(match: Match, who: int, stance: commands.Stance, events: Events) -> Match:
    _check_turn(match, who, "takes a stance")
    fighter, change = match.fighters[who], stance.change
    if change in SIDES:
        place = fighter.place.turned(SIDES[change])
        match = match.with_fighter(who, place=place)
        text = f"turns {change}, to face {COMPASS[place.facing]}"
    elif change in WEIGHTINGS:
        if change not in (allowed := next_weightings(fighter.weighting)):
            rule = "A stance shifts the weight by one spot"
            to = wording.either(allowed)
            raise Refusal("bad-stance", f"{rule}: from the {fighter.weighting} to the {to}.")
        match, text = match.with_fighter(who, weighting=change), f"shifts weight to the {change}"
    else:
        text = "keeps their stance"
    events.append(Event("stance", f"{match.name(who)} {text}", {"seat": SEATS[who]}))
    return rounds.pass_turn(match, "duel")


def next_weightings(weighting: str) -> list[str]:
    spot = WEIGHTINGS.index(weighting)
    return [other for index, other in enumerate(WEIGHTINGS) if abs(index - spot) == 1]


def _roll(match: Match, who: int, roll: commands.Roll, events: Events) -> Match:
    name, owed = match.name(who), match.dice_owed(who)
    if not match.dice_to_roll(who):
        message = f"{match.name(1 - who)} is outside {name}'s arc, so {name} rolls no dice."
        raise Refusal("bad-roll", message)
    if len(roll.dice) > owed:
        rolls = wording.count(match.dice_to_roll(who), "die")
        raise Refusal("bad-roll", f"{name} rolls {rolls}, and has {owed} left to enter.")
    text = f"{name} enters {' '.join(map(str, roll.dice))}"
    events.append(Event("roll", text, {"seat": SEATS[who]}))
    return match.with_fighter(who, dice=(*match.fighters[who].dice, *roll.dice))


def _check_turn(match: Match, who: int, acts: str) -> None:
    if who != match.actor:
        rule = f"Each fighter {acts} once, the one with the Advantage first"
        raise Refusal("not-your-turn", f"{rule}: it is {match.name(match.actor)}'s turn.")


_Handler = Callable[[Match, int, Any, Events], Match]
_HANDLERS: dict[type[PlayerCommand], tuple[_Handler, tuple[Phase, ...], str]] = {
    commands.PickSheet: (_sheet, ("sheet",), "Sheets are picked before all else"),
    commands.PickWeighting: (_weighting, ("weighting",), "A weighting is picked before round 1"),
    commands.PickPath: (_path, ("path",), "Paths are chosen once a round, after the Advantage"),
    commands.Move: (_move, ("move",), "Fighters move when both paths have been shown"),
    commands.Stance: (_stance, ("stance",), "Stances are taken when both fighters have moved"),
    commands.Roll: (_roll, ("advantage", "duel"), "Dice are for the Advantage and for the duel"),
}
