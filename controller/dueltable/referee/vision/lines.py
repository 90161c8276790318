"""What the lines on the table make of the pieces' places: goals, gates, sides, order and zones."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from dueltable.games.flicking import BALL, ActiveTurn, Measurement
from dueltable.messages.observations import Point
from dueltable.messages.wire import Json
from dueltable.referee.vision.candidates import Candidate
from dueltable.referee.vision.displacements import Displacements
from dueltable.referee.vision.geometry import cross, distance_to_leg, unit
from dueltable.table_file.model import Pitch

_TOO_CLOSE_TO_CALL_MM = 1.5
_PAST_A_POST_MM = 8.0
"""A traced path is less exact than a resting place."""

Line = tuple[complex, complex]


class Crossed(NamedTuple):
    facts: Json
    """A flick's `goal` or `gates`, if it has any."""
    certain: bool


def _line(ends: Sequence[Sequence[float]]) -> Line:
    return complex(*ends[0]), complex(*ends[1])


def crossed(
    pitch: Pitch, turn: ActiveTurn, displacements: Displacements, candidate: Candidate
) -> Crossed | None:
    """None if the table file does not mark this mode's lines."""
    paths, whole = candidate.paths, candidate.whole
    if turn.goals and pitch.goals:
        if BALL not in paths:
            return Crossed({}, True)
        certain = BALL in whole
        for seat, posts in pitch.goals.items():
            line = _wholly_over(_line(posts), displacements)
            for forward, clear in _crossings(paths[BALL], line):
                certain &= clear
                if forward and (scorer := next((s for s in turn.goals if s != seat), None)):
                    return Crossed({"goal": scorer}, certain)
        return Crossed({}, certain)
    if not (turn.gates_ahead and pitch.gates):
        return None
    passed, certain = [], True
    for disc, path in paths.items():
        for gate in turn.gates_ahead.get(disc, ()):
            if gate >= len(pitch.gates):
                return None
            found = list(_crossings(path, _line(pitch.gates[gate])))
            certain &= disc in whole and all(clear for _, clear in found)
            if not any(forward for forward, _ in found):
                break
            passed.append(disc)
            if len(pitch.gates) == 1:
                break
    return Crossed({"gates": passed} if passed else {}, certain)


def _wholly_over(posts: Line, displacements: Displacements) -> Line:
    """The line that the ball's centre crosses as it scores, left end first."""
    left, right = posts
    if cross(left - right, complex(*displacements.size) / 2 - right) > 0:
        left, right = right, left
    inward = unit(left - right) * 1j * displacements.disc_mm / 2
    return left + inward, right + inward


def _crossings(path: Sequence[complex], line: Line) -> Iterator[tuple[bool, bool]]:
    """For each near thing: whether it went forward between the ends, and whether that is plain."""
    left, right = line
    across = unit(left - right)
    places = [(place - right) / across for place in path]
    for start, end in pairwise(places):
        if (start.imag > 0) != (end.imag > 0):
            at = start.real + (end.real - start.real) * start.imag / (start.imag - end.imag)
            inside = min(at, abs(left - right) - at)
            yield inside > 0 and end.imag > 0, abs(inside) > _PAST_A_POST_MM
    for place in (*path[:1], *path[-1:]):
        if distance_to_leg(place, left, right) < _TOO_CLOSE_TO_CALL_MM:
            yield False, False


def answer(
    measurement: Measurement, pitch: Pitch, places: Mapping[str, Point], size: Point, radius: float
) -> list[str] | None:
    """To a question of the rules. None if a piece is unseen, a line unmarked, or it is close."""
    if not places.keys() >= ({BALL} if measurement.about == "ball" else set(measurement.options)):
        return None
    if measurement.about == "ball":
        return _side_of_the_ball(measurement, pitch, places[BALL], radius)
    if measurement.about == "order":
        return _from_the_back(measurement, pitch, places)
    if len(pitch.team_edges) != 2:
        return None
    far_edge = pitch.team_edges[1 - measurement.number]
    beyond = {
        d: from_edges(places[d], size)[far_edge] - radius - measurement.zone_mm
        for d in measurement.options
    }
    if any(abs(gap) < _TOO_CLOSE_TO_CALL_MM for gap in beyond.values()):
        return None
    return [disc for disc, gap in beyond.items() if gap < 0]


def from_edges(place: Point, size: Point) -> dict[str, float]:
    x, y = place
    return {"north": y, "east": size[0] - x, "south": size[1] - y, "west": x}


def _side_of_the_ball(
    measurement: Measurement, pitch: Pitch, ball: Point, radius: float
) -> list[str] | None:
    """It is in by its centre, and on the line while it overhangs both halves."""
    if len(pitch.court) != 2 or not pitch.court.keys() <= set(measurement.options):
        return None

    def side_at(x: float, y: float) -> str:
        gaps = {}
        for seat, (one, other) in pitch.court.items():
            (west, east), (north, south) = map(sorted, zip(one, other, strict=True))
            gaps[seat] = max(west - x, x - east, north - y, y - south)
        nearest = min(gaps, key=gaps.__getitem__)
        return "out" if gaps[nearest] > 0 else "line" if max(gaps.values()) < radius else nearest

    errors = (-_TOO_CLOSE_TO_CALL_MM, _TOO_CLOSE_TO_CALL_MM)
    sides = {side_at(ball[0] + x, ball[1] + y) for x in errors for y in errors}
    return list(sides) if len(sides) == 1 else None


def _from_the_back(
    measurement: Measurement, pitch: Pitch, places: Mapping[str, Point]
) -> list[str] | None:
    """Discs that are as good as level keep their order, as in the rules."""
    if measurement.number >= len(pitch.gates):
        return None
    gate = _line(pitch.gates[measurement.number])
    away = {disc: distance_to_leg(complex(*places[disc]), *gate) for disc in measurement.options}
    order: list[str] = []
    while away:
        furthest = max(away.values()) - _TOO_CLOSE_TO_CALL_MM
        order.append(next(disc for disc, mm in away.items() if mm >= furthest))
        del away[order[-1]]
    return order[:-1]
