"""What MOVE, ATTACK and OK do to the open flick."""

from dataclasses import replace

from dueltable.errors import Refusal
from dueltable.games.flicking import as_flick_game
from dueltable.games.protocol import Event
from dueltable.table.context import Context
from dueltable.table.flick_machine import (
    Declared,
    MatchMoved,
    Phase,
    Queued,
    Reruling,
    RerulingOffered,
)
from dueltable.table.flicks import entries, judge, rulings
from dueltable.table.match import timeline
from dueltable.table.state import Step

CHANGE_OF_MIND_SECONDS = 1.5
"""Nobody aims and flicks this soon, so a second declaration replaces the first."""
JUST_AFTER_SECONDS = 20.0
"""After a ruling, in which a declaration of the other kind may be a correction."""
RERULING_SECONDS, BLIND_RERULING_SECONDS = 6.0, 2.0
"""Without a camera, a later press may declare the flick after one that made no sound."""
DOUBLE_TAP_SECONDS = 0.4


def is_open(ctx: Context) -> bool:
    """Whether a flick may have been made that has not been judged."""
    return ctx.state.flicks.window.phase is not Phase.IDLE or ctx.source.has_evidence(ctx.state)


def declare(ctx: Context, kind: str) -> None:
    """MOVE or ATTACK: the flick before it is over, and another is coming."""
    entries.close(ctx)
    rulings.ask_next(ctx)
    if not (ctx.active_turn() or (ctx.source.sees_pieces and ctx.flick_game())):
        ctx.notice("That turn is over.")
    elif not ctx.source.defers(ctx, kind):
        declare_now(ctx, kind)


def declare_now(ctx: Context, kind: str) -> None:
    state, source, turn = ctx.state, ctx.source, ctx.active_turn()
    window, head = state.flicks.window, ctx.current()[1]
    since = window.declared_at
    hasty = since is not None and state.now - since < CHANGE_OF_MIND_SECONDS
    changed_mind = hasty and window.phase is Phase.DECLARED and not source.has_evidence(state)
    if is_open(ctx):
        if not changed_mind:
            source.close(ctx, "press")
    elif turn and turn.declared and not (source.detects_flicks or state.flicks.pending):
        timeline.play(ctx, {"do": "flick", "kind": turn.declared})
    ctx.on(Declared(state.now if source.detects_flicks else None, kind))
    rulings.ask_next(ctx)
    just_after = state.now - window.ruled_at < JUST_AFTER_SECONDS
    if just_after and ctx.current()[1].parent is head and _could_have_been(ctx, head, kind):
        ctx.on(RerulingOffered(Reruling(kind, state.now)))


def _could_have_been(ctx: Context, step: Step, kind: str) -> bool:
    """Whether it is a flick that touched something, ruled as the other kind."""
    game, flick = ctx.flick_game(), step.command
    if not (game and step.evidence and step.parent and flick["do"] == "flick"):
        return False
    turn = game.active_turn(step.parent.game_state)
    other_kind = (flick["kind"] == "move") != (kind == "move")
    return bool(turn and turn.actions.get(kind) and other_kind and flick.get("contacts"))


def rule_again(ctx: Context) -> None:
    state, offer, flick = ctx.state, ctx.state.flicks.reruling, ctx.current()[1].parent
    if offer is None or flick is None or flick.evidence is None:
        raise Refusal("no-flick", "No flick is offered to be ruled on again.")
    if (ctx.pressed_at or float("inf")) - offer.since < DOUBLE_TAP_SECONDS:
        return
    evidence = replace(flick.evidence, kind=offer.kind, ruled=None)
    state.head = flick.parent
    ctx.on(MatchMoved(), Declared(None))
    ctx.events.append(Event("amend", "Corrected: the last flick is ruled on again"))
    traced = len(ctx.trace)
    if evidence.presses:
        ctx.on(Queued(evidence, first=True))
    elif evidence.seen:
        rulings.carry_out(ctx, judge.by_camera(ctx, evidence, "press", may_wait=False))
    else:
        rulings.carry_out(ctx, judge.by_sound(ctx, evidence, "press"))
    # To `rejudge` this is the players' correction of the first verdict, and no verdict itself.
    del ctx.trace[traced:]


def time_passes(ctx: Context) -> None:
    state, offer = ctx.state, ctx.state.flicks.reruling
    lasts = RERULING_SECONDS if ctx.source.sees_pieces else BLIND_RERULING_SECONDS
    if offer and (state.flicks.pending or state.now - offer.since > lasts):
        ctx.on(RerulingOffered(None))


def finish(ctx: Context) -> None:
    """OK: it closes an open flick, and otherwise ends the turn. After presses it does both."""
    if ctx.state.flicks.entry and not _close_entry(ctx):
        return
    if not ctx.source.defers(ctx, None):
        finish_now(ctx)


def _close_entry(ctx: Context) -> bool:
    """Whether the turn in which it was made is still to be ended."""
    game, base = ctx.current()[0].game, entries.base_of(ctx)
    before, now = as_flick_game(game), ctx.active_turn()
    was = before.active_turn(base.game_state) if before else None
    goes_on = bool(was and now and was.actor == now.actor)
    entries.close(ctx, turn_ends=goes_on)
    return goes_on and not ctx.state.flicks.pending


def finish_now(ctx: Context) -> None:
    state, head = ctx.state, ctx.state.head
    if is_open(ctx):
        ctx.source.close(ctx, "press")
    if state.head is head and not state.flicks.pending:
        timeline.play(ctx, {"do": "end-turn"})
