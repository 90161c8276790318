"""The course of a round. `advance` does all that needs no decision, and stops at the next one."""

from collections.abc import Callable

from dueltable.games.duel import wording
from dueltable.games.duel.hexes import COMPASS, Position, distance
from dueltable.games.duel.movement import Route
from dueltable.games.duel.pools import Pool, damage, sort_dice
from dueltable.games.duel.state import BOTH, SEATS, Exchange, Match, Phase
from dueltable.games.protocol import REVEAL, Event

Events = list[Event]


def advance(match: Match, events: Events) -> Match:
    while not match.over:
        further = _STEPS[match.phase](match, events)
        if further is None:
            return match
        match = further
    standing = [who for who in BOTH if match.fighters[who].life]
    verdict = f"{match.name(standing[0])} wins" if standing else "Both fall: it is a draw"
    events.append(Event("over", verdict))
    return match


def move(match: Match, route: Route, facing: int, events: Events) -> Match:
    who = match.actor
    text = f"{match.name(who)} {wording.moved(match, who, route)}, facing {COMPASS[facing]}"
    events.append(Event("move", text, {"seat": SEATS[who]}))
    match = match.with_fighter(who, place=Position(route.end, facing), trail=route.trail)
    return pass_turn(match, "stance")


def pass_turn(match: Match, next_phase: Phase) -> Match:
    """Whoever has the Advantage acts first, in movement and again in stances."""
    phase = match.phase if match.actor == match.advantage else next_phase
    return match._replace(phase=phase, actor=1 - match.actor)


def _sheets(match: Match, events: Events) -> Match | None:
    if any(fighter.picking for fighter in match.fighters):
        return None
    fighters = tuple(f._replace(locked=f.sheet.weighting) for f in match.fighters)
    return match._replace(phase="weighting", fighters=fighters)


def _weightings(match: Match, events: Events) -> Match | None:
    if any(fighter.locked is None for fighter in match.fighters):
        return None
    fighters = tuple(f._replace(weighting=str(f.locked), locked=None) for f in match.fighters)
    shown = (f"{match.name(who)} at the {fighters[who].weighting}" for who in BOTH)
    events.append(Event(REVEAL, f"Weapons are weighted: {', '.join(shown)}"))
    match = _begin_round(match._replace(fighters=fighters))
    if (first := match.lineup.first) is None:
        return match
    events.append(Event("round", f"Round 1: {match.name(first)} is given the Advantage"))
    return _give_advantage(match, first)


def _begin_round(match: Match) -> Match:
    fighters = tuple(
        f._replace(initiative=f.sheet.initiative_with(f.weighting), path=None, advantage_die=None)
        for f in match.fighters
    )
    return match._replace(phase="advantage", advantage=None, fighters=fighters)


def _take_dice(match: Match) -> tuple[Match, list[tuple[int, ...]]]:
    """What the players entered, and the table's rolls for the others."""
    rolls, chance = [], match.chance
    for who in BOTH:
        dice = match.fighters[who].dice
        if not match.lineup.own_dice[who]:
            dice, chance = chance.roll(match.dice_to_roll(who))
        rolls.append(dice)
    fighters = tuple(fighter._replace(dice=()) for fighter in match.fighters)
    return match._replace(chance=chance, fighters=fighters), rolls


def _advantage(match: Match, events: Events) -> Match | None:
    if any(map(match.dice_owed, BOTH)):
        return None
    match, rolls = _take_dice(match)
    totals = [rolls[who][0] + match.fighters[who].initiative for who in BOTH]
    if totals[0] == totals[1]:
        events.append(Event(REVEAL, f"Both total {totals[0]} for the Advantage, and roll again"))
        return match
    winner = totals.index(max(totals))
    for who in BOTH:
        match = match.with_fighter(who, advantage_die=rolls[who][0])
    text = f"{match.name(winner)} has the Advantage, {max(totals)} to {min(totals)}"
    events.append(Event(REVEAL, f"Round {match.round}: {text}"))
    return _give_advantage(match, winner)


def _give_advantage(match: Match, winner: int) -> Match:
    for who in BOTH:
        # Initiative is public, so not asking tells nobody anything.
        if len(paths := match.open_paths(who)) == 1:
            match = match.with_fighter(who, locked=paths[0].number)
    return match._replace(phase="path", advantage=winner, actor=winner)


def _paths(match: Match, events: Events) -> Match | None:
    if any(fighter.locked is None for fighter in match.fighters):
        return None
    for who in BOTH:
        match = match.with_fighter(who, path=match.fighters[who].locked, locked=None, trail=())
    shown = (f"{match.name(who)} takes {wording.titled(match.path_of(who))}" for who in BOTH)
    events.append(Event(REVEAL, ", ".join(shown)))
    return match._replace(phase="move")


def _forced_move(match: Match, events: Events) -> Match | None:
    route, *others = match.routes(match.actor, match.path_of(match.actor))
    if others or len(route.facings) > 1:
        return None
    return move(match, route, route.facings[0], events)


def _duel(match: Match, events: Events) -> Match | None:
    if any(map(match.dice_owed, BOTH)):
        return None
    if not any(map(match.needs, BOTH)):
        if distance(*(fighter.place.hex for fighter in match.fighters)) == 1:
            events.append(Event("no-duel", "Neither has the other in their arc: no blow is struck"))
        return match._replace(phase="round-over")
    match, rolls = _take_dice(match)
    pools = tuple(_pool(match, who, rolls[who]) for who in BOTH)
    for who in BOTH:
        events.append(Event(REVEAL, f"{match.name(who)} {wording.rolled(pools[who])}"))
    events.append(Event("dice"))
    dealt = [damage(pools[who], pools[1 - who]) for who in BOTH]
    for who in BOTH:
        if dealt[who]:
            match = _wound(match, 1 - who, dealt[who], events)
    if not any(dealt):
        events.append(Event("no-damage", "Nobody is wounded"))
    return match._replace(phase="round-over", exchange=Exchange(match.round, pools))


def _pool(match: Match, who: int, dice: tuple[int, ...]) -> Pool:
    fighter, needed = match.fighters[who], match.needs(who)
    return sort_dice(dice, needed, fighter.weighting, fighter.sheet.modifier) if needed else Pool()


def _wound(match: Match, who: int, amount: int, events: Events) -> Match:
    before, score = match.fighters[who].life, match.fighters[1 - who].score
    life = max(before - amount, 0)
    text = f"{match.name(who)} takes {wording.count(amount, 'wound')} and has {life} left"
    events.append(Event("damage", text, {"seat": SEATS[who], "amount": amount}))
    return match.with_fighter(who, life=life).with_fighter(1 - who, score=score + before - life)


_STEPS: dict[Phase, Callable[[Match, Events], Match | None]] = {
    "sheet": _sheets,
    "weighting": _weightings,
    "advantage": _advantage,
    "path": _paths,
    "move": _forced_move,
    "stance": lambda match, events: None,
    "duel": _duel,
    "round-over": lambda match, events: _begin_round(match._replace(round=match.round + 1)),
}
"""Each gives None while it waits for a player."""
