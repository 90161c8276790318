"""From a flick's evidence to a decision: rule, ask, wait or ignore it. It changes nothing."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import NamedTuple

from dueltable.games.flicking import ActiveTurn
from dueltable.messages.wire import Json
from dueltable.referee.evidence import FlickEvidence
from dueltable.referee.impact.candidates import target_priors
from dueltable.referee.impact.outcomes import Ending, ImpactEvidence, Outcome, weigh
from dueltable.referee.impact.sensor_model import SensorModel
from dueltable.referee.sounds import in_words
from dueltable.referee.vision.fusion import seen_in_words, tracked_in_words
from dueltable.referee.vision.hypotheses import striker_of
from dueltable.table.context import Context
from dueltable.table.flick_machine import Question
from dueltable.table.flicks import camera_outcomes
from dueltable.table.flicks.learning import sensor_model, sounds_heard
from dueltable.table.flicks.next_kind import next_kind

_SOONER_BY_SIGHT = 0.01
"""The camera's errors are mostly unseen grazes, so more caution would only add questions."""
_A_BUMP_WHILE_AIMING = 0.9
"""Enough to drop a weak sound when the declared flick is then heard."""
_WORTH_WAITING = 0.25
"""With this chance that a lone sound was no flick, the next moment is awaited before asking."""
_WORTH_TELLING = 0.5
"""A flick that the camera followed less surely is told by where the pieces came to rest."""
_NEGLIGIBLE = 0.001
_MOST_ANSWERS = 16


class Rule(NamedTuple):
    evidence: FlickEvidence
    flick: Json


class Ask(NamedTuple):
    evidence: FlickEvidence
    question: Question | None = None
    """None while an earlier one must be answered first."""


class Wait:
    """What comes next will tell."""


class Ignore:
    """It was noise, or did nothing."""


Decision = Rule | Ask | Wait | Ignore


def by_sound(ctx: Context, flick: FlickEvidence, ending: Ending) -> Decision:
    state, turn = ctx.state, ctx.active_turn()
    if state.flicks.pending or state.amendment or turn is None:
        return Ask(replace(flick, doubt=flick.doubt or "heard while a question was open"))
    pressing = not ctx.source.sees_pieces
    if pressing and not (flick.kind or turn.declared or flick.doubt or flick.after_ok):
        return _undeclared(ctx, turn, flick, ending)
    sounds, model = sounds_heard(ctx, flick), sensor_model(ctx)
    declared = flick.kind or turn.declared
    outcomes = _weigh(ctx, turn, flick, ending)
    no_flick = next(outcome.chance for outcome in outcomes if outcome.flick is None)
    best, sure = outcomes[0], ctx.config.sure
    may_rule = declared and model.hears_clacks and not (flick.doubt or flick.after_ok)
    lone = len(sounds) == 1 and not flick.beams_broken
    weak = flick.fetching or (lone and model.is_weak(sounds[0]))
    # A weak sound may be a bump while aiming, so it is not ruled on until a press has followed.
    if may_rule and best.flick and best.chance >= sure and not (weak and ending != "press"):
        return Rule(flick, best.flick)
    if not flick.doubt and (lone or flick.fetching):
        harmless = _is_surely_harmless(ctx, outcomes)
        may_wait = (weak and no_flick >= _WORTH_WAITING) or (may_rule and harmless)
        if ending == "quiet" and may_wait:
            return Wait()
        a_bump = declared and no_flick >= _A_BUMP_WHILE_AIMING
        # After a declaration, a press means that there was a flick, whatever was heard of it.
        owed = declared and ending == "press"
        if weak and not owed and (a_bump or harmless):
            return Ignore()
    return Ask(flick, question_about(ctx, turn, flick, ending, outcomes))


def _undeclared(ctx: Context, turn: ActiveTurn, flick: FlickEvidence, ending: Ending) -> Decision:
    """The players press what was hit, so only a sound that nearly always matters is asked about.

    Any other is held for a press: a mover rings blocks, a shot falls, and a ball is kicked.
    """
    model = sensor_model(ctx)
    sounds = [] if flick.fetching else sounds_heard(ctx, flick)
    clack = not turn.ball and any(s.kind == "C" and not model.is_weak(s) for s in sounds)
    fall = not turn.actions.get("ranged") and any(sound.kind == "F" for sound in sounds)
    # With no sound of a kick, it was a disc that crossed a goal's beam.
    beam = flick.beams_broken and (sounds or not turn.ball)
    if not (clack or fall or beam):
        return Wait() if ending == "quiet" else Ignore()
    if not (clack or fall) and model.hears_clacks:
        best = _whichever_kind(ctx, turn, _weigh(ctx, turn, flick, ending))[0]
        if best.flick and best.chance >= ctx.config.sure:
            return Rule(flick, best.flick)
    return Ask(flick, question_about(ctx, turn, flick, ending))


def _whichever_kind(ctx: Context, turn: ActiveTurn, outcomes: Sequence[Outcome]) -> list[Outcome]:
    """Join those that differ only in the action used up, which is then the one on the screen."""
    game, game_state, shown = ctx.flick_game(), ctx.current()[1].game_state, next_kind(ctx, turn)
    assert game is not None
    alike: dict[Hashable, list[Outcome]] = {}
    for index, each in enumerate(outcomes):
        worth_it = each.flick and each.chance >= _NEGLIGIBLE
        key = game.outcome(game_state, each.flick, False) if worth_it and each.flick else index
        alike.setdefault(key, []).append(each)
    joined = []
    for group in alike.values():
        total = sum(each.chance for each in group)
        as_shown = next((flick for _, flick in group if flick and flick["kind"] == shown), None)
        joined.append(Outcome(total, as_shown or group[0].flick))
    return sorted(joined, key=lambda outcome: -outcome.chance)


