"""Counts each reading once and in order, and keeps track of how far each source has been heard."""

from dataclasses import replace
from typing import NamedTuple

from dueltable.messages.readings import BRIDGE, Heard, Reading
from dueltable.messages.sights import CAMERA
from dueltable.referee.window import NEVER
from dueltable.table import dropped_presses
from dueltable.table.state import Cursor, TableState
from dueltable.table.work import Work

SILENT_SECONDS = 3.0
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


def take(work: Work, device: str, reading: Reading) -> list[Timed] | None:
    """The readings that may now be used, in order. None for one that was seen before."""
    now = work.state.now
    if reading.source is None or reading.boot is None or reading.seq is None:
        return [Timed(device, reading, now)]
    cursor = _cursor(work, reading.source, reading.boot)
    if reading.seq == 0 and not cursor.began:
        cursor = replace(cursor, acked=-1)
    early = {held.seq for _, held in cursor.early}
    if reading.seq <= cursor.acked or reading.seq in early or reading.seq in cursor.taken:
        return None
    if len(early) >= MOST_EARLY and reading.seq != cursor.acked + 1:
        return None
    # A release is left out because some devices date it ahead, along with its press.
    if reading.t is not None and (reading.value or cursor.offset is None):
        cursor = _sync_clock(work, cursor, reading.t if reading.sent is None else reading.sent)
    since = cursor.early_since if cursor.early else now
    return _release(
        work,
        replace(cursor, began=True, early=(*cursor.early, (device, reading)), early_since=since),
    )


def hear(work: Work, heard: Heard) -> list[Timed]:
    state = work.state
    cursor = _sync_clock(work, _cursor(work, heard.source, heard.boot), heard.sent)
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
        _data_lost(work, state.now)
    elif heard.lost is not None and heard.lost != cursor.lost:
        _data_lost(work, min(heard.lost + offset, state.now))
    if heard.faulty != cursor.faulty:
        cursor = replace(cursor, faulty=heard.faulty)
        state.window = state.window.without(heard.faulty)
        _data_lost(work, state.now)
    heard_to = min(heard.t + offset, state.now)
    if heard.seq > cursor.acked:
        heard_to = state.now - SILENT_SECONDS / 2 if cursor.heard_to is None else cursor.heard_to
    acked = max(cursor.acked, heard.oldest - 1)
    cursor = replace(cursor, acked=acked, heard_to=heard_to, lost=heard.lost, down=heard.down)
    return _release(work, replace(cursor, stirring=heard.stirring))


def time_passes(work: Work) -> list[Timed]:
    now, released = work.state.now, []
    for cursor in work.state.cursors:
        if cursor.heard_to is not None and now - cursor.seen_at > SILENT_SECONDS:
            down = {BRIDGE: work.layout.bridged, CAMERA: (CAMERA,)}.get(cursor.source, ())
            _store(work, cursor := replace(cursor, heard_to=None, down=down))
            _data_lost(work, now)
        if cursor.early and now - cursor.early_since > GAP_WAIT_SECONDS:
            _data_lost(work, now)
            if cursor.acked > 0 and cursor.source != CAMERA:
                dropped_presses.note(work.state)
            released += _release(work, cursor, despite_gap=True)
    return released


def heard_until(state: TableState) -> float:
    """No reading from before this moment is still to come."""
    promised = [cursor.heard_to for cursor in state.cursors if cursor.heard_to is not None]
    gaps = [cursor.early_since - SILENT_SECONDS for cursor in state.cursors if cursor.early]
    return min([state.now, *promised, *gaps])


def heard_until_from(state: TableState, source: str | None) -> float:
    """How far that source has itself promised to have been heard. Its silence promises nothing."""
    own = (cursor for cursor in state.cursors if cursor.source == source and not cursor.early)
    return max((cursor.heard_to for cursor in own if cursor.heard_to is not None), default=NEVER)


def restart(work: Work) -> None:
    """The daemon was away: what was heard meanwhile is unknown.

    The offsets still hold. After a reboot they are too large, which the next message mends.
    """
    now = work.state.now
    work.state.cursors = tuple(
        replace(cursor, offset=_drifted(cursor, now), seen_at=now, early_since=now)
        for cursor in work.state.cursors
    )
    _data_lost(work, now)


def _data_lost(work: Work, t: float) -> None:
    window = work.state.window
    work.state.window = replace(window, lost_at=max(window.lost_at, t))


def _cursor(work: Work, source: str, boot: str | int | float) -> Cursor:
    for cursor in work.state.cursors:
        if cursor.source == source and cursor.boot == boot:
            return cursor
    return Cursor(source, boot)


def _store(work: Work, cursor: Cursor) -> None:
    others = [c for c in work.state.cursors if (c.source, c.boot) != (cursor.source, cursor.boot)]
    work.state.cursors = (*others[1 - MOST_CURSORS :], cursor)


def _sync_clock(work: Work, cursor: Cursor, sent: float) -> Cursor:
    """The quickest delivery seen so far is the best measure of the offset."""
    now, offset = work.state.now, cursor.offset
    # One flick is timed by one offset, unless that is wildly wrong.
    if offset is None or not work.state.window.knocks or sent + offset > now + _MOST_AHEAD_SECONDS:
        drifted = _drifted(cursor, now)
        offset = now - sent if drifted is None else min(now - sent, drifted)
    return _follow_jump(work, replace(cursor, offset=offset, seen_at=now), now - sent - offset)


def _follow_jump(work: Work, cursor: Cursor, delay: float) -> Cursor:
    """A queue's delay comes and goes. One that holds steady is a clock that has slept or leapt."""
    now = work.state.now
    if delay < _JUMP_SECONDS:
        return cursor if cursor.late is None else replace(cursor, late=None)
    if cursor.late is None or abs(delay - cursor.late[1]) > _STEADY_WITHIN_SECONDS:
        return replace(cursor, late=(now, delay))
    if now - cursor.late[0] < _STEADY_FOR_SECONDS:
        return cursor
    assert cursor.offset is not None
    _data_lost(work, now)
    return replace(cursor, offset=cursor.offset + min(delay, cursor.late[1]), late=None)


def _drifted(cursor: Cursor, now: float) -> float | None:
    return None if cursor.offset is None else cursor.offset + _DRIFT * (now - cursor.seen_at)


def _release(work: Work, cursor: Cursor, *, despite_gap: bool = False) -> list[Timed]:
    now, acked, taken = work.state.now, cursor.acked, set(cursor.taken)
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
    _store(work, replace(cursor, acked=acked, early=tuple(early), taken=ahead))
    return released
