"""Goals and gates. A beam tells that something crossed it, but not what, nor which way."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from dueltable.games.flicking import BALL, ActiveTurn
from dueltable.messages.wire import Json

BY_A_HAND = 0.01
"""That a beam is broken with no flick."""
_MISSED = 0.1
_DISC_IN_THE_GOAL = 0.03
_SCORES, _SCORES_AND_FALLS, _OWN_GOAL = 0.08, 0.4, 0.005
"""Of flicks that move the ball."""
_FLICKED_THROUGH, _SHOVED_THROUGH = 0.9, 0.4
_BACKWARDS, _NOT_ITS_TURN = 0.01, 0.3
"""That a gate is crossed for nothing: by a disc that is due there, or while none is."""
_MOST_GATES = 4


class Beam(NamedTuple):
    role: str
    seat: str | None = None
    """Whose goal it is, if the table file says."""
    gate: int | None = None


def matters(beam: Beam, turn: ActiveTurn) -> bool:
    return bool(turn.goals if beam.role == "goal" else turn.gates_ahead)


def endings(
    flick: Json, turn: ActiveTurn, broken: Sequence[Beam], fitted: Collection[Beam]
) -> Iterator[tuple[float, Json]]:
    """That flick with each goal or gate that it may have brought, weighed by the beams."""
    moved = dict.fromkeys(piece for pair in flick["contacts"] for piece in pair)
    if turn.goals:
        yield from _goals(flick, turn, BALL in moved, broken, fitted)
    else:
        discs = [turn.actor] * (flick["kind"] != "ranged")
        discs += [disc for disc in moved if disc in turn.gates_ahead and disc != turn.actor]
        for weight, passed in _gates(turn, discs, broken[:_MOST_GATES], ()):
            yield weight, flick | {"gates": list(passed)} if passed else flick


def _goals(
    flick: Json,
    turn: ActiveTurn,
    ball_moved: bool,
    broken: Sequence[Beam],
    fitted: Collection[Beam],
) -> Iterator[tuple[float, Json]]:
    no_goal = 1.0
    for seat in turn.goals if ball_moved else ():
        aimed = _SCORES_AND_FALLS if BALL in flick["fell"] else _SCORES
        chance = aimed if seat == turn.seat else _OWN_GOAL
        no_goal -= chance
        if any(beam.seat != seat for beam in broken):
            chance *= (1 - _MISSED) * _DISC_IN_THE_GOAL ** (len(broken) - 1)
        else:
            watched = any(beam.role == "goal" and beam.seat != seat for beam in fitted)
            chance *= (_MISSED if watched else 1) * _DISC_IN_THE_GOAL ** len(broken)
        yield chance, flick | {"goal": seat}
    yield no_goal * _DISC_IN_THE_GOAL ** len(broken), flick


def _gates(
    turn: ActiveTurn, moved: Sequence[str], broken: Sequence[Beam], passed: tuple[str, ...]
) -> Iterator[tuple[float, tuple[str, ...]]]:
    if not broken:
        yield 1, passed
        return
    beam = broken[0]
    due = [
        disc
        for disc in moved
        for gate in turn.gates_ahead[disc][passed.count(disc) :][:1]
        if beam.gate in (None, gate)
    ]
    ways = [(_FLICKED_THROUGH if d == turn.actor else _SHOVED_THROUGH, (*passed, d)) for d in due]
    ways.append((_BACKWARDS if due and beam.gate is not None else _NOT_ITS_TURN, passed))
    for weight, so_far in ways:
        for later, in_all in _gates(turn, moved, broken[1:], so_far):
            yield weight * later, in_all
