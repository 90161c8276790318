"""What the organiser should go and look at."""

from collections.abc import Iterator

from dueltable.messages.wire import Json
from dueltable.services.hub import bookings, reconcile
from dueltable.services.hub.event_state import Booking, EventState, Fixture
from dueltable.services.hub.service import Hub
from dueltable.services.hub.tables import Table

STUCK_SECONDS = 45.0
UNANSWERED_SECONDS = 180.0
_LOST_SECONDS = 5.0
_LOUD_SECONDS = 600.0


def notices(hub: Hub, now: float, wall: float) -> list[Json]:
    """The loud ones first."""
    found: list[Json] = []
    bus, event = hub.table_bus.bus, hub.event
    if hub.problem:
        found.append({"table": None, "loud": True, "text": hub.problem})
    if (loss := event.header.loss) and len(event.tournaments) <= max(loss.tournaments, 1):
        found.append({"table": None, "loud": wall - loss.at < _LOUD_SECONDS, "text": loss.text})
    if bus.problem:
        text = f"The hub cannot reach the broker at {bus.broker}: {bus.problem}. Tables play on."
        return [*found, {"table": None, "loud": True, "text": text}]
    booked = {pair[1].table: pair for pair in bookings.under_way(event)}
    for table in hub.table_bus.tables.values():
        if table.id in booked or (table.id in event.spots and not event.spots[table.id].closed):
            found += [
                {"table": table.id, "loud": loud, "text": text}
                for loud, text in _of_table(event, table, booked.get(table.id), now, wall)
            ]
    return sorted(found, key=lambda notice: not notice["loud"])


def _of_table(
    event: EventState, table: Table, booked: tuple[Fixture, Booking] | None, now: float, wall: float
) -> Iterator[tuple[bool, str]]:
    name, state = f"Table {table.id}", table.state
    match = booked and event.title_of(booked[0])
    if table.has_twin(now):
        yield True, f'Two tables have the id "{table.id}", so neither gets a match. Rename one.'
        return
    if not table.is_online(now):
        advice = f" It has {match}: wait for it, enter the result, or move the match."
        yield True, f"{name} is offline." + (advice if match else "")
        return
    if state.question and now - table.moved_at > STUCK_SECONDS:
        yield True, f"{name} is stuck on a question: {state.question}"
    if table.refusal and reconcile.has_refused(table, now):
        yield True, f"{name} refused its match: {table.refusal[1]}"
    if booked and booked[1].match is None and wall - booked[1].offered_at > UNANSWERED_SECONDS:
        yield False, f"Nobody has pressed OK at table {table.id} for {match}. Is it a no-show?"
    elsewhere = booked and booked[1].match not in (None, state.match)
    if booked and any(each.match == booked[1].match for each in state.shelved):
        yield True, f"{name} has shelved {match}. Have them go on with it, or enter the result."
    elif elsewhere and now - table.switched_at > _LOST_SECONDS:
        yield True, f"{name} no longer has {match}. Enter the result, or have it played afresh."
