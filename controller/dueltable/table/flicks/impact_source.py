"""Evidence from piezos and beams: a flick is over when the table has been quiet for a moment."""

from dueltable.games.protocol import Event
from dueltable.messages.observations import Observation
from dueltable.messages.wire import Json
from dueltable.referee.evidence import FlickEvidence
from dueltable.referee.impact.outcomes import Ending
from dueltable.referee.sounds import Knock
from dueltable.table.context import Context
from dueltable.table.flick_machine import DataLost, Emptied, Knocked, TraysEmptied
from dueltable.table.flicks import entries, judge, rulings
from dueltable.table.state import TableState
from dueltable.table.trace import window_input

FRESH_SECONDS = 1.5
"""At a press, a source heard this lately is taken to be listening still."""
LATE_SECONDS = 1.0
HELD_SECONDS = 5.0
"""A press any later is about another flick, which made no sound."""


class ImpactSource:
    detects_flicks = True
    sees_pieces = False

    def observe(self, ctx: Context, observation: Observation, t: float) -> None:
        pass

    def hear(self, ctx: Context, knock: Knock) -> None:
        state = ctx.state
        if entries.takes(ctx, knock):
            return
        window = state.flicks.window
        if window.knocks and knock.t - window.end > ctx.config.settle:
            self.close(ctx, "quiet")
            rulings.ask_next(ctx)
            window = state.flicks.window
        if ctx.active_turn() is None or knock.t < window.turn_began:
            ctx.on(TraysEmptied([knock.sensor]))
            return
        if not window.knocks:
            ctx.events.append(Event("listening"))
        ctx.on(Knocked(knock))
        if state.now - knock.t > LATE_SECONDS:
            ctx.on(DataLost(state.now))
        if state.flicks.window.overlong:
            self.close(ctx, "press")

    def time_passes(self, ctx: Context) -> None:
        state, window = ctx.state, ctx.state.flicks.window
        if window.presses:
            self.close(ctx, "press")
        elif not window.knocks or state.flicks.entry:
            return
        elif ctx.active_turn() is None and not state.flicks.pending:
            ctx.on(Emptied())
        elif state.heard_until >= window.end + ctx.config.settle:
            ctx.trace.append(window_input(ctx.config, state, "quiet"))
            self.close(ctx, "quiet")

    def has_evidence(self, state: TableState) -> bool:
        return False

    def awaits_evidence(self, state: TableState) -> bool:
        return False

    def defers(self, ctx: Context, kind: str | None) -> bool:
        return False

    def close(self, ctx: Context, ending: Ending) -> None:
        state, window = ctx.state, ctx.state.flicks.window
        if ending == "press":
            ctx.trace.append(window_input(ctx.config, state, "hit" if window.presses else "press"))
        entries.close(ctx)
        if window.presses:
            recent = window.held and window.pressed_at - window.held[-1].t < HELD_SECONDS
            entries.begin(ctx, window.evidence(window.knocks or (window.held if recent else ())))
            return
        if window.held and window.knocks:
            _judge(ctx, window.held, "next")
            if ctx.active_turn() is None:
                return
        if ending == "press" and state.heard_until < state.now - FRESH_SECONDS:
            ctx.on(DataLost(state.now))
        _judge(ctx, window.knocks or window.held, ending)

    def after_ruling(self, ctx: Context, evidence: FlickEvidence, actor: str, flick: Json) -> None:
        pass

    def measure(self, ctx: Context) -> None:
        pass


class ButtonSource(ImpactSource):
    """The players tell everything. A piezo that was given up for dead is heard if it rings."""

    detects_flicks = False


def _judge(ctx: Context, knocks: tuple[Knock, ...], ending: Ending) -> None:
    decision = judge.by_sound(ctx, ctx.state.flicks.window.evidence(knocks), ending)
    if isinstance(decision, judge.Wait):
        ctx.on(Emptied(held=knocks))
    elif not rulings.carry_out(ctx, decision):
        ctx.on(TraysEmptied([knock.sensor for knock in knocks]))
