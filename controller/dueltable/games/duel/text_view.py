"""The match as lines of text, for a screen that knows nothing of Duel."""

from dueltable.games.duel import wording
from dueltable.games.duel.card_set import Path
from dueltable.games.duel.hexes import COMPASS, FACES, TURNS, room
from dueltable.games.duel.pools import damage
from dueltable.games.duel.state import BOTH, Match
from dueltable.messages.wire import Json


def summary(match: Match, who: int) -> str:
    fighter = match.fighters[who]
    if fighter.picking:
        return "Picking a sheet"
    parts = [f"{wording.count(fighter.life, 'wound')} left"]
    if match.armed:
        parts += [f"{fighter.weighting} weighting", f"Initiative {fighter.initiative}"]
    if who == match.advantage:
        parts.append("Advantage")
    if fighter.locked is not None:
        parts.append("locked in")
    return " · ".join(parts)


def shown(match: Match) -> list[Json]:
    piles = [_pile(f"The board, round {match.round}", [_position(match, who) for who in BOTH])]
    if match.exchange:
        pools = match.exchange.pools
        rolls = [
            (
                f"{match.name(who)} deals {damage(pools[who], pools[1 - who])}",
                wording.rolled(pools[who]).capitalize(),
            )
            for who in BOTH
        ]
        piles.append(_pile(f"Dice of round {match.exchange.round}", rolls))
    sheets = [
        (f"{match.name(who)}: {fighter.sheet.name}", wording.figures(fighter.sheet))
        for who, fighter in enumerate(match.fighters)
        if not fighter.picking
    ]
    card_set, house = match.lineup.card_set, " (house set)" if match.lineup.house else ""
    tables = [
        ("To hit, at their", _rolls(card_set.tables.hit)),
        ("To parry, at your", _rolls(card_set.tables.parry)),
    ]
    if sheets:
        piles.append(_pile(f"Sheets{house}", sheets))
    piles.append(_pile(f"Paths{house}", [_path(path) for path in card_set.paths]))
    return [*piles, _pile(f"Rolls{house}", tables)]


def secrets(match: Match, who: int) -> list[Json]:
    locked = match.fighters[who].locked
    if isinstance(locked, str):
        return [_pile("Your weighting", [(locked.title(), wording.WEIGHTING_EFFECTS[locked])])]
    return [
        _pile("Your path", [_path(p)]) for p in match.lineup.card_set.paths if p.number == locked
    ]


def _pile(title: str, cards: list[tuple[str, str]]) -> Json:
    return {"title": title, "cards": [{"name": name, "text": text} for name, text in cards]}


def _position(match: Match, who: int) -> tuple[str, str]:
    fighter = match.fighters[who]
    place, other = fighter.place, match.fighters[1 - who].place
    edges = (
        f"{room(place.hex, place.facing + turn, match.lineup.radius)} {TURNS[turn]}"
        for turn in (-1, 0, 1, 3)
    )
    text = f"{match.name(1 - who)} is {wording.bearing(place, other)}. Room: {', '.join(edges)}."
    if fighter.path:
        text += f" On {wording.titled(match.path_of(who))}."
    return f"{match.name(who)} faces {COMPASS[place.facing]}", text


def _path(path: Path) -> tuple[str, str]:
    facings = wording.either([TURNS[turn] for turn in path.facings])
    return (
        f"{path.number}: {path.name}",
        f"{wording.legs(path).capitalize()}. Ends facing {facings}.",
    )


def _rolls(table: tuple[int, ...]) -> str:
    return ", ".join(f"{face} {roll}+" for face, roll in zip(FACES, table, strict=False))
