"""Putting one match right."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from dueltable.phrases import series
from dueltable.services.hub import bookings
from dueltable.services.hub.actions.base import Action, find, refuse
from dueltable.services.hub.event_state import CASUAL, EventState, Fixture, Outcome, walkover
from dueltable.services.hub.flags import verdict
from dueltable.services.hub.formats import bracket
from dueltable.services.hub.formats.points import is_draw


class OnFixture(Action):
    fixture: int
    players: list[int] | None = None
    """Those whom the organiser saw in it."""

    def as_seen(self, event: EventState) -> Fixture:
        fixture = event.fixtures.get(self.fixture)
        if fixture is None:
            raise refuse("That match is no longer a pairing. Nothing was changed.")
        if self.players not in (None, list(fixture.players)):
            now = event.names(fixture.players) or "undecided"
            raise refuse(f"That match is now {now}. Nothing was changed.")
        return fixture

    def paired(self, event: EventState) -> Fixture:
        fixture = self.as_seen(event)
        if fixture.incomplete or len(fixture.players) < 2:
            raise refuse("That match does not have all its players.")
        return fixture


def _overrule(event: EventState, fixture: Fixture) -> None:
    """The organiser has seen what the tables said so far, so none of that is flagged later."""
    seen = [
        bookings.revision(event, booking)
        for booking in event.bookings.values()
        if booking.fixture == fixture.id and booking.outcome
    ]
    event.header = replace(event.header, dismissed=(*event.header.dismissed, *seen))


class Enter(OnFixture):
    places: list[Annotated[int, Field(ge=1, le=100)]]
    """In seat order. Equal places are a draw."""
    scores: list[Annotated[int, Field(ge=-(10**6), le=10**6)]] = Field(default_factory=list)
    """If none are given, the match keeps those that it has."""

    def apply(self, event: EventState) -> str:
        fixture = self.paired(event)
        players = fixture.players
        if len(self.places) != len(players) or len(self.scores) not in (0, len(players)):
            raise refuse(
                f"Give each of the {len(players)} players a place, and all or none a score."
            )
        given = dict(zip(players, self.places, strict=True))
        places = {p: 1 + sum(other < own for other in self.places) for p, own in given.items()}
        first = tuple(player for player in players if places[player] == 1)
        kept = fixture.outcome.scores if fixture.outcome else {}
        scores = dict(zip(players, self.scores, strict=False)) or kept
        outcome = Outcome("entered", first if first != players else (), places, scores)
        if fixture.feeds and is_draw(outcome):
            raise refuse("An elimination match needs a winner.")
        _overrule(event, fixture)
        event.change(fixture, entered=outcome)
        return f"Entered {verdict(event, outcome)} in {event.title_of(fixture)}."


class NoShow(OnFixture):
    absent: Annotated[list[int], Field(min_length=1)]

    def apply(self, event: EventState) -> str:
        fixture = self.paired(event)
        if not set(self.absent) <= set(fixture.players):
            raise refuse(f"Only its own players can be absent from {event.title_of(fixture)}.")
        present = tuple(player for player in fixture.players if player not in self.absent)
        tournament = event.tournaments.get(fixture.tournament)
        begun = fixture.outcome or event.has_begun(fixture)
        if tournament and len(present) in tournament.pod_sizes and not begun:
            event.change(fixture, absent=(*fixture.absent, *self.absent))
        else:
            _overrule(event, fixture)
            event.change(fixture, entered=walkover("no-show", fixture.players, self.absent))
        return f"No-show in {event.title_of(fixture)}: {event.names(self.absent, ', ')}."


class Accept(Action):
    """Take a table's result in place of the one that it conflicts with."""

    booking: int

    def apply(self, event: EventState) -> str:
        booking = find(event.bookings, self.booking, "result")
        fixture = event.fixtures.get(booking.fixture)
        if fixture is None or fixture.players != booking.players or booking.outcome is None:
            raise refuse("That result no longer belongs to a match.")
        _overrule(event, fixture)
        event.change(fixture, booking=booking.id, entered=None)
        return f"Took table {booking.table}'s result for {event.title_of(fixture)}."


