"""What each seat is asked. A detail says what the choice leads to, so no board is needed."""

from collections.abc import Callable
from functools import partial

from dueltable.games.duel import wording
from dueltable.games.duel.card_set import WEIGHTINGS, Path
from dueltable.games.duel.hexes import COMPASS, Position, distance
from dueltable.games.duel.movement import Route
from dueltable.games.duel.rules import SIDES, next_weightings
from dueltable.games.duel.state import BOTH, SEATS, Match
from dueltable.games.protocol import Choice, Prompt
from dueltable.messages.wire import Json

_KEYS_ON_A_PANEL = 6


def prompts(match: Match) -> list[Prompt]:
    if match.over:
        return []
    asked = filter(None, (_ASK[match.phase](match, who) for who in BOTH))
    # A shared panel answers the first, which must be one that the match is waiting for.
    return sorted(asked, key=lambda prompt: prompt.optional)


def _command(verb: str, who: int, **fields: object) -> Json:
    return {"do": verb, "player": SEATS[who], **fields}


def _sheet(match: Match, who: int) -> Prompt | None:
    if not match.fighters[who].picking:
        return None
    choices = [
        Choice(
            sheet.name,
            _command("sheet", who, name=sheet.name),
            detail=wording.figures(sheet)
            + f", {sheet.weighting} weighting" * bool(sheet.weighting),
        )
        for sheet in match.lineup.card_set.sheets
    ]
    return Prompt(SEATS[who], f"{match.name(who)}: pick a character sheet", choices)


def _secret(match: Match, who: int, choices: list[Choice], detail: str) -> Prompt:
    seat, name, locked = SEATS[who], match.name(who), match.fighters[who].locked
    if locked is None:
        text, waiting = f"{name}: choose a {match.phase}", f"choosing a {match.phase}"
        return Prompt(seat, text, choices, detail, secret=True, waiting=waiting)
    text = f"Locked in: {match.phase} {locked}"
    detail = f"You may change it until {match.name(1 - who)} locks in"
    return Prompt(
        seat, text, choices, detail, secret=True, waiting="locked in", optional=True, aside=True
    )


def _weighting(match: Match, who: int) -> Prompt | None:
    if match.fighters[who].sheet.weighting:
        return None
    choices = [
        Choice(
            w.title(), _command("weighting", who, weighting=w), None, wording.WEIGHTING_EFFECTS[w]
        )
        for w in WEIGHTINGS
    ]
    return _secret(match, who, choices, "Where your weapon's weight starts")


def _path(match: Match, who: int) -> Prompt | None:
    if len(paths := match.open_paths(who)) == 1:
        return None
    choices = [
        Choice(p.name, _command("path", who, path=p.number), p.number, _prospect(match, who, p))
        for p in paths
    ]
    order = "first" if who == match.advantage else "second"
    return _secret(match, who, choices, f"You move {order}. {wording.situation(match, who)}")


def _prospect(match: Match, who: int, path: Path) -> str:
    routes, legs = match.routes(who, path), wording.legs(path).capitalize()
    if not any(route.walked for route in routes):
        return f"{legs}. Blocked by {wording.obstacle(match, who, routes[0])}"
    nearest, name = min(_gap(match, who, route) for route in routes), match.name(1 - who)
    reach = f"Reaches {name}" if nearest == 1 else f"Gets within {nearest} of {name}"
    return f"{legs}. {reach}"


def _gap(match: Match, who: int, route: Route) -> int:
    return distance(route.end, match.fighters[1 - who].place.hex)


def _move(match: Match, who: int) -> Prompt | None:
    if who != match.actor:
        return None
    path = match.path_of(who)
    routes = list(match.routes(who, path))
    if len(routes) == 1:
        return _facing(match, who, routes[0])
    if len(routes) > _KEYS_ON_A_PANEL and len(path.legs) > 1:
        routes.sort(key=lambda route: _gap(match, who, route))
    choices = [
        Choice(
            wording.route_label(path, route),
            partial(_facing, match, who, route)
            if len(route.facings) > 1
            else _go(who, route, route.facings[0]),
            detail=wording.arrival(match, who, route),
        )
        for route in routes
    ]
    text = f"{match.name(who)}: move how far?"
    return Prompt(SEATS[who], text, choices, f"{path.name}. {_to_follow(match, who)}")


def _facing(match: Match, who: int, route: Route) -> Prompt:
    choices = [
        Choice(
            f"Face {COMPASS[facing]}",
            _go(who, route, facing),
            detail=wording.outlook(match, who, Position(route.end, facing)),
        )
        for facing in route.facings
    ]
    detail = f"{wording.route_label(match.path_of(who), route)}. {_to_follow(match, who)}"
    return Prompt(SEATS[who], f"{match.name(who)}: face which way?", choices, detail)


def _go(who: int, route: Route, facing: int) -> Json:
    return _command("move", who, legs=list(route.legs), facing=COMPASS[facing])


def _to_follow(match: Match, who: int) -> str:
    other = match.name(1 - who)
    if who != match.advantage:
        return f"{other} takes a stance first"
    return f"{other} moves next: {wording.legs(match.path_of(1 - who))}"


def _stance(match: Match, who: int) -> Prompt | None:
    if who != match.actor:
        return None
    fighter = match.fighters[who]
    stance = partial(_command, "stance", who)
    choices = [
        Choice(
            f"Turn {side}",
            stance(change=side),
            detail=wording.outlook(match, who, fighter.place.turned(turn)),
        )
        for side, turn in SIDES.items()
    ]
    for weighting in next_weightings(fighter.weighting):
        button, effect = 3 + WEIGHTINGS.index(weighting), wording.WEIGHTING_EFFECTS[weighting]
        choices.append(Choice(f"Weight to {weighting}", stance(change=weighting), button, effect))
    choices.append(Choice("Keep the stance", stance(change="none"), "ok"))
    detail = wording.situation(match, who)
    return Prompt(SEATS[who], f"{match.name(who)}: change stance?", choices, detail)


def _die(match: Match, who: int) -> Prompt | None:
    if not match.dice_owed(who):
        return None
    fighter, total = match.fighters[who], match.dice_to_roll(who)
    if match.phase == "advantage":
        text, detail = "roll for the Advantage", f"One die, plus Initiative {fighter.initiative}"
    elif fighter.dice:
        text = f"enter die {len(fighter.dice) + 1} of {total}"
        detail = f"So far: {' '.join(map(str, fighter.dice))}"
    else:
        text, detail = (
            f"roll {wording.count(total, 'die')}",
            "Press each die's number, in any order",
        )
    choices = [Choice(str(face), _command("roll", who, dice=[face])) for face in range(1, 7)]
    return Prompt(SEATS[who], f"{match.name(who)}: {text}", choices, detail)


_ASK: dict[str, Callable[[Match, int], Prompt | None]] = {
    "sheet": _sheet,
    "weighting": _weighting,
    "advantage": _die,
    "path": _path,
    "move": _move,
    "stance": _stance,
    "duel": _die,
}
