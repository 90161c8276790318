"""Counts each reading once and in order, and keeps track of how far each source has been heard."""

from dataclasses import replace
from typing import NamedTuple

from dueltable.messages.observations import CAMERA
from dueltable.messages.readings import BRIDGE, Heard, Reading
from dueltable.table.context import Context
from dueltable.table.flick_machine import NEVER, DataLost, SensorsFailed
from dueltable.table.match import dropped_presses
from dueltable.table.state import SILENT_SECONDS, Cursor, TableState

GAP_WAIT_SECONDS = 5.0
MOST_CURSORS = 32
MOST_EARLY = 200
_DRIFT = 2e-4
"""How fast two honest clocks may part."""
_MOST_AHEAD_SECONDS = 2.0
_JUMP_SECONDS = 0.3
_STEADY_WITHIN_SECONDS, _STEADY_FOR_SECONDS = 0.1, 0.7


class Timed(NamedTuple):
    device: str
    reading: Reading
    t: float
    """On the table's clock."""


def take(ctx: Context, device: str, reading: Reading) -> list[Timed] | None:
    """The readings that may now be used, in order. None for one that was seen before."""
    now = ctx.state.now
    if reading.source is None or reading.boot is None or reading.seq is None:
        return [Timed(device, reading, now)]
    cursor = _cursor(ctx, reading.source, reading.boot)
    if reading.seq == 0 and not cursor.began:
        cursor = replace(cursor, acked=-1)
    early = {held.seq for _, held in cursor.early}
    if reading.seq <= cursor.acked or reading.seq in early or reading.seq in cursor.taken:
        return None
    if len(early) >= MOST_EARLY and reading.seq != cursor.acked + 1:
        return None
    # A release is left out because some devices date it ahead, along with its press.
    if reading.t is not None and (reading.value or cursor.offset is None):
        cursor = _sync_clock(ctx, cursor, reading.t if reading.sent is None else reading.sent)
    since = cursor.early_since if cursor.early else now
    return _release(
        ctx,
        replace(cursor, began=True, early=(*cursor.early, (device, reading)), early_since=since),
    )


def hear(ctx: Context, heard: Heard) -> list[Timed]:
    state = ctx.state
    cursor = _sync_clock(ctx, _cursor(ctx, heard.source, heard.boot), heard.sent)
    offset = cursor.offset
    assert offset is not None
    restarted = any(
        other.source == heard.source
        and other.boot != heard.boot
        and (other.heard_to is not None or other.down)
        for other in state.cursors
    )
    if restarted:
        state.cursors = tuple(
            replace(other, heard_to=None, down=(), faulty=())
            if other.source == heard.source
            else other
            for other in state.cursors
        )
    if heard.oldest > cursor.acked + 1 and cursor.began and heard.source != CAMERA:
        dropped_presses.note(state)
    if restarted or heard.oldest > cursor.acked + 1:
        ctx.on(DataLost(state.now))
    elif heard.lost is not None and heard.lost != cursor.lost:
        ctx.on(DataLost(min(heard.lost + offset, state.now)))
    if heard.faulty != cursor.faulty:
        cursor = replace(cursor, faulty=heard.faulty)
        ctx.on(SensorsFailed(heard.faulty))
        ctx.on(DataLost(state.now))
    heard_to = min(heard.t + offset, state.now)
    if heard.seq > cursor.acked:
        heard_to = state.now - SILENT_SECONDS / 2 if cursor.heard_to is None else cursor.heard_to
    acked = max(cursor.acked, heard.oldest - 1)
    cursor = replace(cursor, acked=acked, heard_to=heard_to, lost=heard.lost, down=heard.down)
    return _release(ctx, replace(cursor, stirring=heard.stirring))


def time_passes(ctx: Context) -> list[Timed]:
    now, released = ctx.state.now, []
    for cursor in ctx.state.cursors:
        if cursor.heard_to is not None and now - cursor.seen_at > SILENT_SECONDS:
            down = {BRIDGE: ctx.config.bridged, CAMERA: (CAMERA,)}.get(cursor.source, ())
            _store(ctx, cursor := replace(cursor, heard_to=None, down=down))
            ctx.on(DataLost(now))
        if cursor.early and now - cursor.early_since > GAP_WAIT_SECONDS:
            ctx.on(DataLost(now))
            if cursor.acked > 0 and cursor.source != CAMERA:
                dropped_presses.note(ctx.state)
            released += _release(ctx, cursor, despite_gap=True)
    return released


