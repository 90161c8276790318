"""Puts names to the discs in a pattern. No sensor knows them, so this only orders the question."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from dueltable.games.flicking import BALL, CRATE, SHOT, SOME_DISC, TERRAIN, ActiveTurn
from dueltable.messages.wire import Json
from dueltable.referee.impact.patterns import Fates

_FRIEND_FIRST_STRUCK = {"attack": 0.02, "ranged": 0.02, "move": 0.7}
_FRIEND_STRUCK_LATER = 0.7
_HURT = 1.8
_BALL_STRUCK_FIRST, _BALL_STRUCK_LATER = 4.0, 0.3
"""Against all the discs together."""
_PASSED_ON_BY_THE_BALL = 0.65
_EACH_CRATE, _BUMP_IS_A_CRATE = 0.4, 0.4
_HIT_THIS_TURN, _JUST_ACTED, _HIT_THE_ACTOR = 4.0, 2.0, 2.0


def target_priors(turn: ActiveTurn, commands: Iterable[Json]) -> dict[str, float]:
    """How likely each disc is to be struck, from the latest commands, newest first.

    Players go for hurt discs, and discs that met lately still lie close.
    """
    turns: list[list[Json]] = [[]]
    for command in commands:
        turns[-1].append(command)
        if command["do"] == "activate":
            if len(turns) == 2:
                break
            turns.append([])
    now, before = (
        {d for c in played for pair in c.get("contacts", ()) for d in pair}
        for played in [*turns, []][:2]
    )
    last_actor = turns[-1][-1].get("disc") if len(turns) == 2 and turns[-1] else None
    fullest = max((target.life for target in turn.targets), default=0)
    return {
        target.disc: (_HURT if target.life < fullest else 1)
        * (_HIT_THIS_TURN if target.disc in now else 1)
        * (_JUST_ACTED if target.disc == last_actor else 1)
        * (_HIT_THE_ACTOR if target.disc == last_actor and turn.actor in before else 1)
        for target in turn.targets
    }


def named_flicks(
    kind: str, fates: Fates, turn: ActiveTurn, priors: Mapping[str, float], floor: float
) -> Iterator[tuple[float, Json]]:
    """Each way to name the discs in the pattern whose share of it is at least `floor`."""
    own_fate, *others = fates
    if len(others) > room_for_others(turn):
        return
    flicked = SHOT if kind == "ranged" else turn.actor
    to_name = [fate for fate in others if fate != "-" or kind not in turn.harmless_kinds]
    for share, names in _namings(kind, len(to_name), turn, priors, (), 1, floor):
        named = [*zip(names, to_name, strict=True), (flicked, own_fate)]
        on_terrain = [[disc, TERRAIN] for disc, fate in named if "t" in fate]
        fell = [disc for disc, fate in named if "f" in fate]
        chains = _chains(flicked, names) if names or not others else _bumps(flicked, turn)
        for part, chain in chains:
            flick = {"do": "flick", "kind": kind, "contacts": chain + on_terrain, "fell": fell}
            yield share * part, flick


def room_for_others(turn: ActiveTurn) -> int:
    return len(turn.targets) + turn.ball + bool(turn.crates)


def _chains(mover: str, names: Sequence[str]) -> list[tuple[float, list[list[str]]]]:
    """Each is hit by the one before, but a crate hits nothing, and the ball may not have."""
    if not names:
        return [(1, [])]
    first, *rest = names
    next_movers = {mover if first == CRATE else first: 1.0}
    if first == BALL and rest:
        next_movers = {BALL: _PASSED_ON_BY_THE_BALL, mover: 1 - _PASSED_ON_BY_THE_BALL}
    return [
        (share * part, [[mover, first], *chain])
        for piece, share in next_movers.items()
        for part, chain in _chains(piece, rest)
    ]


def _bumps(mover: str, turn: ActiveTurn) -> list[tuple[float, list[list[str]]]]:
    if not turn.crates:
        return [(1, [[mover, SOME_DISC]])]
    return [(1 - _BUMP_IS_A_CRATE, [[mover, SOME_DISC]]), (_BUMP_IS_A_CRATE, [[mover, CRATE]])]


def _namings(
    kind: str,
    count: int,
    turn: ActiveTurn,
    priors: Mapping[str, float],
    named: tuple[str, ...],
    share: float,
    floor: float,
) -> Iterator[tuple[float, tuple[str, ...]]]:
    if len(named) == count:
        yield share, named
        return
    friend = _FRIEND_STRUCK_LATER if named else _FRIEND_FIRST_STRUCK.get(kind, 1)
    weights = {
        target.disc: priors[target.disc] * (friend if target.friendly else 1)
        for target in turn.targets
        if target.disc not in named
    }
    if turn.crates and CRATE not in named:
        weights[CRATE] = _EACH_CRATE * turn.crates
    if turn.ball and BALL not in named:
        odds = _BALL_STRUCK_LATER if named else _BALL_STRUCK_FIRST
        weights[BALL] = odds * (sum(weights.values()) or 1)
    total = sum(weights.values())
    for disc, weight in weights.items():
        if (part := share * weight / total) >= floor:
            yield from _namings(kind, count, turn, priors, (*named, disc), part, floor)
