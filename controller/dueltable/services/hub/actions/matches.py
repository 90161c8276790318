"""Putting one match right."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from dueltable.services.hub import bookings
from dueltable.services.hub.actions.base import Action, find, refuse
from dueltable.services.hub.event_state import CASUAL, EventState, Fixture, Outcome, walkover
from dueltable.services.hub.flags import verdict
from dueltable.services.hub.formats.points import is_draw


class OnFixture(Action):
    fixture: int

    def paired(self, night: EventState) -> Fixture:
        fixture = find(night.fixtures, self.fixture, "match")
        if fixture.incomplete or len(fixture.players) < 2:
            raise refuse("That match does not have all its players.")
        return fixture


def _overrule(night: EventState, fixture: Fixture) -> None:
    """The organiser has seen what the tables said so far, so none of that is flagged later."""
    seen = [
        bookings.revision(night, booking)
        for booking in night.bookings.values()
        if booking.fixture == fixture.id and booking.outcome
    ]
    night.header = replace(night.header, dismissed=(*night.header.dismissed, *seen))


class Enter(OnFixture):
    places: list[Annotated[int, Field(ge=1, le=100)]]
    """In seat order. Equal places are a draw."""
    scores: list[Annotated[int, Field(ge=-(10**6), le=10**6)]] = Field(default_factory=list)

    def apply(self, night: EventState) -> str:
        fixture = self.paired(night)
        players = fixture.players
        if len(self.places) != len(players) or len(self.scores) not in (0, len(players)):
            raise refuse(
                f"Give each of the {len(players)} players a place, and all or none a score."
            )
        given = dict(zip(players, self.places, strict=True))
        places = {p: 1 + sum(other < own for other in self.places) for p, own in given.items()}
        first = tuple(player for player in players if places[player] == 1)
        scores = dict(zip(players, self.scores, strict=False))
        outcome = Outcome("entered", first if first != players else (), places, scores)
        if fixture.feeds and is_draw(outcome):
            raise refuse("An elimination match needs a winner.")
        _overrule(night, fixture)
        night.change(fixture, entered=outcome)
        return f"Entered {verdict(night, outcome)} in {night.title_of(fixture)}."


class NoShow(OnFixture):
    absent: Annotated[list[int], Field(min_length=1)]

    def apply(self, night: EventState) -> str:
        fixture = self.paired(night)
        if not set(self.absent) <= set(fixture.players):
            raise refuse(f"Only its own players can be absent from {night.title_of(fixture)}.")
        present = tuple(player for player in fixture.players if player not in self.absent)
        tournament = night.tournaments.get(fixture.tournament)
        if tournament and len(present) in tournament.pod_sizes and not night.has_begun(fixture):
            night.change(fixture, players=present, booking=None)
        else:
            _overrule(night, fixture)
            night.change(fixture, entered=walkover("no-show", fixture.players, self.absent))
        return f"No-show in {night.title_of(fixture)}: {night.names(self.absent, ', ')}."


class Accept(Action):
    """Take a table's result in place of the one that it conflicts with."""

    booking: int

    def apply(self, night: EventState) -> str:
        booking = find(night.bookings, self.booking, "result")
        fixture = night.fixtures.get(booking.fixture)
        if fixture is None or fixture.players != booking.players or booking.outcome is None:
            raise refuse("That result no longer belongs to a match.")
        _overrule(night, fixture)
        night.change(fixture, booking=booking.id, entered=None)
        return f"Took table {booking.table}'s result for {night.title_of(fixture)}."


class Clear(OnFixture):
    """Take back an entered result or a no-show."""

    def apply(self, night: EventState) -> str:
        fixture = self.paired(night)
        if fixture.entered is None:
            raise refuse(f"Nothing was entered for {night.title_of(fixture)}.")
        night.change(fixture, entered=None)
        return f"Took back the result entered for {night.title_of(fixture)}."


class Replay(OnFixture):
    def apply(self, night: EventState) -> str:
        fixture = self.paired(night)
        _throw_out(night, fixture)
        return f"Ordered {night.title_of(fixture)} to be played afresh."


def _throw_out(night: EventState, fixture: Fixture) -> None:
    for booking in list(night.bookings.values()):
        if booking.fixture == fixture.id and booking.match:
            night.bookings[booking.id] = replace(booking, void=True)
    night.change(fixture, booking=None, entered=None, outcome=None)


class Move(OnFixture):
    """A match that has begun starts afresh there, unless its first table finishes it sooner."""

    table: str

    def apply(self, night: EventState) -> str:
        fixture, spot = self.paired(night), find(night.spots, self.table, "table")
        booking = night.booking_of(fixture)
        if fixture.outcome:
            raise refuse(f"{night.title_of(fixture)} already has a result.")
        if spot.closed or (booking and booking.table == spot.id):
            raise refuse(f"Table {spot.id} {'is closed' if spot.closed else 'has that match'}.")
        night.change(fixture, booking=None, wanted_table=spot.id)
        return f"Moved {night.title_of(fixture)} to table {spot.id}."


class Cancel(OnFixture):
    def apply(self, night: EventState) -> str:
        fixture = find(night.fixtures, self.fixture, "match")
        if fixture.tournament != CASUAL:
            raise refuse("Only a walk-up match can be cancelled. Record a no-show instead.")
        _throw_out(night, fixture)
        del night.fixtures[fixture.id]
        return f"Cancelled {night.title_of(fixture)}."


class Extend(OnFixture):
    minutes: Annotated[float, Field(gt=0, le=1440)]

    def apply(self, night: EventState) -> str:
        fixture = self.paired(night)
        booking = night.booking_of(fixture)
        if booking is None or booking.deadline is None or fixture.outcome:
            raise refuse(f"No clock is running for {night.title_of(fixture)}.")
        if booking.time_called:
            raise refuse("Time has been called. Undo that at the table first.")
        night.bookings[booking.id] = replace(booking, deadline=booking.deadline + 60 * self.minutes)
        return f"Gave {night.title_of(fixture)} {self.minutes:g} more minutes."