class Clear(OnFixture):
    """Take back an entered result or a no-show."""

    def apply(self, event: EventState) -> str:
        fixture = self.paired(event)
        if fixture.entered and fixture.entered.how == "drop-out":
            raise refuse("That is a drop-out's forfeit. Undo the drop-out, or enter a result.")
        if fixture.entered:
            event.change(fixture, entered=None)
        elif fixture.absent and not event.has_begun(fixture):
            event.change(fixture, absent=())
        else:
            raise refuse(f"Nothing was entered for {event.title_of(fixture)}.")
        return f"Took back the result entered for {event.title_of(fixture)}."


class Replay(OnFixture):
    def apply(self, event: EventState) -> str:
        fixture = self.paired(event)
        _throw_out(event, fixture)
        return f"Ordered {event.title_of(fixture)} to be played afresh."


class ReplayAfter(OnFixture):
    """Lets a corrected result flow down a bracket that had moved on."""

    def apply(self, event: EventState) -> str:
        fixture = self.paired(event)
        tournament = event.tournaments.get(fixture.tournament)
        flow = bracket.Flow(event, tournament) if tournament and fixture.feeds else None
        if not (tournament and flow and fixture in flow.overtaken()):
            raise refuse(f"The bracket already follows {event.title_of(fixture)}.")
        later = flow.begun_after(fixture)
        for each in later:
            _throw_out(event, each)
        bracket.advance(event, tournament)
        return f"Threw out {series(map(event.title_of, later))}, to be played by the right players."


def _throw_out(event: EventState, fixture: Fixture) -> None:
    for booking in list(event.bookings.values()):
        if booking.fixture == fixture.id and booking.match:
            event.bookings[booking.id] = replace(booking, void=True)
    event.change(fixture, booking=None, entered=None, outcome=None)


class Move(OnFixture):
    """A match that has begun starts afresh there, unless its first table finishes it sooner."""

    table: str

    def check_tables(self, unavailable: Mapping[str, str]) -> None:
        if self.table in unavailable:
            raise refuse(f"Table {self.table} {unavailable[self.table]}. Choose another.")

    def apply(self, event: EventState) -> str:
        fixture, known_table = self.paired(event), find(event.spots, self.table, "table")
        booking = event.booking_of(fixture)
        if fixture.outcome:
            raise refuse(f"{event.title_of(fixture)} already has a result.")
        if known_table.closed or (booking and booking.table == known_table.id):
            raise refuse(
                f"Table {known_table.id} {'is closed' if known_table.closed else 'has that match'}."
            )
        for other, there in bookings.under_way(event):
            if there.table == known_table.id:
                if there.match:
                    raise refuse(f"Table {there.table} has {event.title_of(other)}.")
                event.change(other, booking=None)
        event.change(fixture, booking=None, wanted_table=known_table.id)
        return f"Moved {event.title_of(fixture)} to table {known_table.id}."


class Cancel(OnFixture):
    def apply(self, event: EventState) -> str:
        fixture = self.as_seen(event)
        if fixture.tournament != CASUAL:
            raise refuse("Only a walk-up match can be cancelled. Record a no-show instead.")
        _throw_out(event, fixture)
        del event.fixtures[fixture.id]
        return f"Cancelled {event.title_of(fixture)}."


class Extend(OnFixture):
    minutes: Annotated[float, Field(gt=0, le=1440)]

    def apply(self, event: EventState) -> str:
        fixture = self.paired(event)
        booking = event.booking_of(fixture)
        if booking is None or booking.deadline is None or fixture.outcome:
            raise refuse(f"No clock is running for {event.title_of(fixture)}.")
        if booking.time_called:
            raise refuse("Time has been called. Undo that at the table first.")
        event.bookings[booking.id] = replace(booking, deadline=booking.deadline + 60 * self.minutes)
        return f"Gave {event.title_of(fixture)} {self.minutes:g} more minutes."
