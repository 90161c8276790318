"""The one step that the daemon, the simulator and `replay` all take.

It is pure: the state passed in is never changed, and a refused input gives that same state back.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dueltable.errors import Refusal, quote, suggest
from dueltable.games.protocol import Event
from dueltable.messages.readings import Heard, Reading
from dueltable.messages.wire import Json
from dueltable.table import idle, lessons, regulars
from dueltable.table.camera_state import CameraState
from dueltable.table.config import TableConfig
from dueltable.table.context import Context
from dueltable.table.flicks import rulings, sources
from dueltable.table.flicks.live_map import map_of
from dueltable.table.inputs import panel, peeking, readings, senders
from dueltable.table.inputs.triggers import pass_on
from dueltable.table.match import bots
from dueltable.table.prompts import open_prompts, players, table_menu
from dueltable.table.state import Step, TableState
from dueltable.table.trace import TraceEntry, checkpoint
from dueltable.table.warnings import warnings_of


@dataclass(frozen=True, slots=True)
class Command:
    body: Json


@dataclass(frozen=True, slots=True)
class DeviceReading:
    device: str
    reading: Reading


@dataclass(frozen=True, slots=True)
class Tick:
    pass


@dataclass(frozen=True, slots=True)
class Opened:
    """The first input of each run."""


Input = (
    Command | DeviceReading | Heard | Tick | Opened | table_menu.MenuAnswer | regulars.StoredPlayers
)


class Stepped(NamedTuple):
    state: TableState
    events: Sequence[Event] = ()
    steps: Sequence[Step] = ()
    refusal: Refusal | None = None
    repeated: bool = False
    """The input was a reading that had been counted already."""
    trace: Sequence[TraceEntry] = ()


def step(config: TableConfig, state: TableState, given: Input, now: float) -> Stepped:
    ctx = Context(config, state.copy(), sources.SOURCES)
    ctx.state.now = max(now, state.now)
    try:
        if isinstance(given, table_menu.MenuAnswer):
            table_menu.take_answer(ctx, given)
            _update_prompts(ctx, state)
            return Stepped(ctx.state, ctx.events, ctx.steps, trace=ctx.trace)
        if isinstance(given, regulars.StoredPlayers):
            ctx.state.regulars = regulars.listed(*state.regulars, *given.names)
            _update_prompts(ctx, state)
            return Stepped(ctx.state)
        if isinstance(given, Command):
            senders.handle(ctx, given.body)
            _update_prompts(ctx, state, always=True)
            return Stepped(ctx.state, ctx.events, ctx.steps, trace=ctx.trace)
        released = _release_readings(ctx, given)
        if released is None:
            return Stepped(state, repeated=True)
        before = state
        for timed in released:
            _take_reading(ctx, timed)
            _update_prompts(ctx, before)
            before = ctx.state.copy()
        sources.time_passes(ctx)
        panel.time_passes(ctx)
        peeking.time_passes(ctx)
        idle.time_passes(ctx.state)
        _update_prompts(ctx, before, afresh=isinstance(given, Opened))
        # Never on a command, so a script replays with only the bots' steps that it holds.
        if ctx.state.bot_due is not None and isinstance(given, Tick | Heard):
            before = ctx.state.copy()
            bots.time_passes(ctx)
            _update_prompts(ctx, before)
    except Refusal as refusal:
        return Stepped(state, refusal=refusal)
    return Stepped(ctx.state, ctx.events, ctx.steps, trace=ctx.trace)


def awaits_time(state: TableState) -> bool:
    """Whether a Tick is wanted soon."""
    if sources.SOURCES[state.tier].has_evidence(state) or state.camera.pressed:
        return True
    flicks = state.flicks
    open_flick = flicks.window.knocks or flicks.window.presses or flicks.entry or flicks.reruling
    return bool(state.back_button or open_flick or state.bot_due is not None or state.peek)


def _release_readings(ctx: Context, given: Input) -> list[readings.Timed] | None:
    if isinstance(given, DeviceReading):
        return readings.take(ctx, given.device, given.reading)
    if isinstance(given, Heard):
        return readings.hear(ctx, given)
    if isinstance(given, Opened):
        readings.restart(ctx)
        table_menu.close(ctx.state)  # Or a shutdown would be carried out again.
        if ctx.config.camera is None and ctx.state.camera.condition:
            ctx.state.camera, ctx.state.tier = CameraState(), "impact"
        if not ctx.state.unfinished:
            # A web server that is still there says them again.
            ctx.state.phones = ()
        ctx.state.back_button = ctx.state.peek = ctx.state.bot_due = None
    return readings.time_passes(ctx)


def _take_reading(ctx: Context, timed: readings.Timed) -> None:
    """A reading that makes no sense is still acknowledged, or its source would stall on it."""
    device, reading, t = timed
    config = ctx.config
    if ctx.state.closing:
        return
    if reading.sight is not None:
        if config.camera:
            sources.observe(ctx, reading.sight, t)
        return
    if device in config.roles:
        if device not in config.bridged and device not in ctx.state.sensors_heard:
            ctx.state.sensors_heard += (device,)
        if reading.value and not any(device in cursor.faulty for cursor in ctx.state.cursors):
            sources.knock(ctx, device, t, reading.value)
            pass_on(ctx, device, t, reading.value)
    elif device not in config.panel_seats:
        advice = suggest(device, [*config.roles, *config.panel_seats])
        ctx.notice(f"The table file has no sensor or panel {quote(device)}. {advice}")
    elif reading.button is None and reading.disc is None and reading.text is None:
        ctx.notice(f'A reading from panel {quote(device)} needs a "button".')
    else:
        untouched, events, steps = ctx.state.copy(), len(ctx.events), len(ctx.steps)
        marks = len(ctx.trace)
        try:
            if reading.button:
                panel.button_changed(ctx, device, reading.button, reading, t)
            elif reading.disc and reading.value:
                panel.tile_touched(ctx, device, reading.disc, t)
            elif reading.text:
                players.type_text(ctx, {"text": reading.text})
        except Refusal as refusal:
            ctx.state, ctx.pressed_at = untouched, None
            del ctx.events[events:], ctx.steps[steps:], ctx.trace[marks:]
            ctx.notice(refusal.message)


def _update_prompts(
    ctx: Context, before: TableState, *, always: bool = False, afresh: bool = False
) -> None:
    """Bring the question, the prompts and `seq` up to date with what changed."""
    state = ctx.state
    table_menu.close_if_play_went_on(state, before)
    players.close_if_play_went_on(state, before)
    if ctx.config.camera:
        state.tier = sources.tier_of(ctx)
    rulings.ask_next(ctx)
    ctx.source.measure(ctx)
    ctx.trace += checkpoint(ctx.config, state, before, afresh)
    same, turned, ctx.turned = state.shows_the_same_as(before), ctx.turned, None
    # A repair of the journal sets its warning between steps, so `before` has it too.
    same &= state.recovery in (None, *state.warnings)
    if same and turned and turned in state.places:
        open_prompts.refresh_page(ctx, turned)
    elif same and state.paths is before.paths and not (always or afresh or ctx.answered):
        return
    else:
        state.tier = sources.tier_of(ctx)
        state.warnings = warnings_of(ctx)
        lessons.follow(ctx, before)
        open_prompts.refresh(ctx, match_moved=state.head is not before.head)
        if (live_map := map_of(ctx)) != state.live_map:
            state.live_map = live_map
    ctx.answered.clear()
    # Turning the pages of a secret choice must not show, even as a count.
    if _visible(state) != _visible(before) or (always and state.prompts == before.prompts):
        state.seq += 1


def _visible(state: TableState) -> tuple[object, ...]:
    prompts = [prompt.id for prompt in state.prompts if not prompt.secret]
    secrecy = state.awaited, state.at_panel, state.peek and state.peek.seat, state.phones
    condition = state.tier, state.warnings, state.live_map
    settings = state.idle, state.regulars, state.shelved, state.volume, state.names
    told = state.speech, state.teaching.on, state.teaching.showing
    return state.head, prompts, secrecy, condition, state.paused, state.redo, settings, told
