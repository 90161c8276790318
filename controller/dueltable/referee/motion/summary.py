"""A flick as the camera reports it, in few enough numbers to be stored with the match."""

from collections.abc import Callable

from dueltable.games.flicking import TERRAIN
from dueltable.messages.observations import TrackedContact, TrackedFlick
from dueltable.referee.motion.contacts import Flick
from dueltable.referee.motion.movers import Mover

_MOST_PIECES, _MOST_POINTS, _MOST_CONTACTS = 8, 7, 14
"""Together they keep it within 2 kB."""
_SHORTENED = 0.5


def summary(
    flick: Flick, id_of: Callable[[Mover], str], in_mm: Callable[[complex], complex]
) -> TrackedFlick:
    def ms(t: float) -> int:
        return max(round(1000 * (t - flick.began)), 0)

    def point(t: float, at: complex) -> tuple[int, int, int]:
        return ms(t), round(in_mm(at).real), round(in_mm(at).imag)

    paths = {
        id_of(mover): tuple(point(p.t, p.at) for p in (*path[:-1][: _MOST_POINTS - 1], path[-1]))
        for mover, path in list(flick.paths.items())[:_MOST_PIECES]
    }
    contacts = [
        TrackedContact(
            ms=ms(each.t),
            pair=(id_of(each.one), id_of(each.other) if each.other else TERRAIN),
            chance=each.chance,
        )
        for each in flick.contacts[:_MOST_CONTACTS]
    ]
    whole = len(paths) == len(flick.paths) and len(contacts) == len(flick.contacts)
    fell = (id_of(mover) for mover in flick.paths if mover.end is None and not mover.hidden)
    return TrackedFlick(
        first=id_of(flick.first),
        paths=paths,
        contacts=tuple(contacts),
        fell=tuple(piece for piece in fell if piece in paths),
        trust=round(flick.trust * (1 if whole else _SHORTENED), 3),
    )
