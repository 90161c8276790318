"""Compares each table with what it should be doing. Nothing is remembered of what was sent, so a
lost command, or a restart at either end, mends itself at the next look."""

from collections.abc import Iterable
from dataclasses import replace

from dueltable.messages.wire import Json
from dueltable.services.hub import bookings
from dueltable.services.hub.event_state import Booking, EventState, Fixture
from dueltable.services.hub.tables import Table, natural_order

GRACE_SECONDS = 60.0
"""Players who undo the call of time, to correct what came before it, get this long."""
REFUSED_SECONDS = 60.0


def has_refused(table: Table, now: float) -> bool:
    return table.refusal is not None and now - table.refusal[0] < REFUSED_SECONDS


def unavailable(tables: Iterable[Table], now: float) -> dict[str, str]:
    """Why each table that cannot take a match just now cannot."""
    reasons = {}
    for table in tables:
        if not table.is_reliable(now):
            reasons[table.id] = "shares its id" if table.has_twin(now) else "is offline"
        elif table.state.unfinished:
            reasons[table.id] = "is in use"
        elif has_refused(table, now):
            reasons[table.id] = "has refused a match"
    return reasons


def book(event: EventState, tables: list[Table], now: float, wall: float, rest: float) -> None:
    """The rest lets players read the result, and keeps a last press of OK off the next offer."""
    usable = {table.id for table in tables}.intersection(event.spots) - {*unavailable(tables, now)}
    resting = {t.id for t in tables if t.ended_at is not None and now - t.ended_at < rest}
    bookings.book(event, sorted(usable - resting, key=natural_order), wall, usable & resting)


def observe(event: EventState, tables: Iterable[Table], now: float, wall: float) -> None:
    """Record what those reliable tables show."""
    booked = {booking.table: fixture for fixture, booking in bookings.under_way(event)}
    for table in tables:
        state = table.state
        if state.match and (booking := bookings.booking_for(event, table.id, state.ref)):
            _follow_clock(event, bookings.began(event, booking, state.match, wall), table, wall)
        if table.id in booked:
            _check_booking(event, event.fixtures[booked[table.id].id], table, now)


def _check_booking(event: EventState, fixture: Fixture, table: Table, now: float) -> None:
    state, booking = table.state, event.booking_of(fixture)
    if booking is None or booking.table != table.id:
        return
    if booking.match is None:
        if state.unfinished or has_refused(table, now):
            event.change(fixture, booking=None)
    elif booking.withdrawn:
        if state.match != booking.match or has_refused(table, now):
            event.change(fixture, booking=None)
        elif state.unfinished and not booking.ended:
            event.bookings[booking.id] = replace(booking, withdrawn=False)


def _follow_clock(event: EventState, booking: Booking, table: Table, wall: float) -> None:
    called = table.state.time_called
    if called != booking.time_called:
        deadline = booking.deadline
        if deadline and not called:
            deadline = max(deadline, wall + GRACE_SECONDS)
        event.bookings[booking.id] = replace(booking, time_called=called, deadline=deadline)


def due_command(
    event: EventState, table: Table, booked: tuple[Fixture, Booking] | None, wall: float
) -> Json | None:
    state = table.state
    offered = state.offer and bookings.booking_for(event, table.id, state.offer.ref)
    if booked and booked[1].match is None and not state.unfinished:
        played = bookings.booking_for(event, table.id, state.ref) == booked[1]
        return None if played or offered == booked[1] else _offer(event, *booked)
    if offered:
        return {"do": "withdraw"}
    if booked and booked[1].match == state.match and booked[1].withdrawn:
        return {"do": "undo"} if state.abandoned else None
    playing = bookings.booking_of_match(event, state.match) if state.unfinished else None
    if playing and playing.withdrawn and bookings.is_unwanted(event, playing):
        return {"do": "abandon", "reason": why_withdrawn(event, playing)}
    if booked and booked[1].match == state.match and state.unfinished:
        booking = booked[1]
        if booking.deadline and wall >= booking.deadline:
            return None if state.time_called or booking.time_called else {"do": "time"}
    return None


def why_withdrawn(event: EventState, booking: Booking) -> str:
    fixture = event.fixtures.get(booking.fixture)
    if fixture is None or fixture.players != booking.players:
        return "The organiser has called this match off"
    if fixture.outcome:
        return "The organiser already has this match's result"
    current = event.booking_of(fixture)
    table = current.table if current else fixture.wanted_table
    return f"This match is to start again{f' at table {table}' if table else ''}"


def _offer(event: EventState, fixture: Fixture, booking: Booking) -> Json:
    """It holds no seed: that is a secret, which the table draws for itself."""
    rules = event.rules_of(fixture)
    start = {
        "game": rules.game,
        "mode": rules.mode,
        "options": rules.options,
        "players": [{"name": event.players[player].name} for player in booking.players],
        "ref": bookings.ref_of(event, booking),
    }
    return {"do": "offer", "label": fixture.label, "start": start}
