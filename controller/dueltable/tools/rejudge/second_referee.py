"""The real referee, with other settings, listening from one checkpoint of the real match."""

from collections.abc import Iterable
from dataclasses import replace

from dueltable.referee.calibration.rates import Calibration
from dueltable.table.config import TableConfig
from dueltable.table.context import Context
from dueltable.table.flick_machine import ButtonMoved, DataLost, Emptied, FlickState
from dueltable.table.flicks import declarations, judge, rulings, sources
from dueltable.table.state import Cursor, MatchInfo, Step, TableState
from dueltable.table.trace import CameraFlick, Checkpoint, Verdict, WindowInput
from dueltable.tools.rejudge.settings import Settings


class SecondReferee:
    def __init__(self, match: MatchInfo, head: Step, checkpoint: Checkpoint, settings: Settings):
        """`checkpoint` is whole."""
        assert checkpoint.config is not None
        self.verdicts: list[Verdict] = []
        self._head, self._settings = head, settings
        self._pressed = False
        self.told = False
        """Whether the players' presses told a flick before this referee had ruled on it."""
        config: TableConfig = settings.config(checkpoint.config)
        knocks, held = (
            settings.heard(config, group)
            for group in (checkpoint.window.knocks, checkpoint.window.held)
        )
        state = TableState(
            epoch="rejudged",
            salt="",
            match=match,
            head=head,
            flicks=FlickState(replace(checkpoint.window, knocks=knocks, held=held)),
            calibration=settings.calibration or checkpoint.calibration or Calibration(),
            terrain=checkpoint.terrain,
            tally_chosen=checkpoint.tally_chosen,
            tier="impact",
        )
        self._ctx = Context(config, state, sources.SOURCES)

    def follow(self, given: WindowInput) -> None:
        ctx, state = self._ctx, self._ctx.state
        state.now = given.now
        state.cursors = (Cursor("recording", 0, heard_to=given.heard_to, down=given.down or ()),)
        ctx.on(DataLost(given.lost_at))
        window = state.flicks.window
        # A window that is due when the real one was closes when that did, not a tick sooner.
        if given.kind == "quiet" or (window.knocks and window.end + ctx.config.settle != given.due):
            sources.time_passes(ctx)
            self._collect()
        self._pressed = given.kind in ("press", "hit")
        if given.kind == "press":
            self._close()
        elif given.kind == "hit":
            self.told = True
            ctx.on(Emptied())
        elif given.kind == "touch" and given.t is not None:
            ctx.on(ButtonMoved(given.t))
        elif given.sensor and given.t is not None and given.peak:
            if self._settings.hears(ctx.config, given.sensor, given.peak):
                sources.knock(ctx, given.sensor, given.t, given.peak)
            self._collect()

    def judge_seen(self, seen: CameraFlick) -> None:
        """With a table file that has no camera, the same flick is judged by sound."""
        ctx, state = self._ctx, self._ctx.state
        state.now = seen.now
        state.cursors = (Cursor("recording", 0, down=seen.down or ()),)
        flick = replace(seen.flick, knocks=self._settings.heard(ctx.config, seen.flick.knocks))
        flick = flick if ctx.config.camera else replace(flick, seen=None)
        rulings.carry_out(ctx, judge.by_camera(ctx, flick, seen.ending, may_wait=False))
        self._collect()

    def finish(self, later: Iterable[WindowInput]) -> None:
        """The real referee has spoken. Listen on until this one does, or a press makes it."""
        for given in later:
            window = self._ctx.state.flicks.window
            if self.verdicts or self._pressed or not window.knocks:
                break
            if given.t is not None and given.t - window.end > self._ctx.config.settle:
                break
            self.follow(given)
        if not (self.verdicts or self._pressed) and self._ctx.state.flicks.window.knocks:
            self._ctx.source.close(self._ctx, "quiet")
            self._collect()
        if not (self.verdicts or self._pressed):
            self._close()

    def _close(self) -> None:
        ctx, window = self._ctx, self._ctx.state.flicks.window
        turn = ctx.active_turn()
        declared = turn and (turn.declared or declarations.is_open(ctx)) and not self.verdicts
        if window.knocks or window.held or declared:
            ctx.source.close(ctx, "press")
            self._collect()

    def _collect(self) -> None:
        """Then go back to the match as it really stood, so that no verdict colours the next."""
        ctx, state = self._ctx, self._ctx.state
        self.verdicts += [entry for entry in ctx.trace if isinstance(entry, Verdict)]
        ctx.trace.clear()
        state.head, state.flicks = self._head, FlickState(state.flicks.window)
