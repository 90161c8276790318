"""What MOVE, ATTACK and OK do to the open flick."""

from dueltable.table.context import Context
from dueltable.table.flick_machine import Declared, Phase
from dueltable.table.flicks import rulings
from dueltable.table.match import timeline

CHANGE_OF_MIND_SECONDS = 1.5
"""Nobody aims and flicks this soon, so a second declaration replaces the first."""


def is_open(ctx: Context) -> bool:
    """Whether a flick may have been made that has not been judged."""
    return ctx.state.flicks.window.phase is not Phase.IDLE or ctx.source.has_evidence(ctx.state)


def declare(ctx: Context, kind: str) -> None:
    """MOVE or ATTACK: the flick before it is over, and another is coming."""
    if not ctx.source.defers(ctx, kind):
        declare_now(ctx, kind)


def declare_now(ctx: Context, kind: str) -> None:
    state, source, turn = ctx.state, ctx.source, ctx.active_turn()
    window = state.flicks.window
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


def finish(ctx: Context) -> None:
    """OK: it closes an open flick, and otherwise ends the turn."""
    if not ctx.source.defers(ctx, None):
        finish_now(ctx)


def finish_now(ctx: Context) -> None:
    state, head = ctx.state, ctx.state.head
    if is_open(ctx):
        ctx.source.close(ctx, "press")
    if state.head is head and not state.flicks.pending:
        timeline.play(ctx, {"do": "end-turn"})
