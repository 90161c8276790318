"""Sends fixtures to free tables, and takes in what the tables say of them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from dueltable.games.setup import SEATS
from dueltable.services.hub.event_state import CASUAL, Booking, EventState, Fixture, Outcome, Report
from dueltable.services.hub.progress import is_live


class Seated(BaseModel):
    seat: str
    name: str


class Ending(BaseModel):
    """A table's `match/<id>`."""

    model_config = ConfigDict(strict=True)

    match: Annotated[str, Field(min_length=1, max_length=100)]
    rev: int
    game: str = ""
    over: bool = True
    abandoned: bool = False
    on_time: bool = False
    winners: list[str]
    places: dict[str, int] = {}
    scores: dict[str, int] = {}
    players: list[Seated] = []
    ref: Any = None


def ref_of(event: EventState, booking: Booking) -> str:
    return f"{event.header.id}:{booking.id}"


def booking_for(event: EventState, table: str, ref: object) -> Booking | None:
    event_id, _, number = str(ref).partition(":")
    if event_id != event.header.id or not (number.isdecimal() and len(number) < 10):
        return None
    booking = event.bookings.get(int(number))
    return booking if booking and booking.table == table else None


def under_way(event: EventState) -> list[tuple[Fixture, Booking]]:
    """Offered or being played."""
    return [
        (fixture, event.bookings[fixture.booking])
        for fixture in event.fixtures.values()
        if fixture.booking and is_live(event, fixture)
    ]


def waiting(event: EventState) -> list[Fixture]:
    """In the order in which they get tables: the tournament's before the walk-ups."""
    ready = [
        fixture
        for fixture in event.fixtures.values()
        if not (fixture.booking or fixture.incomplete) and is_live(event, fixture)
    ]
    return sorted(ready, key=lambda f: (not f.wanted_table, f.tournament == CASUAL, f.round, f.id))


def plan(event: EventState, free_tables: Iterable[str]) -> list[tuple[Fixture, str]]:
    """Which waiting fixture each free table should get. Nobody is sent to two tables."""
    booked = under_way(event)
    taken = {booking.table for _, booking in booked}
    free = [t for t in free_tables if t not in taken and not event.spots[t].closed]
    busy = {player for fixture, _ in booked for player in fixture.players}
    planned = []
    for fixture in waiting(event) if free and not event.header.paused else ():
        table = fixture.wanted_table or next(iter(free), None)
        if table in free and busy.isdisjoint(fixture.players):
            planned.append((fixture, table))
            free.remove(table)
            busy.update(fixture.players)
    return planned


def book(event: EventState, free_tables: Iterable[str], now: float) -> None:
    for fixture, table in plan(event, free_tables):
        booking = Booking(event.new_id(), fixture.id, table, fixture.players, now)
        event.bookings[booking.id] = booking
        event.change(fixture, booking=booking.id, wanted_table=None)


def began(event: EventState, booking: Booking, match: str, now: float) -> Booking:
    """The booking of that match. An offer that was played twice gets a second one."""
    if booking.match not in (None, match):
        if known := next((b for b in event.bookings.values() if b.match == match), None):
            return known
        booking = Booking(event.new_id(), booking.fixture, booking.table, booking.players, now)
    if booking.match is None:
        fixture = event.fixtures.get(booking.fixture)
        minutes = event.rules_of(fixture).minutes if fixture else None
        booking = replace(booking, match=match, deadline=minutes and now + 60 * minutes)
        event.bookings[booking.id] = booking
        _adopt(event, booking)
    return booking


def _adopt(event: EventState, booking: Booking) -> None:
    """Play that really happened goes before an offer that nobody has taken up."""
    fixture = event.fixtures.get(booking.fixture)
    if fixture and fixture.players == booking.players and not booking.void:
        current = event.booking_of(fixture)
        if current is None or current.match is None:
            event.change(fixture, booking=booking.id, wanted_table=None)


def revision(event: EventState, booking: Booking) -> str:
    """Names what its table last reported."""
    return f"{booking.match}:{event.reports[str(booking.match)].said['rev']}"


def take_result(
    event: EventState, table: str, ending: Ending, now: float, *, tonight: bool = False
) -> Booking | None:
    """Each revision counts once, however often and in whatever order it arrives."""
    known = event.reports.get(ending.match)
    if known and (known.table != table or ending.rev <= known.said["rev"]):
        return None
    booking = booking_for(event, table, ending.ref)
    tonight = bool(tonight or booking or (known and known.tonight))
    event.reports[ending.match] = Report(ending.match, table, now, ending.model_dump(), tonight)
    if booking:
        booking = began(event, booking, ending.match, now)
        outcome = _outcome(booking, ending) if ending.over and not ending.abandoned else None
        event.bookings[booking.id] = booking = replace(booking, ended=ending.over, outcome=outcome)
        if not ending.abandoned:
            _adopt(event, booking)
    return booking


def _outcome(booking: Booking, ending: Ending) -> Outcome:
    seats = dict(zip(SEATS, booking.players, strict=False))
    winners = tuple(player for seat, player in seats.items() if seat in ending.winners)
    places = {
        player: ending.places.get(seat, 1 if player in winners else len(winners) + 1)
        for seat, player in seats.items()
    }
    scores = {player: ending.scores.get(seat, 0) for seat, player in seats.items()}
    return Outcome("time" if ending.on_time else "played", winners, places, scores)
