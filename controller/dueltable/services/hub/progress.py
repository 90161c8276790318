"""Brings the fixtures up to date, after any change. All that it decides follows from the present
state, so when a cause is taken back its consequences go with it."""

from dataclasses import replace

from dueltable.services.hub import bookings
from dueltable.services.hub.event_state import EventState, Fixture, Tournament, walkover
from dueltable.services.hub.formats import bracket, round_robin, rounds
from dueltable.services.hub.formats.points import is_draw


def draw(event: EventState, tournament: Tournament) -> None:
    if tournament.format == "round-robin":
        round_robin.draw(event, tournament)
    elif tournament.is_bracket:
        bracket.draw(event, tournament)


def admit(event: EventState, tournament: Tournament, player: int) -> bool:
    """`tournament` already lists the player. False if it has no match for them."""
    if tournament.cut_from:
        return False
    if tournament.is_bracket:
        return bracket.admit(event, tournament, player)
    if tournament.rounds:
        return rounds.admit(event, tournament, player)
    round_robin.admit(event, tournament, player)
    return len(tournament.entrants) <= round_robin.MOST_PLAYERS


def unfinished(event: EventState) -> list[Tournament]:
    """More than one only if a correction has reopened an earlier one."""
    undecided = {fixture.tournament for fixture in event.fixtures.values() if not fixture.outcome}
    return [t for key, t in sorted(event.tournaments.items()) if key in undecided and not t.stopped]


def running(event: EventState) -> Tournament | None:
    return next(reversed(unfinished(event)), None)


def settle(event: EventState) -> None:
    before = None
    while before != event.fixtures:
        before = dict(event.fixtures)
        for fixture in before.values():
            _take_outcome(event, fixture)
        for tournament in event.tournaments.values():
            if not tournament.stopped:
                _follow_absences(event, tournament)
            if tournament.is_bracket:
                bracket.advance(event, tournament)
            elif tournament.rounds and not tournament.stopped:
                rounds.advance(event, tournament)
        bookings.release_clashes(event)
    bookings.withdraw_unwanted(event)


def _take_outcome(event: EventState, fixture: Fixture) -> None:
    booking, entered = event.booking_of(fixture), fixture.entered
    if booking:
        drawn_knockout = fixture.feeds and booking.outcome and is_draw(booking.outcome)
        abandoned = booking.ended and not (booking.outcome or booking.withdrawn)
        unwanted = booking.match is None and (entered or bookings.is_stopped(event, fixture))
        if drawn_knockout or abandoned or unwanted:
            fixture, booking = event.change(fixture, booking=None), None
    played = booking.outcome if booking else None
    if entered and played and not entered.scores and entered.agrees_with(played):
        entered = replace(entered, scores=played.scores)
    event.change(fixture, outcome=entered or played)


def _follow_absences(event: EventState, tournament: Tournament) -> None:
    """A drop-out forfeits, and a pod plays on without them. Both are lifted if they come back."""
    dropped = set(tournament.dropped)
    for fixture in event.fixtures_of(tournament):
        if fixture.incomplete or event.has_begun(fixture):
            continue
        if outcome := fixture.outcome:
            back = set(fixture.players) - {*outcome.winners, *dropped}
            if not back or _is_built_on(event, tournament, fixture):
                continue
        drawn = fixture.drawn or fixture.players
        players = tuple(player for player in drawn if player not in fixture.absent)
        present = tuple(player for player in players if player not in dropped)
        if len(present) in tournament.pod_sizes:
            players, outcome = present, None
        else:
            outcome = walkover("drop-out" if len(players) > 1 else "bye", players, [*dropped])
        if (players, outcome) != (fixture.players, fixture.outcome):
            seats = {"players": players, "drawn": drawn if players != drawn else ()}
            event.change(fixture, entered=outcome, outcome=outcome, booking=None, **seats)


def _is_built_on(event: EventState, tournament: Tournament, fixture: Fixture) -> bool:
    if tournament.is_bracket:
        return fixture.id in bracket.Flow(event, tournament).held
    later = (other for other in event.fixtures_of(tournament) if other.round > fixture.round)
    return bool(tournament.rounds) and any(map(event.has_begun, later))