def by_camera(ctx: Context, flick: FlickEvidence, ending: Ending, *, may_wait: bool) -> Decision:
    """With `may_wait`, what is unsure is left for a clearer observation to settle."""
    state, turn, camera = ctx.state, ctx.active_turn(), ctx.config.camera
    declared = flick.kind or (turn.declared if turn and not state.flicks.pending else None)
    asking = state.flicks.pending or state.amendment
    if asking or turn is None or flick.seen is None:
        doubt = None if asking or turn else "the camera could not tell whose it was"
        return by_sound(ctx, replace(flick, doubt=flick.doubt or doubt), ending)
    outcomes, paths = camera_outcomes.weigh(ctx, turn, flick)
    left = [kind for kind, count in turn.actions.items() if count]
    if inferred := not declared and (len(left) == 1 or bool(camera and camera.undeclared_is_move)):
        outcomes = _whichever_kind(ctx, turn, outcomes)
    sure, doubted = ctx.config.sure - _SOONER_BY_SIGHT, flick.doubt or flick.after_ok
    if (declared in left or inferred) and outcomes and not doubted:
        if outcomes[0].flick and outcomes[0].chance >= sure:
            return Rule(replace(flick, paths=paths), outcomes[0].flick)
    elif not (declared or doubted) and _chance_of_nothing(ctx, outcomes) >= sure:
        # Nobody need say what kind of flick it was, if it did nothing.
        return Ignore()
    if may_wait:
        return Wait()
    return Ask(flick, question_about(ctx, turn, flick, ending, _with_no_flick(outcomes)))


def question_about(
    ctx: Context,
    turn: ActiveTurn,
    flick: FlickEvidence,
    ending: Ending,
    outcomes: Sequence[Outcome] = (),
) -> Question:
    model = sensor_model(ctx)
    if flick.seen and not outcomes:
        outcomes = _with_no_flick(camera_outcomes.weigh(ctx, turn, flick).outcomes)
    if not outcomes or (model.unproved and not flick.seen):
        expected = model.as_expected() if model.unproved else model
        outcomes = weigh(_impact_evidence(ctx, turn, flick, ending, expected), None)
    again = "asked again after an undo" if flick.again else None
    reason = "; ".join(filter(None, (evidence_in_words(ctx, flick), flick.doubt, again)))
    return Question(tuple(outcome.flick for outcome in outcomes[:_MOST_ANSWERS]), reason)


def evidence_in_words(ctx: Context, flick: FlickEvidence) -> str:
    sounds, broken = sounds_heard(ctx, flick), dict.fromkeys(flick.beams_broken)
    listened = ctx.config.piezos or not flick.seen
    told = [in_words(sounds)] if sounds or (listened and not (broken or flick.presses)) else []
    if flick.tracked and flick.tracked.trust >= _WORTH_TELLING:
        told.insert(0, tracked_in_words(flick.tracked))
    elif flick.seen and (turn := ctx.active_turn()):
        striker = striker_of(turn.actor, flick.kind or turn.declared)
        told.insert(0, seen_in_words(flick.seen, striker))
    return "; ".join(told + [f"{sensor} was crossed" for sensor in broken])


def _with_no_flick(outcomes: Sequence[Outcome]) -> list[Outcome]:
    return [*outcomes, Outcome(0, None)] if outcomes else []


def _chance_of_nothing(ctx: Context, outcomes: Sequence[Outcome]) -> float:
    harmless = (each for each in outcomes if _is_harmless(ctx, each.flick))
    return sum(chance for chance, flick in harmless if flick and not flick.get("gates"))


def _is_surely_harmless(ctx: Context, outcomes: Sequence[Outcome]) -> bool:
    """It stops as soon as the answer is no, since each test applies the rules."""
    at_most = sum(outcome.chance for outcome in outcomes)
    for chance, flick in outcomes:
        if at_most < ctx.config.sure:
            break
        at_most -= chance if flick and not _is_harmless(ctx, flick) else 0
    return at_most >= ctx.config.sure


def _is_harmless(ctx: Context, flick: Json | None) -> bool:
    game = ctx.flick_game()
    return bool(game and flick and game.is_harmless(ctx.current()[1].game_state, flick))


def _weigh(ctx: Context, turn: ActiveTurn, flick: FlickEvidence, ending: Ending) -> list[Outcome]:
    match, head = ctx.current()
    evidence = _impact_evidence(ctx, turn, flick, ending, sensor_model(ctx))

    def effect_of(command: Json | None) -> Hashable:
        return match.game.apply(head.game_state, command)[0] if command else None

    # Applying the rules to every outcome is slow. If the two likeliest end differently and one
    # does harm, the table must ask whatever the rest do, so rough chances are enough.
    rough = weigh(evidence, None)
    likely = [command for chance, command in rough[:2] if chance > 1 - ctx.config.sure]
    harmful = any(command and not _is_harmless(ctx, command) for command in likely)
    return rough if harmful and len(set(map(effect_of, likely))) > 1 else weigh(evidence, effect_of)


def _impact_evidence(
    ctx: Context, turn: ActiveTurn, flick: FlickEvidence, ending: Ending, model: SensorModel
) -> ImpactEvidence:
    head = ctx.current()[1]
    priors = target_priors(turn, (step.command for step in head.lineage()))
    declared, sounds = flick.kind or turn.declared, sounds_heard(ctx, flick)
    beams = {name: beam for name, beam in ctx.config.beams.items() if name not in ctx.state.down}
    broken = [beams[sensor] for sensor in flick.beams_broken if sensor in beams]
    return ImpactEvidence(
        turn, declared, sounds, ending, model, priors, flick.fetching, broken, beams.values()
    )
