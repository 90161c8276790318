"""Paces a flick that the camera followed: where each piece is, and when. Time is passed in."""

import math
from functools import lru_cache
from itertools import pairwise

from dueltable.messages.live_map import MapFlick, MapPath, Point
from dueltable_display.view import View

FALL_MS = 300
"""How long a piece is seen to drop, after the end of its path."""
_NEAR_A_CONTACT_MS = 40
_SPEED, _SPEED_AT_A_CONTACT = 0.6, 0.1
_LONGEST_SECONDS = 6.0
_BEFORE_SECONDS, _AFTER_SECONDS = 0.4, 1.0
_FRAMES_A_SECOND = 30
_LONGEST_MS = 600_000
_MOST_CONTACTS = 32
_USUAL_SLOWING = 0.002
"""In millimetres a millisecond, each millisecond."""


class Replay:
    """One flick's animation. `ms` is the flick's own time, and `seconds` the screen's."""

    def __init__(self, flick: MapFlick) -> None:
        end = max(path.ms[-1] + FALL_MS * path.gone for path in flick.paths)
        contacts = [contact.ms for contact in flick.contacts]
        edges = (ms + side * _NEAR_A_CONTACT_MS for ms in contacts for side in (-1, 1))
        self._stretches = []
        for start, stop in pairwise(sorted({0, end, *(ms for ms in edges if 0 < ms < end)})):
            near = any(abs((start + stop) / 2 - ms) < _NEAR_A_CONTACT_MS for ms in contacts)
            speed = _SPEED_AT_A_CONTACT if near else _SPEED
            self._stretches.append((start, stop, (stop - start) / 1000 / speed))
        moving = sum(seconds for *_, seconds in self._stretches)
        self._haste = max(moving / _LONGEST_SECONDS, 1)
        self._end = end
        self.seconds = _BEFORE_SECONDS + moving / self._haste + _AFTER_SECONDS
        # A last leg ends at rest, which gives the friction. A hit would only overstate it.
        self._slowing = min(
            (
                2 * math.dist(*path.points[-2:]) / (path.ms[-1] - path.ms[-2]) ** 2
                for path in flick.paths
                if len(path.ms) > 1 and path.ms[-1] > path.ms[-2] and not path.gone
                if path.points[-1] != path.points[-2]
            ),
            default=_USUAL_SLOWING,
        )

    def ms_at(self, seconds: float) -> float:
        left = max(seconds - _BEFORE_SECONDS, 0) * self._haste
        for start, stop, lasts in self._stretches:
            if left < lasts:
                return start + (stop - start) * left / lasts
            left -= lasts
        return self._end

    def so_far(self, path: MapPath, ms: float) -> list[Point]:
        """The points that the piece has passed, ending with where it is."""
        points = [path.points[0]]
        for (began, start), (ended, end) in pairwise(zip(path.ms, path.points, strict=True)):
            if ms >= ended:
                points.append(end)
            elif ms > began:
                time = (ms - began) / (ended - began)
                length = max(math.dist(start, end), 1)
                eased = min(self._slowing * (ended - began) ** 2 / (2 * length), 1)
                share = time + eased * time * (1 - time)
                x, y = (a + (b - a) * share for a, b in zip(start, end, strict=True))
                points.append((x, y))
        return points


@lru_cache(maxsize=8)
def replay_of(flick: MapFlick | None) -> Replay | None:
    """None for a flick that was seen only in stills, or whose times make no sense."""
    if not (flick and flick.paths) or len(flick.contacts) > _MOST_CONTACTS:
        return None
    timed = all(
        len(path.ms) == len(path.points) > 0
        and all(a <= b for a, b in pairwise((0, *path.ms, _LONGEST_MS)))
        and all(abs(part) < 1e6 for point in path.points for part in point)
        for path in flick.paths
    )
    timed &= all(0 <= contact.ms <= _LONGEST_MS for contact in flick.contacts)
    return Replay(flick) if timed else None


def last_flick(view: View | None) -> MapFlick | None:
    return view.map.flick if view and view.map else None


def _has_a_question(view: View) -> bool:
    """The referee's or the rules'. A change of bench is only offered, and play goes on under it."""
    if view.names_pieces:
        return False
    own = view.raw.get("asking")
    of_the_rules = isinstance(own, dict) and own.get("kind") != "bench"
    return of_the_rules or bool(view.prompt and view.prompt.is_question)


class ReplayClock:
    """Plays the map's flick once when told to, and over and over while a question is open."""

    def __init__(self) -> None:
        self._began = -math.inf
        self._seq = 0
        self._looped: MapFlick | None = None

    def play(self, now: float, seq: int) -> None:
        """`seq` is that of the state that has the flick, which may be still to come."""
        self._began, self._seq = now, seq

    def follow(self, old: View | None, new: View, now: float) -> None:
        flick = last_flick(new)
        if flick != last_flick(old) and new.seq != self._seq:
            # An undo brings back an earlier flick, which is no news.
            self._began = -math.inf
        asking = flick and (flick.asked or _has_a_question(new))
        if asking and flick != self._looped:
            self._began = now
        self._looped = flick if asking else None

    def ms(self, view: View | None, now: float) -> float | None:
        if (replay := replay_of(last_flick(view))) is None:
            return None
        seconds = now - self._began
        if self._looped:
            seconds %= replay.seconds
        elif seconds >= replay.seconds:
            return None
        # A question may stay open for long, and each new value costs a picture.
        return replay.ms_at(int(seconds * _FRAMES_A_SECOND) / _FRAMES_A_SECOND)
