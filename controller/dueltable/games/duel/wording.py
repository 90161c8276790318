"""The board in words, for the log and for a player who cannot see it."""

from collections.abc import Sequence

from dueltable.games.duel.card_set import CharacterSheet, Path
from dueltable.games.duel.hexes import FACES, TURNS, Position, distance, face_touched, way_to
from dueltable.games.duel.movement import Route
from dueltable.games.duel.pools import Pool, needs
from dueltable.games.duel.state import Match
from dueltable.phrases import series

WEIGHTING_EFFECTS = {
    "back": "Initiative +1",
    "centre": "A hit on 6 counts twice",
    "front": "A hit on 5 or 6 counts twice; Initiative -1",
}

_PLURALS = {"die": "dice", "hex": "hexes", "parry": "parries"}
# Short enough that two legs fit on a key of the overlay.
_SHORT_TURNS = [turn.removeprefix("ahead-") for turn in TURNS]


def count(number: int, noun: str) -> str:
    return f"{number} {noun if number == 1 else _PLURALS.get(noun, noun + 's')}"


def either(options: Sequence[str]) -> str:
    return series(options, "or")


def figures(sheet: CharacterSheet) -> str:
    modifier = f", {sheet.modifier:+} on each die" if sheet.modifier else ""
    return f"Initiative {sheet.initiative}, Attack {sheet.attack}, Wounds {sheet.wounds}{modifier}"


def titled(path: Path) -> str:
    plain = f"path {path.number}"
    return plain if path.name.casefold() == plain else f"{plain} ({path.name})"


def legs(path: Path) -> str:
    return ", then ".join(TURNS[turn] for turn in path.legs)


def route_label(path: Path, route: Route) -> str:
    if not route.walked:
        return "Blocked: stay put"
    parts = [
        f"{_SHORT_TURNS[t]} {hexes}" for t, hexes in zip(path.legs, route.walked, strict=False)
    ]
    return ", ".join([*parts, "stopped"] if route.stopped_by else parts).capitalize()


def obstacle(match: Match, who: int, route: Route) -> str:
    return "the edge" if route.stopped_by == "edge" else match.name(1 - who)


def moved(match: Match, who: int, route: Route) -> str:
    if not route.walked:
        return f"is blocked by {obstacle(match, who, route)}"
    way = _way(list(zip(match.path_of(who).legs, route.walked, strict=False)))
    return f"moves {way}" + (f", stopped by {obstacle(match, who, route)}" * bool(route.stopped_by))


def rolled(pool: Pool) -> str:
    if not pool.dice:
        return "faces away, and can neither hit nor parry"
    dice = " ".join(map(str, pool.dice))
    return f"rolls {dice}: {count(pool.hits, 'hit')}, {count(pool.parries, 'parry')}"


def arrival(match: Match, who: int, route: Route) -> str:
    """Where a route ends, before a facing is chosen."""
    other, name = match.fighters[1 - who].place, match.name(1 - who)
    if len(route.facings) == 1:
        stop = f"Stopped by {obstacle(match, who, route)}. " if route.stopped_by else ""
        return stop + outlook(match, who, Position(route.end, route.facings[0]))
    face = face_touched(other, route.end)
    if face is None:
        return f"Ends {count(distance(route.end, other.hex), 'hex')} from {name}"
    tables = match.lineup.card_set.tables
    if any(needs(Position(route.end, facing), other, tables) for facing in route.facings):
        return f"At {name}'s {FACES[face]}: hit {tables.hit[face]}+"
    return f"At {name}'s {FACES[face]}, facing away"


def situation(match: Match, who: int) -> str:
    place, other = match.fighters[who].place, match.fighters[1 - who].place
    where = f"{match.name(1 - who)} is {bearing(place, other)}"
    return (
        f"{where}. {outlook(match, who, place)}" if distance(place.hex, other.hex) == 1 else where
    )


def outlook(match: Match, who: int, place: Position) -> str:
    """How things would stand for a fighter in that place, if the other stayed as they are."""
    other, name = match.fighters[1 - who].place, match.name(1 - who)
    if face_touched(place, other.hex) is None:
        return f"{name} is {bearing(place, other)}"
    tables = match.lineup.card_set.tables
    own, theirs = needs(place, other, tables), needs(other, place, tables)
    yours = "No hit or parry"
    if own:
        parry = f"parry {own.parry}+" if own.parry < own.hit else "no parry"
        yours = f"Hit {own.hit}+, {parry}"
    reply = f"{name} hits on {theirs.hit}+" if theirs else f"{name} cannot hit"
    return f"{yours}; {reply}"


def bearing(place: Position, other: Position) -> str:
    return _way(way_to(place, other.hex))


def _way(legs: Sequence[tuple[int, int]]) -> str:
    return " and ".join(f"{hexes} {TURNS[turn]}" for turn, hexes in legs)
