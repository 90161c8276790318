"""Compares each table with what it should be doing. Nothing is remembered of what was sent, so a
lost command, or a restart at either end, mends itself at the next look."""

from collections.abc import Iterable
from dataclasses import replace

from dueltable.messages.wire import Json
from dueltable.services.hub import bookings
from dueltable.services.hub.event_state import Booking, EventState, Fixture
from dueltable.services.hub.tables import Table

GRACE_SECONDS = 60.0
"""Players who undo the call of time, to correct what came before it, get this long."""
REFUSED_SECONDS = 60.0


def has_refused(table: Table, now: float) -> bool:
    return table.refusal is not None and now - table.refusal[0] < REFUSED_SECONDS


def is_free(table: Table, now: float, rest: float) -> bool:
    """The rest lets players read the result, and keeps a last press of OK off the next offer."""
    rested = table.ended_at is None or now - table.ended_at >= rest
    return rested and not (table.state.unfinished or has_refused(table, now))


def observe(event: EventState, tables: Iterable[Table], now: float, wall: float) -> None:
    """Record what those reliable tables show."""
    booked = {booking.table: fixture for fixture, booking in bookings.under_way(event)}
    for table in tables:
        state = table.state
        if state.match and (booking := bookings.booking_for(event, table.id, state.ref)):
            _follow_clock(event, bookings.began(event, booking, state.match, wall), table, wall)
        if table.id in booked and (state.unfinished or has_refused(table, now)):
            fixture = event.fixtures[booked[table.id].id]
            if (offer := event.booking_of(fixture)) and offer.match is None:
                event.change(fixture, booking=None)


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
    if booked and booked[1].match == state.match and state.unfinished:
        booking = booked[1]
        if booking.deadline and wall >= booking.deadline:
            return None if state.time_called or booking.time_called else {"do": "time"}
    return None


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
