"""Weighs every outcome of a flick against what was heard."""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from dueltable.games.flicking import TERRAIN, ActiveTurn
from dueltable.messages.wire import Json
from dueltable.referee.beams import BY_A_HAND, Beam, endings
from dueltable.referee.impact.candidates import named_flicks, room_for_others
from dueltable.referee.impact.patterns import Fates, Likelihood, weigh_fates
from dueltable.referee.impact.sensor_model import SensorModel
from dueltable.referee.sounds import Sound

SURE = 0.97
_UNEXPLAINED = 0.0002
_EACH_UNEXPLAINED_SOUND = 0.3
"""Odd sounds that fit no pattern well must lead to a question, not to the least bad pattern."""
_FETCHING = 3.0
"""Against a fall into any tray, of which only some would be into this one."""
_WRONG_BUTTON = 0.001
_NEGLIGIBLE = 5e-5
_NOT_WORTH_LISTING = 2e-3
_MOST_TRIED = 100
_KICKS = {"move": 0.1, "attack": 0.6}

Ending = Literal["quiet", "press", "next"]
"""What closed the window: the table fell quiet, someone pressed, or more sounds came."""


@dataclass(frozen=True)
class ImpactEvidence:
    turn: ActiveTurn
    declared: str | None
    sounds: Sequence[Sound]
    ending: Ending
    sensor_model: SensorModel
    priors: Mapping[str, float]
    fetching: bool
    """Only trays rang that already hold a disc, which someone may be fetching."""
    broken: Sequence[Beam] = ()
    beams: Collection[Beam] = ()
    """All that work, broken or not."""


class Outcome(NamedTuple):
    chance: float
    flick: Json | None
    """None: these sounds were no flick at all."""


def weigh(evidence: ImpactEvidence, effect_of: Callable[[Json], Hashable] | None) -> list[Outcome]:
    """Likeliest first. Flicks to which `effect_of` gives one value count as one outcome.

    Without `effect_of`, unlikely flicks are left out and the rest are joined by what they touched.
    Those rough chances are enough to order the answers to a question.
    """
    least = _NEGLIGIBLE if effect_of else _NOT_WORTH_LISTING
    weights: dict[tuple[str, Fates], float] = {}
    for kind, prior in _kinds(evidence).items():
        likelihood = Likelihood(
            evidence.sounds, evidence.sensor_model, gentle=kind in evidence.turn.harmless_kinds
        )
        for like, share in _patterns_for(kind, evidence.turn).items():
            for fates, weight in weigh_fates(like, likelihood).items():
                if len(fates) <= room_for_others(evidence.turn) + 1:
                    weights[kind, fates] = weights.get((kind, fates), 0) + prior * share * weight
    all_noise = Likelihood(evidence.sounds, evidence.sensor_model, gentle=False).chance("")
    no_flick = _no_flick_odds(evidence) * (_FETCHING if evidence.fetching else all_noise)
    unexplained = _UNEXPLAINED * _EACH_UNEXPLAINED_SOUND ** len(evidence.sounds)
    total = sum(weights.values()) + no_flick + unexplained

    flicks = [
        (share * weight / total, flick)
        for (kind, fates), weight in weights.items()
        if weight > least * total
        for share, flick in named_flicks(
            kind, fates, evidence.turn, evidence.priors, floor=least * total / weight
        )
    ]
    no_flick /= total
    if evidence.turn.goals or evidence.broken:
        flicks, no_flick = _with_beams(evidence, flicks, no_flick)
    flicks.sort(key=lambda pair: -pair[0])
    merged: dict[Hashable, Outcome] = {None: Outcome(no_flick, None)}
    for chance, flick in flicks[:_MOST_TRIED]:
        effect = (effect_of or _what_was_touched)(flick)
        earlier = merged.get(effect, Outcome(0, flick))
        merged[effect] = Outcome(earlier.chance + chance, earlier.flick)
    return sorted(merged.values(), key=lambda outcome: -outcome.chance)


def _what_was_touched(flick: Json) -> Hashable:
    pairs = flick["contacts"]
    touched = frozenset((one, other) if other == TERRAIN else other for one, other in pairs)
    return touched, repr(flick | {"contacts": None})


def _patterns_for(kind: str, turn: ActiveTurn) -> Mapping[str, float]:
    """A move or an attack may be a kick at the ball, or a way to get behind it."""
    if not turn.ball or kind not in _KICKS:
        return {kind: 1}
    return {"attack": _KICKS[kind], "move": 1 - _KICKS[kind]}


def _with_beams(
    evidence: ImpactEvidence, flicks: Sequence[tuple[float, Json]], no_flick: float
) -> tuple[list[tuple[float, Json]], float]:
    """What was unexplained before is taken to fit the beams as well as the best pattern does."""
    unexplained = max(1 - no_flick - sum(chance for chance, _ in flicks), 0)
    fits = [
        (chance, fit, ending)
        for chance, flick in flicks
        for fit, ending in endings(flick, evidence.turn, evidence.broken, evidence.beams)
    ]
    no_flick *= BY_A_HAND ** len(evidence.broken)
    best_fit = max((fit for _, fit, _ in fits), default=1)
    total = sum(chance * fit for chance, fit, _ in fits) + no_flick + unexplained * best_fit
    return [(chance * fit / total, flick) for chance, fit, flick in fits], no_flick / total


def _undeclared_share(evidence: ImpactEvidence) -> float:
    return evidence.sensor_model.calibration.undeclared.rate(0.1, 3)


def _kinds(evidence: ImpactEvidence) -> dict[str, float]:
    left = [kind for kind, count in evidence.turn.actions.items() if count]
    if evidence.declared not in left:
        # Silent flicks go uncounted, so how many actions seem to be left says little.
        return dict.fromkeys(left, 1 / len(left))
    # The declared flick may have been silent, and these sounds those of the next one.
    slip = _WRONG_BUTTON + 0.25 * _undeclared_share(evidence) * bool(evidence.sounds)
    return {kind: 1 if kind == evidence.declared else slip for kind in left}


def _no_flick_odds(evidence: ImpactEvidence) -> float:
    if evidence.declared is None or evidence.ending == "next":
        # For these sounds to have been a flick, it or the next one must have gone undeclared.
        return 1 / max(_undeclared_share(evidence), 0.01)
    return 1 if evidence.ending == "quiet" else 0
