"""Acts on the referee's decisions and the players' answers, as commands to the match."""

from dataclasses import replace

from dueltable.errors import Refusal
from dueltable.games.flicking import ActiveTurn
from dueltable.games.protocol import Event
from dueltable.messages.wire import Json
from dueltable.referee.evidence import FlickEvidence
from dueltable.table.context import Context
from dueltable.table.flick_machine import (
    MOST_PENDING,
    Answered,
    Asked,
    Declared,
    Dismissed,
    Emptied,
    PassedOn,
    Question,
    Queued,
    Ruled,
    TraysLoaded,
)
from dueltable.table.flicks import interpretation, judge
from dueltable.table.flicks.learning import learn, sounds_heard
from dueltable.table.match import timeline
from dueltable.table.match.traps import with_trap
from dueltable.table.trace import Verdict

TOO_MANY = "Too many flicks are waiting for an answer: that one was not kept."


def carry_out(ctx: Context, decision: judge.Decision) -> bool:
    """Close the window. False if it held no flick, which uses up no declaration."""
    state = ctx.state
    ctx.on(Emptied())
    match decision:
        case judge.Rule(evidence, flick):
            ctx.on(Declared(None))
            play(ctx, evidence, flick, by="referee")
            ctx.trace.append(Verdict("ruled", state.now, evidence.knocks, flick))
            return True
        case judge.Ask() if len(state.flicks.pending) >= MOST_PENDING:
            ctx.notice(TOO_MANY)
        case judge.Ask(evidence, question):
            ctx.on(Declared(None), Queued(evidence))
            if question:
                _ask(ctx, question)
            likeliest = question.flicks[0] if question else None
            ctx.trace.append(Verdict("asked", state.now, evidence.knocks, likeliest))
            return True
    return False


def _ask(ctx: Context, question: Question) -> None:
    ctx.on(Asked(question))
    ctx.events.append(Event("question"))


def ask_next(ctx: Context) -> None:
    """Keep a question open for as long as a flick is pending, and then catch up on declarations."""
    state, flicks = ctx.state, ctx.state.flicks
    kind = flicks.window.ahead
    if flicks.entry or not (flicks.pending or kind):
        return
    turn = ctx.active_turn()
    playable = turn and turn.actions.get(kind or "")
    if not state.unfinished:
        timeline.clear_flicks(ctx)
    elif flicks.pending:
        if turn and flicks.question is None and flicks.pending[0].presses:
            _ask_about_presses(ctx, turn, flicks.pending[0])
        elif turn and flicks.question is None:
            first = flicks.pending[0]
            _ask(ctx, judge.question_about(ctx, turn, first, "quiet" if first.knocks else "press"))
    elif state.amendment:
        return
    elif playable:
        timeline.play(ctx, {"do": "declare", "kind": kind})
        ctx.on(Declared(flicks.window.declared_at))
    elif not ctx.source.sees_pieces:
        # With a camera, it stands for whichever disc is flicked next.
        ctx.on(Declared(None))


def _ask_about_presses(ctx: Context, turn: ActiveTurn, evidence: FlickEvidence) -> None:
    """Those that waited behind another question may need none of their own."""
    try:
        flicks = interpretation.flicks_meant(ctx, turn, evidence)
        if not interpretation.is_certain(flicks):
            _ask(ctx, Question(tuple(flicks), judge.evidence_in_words(ctx, evidence)))
            return
        play(ctx, evidence, flicks[0], by="players")
    except Refusal as refusal:
        ctx.notice(f"A press did not count. {refusal.message}")
    ctx.on(Answered())
    ask_next(ctx)


def answer(ctx: Context, command: Json) -> None:
    """The players say what the first pending flick was."""
    evidence = ctx.state.flicks.pending[0]
    if "kind" not in command and evidence.kind:
        command = command | {"kind": evidence.kind}
    play(ctx, evidence, command, by="players")
    ctx.on(Answered())


def dismiss(ctx: Context) -> None:
    """The players say that the first pending flick was none."""
    state, evidence, turn = ctx.state, ctx.state.flicks.pending[0], ctx.active_turn()
    ctx.on(Dismissed(state.now))
    window = state.flicks.window
    if turn and turn.declared and window.declared_at is None and not state.flicks.pending:
        # The declared flick is still to come, and may make no sound.
        ctx.on(Declared(state.now, window.ahead))
    if not (evidence.doubt or evidence.presses):
        state.calibration = state.calibration.after_noise(sounds_heard(ctx, evidence))


def pass_to_next_player(ctx: Context, disc: str | None) -> None:
    """The players say that the turn had ended before the first pending flick was made.

    With `disc`, it was no flick: the next player pressed that number to choose it.
    """
    if disc:
        ctx.on(Answered())
        timeline.play(ctx, {"do": "end-turn"})
        timeline.play(ctx, {"do": "activate", "disc": disc})
        return
    turn = ctx.active_turn()
    kind = ctx.state.flicks.pending[0].kind or (turn.declared if turn else None)
    timeline.play(ctx, {"do": "end-turn"})
    ctx.on(PassedOn(kind))


def play(
    ctx: Context, evidence: FlickEvidence, flick: Json, by: str, *, learns: bool = True
) -> None:
    turn = ctx.active_turn()
    ruled = {"by": by, "reason": judge.evidence_in_words(ctx, evidence)}
    evidence = replace(evidence, kind=evidence.kind or (turn.declared if turn else None))
    heard_by = {sound.sensor for sound in sounds_heard(ctx, evidence)}
    timeline.play(ctx, with_trap(ctx.current()[0].setup, flick, heard_by), evidence, ruled)
    ctx.on(Ruled(ctx.state.now))
    if flick.get("fell") or evidence.presses:
        ctx.on(TraysLoaded({k.sensor: k.t for k in evidence.knocks if k.kind == "F"}))
    ctx.source.after_ruling(ctx, evidence, turn.actor if turn else "", flick)
    if turn and learns:
        learn(ctx, evidence, flick, turn.vague_kinds)
