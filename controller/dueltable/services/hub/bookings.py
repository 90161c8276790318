"""Sends fixtures to free tables, and takes in what the tables say of them."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from dueltable.games.setup import SEATS
from dueltable.services.hub.event_state import CASUAL, Booking, EventState, Fixture, Outcome, Report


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


def booking_of_match(event: EventState, match: str | None) -> Booking | None:
    return next((b for b in event.bookings.values() if match and b.match == match), None)


def is_stopped(event: EventState, fixture: Fixture) -> bool:
    return fixture.tournament != CASUAL and event.tournaments[fixture.tournament].stopped


def under_way(event: EventState) -> list[tuple[Fixture, Booking]]:
    """Offered or being played."""
    return [
        (fixture, event.bookings[fixture.booking])
        for fixture in event.fixtures.values()
        if fixture.booking and not fixture.outcome
    ]


def waiting(event: EventState) -> list[Fixture]:
    """In the order in which they get tables: the tournament's before the walk-ups."""
    ready = [
        f
        for f in event.fixtures.values()
        if not (f.booking or f.incomplete or f.outcome or is_stopped(event, f))
    ]
    return sorted(ready, key=lambda f: (not f.wanted_table, f.tournament == CASUAL, f.round, f.id))


def book(
    event: EventState, free_tables: Iterable[str], now: float, resting: Collection[str] = ()
) -> None:
    """Nobody is sent to two tables. A moved match waits for its table only while that rests."""
    booked = under_way(event)
    taken = {booking.table for _, booking in booked}
    free = [t for t in free_tables if t not in taken and not event.spots[t].closed]
    busy = {player for fixture, _ in booked for player in fixture.players}
    for fixture in waiting(event) if free and not event.header.paused else ():
        wanted = fixture.wanted_table
        if free and wanted not in resting and busy.isdisjoint(fixture.players):
            table = free.pop(free.index(wanted) if wanted in free else 0)
            booking = Booking(event.new_id(), fixture.id, table, fixture.players, now)
            event.bookings[booking.id] = booking
            event.change(fixture, booking=booking.id, wanted_table=None)
            busy.update(fixture.players)


def release_clashes(event: EventState) -> None:
    """An offer or a withdrawn match gives way to a match that needs its table or its players."""
    taken: set[int | str] = set()
    for fixture, booking in sorted(
        under_way(event), key=lambda p: (not p[1].match, p[1].withdrawn)
    ):
        needs: set[int | str] = {booking.table, *fixture.players}
        if booking.match:
            gives_way = booking.withdrawn and bool(needs & taken)
        else:
            gives_way = bool(needs & taken) or event.spots[booking.table].closed
        if gives_way:
            event.change(fixture, booking=None)
        else:
            taken |= needs


def is_unwanted(event: EventState, booking: Booking) -> bool:
    """Whether its table is playing a match that would not count."""
    if booking.match is None or booking.ended:
        return False
    fixture = event.fixtures.get(booking.fixture)
    return fixture is None or fixture.booking != booking.id or fixture.entered is not None


def withdraw_unwanted(event: EventState) -> None:
    for booking in list(event.bookings.values()):
        if not booking.withdrawn and is_unwanted(event, booking):
            event.bookings[booking.id] = replace(booking, withdrawn=True)


def began(event: EventState, booking: Booking, match: str, now: float) -> Booking:
    """The booking of that match. An offer that was played twice gets a second one."""
    if booking.match not in (None, match):
        if known := booking_of_match(event, match):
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
    if not fixture or fixture.incomplete or fixture.players != booking.players or booking.void:
        return
    current = event.booking_of(fixture)
    playing = {p for f, b in under_way(event) if b.match and f is not fixture for p in b.players}
    if not (current and current.match) and (booking.ended or playing.isdisjoint(booking.players)):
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
        withdrawn = booking.withdrawn and outcome is None
        booking = replace(booking, ended=ending.over, outcome=outcome, withdrawn=withdrawn)
        event.bookings[booking.id] = booking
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
