"""What a result is worth."""

from collections import Counter
from collections.abc import Iterable

from dueltable.services.hub.event_state import Fixture, Outcome

WIN, DRAW = 3, 1


def is_draw(outcome: Outcome) -> bool:
    was_played = outcome.how in ("played", "time", "entered")
    return was_played and len(outcome.winners) in (0, len(outcome.places))


def points_for(outcome: Outcome, player: int) -> int:
    """Second in a pod is worth 2 and third 1, unless that is last."""
    place, places = outcome.places[player], set(outcome.places.values())
    if is_draw(outcome) and len(places) == 1:
        return DRAW
    if player in outcome.winners:
        return WIN
    return 0 if place == max(places) else min(max(WIN + 1 - place, 0), WIN - 1)


def totals(fixtures: Iterable[Fixture]) -> Counter[int]:
    points: Counter[int] = Counter()
    for fixture in fixtures:
        if fixture.outcome:
            for player in fixture.players:
                points[player] += points_for(fixture.outcome, player)
    return points
