"""Makes up an exchange of flicks, for an idle table that has seen none."""

from functools import lru_cache
from math import sqrt
from random import Random
from typing import NamedTuple

from pygame import FRect, Vector2

from dueltable.messages.live_map import Map, MapBlock, MapContact, MapFlick, MapPath, MapPiece

FLICKS = 6
_TABLE = FRect(0, 0, 900, 440)
_BLOCKS = (FRect(415, 56, 70, 44), FRect(415, 340, 70, 44))
_DISC = 50
_SLOWING = 0.002
"""In millimetres a millisecond, each millisecond."""
_TRIES = 200


class Clip(NamedTuple):
    table: Map
    """As the flick left it, with the flick."""
    caption: str


@lru_cache(maxsize=2)
def exchange(seed: int) -> tuple[Clip, ...]:
    """The two sides flick in turn, and each flick starts from where the last left the discs."""
    rng = Random(seed)
    while True:
        places = {
            f"{seat}{n}": Vector2(x + rng.uniform(-70, 70), 110 * n + rng.uniform(-28, 28))
            for seat, x in (("A", 220), ("B", 680))
            for n in (1, 2, 3)
        }
        clips: list[Clip] = []
        for _ in range(_TRIES):
            if clip := _flick(rng, places, "AB"[len(clips) % 2]):
                clips.append(clip)
                places = {piece.id: Vector2(piece.at) for piece in clip.table.pieces}
            if len(clips) == FLICKS:
                return tuple(clips)


def _flick(rng: Random, places: dict[str, Vector2], seat: str) -> Clip | None:
    """One disc strikes one rival. None if either would meet anything else on its way."""
    own, rivals = ([d for d in places if d.startswith(seat) == side] for side in (True, False))
    if not (own and rivals):
        return None
    striker, target = rng.choice(own), rng.choice(rivals)
    start, struck = places[striker], places[target]
    normal = (struck - start).normalize().rotate(rng.uniform(-40, 40))
    contact = struck - normal * _DISC
    way = contact - start
    if way.length() < 2 * _DISC or way.dot(normal) <= 0:
        return None
    arriving = way.normalize() * rng.uniform(0.7, 1.15)
    met = _time_to(way.length(), sqrt(arriving.length_squared() + 2 * _SLOWING * way.length()))
    passed_on = arriving.project(normal) * 0.9
    rest, rested, lost = _slide(contact, arriving - passed_on)
    end, ended, fell = _slide(struck, passed_on)
    others = {disc: at for disc, at in places.items() if disc not in (striker, target)}
    legs = ((start, contact), (contact, rest), (struck, end))
    if lost or not all(_is_clear(*leg, others) for leg in legs):
        return None
    paths = (
        MapPath(id=striker, points=_points(start, contact, rest), ms=(0, met, met + rested)),
        MapPath(id=target, points=_points(struck, end), ms=(met, met + ended), gone=fell),
    )
    lying = others | {striker: rest} | ({} if fell else {target: end})
    corners = (
        _points(*map(Vector2, (b.topleft, b.topright, b.bottomright, b.bottomleft)))
        for b in _BLOCKS
    )
    table = Map(
        width=_TABLE.w,
        depth=_TABLE.h,
        disc=_DISC,
        pieces=tuple(MapPiece(id=disc, at=(at.x, at.y)) for disc, at in lying.items()),
        terrain=tuple(MapBlock(corners=each) for each in corners),
        flick=MapFlick(paths=paths, contacts=(MapContact(ms=met, pair=(striker, target)),)),
    )
    caption = f"{striker} knocks {target} off the table" if fell else f"{striker} hits {target}"
    return Clip(table, caption)


def _points(*places: Vector2) -> tuple[tuple[float, float], ...]:
    return tuple((place.x, place.y) for place in places)


def _time_to(distance: float, speed: float) -> int:
    return round((speed - sqrt(max(speed**2 - 2 * _SLOWING * distance, 0))) / _SLOWING)


def _slide(start: Vector2, velocity: Vector2) -> tuple[Vector2, int, bool]:
    """Where the disc stops or leaves the table, after how long, and whether it left."""
    end = start + velocity * velocity.length() / (2 * _SLOWING)
    fell = not _TABLE.collidepoint(end)
    if fell and (on_table := _TABLE.clipline(start, end)):
        end = Vector2(on_table[1])
    return end, _time_to(start.distance_to(end), velocity.length()), fell


def _is_clear(start: Vector2, end: Vector2, discs: dict[str, Vector2]) -> bool:
    along = (start.lerp(end, step / 30) for step in range(31))
    return not any(block.inflate(_DISC, _DISC).clipline(start, end) for block in _BLOCKS) and all(
        place.distance_to(disc) > _DISC for place in along for disc in discs.values()
    )
