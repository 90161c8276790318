"""The event's results. Every page, the API and the exports take them from here.

A match that the hub arranged has its fixture's outcome, whatever its table said. Only a match that
the players began for themselves is as its table reported it.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from dueltable.games.setup import SEATS
from dueltable.services.hub import bookings
from dueltable.services.hub.event_state import EventState, Fixture, How, Report, Tournament
from dueltable.services.hub.formats.points import is_draw, points_for


class Placing(NamedTuple):
    player: int | None
    seat: str
    name: str
    place: int | None
    result: Literal["win", "draw", "loss"]
    score: int | None
    points: int | None


class Result(NamedTuple):
    fixture: Fixture | None
    tournament: Tournament | None
    label: str
    game: str
    table: str | None
    match: str | None
    how: How
    placings: list[Placing]


def results(event: EventState) -> Iterator[Result]:
    """In the order of the draw, and then free play."""
    yield from filter(None, (of_fixture(event, fixture) for fixture in event.fixtures.values()))
    for report in event.reports.values():
        if report.tonight and (result := _of_free_play(event, report)):
            yield result


def of_match(event: EventState, match: str) -> Result | None:
    """None unless that match has a result that counts."""
    if booking := bookings.booking_of_match(event, match):
        fixture = event.fixtures.get(booking.fixture)
        return of_fixture(event, fixture) if fixture and fixture.booking == booking.id else None
    return _of_free_play(event, event.reports[match]) if match in event.reports else None


def of_fixture(event: EventState, fixture: Fixture) -> Result | None:
    outcome, tournament = fixture.outcome, event.tournaments.get(fixture.tournament)
    if outcome is None or not fixture.players:
        return None
    placings = []
    for seat, player in zip(SEATS, fixture.players, strict=False):
        place = outcome.places[player]
        drew = is_draw(outcome) and place == 1
        placings.append(
            Placing(
                player,
                seat,
                event.players[player].name,
                place,
                "draw" if drew else "win" if player in outcome.winners else "loss",
                outcome.scores.get(player),
                points_for(outcome, player) if tournament else None,
            )
        )
    booking, game = event.booking_of(fixture), event.rules_of(fixture).game
    table, match = (booking.table, booking.match) if booking else (None, None)
    return Result(fixture, tournament, fixture.label, game, table, match, outcome.how, placings)


def _of_free_play(event: EventState, report: Report) -> Result | None:
    if bookings.booking_for(event, report.table, report.said["ref"]):
        return None
    ending = bookings.Ending.model_validate(report.said)
    if ending.abandoned or not ending.over:
        return None
    placings = [
        Placing(
            None,
            seated.seat,
            seated.name,
            ending.places.get(seated.seat),
            "win" if seated.seat in ending.winners else "loss" if ending.winners else "draw",
            ending.scores.get(seated.seat),
            None,
        )
        for seated in ending.players
    ]
    how: How = "time" if ending.on_time else "played"
    return Result(None, None, "Free play", ending.game, report.table, report.id, how, placings)
