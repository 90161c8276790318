"""Brings the fixtures up to date with the results, after any change."""

from dueltable.services.hub.event_state import CASUAL, EventState, Fixture, Tournament, walkover
from dueltable.services.hub.formats import bracket, round_robin, rounds
from dueltable.services.hub.formats.points import is_draw


def draw(night: EventState, tournament: Tournament) -> None:
    if tournament.format == "round-robin":
        round_robin.draw(night, tournament)
    elif tournament.format in ("single", "double"):
        bracket.draw(night, tournament)


def admit(night: EventState, tournament: Tournament, player: int) -> bool:
    """`tournament` already lists the player. False if it has no room."""
    if tournament.format in ("single", "double"):
        return bracket.admit(night, tournament, player)
    if tournament.format != "round-robin":
        rounds.admit(night, tournament, player)
    elif len(tournament.entrants) > round_robin.MOST_PLAYERS:
        return False
    else:
        round_robin.admit(night, tournament, player)
    return True


def running(night: EventState) -> Tournament | None:
    tournament = night.tournament
    if tournament and not tournament.stopped:
        return tournament if any(not f.outcome for f in night.fixtures_of(tournament)) else None
    return None


def is_live(night: EventState, fixture: Fixture) -> bool:
    """Whether it is still to be played, or being played."""
    tournament = night.tournament
    current = tournament and tournament.id == fixture.tournament and not tournament.stopped
    return fixture.outcome is None and (fixture.tournament == CASUAL or bool(current))


def settle(night: EventState) -> None:
    before = None
    while before != night.fixtures:
        before = dict(night.fixtures)
        for fixture in before.values():
            _take_outcome(night, fixture)
        tournament = night.tournament
        if tournament is None or tournament.stopped:
            continue
        for fixture in night.fixtures_of(tournament):
            if not (fixture.outcome or fixture.incomplete or night.has_begun(fixture)):
                gone = [p for p in fixture.players if not night.players[p].competing]
                _do_without(night, tournament, fixture, gone)
        if tournament.format in ("single", "double"):
            bracket.advance(night, tournament)
        elif tournament.format != "round-robin":
            rounds.advance(night, tournament)


def _take_outcome(night: EventState, fixture: Fixture) -> None:
    booking = night.booking_of(fixture)
    if booking:
        drawn_knockout = fixture.feeds and booking.outcome and is_draw(booking.outcome)
        to_replay = booking.ended and (booking.outcome is None or drawn_knockout)
        unwanted = booking.match is None and (fixture.entered or not is_live(night, fixture))
        if to_replay or unwanted:
            fixture, booking = night.change(fixture, booking=None), None
    night.change(fixture, outcome=fixture.entered or (booking.outcome if booking else None))


def _do_without(
    night: EventState, tournament: Tournament, fixture: Fixture, gone: list[int]
) -> None:
    players = fixture.players
    if gone and len(players) - len(gone) in tournament.pod_sizes:
        night.change(fixture, players=tuple(p for p in players if p not in gone), booking=None)
    elif gone or len(players) < 2:
        outcome = walkover("drop-out" if len(players) > 1 else "bye", players, gone)
        night.change(fixture, entered=outcome, outcome=outcome, booking=None)
