"""Brings the fixtures up to date with the results, after any change."""

from dueltable.services.hub.event_state import CASUAL, EventState, Fixture, Tournament, walkover
from dueltable.services.hub.formats import bracket, round_robin, rounds
from dueltable.services.hub.formats.points import is_draw


def draw(event: EventState, tournament: Tournament) -> None:
    if tournament.format == "round-robin":
        round_robin.draw(event, tournament)
    elif tournament.format in ("single", "double"):
        bracket.draw(event, tournament)


def admit(event: EventState, tournament: Tournament, player: int) -> bool:
    """`tournament` already lists the player. False if it has no room."""
    if tournament.format in ("single", "double"):
        return bracket.admit(event, tournament, player)
    if tournament.format != "round-robin":
        rounds.admit(event, tournament, player)
    elif len(tournament.entrants) > round_robin.MOST_PLAYERS:
        return False
    else:
        round_robin.admit(event, tournament, player)
    return True


def running(event: EventState) -> Tournament | None:
    tournament = event.tournament
    if tournament and not tournament.stopped:
        return tournament if any(not f.outcome for f in event.fixtures_of(tournament)) else None
    return None


def is_live(event: EventState, fixture: Fixture) -> bool:
    """Whether it is still to be played, or being played."""
    tournament = event.tournament
    current = tournament and tournament.id == fixture.tournament and not tournament.stopped
    return fixture.outcome is None and (fixture.tournament == CASUAL or bool(current))


def settle(event: EventState) -> None:
    before = None
    while before != event.fixtures:
        before = dict(event.fixtures)
        for fixture in before.values():
            _take_outcome(event, fixture)
        tournament = event.tournament
        if tournament is None or tournament.stopped:
            continue
        for fixture in event.fixtures_of(tournament):
            if not (fixture.outcome or fixture.incomplete or event.has_begun(fixture)):
                gone = [p for p in fixture.players if not event.players[p].competing]
                _do_without(event, tournament, fixture, gone)
        if tournament.format in ("single", "double"):
            bracket.advance(event, tournament)
        elif tournament.format != "round-robin":
            rounds.advance(event, tournament)


def _take_outcome(event: EventState, fixture: Fixture) -> None:
    booking = event.booking_of(fixture)
    if booking:
        drawn_knockout = fixture.feeds and booking.outcome and is_draw(booking.outcome)
        to_replay = booking.ended and (booking.outcome is None or drawn_knockout)
        unwanted = booking.match is None and (fixture.entered or not is_live(event, fixture))
        if to_replay or unwanted:
            fixture, booking = event.change(fixture, booking=None), None
    event.change(fixture, outcome=fixture.entered or (booking.outcome if booking else None))


def _do_without(
    event: EventState, tournament: Tournament, fixture: Fixture, gone: list[int]
) -> None:
    players = fixture.players
    if gone and len(players) - len(gone) in tournament.pod_sizes:
        event.change(fixture, players=tuple(p for p in players if p not in gone), booking=None)
    elif gone or len(players) < 2:
        outcome = walkover("drop-out" if len(players) > 1 else "bye", players, gone)
        event.change(fixture, entered=outcome, outcome=outcome, booking=None)