def heard_until_from(state: TableState, source: str | None) -> float:
    """How far that source has itself promised to have been heard. Its silence promises nothing."""
    own = (cursor for cursor in state.cursors if cursor.source == source and not cursor.early)
    return max((cursor.heard_to for cursor in own if cursor.heard_to is not None), default=NEVER)


def restart(ctx: Context) -> None:
    """The daemon was away: what was heard meanwhile is unknown.

    The offsets still hold. After a reboot they are too large, which the next message mends.
    """
    now = ctx.state.now
    ctx.state.cursors = tuple(
        replace(cursor, offset=_drifted(cursor, now), seen_at=now, early_since=now)
        for cursor in ctx.state.cursors
    )
    ctx.on(DataLost(now))


def _cursor(ctx: Context, source: str, boot: str | int | float) -> Cursor:
    for cursor in ctx.state.cursors:
        if cursor.source == source and cursor.boot == boot:
            return cursor
    return Cursor(source, boot)


def _store(ctx: Context, cursor: Cursor) -> None:
    others = [c for c in ctx.state.cursors if (c.source, c.boot) != (cursor.source, cursor.boot)]
    ctx.state.cursors = (*others[1 - MOST_CURSORS :], cursor)


def _sync_clock(ctx: Context, cursor: Cursor, sent: float) -> Cursor:
    """The quickest delivery seen so far is the best measure of the offset."""
    now, offset = ctx.state.now, cursor.offset
    # One flick is timed by one offset, unless that is wildly wrong.
    if (
        offset is None
        or not ctx.state.flicks.window.knocks
        or sent + offset > now + _MOST_AHEAD_SECONDS
    ):
        drifted = _drifted(cursor, now)
        offset = now - sent if drifted is None else min(now - sent, drifted)
    return _follow_jump(ctx, replace(cursor, offset=offset, seen_at=now), now - sent - offset)


def _follow_jump(ctx: Context, cursor: Cursor, delay: float) -> Cursor:
    """A queue's delay comes and goes. One that holds steady is a clock that has slept or leapt."""
    now = ctx.state.now
    if delay < _JUMP_SECONDS:
        return cursor if cursor.late is None else replace(cursor, late=None)
    if cursor.late is None or abs(delay - cursor.late[1]) > _STEADY_WITHIN_SECONDS:
        return replace(cursor, late=(now, delay))
    if now - cursor.late[0] < _STEADY_FOR_SECONDS:
        return cursor
    assert cursor.offset is not None
    ctx.on(DataLost(now))
    return replace(cursor, offset=cursor.offset + min(delay, cursor.late[1]), late=None)


def _drifted(cursor: Cursor, now: float) -> float | None:
    return None if cursor.offset is None else cursor.offset + _DRIFT * (now - cursor.seen_at)


def _release(ctx: Context, cursor: Cursor, *, despite_gap: bool = False) -> list[Timed]:
    now, acked, taken = ctx.state.now, cursor.acked, set(cursor.taken)
    released, early = [], []
    for device, reading in sorted(cursor.early, key=lambda pair: pair[1].seq or 0):
        seq = reading.seq or 0
        # A source that never fills its gap is not waited for a second time.
        if seq <= acked + 1 or seq - 1 in taken or despite_gap:
            t = now if reading.t is None or cursor.offset is None else reading.t + cursor.offset
            released.append(Timed(device, reading, min(t, now + _MOST_AHEAD_SECONDS)))
            taken.add(seq)
        else:
            early.append((device, reading))
        while acked + 1 in taken:
            acked += 1
    if len(taken) > MOST_EARLY:
        acked = max(acked, min(taken))
    while acked + 1 in taken:
        acked += 1
    ahead = tuple(sorted(seq for seq in taken if seq > acked))
    _store(ctx, replace(cursor, acked=acked, early=tuple(early), taken=ahead))
    return released
