"""Everyone plays everyone. A match waits for its two players, not for its round."""

from dueltable.services.hub.event_state import NOBODY, EventState, Tournament

MOST_PLAYERS = 64


def draw(event: EventState, tournament: Tournament) -> None:
    """One player stands still while the others move round a circle."""
    circle = [*tournament.entrants, *[NOBODY] * (len(tournament.entrants) % 2)]
    for number in range(1, len(circle)):
        for index in range(len(circle) // 2):
            players = (circle[index], circle[-1 - index])
            if NOBODY not in players:
                seated = players if number % 2 else players[::-1]
                event.add_fixture(tournament.id, number, f"Round {number}", players=seated)
        circle.insert(1, circle.pop())


def admit(event: EventState, tournament: Tournament, player: int) -> None:
    """Each new match goes in the first unfinished round that has room for both players."""
    fixtures = event.fixtures_of(tournament)
    first = min((fixture.round for fixture in fixtures if not fixture.outcome), default=1)
    taken = {(fixture.round, each) for fixture in fixtures for each in fixture.players}
    for other in tournament.entrants:
        if other != player:
            number = first
            while (number, other) in taken or (number, player) in taken:
                number += 1
            taken.add((number, player))
            event.add_fixture(tournament.id, number, f"Round {number}", players=(other, player))
