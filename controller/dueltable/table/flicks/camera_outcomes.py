"""Sets what the camera saw before the referee, and gives the outcomes as the game's commands."""

import math
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from dueltable.errors import Refusal
from dueltable.games.flicking import ActiveTurn
from dueltable.messages.observations import Point, TrackedFlick
from dueltable.messages.wire import Json
from dueltable.referee import beams
from dueltable.referee.evidence import FlickEvidence
from dueltable.referee.impact.outcomes import Outcome
from dueltable.referee.impact.sensor_model import sensor_model_of
from dueltable.referee.sounds import BEAM
from dueltable.referee.vision import fusion, lines
from dueltable.referee.vision.candidates import Candidate, from_tracking, with_sounds
from dueltable.referee.vision.displacements import Displacements
from dueltable.referee.vision.hypotheses import (
    VisionEvidence,
    striker_of,
    vision_evidence,
)
from dueltable.table.context import Context
from dueltable.table.flicks.learning import sensor_model, sounds_heard
from dueltable.table.flicks.next_kind import next_kind

_MOST_HYPOTHESES = 40
_PLAINLY_TRACKED = 0.02
_ONCE_UNDONE = 0.5
"""What is left of the trust in a tracked flick whose ruling the players have taken back."""
_MOVE_SHOVES_A_RIVAL = 0.003
_A_POOR_ATTACK = 0.5
_NUDGED_MM = 60
"""A rival that went no further may have been bumped by a move."""
_NOT_AS_SHOWN = 0.01
"""The odds that an undeclared flick is not of the kind that the screen showed."""
_AGAINST_A_PLAIN_PATH, _AGAINST_A_ROUGH_PATH, _BEAM_MISSED = 0.002, 0.3, 0.1


class CameraOutcomes(NamedTuple):
    outcomes: list[Outcome]
    """Likeliest first."""
    paths: dict[str, tuple[Point, ...]]
    """Of the likeliest hypothesis."""


def can_trace(displacements: Displacements | None, striker: str) -> bool:
    return (
        displacements is not None
        and striker not in displacements.hidden
        and displacements.blind < 0.5
    )


def _evidence(
    ctx: Context, turn: ActiveTurn, flick: FlickEvidence, kind: str | None
) -> VisionEvidence:
    assert flick.seen is not None
    state, by_kind = ctx.state, ctx.config.by_kind
    # The camera knows which blocks are in play, and which of them have no sensor.
    wired = [block for block in by_kind["T"] if block not in state.down]
    standing = [block for block in wired if any(block == each.id for each in flick.seen.blocks)]
    model = sensor_model_of(
        state.calibration, {**by_kind, "T": standing or wired}, state.down, False
    )
    # Terrain that has no sticker cannot be matched with the sensor that rang.
    sounds = [s for s in sounds_heard(ctx, flick) if not (flick.tracked and s.kind == "T")]
    return vision_evidence(turn, kind, flick.seen, sounds, model, wired)


def weigh(ctx: Context, turn: ActiveTurn, flick: FlickEvidence) -> CameraOutcomes:
    """Nothing, if the camera cannot tell."""
    declared = flick.kind or turn.declared
    kinds = [kind for kind in ("move", "attack") if turn.actions.get(kind)]
    kinds = [declared] if declared and turn.actions.get(declared) else kinds
    if not kinds or flick.seen is None:
        return CameraOutcomes([], {})
    shown, tracked = next_kind(ctx, turn), flick.tracked
    hypotheses: list[tuple[float, str, Candidate]] = []
    shares = dict.fromkeys(kinds, 1 / len(kinds))
    # Where the pieces lay before and after has its say in whatever the video left in doubt.
    doubt = 1 - _trust_in(tracked, flick.seen, again=flick.again) if tracked else 1
    if tracked:
        tracked = with_sounds(tracked, sounds_heard(ctx, flick), _audible(ctx))
    plain = tracked and doubt <= _PLAINLY_TRACKED and all(c.chance == 1 for c in tracked.contacts)
    stills: list[tuple[float, Candidate]] = []
    if not plain and can_trace(flick.seen, striker_of(turn.actor, kinds[0])):
        from_stills, by_kind = _from_stills(ctx, turn, flick, kinds, shown)
        stills = [(chance, each) for chance, _, each in from_stills]
        hypotheses = [(doubt * chance, kind, each) for chance, kind, each in from_stills]
        shares = {kind: (1 - doubt) * shares[kind] + doubt * by_kind[kind] for kind in kinds}
    if tracked:
        for chance, each in from_tracking(tracked, stills):
            hypotheses += [((1 - doubt) * chance / len(kinds), kind, each) for kind in kinds]
    if len(kinds) > 1 and hypotheses:
        hypotheses = _with_kind_priors(turn, shown, flick.seen, hypotheses, shares)
    match, head = ctx.current()
    merged: dict[Hashable, Outcome] = {}
    hypotheses.sort(key=lambda each: -each[0])
    told: dict[str, Hashable] = {}
    for chance, kind, hypothesis in hypotheses:
        for share, command in _with_lines(ctx, turn, flick, hypothesis, kind):
            try:
                if (key := repr(command)) not in told:
                    told[key] = match.game.apply(head.game_state, command)[0]
            except Refusal:
                continue
            earlier = merged.get(told[key], Outcome(0, command))
            merged[told[key]] = earlier._replace(chance=earlier.chance + chance * share)
    outcomes = sorted(merged.values(), key=lambda outcome: -outcome.chance)
    return CameraOutcomes(outcomes, _paths(hypotheses[0][2]) if hypotheses and not tracked else {})


