"""The one step that the daemon, the simulator and `replay` all take.

It is pure: the state passed in is never changed, and a refused input gives that same state back.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dueltable.games.protocol import Event
from dueltable.messages.errors import Refusal, quote, suggest
from dueltable.messages.readings import Heard, Reading
from dueltable.messages.wire import Json
from dueltable.referee.sight.watch import Watch
from dueltable.table import (
    bots,
    commands,
    judging,
    listening,
    panel,
    peeking,
    prompting,
    sources,
    surveying,
    watching,
)
from dueltable.table.chart import chart_of
from dueltable.table.condition import tier_of, warnings_of
from dueltable.table.layout import Layout
from dueltable.table.state import Step, TableState
from dueltable.table.trail import Mark, standing
from dueltable.table.triggers import pass_on
from dueltable.table.work import Work


@dataclass(frozen=True, slots=True)
class Command:
    body: Json


@dataclass(frozen=True, slots=True)
class Felt:
    device: str
    reading: Reading


@dataclass(frozen=True, slots=True)
class Tick:
    pass


@dataclass(frozen=True, slots=True)
class Opened:
    """The first input of each run."""


Input = Command | Felt | Heard | Tick | Opened


class Stepped(NamedTuple):
    state: TableState
    events: Sequence[Event] = ()
    steps: Sequence[Step] = ()
    refusal: Refusal | None = None
    repeated: bool = False
    """The input was a reading that had been counted already."""
    trail: Sequence[Mark] = ()


def step(layout: Layout, state: TableState, given: Input, now: float) -> Stepped:
    work = Work(layout, state.copy())
    work.state.now = max(now, state.now)
    try:
        if isinstance(given, Command):
            commands.obey(work, given.body)
            _conclude(work, state, always=True)
            return Stepped(work.state, work.events, work.steps, trail=work.trail)
        released = _release_readings(work, given)
        if released is None:
            return Stepped(state, repeated=True)
        before = state
        for timed in released:
            _use(work, timed)
            _conclude(work, before)
            before = work.state.copy()
        listening.time_passes(work)
        panel.time_passes(work)
        peeking.time_passes(work)
        _conclude(work, before, afresh=isinstance(given, Opened))
        # Never on a command, so a script replays with only the bots' steps that it holds.
        if work.state.bot_due is not None and isinstance(given, Tick | Heard):
            before = work.state.copy()
            bots.time_passes(work)
            _conclude(work, before)
    except Refusal as refusal:
        return Stepped(state, refusal=refusal)
    return Stepped(work.state, work.events, work.steps, trail=work.trail)


def awaits_time(state: TableState) -> bool:
    """Whether a Tick is wanted soon."""
    if (state.tier == "camera" and state.watch.due is not None) or state.watch.pressed:
        return True
    return bool(state.held_back or state.window.knocks or state.bot_due is not None or state.peek)


def _release_readings(work: Work, given: Input) -> list[sources.Timed] | None:
    if isinstance(given, Felt):
        return sources.take(work, given.device, given.reading)
    if isinstance(given, Heard):
        return sources.hear(work, given)
    if isinstance(given, Opened):
        sources.restart(work)
        if work.layout.camera is None and work.state.watch.condition:
            work.state.watch, work.state.tier = Watch(), "impact"
        if not work.state.unfinished:
            # A web server that is still there says them again.
            work.state.phones = ()
        work.state.held_back = work.state.peek = work.state.bot_due = None
    return sources.time_passes(work)


def _use(work: Work, timed: sources.Timed) -> None:
    """A reading that makes no sense is still acknowledged, or its source would stall on it."""
    device, reading, t = timed
    layout = work.layout
    if reading.sight is not None:
        if layout.camera:
            watching.see(work, reading.sight, t)
        return
    if device in layout.roles:
        if device not in layout.bridged and device not in work.state.sensors_heard:
            work.state.sensors_heard += (device,)
        if reading.value and not any(device in cursor.faulty for cursor in work.state.cursors):
            listening.knock(work, device, t, reading.value)
            pass_on(work, device, t, reading.value)
    elif device not in layout.panel_seats:
        advice = suggest(device, [*layout.roles, *layout.panel_seats])
        work.notice(f"The table file has no sensor or panel {quote(device)}. {advice}")
    elif reading.button is None:
        work.notice(f'A reading from panel {quote(device)} needs a "button".')
    else:
        untouched, events, steps = work.state.copy(), len(work.events), len(work.steps)
        marks = len(work.trail)
        try:
            panel.button_changed(work, device, reading.button, reading, t)
        except Refusal as refusal:
            work.state, work.pressed_at = untouched, None
            del work.events[events:], work.steps[steps:], work.trail[marks:]
            work.notice(refusal.message)


def _conclude(
    work: Work, before: TableState, *, always: bool = False, afresh: bool = False
) -> None:
    """Bring the question, the prompts and `seq` up to date with what changed."""
    state = work.state
    if work.layout.camera:
        state.tier = tier_of(work)
    judging.ask_next(work)
    surveying.answer_the_rules(work)
    work.trail += standing(work.layout, state, before, afresh)
    same, turned, work.turned = _same_grounds(state, before), work.turned, None
    if same and turned and turned in state.places:
        prompting.refresh_page(work, turned)
    elif same and state.paths is before.paths and not (always or afresh or work.answered):
        return
    else:
        state.tier = tier_of(work)
        state.warnings = warnings_of(work)
        if (chart := chart_of(work)) != state.chart:
            state.chart = chart
        prompting.refresh(work, match_moved=state.head is not before.head)
    work.answered.clear()
    # Turning the pages of a secret choice must not show, even as a count.
    if _visible(state) != _visible(before) or (always and state.prompts == before.prompts):
        state.seq += 1


def _same_grounds(state: TableState, before: TableState) -> bool:
    return (
        state.head is before.head
        and state.waiting is before.waiting
        and state.tier == before.tier
        and state.window.held == before.window.held
        and state.terrain is before.terrain
        and state.watch is before.watch
        and (state.tier != "camera" or state.window.ahead == before.window.ahead)
        and state.amendment is before.amendment
        and state.correcting == before.correcting
        and state.paused == before.paused
        and state.peek is before.peek
        and state.at_panel == before.at_panel
        and state.down == before.down
        and state.dropped is before.dropped
        and state.sensors_heard is before.sensors_heard
        and (state.recovery is None or state.recovery in state.warnings)
    )


def _visible(state: TableState) -> tuple[object, ...]:
    prompts = [prompt.id for prompt in state.prompts if not prompt.secret]
    secrecy = state.awaited, state.at_panel, state.peek and state.peek.seat, state.phones
    condition = state.tier, state.warnings, state.chart
    return state.head, prompts, secrecy, condition, state.paused, state.redo
