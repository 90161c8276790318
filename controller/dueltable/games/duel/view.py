"""The match as the public, or one seat, may see it."""

from dueltable.games.duel import text_view, wording
from dueltable.games.duel.card_set import FACE_COLUMNS
from dueltable.games.duel.hexes import COMPASS, TURNS
from dueltable.games.duel.pools import damage
from dueltable.games.duel.state import BOTH, SEATS, Exchange, Match
from dueltable.messages.wire import Json


def view(match: Match, seat: str | None) -> Json:
    card_set, phase = match.lineup.card_set, "over" if match.over else match.phase
    acting = SEATS[match.actor] if phase in ("move", "stance") else None
    public: Json = {
        "phase": phase,
        "turn": None if match.over else {"seat": acting},
        "round": match.round,
        "advantage": None if match.advantage is None else SEATS[match.advantage],
        "radius": match.lineup.radius,
        "house": match.lineup.house,
        "players": [_player(match, who) for who in BOTH],
        "paths": [
            {
                "number": path.number,
                "name": path.name,
                "legs": [TURNS[turn] for turn in path.legs],
                "facings": [TURNS[turn] for turn in path.facings],
            }
            for path in card_set.paths
        ],
        "to_hit": dict(zip(FACE_COLUMNS, card_set.tables.hit, strict=True)),
        "to_parry": dict(zip(FACE_COLUMNS, card_set.tables.parry, strict=False)),
        "routes": _routes(match) if phase == "move" else [],
        "exchange": _exchange(match.exchange) if match.exchange else None,
        "shown": text_view.shown(match),
    }
    if seat not in SEATS:
        return public
    who = SEATS.index(seat)
    return public | {"choice": match.fighters[who].locked, "secrets": text_view.secrets(match, who)}


def _player(match: Match, who: int) -> Json:
    fighter, needed = match.fighters[who], match.needs(who)
    sheet = {key: value for key, value in fighter.sheet._asdict().items() if key != "weighting"}
    return {
        "seat": SEATS[who],
        "name": match.name(who),
        "score": fighter.score,
        "summary": text_view.summary(match, who),
        "life": fighter.life,
        "max_life": max(fighter.life, fighter.sheet.wounds),
        "out": not fighter.life,
        "sheet": None if fighter.picking else sheet,
        "hex": list(fighter.place.hex),
        "facing": COMPASS[fighter.place.facing],
        "weighting": fighter.weighting if match.armed else None,
        "initiative": fighter.initiative if match.armed else fighter.sheet.initiative,
        "advantage_die": fighter.advantage_die,
        "open_paths": [path.number for path in match.open_paths(who)],
        "locked": fighter.locked is not None,
        "path": fighter.path,
        "trail": [list(step) for step in fighter.trail],
        "needs": needed._asdict() if needed else None,
        "dice": list(fighter.dice),
    }


def _routes(match: Match) -> list[Json]:
    path = match.path_of(match.actor)
    return [
        {
            "label": wording.route_label(path, route),
            "legs": list(route.legs),
            "trail": [list(step) for step in route.trail],
            "facings": [COMPASS[facing] for facing in route.facings],
            "stopped_by": route.stopped_by,
        }
        for route in match.routes(match.actor, path)
    ]


def _exchange(exchange: Exchange) -> Json:
    pools = [
        {
            "seat": SEATS[who],
            "dice": list(pool.dice),
            "outcomes": list(pool.outcomes),
            "hits": pool.hits,
            "parries": pool.parries,
            "dealt": damage(pool, exchange.pools[1 - who]),
        }
        for who, pool in enumerate(exchange.pools)
    ]
    return {"round": exchange.round, "pools": pools}