def _audible(ctx: Context) -> dict[str, bool]:
    """The sounds that the piezos hear, and whether every such contact makes one."""
    blocks, state = ctx.config.by_kind["T"], ctx.state
    all_sensed = not state.terrain.unsensed and set(blocks).isdisjoint(state.down)
    clacks = {"C": False} if sensor_model(ctx).hears_clacks else {}
    return clacks | ({"T": all_sensed} if blocks else {})


def _trust_in(tracked: TrackedFlick, moves: Displacements, *, again: bool) -> float:
    """A disc at the edge can be struck and fall between two frames, and then it has no path."""
    missed = any(moves.has_left(p, _NUDGED_MM) for p in moves.before.keys() - tracked.paths.keys())
    return tracked.trust * (_ONCE_UNDONE if again else 1) * (not missed)


def _from_stills(
    ctx: Context, turn: ActiveTurn, flick: FlickEvidence, kinds: Sequence[str], shown: str
) -> tuple[list[tuple[float, str, Candidate]], dict[str, float]]:
    """Each with its chance and its kind of flick, and the chance of each kind."""
    findings = {kind: fusion.weigh(_evidence(ctx, turn, flick, kind)) for kind in kinds}
    fits = {kind: each.fit for kind, each in findings.items()}
    if shown == "attack" and len(fits) > 1:
        # However unlike an attack it looked, it may have been a poor one.
        fits["attack"] = max(fits["attack"], fits["move"] + math.log(_A_POOR_ATTACK))
    shares = dict(zip(kinds, fusion.shares(list(fits.values())), strict=True))
    found = [
        (shares[kind] * chance, kind, fusion.as_candidate(hypothesis))
        for kind, finding in findings.items()
        for chance, hypothesis in finding.hypotheses[:_MOST_HYPOTHESES]
    ]
    return found, shares


def _with_kind_priors(
    turn: ActiveTurn,
    shown: str,
    moves: Displacements,
    hypotheses: Sequence[tuple[float, str, Candidate]],
    shares: Mapping[str, float],
) -> list[tuple[float, str, Candidate]]:
    """A flick is mostly of the kind shown, but one that sends a rival far is an attack."""
    rivals = {target.disc for target in turn.targets if not target.friendly}

    def prior(kind: str, hypothesis: Candidate) -> float:
        contacts = hypothesis.contacts
        met = rivals.intersection(p for pair in contacts if turn.actor in pair for p in pair)
        # With a ball or in a race, moves are flicked as hard as attacks.
        if shown == "move" and met and not (turn.ball or turn.gates_ahead):
            shoved = any(moves.has_left(rival, _NUDGED_MM) for rival in met)
            return _MOVE_SHOVES_A_RIVAL if kind == "move" and shoved else 1
        return 1 if kind == shown else _NOT_AS_SHOWN

    weighted = [(chance * prior(kind, each), kind, each) for chance, kind, each in hypotheses]
    unexplained = sum(
        (share - sum(chance for chance, of, _ in hypotheses if of == kind))
        * (1 if kind == shown else _NOT_AS_SHOWN)
        for kind, share in shares.items()
    )
    total = sum(each[0] for each in weighted) + unexplained
    return [(chance / total, kind, each) for chance, kind, each in weighted]


def likeliest_striker(ctx: Context, flick: FlickEvidence, discs: Sequence[str]) -> str | None:
    """Of several that moved, the one that set the others going, if that is plain."""
    if len(discs) == 1:
        return discs[0]
    game, fits = ctx.flick_game(), []
    assert game is not None
    for disc in discs:
        begun = game.apply(ctx.current()[1].game_state, {"do": "activate", "disc": disc})[0]
        if (turn := game.active_turn(begun)) is None:
            return None
        evidence = replace(_evidence(ctx, turn, flick, "attack"), aimless=True)
        fits.append(fusion.weigh(evidence).fit)
    share, disc = max(zip(fusion.shares(fits), discs, strict=True))
    return disc if share >= ctx.config.sure else None


def _with_lines(
    ctx: Context, turn: ActiveTurn, flick: FlickEvidence, hypothesis: Candidate, kind: str
) -> Iterator[tuple[float, Json]]:
    """The hypothesis with each goal or gate that its paths and the beams allow."""
    command, config = hypothesis.as_flick(kind), ctx.config
    if not (turn.goals or turn.gates_ahead):
        yield 1, command
        return
    assert flick.seen is not None and config.camera is not None
    fitted = {
        name: beam
        for name, beam in config.beams.items()
        if name not in ctx.state.down and beams.matters(beam, turn)
    }
    broken = [fitted[k.sensor] for k in flick.knocks if k.kind == BEAM and k.sensor in fitted]
    endings = list(beams.endings(command, turn, broken, fitted.values()))
    if crossed := lines.crossed(config.camera.pitch, turn, flick.seen, hypothesis):
        traced = command | crossed.facts
        if all(ending != traced for _, ending in endings):
            endings.append((_BEAM_MISSED if fitted else 1, traced))
        if not (crossed.certain or fitted or crossed.facts or turn.goals):
            endings += [(1, command | {"gates": [turn.actor]})] * (kind != "ranged")
        against = _AGAINST_A_PLAIN_PATH if crossed.certain else _AGAINST_A_ROUGH_PATH
        endings = [(odds * (1 if each == traced else against), each) for odds, each in endings]
    total = sum(odds for odds, _ in endings)
    yield from ((odds / total, ending) for odds, ending in endings)


def _paths(hypothesis: Candidate) -> dict[str, tuple[Point, ...]]:
    return {
        piece: tuple((round(at.real), round(at.imag)) for at in path)
        for piece, path in hypothesis.paths.items()
    }
