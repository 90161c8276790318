"""Swiss and pods: each round is paired when the one before it is complete."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from dueltable.services.hub.event_state import EventState, Fixture, Tournament
from dueltable.services.hub.formats import pods, swiss
from dueltable.services.hub.formats.points import totals


def advance(event: EventState, tournament: Tournament) -> None:
    _unpair_on_changed_results(event, tournament)
    fixtures = event.fixtures_of(tournament)
    number = max((fixture.round for fixture in fixtures), default=0) + 1
    if number > tournament.rounds or not all(fixture.outcome for fixture in fixtures):
        return
    groups = _groups(event, tournament, fixtures)
    if not any(len(players) > 1 for players in groups):
        return
    for fixture in fixtures:
        if fixture.round == number - 1:
            event.change(fixture, paired_on=fixture.outcome)
    for players in groups:
        event.add_fixture(tournament.id, number, f"Round {number}", players=players)


def _groups(
    event: EventState, tournament: Tournament, fixtures: Sequence[Fixture]
) -> list[tuple[int, ...]]:
    met: dict[int, set[int]] = defaultdict(set)
    byes: Counter[int] = Counter()
    for fixture in fixtures:
        for player in fixture.players:
            met[player].update(fixture.players)
        if fixture.outcome and fixture.outcome.how in ("bye", "no-show", "drop-out"):
            byes.update(fixture.outcome.winners)
    seeded, points = event.competing(tournament), totals(fixtures)
    if tournament.format == "swiss":
        return swiss.pair(seeded, points, met, byes) or []
    sizes = pods.sizes_for(len(seeded), tournament.pod_size, tournament.pod_sizes)
    return pods.group(seeded, points, met, byes, sizes)


def _unpair_on_changed_results(event: EventState, tournament: Tournament) -> None:
    """A round that nobody has begun is paired again. One under way is left to the organiser."""
    fixtures = event.fixtures_of(tournament)
    last = max((fixture.round for fixture in fixtures), default=0)
    latest = [fixture for fixture in fixtures if fixture.round == last]
    changed = [f for f in changed_since_pairing(fixtures) if f.round == last - 1]
    if changed and not any(map(event.has_begun, latest)):
        for fixture in latest:
            del event.fixtures[fixture.id]
        for fixture in fixtures:
            if fixture.round == last - 1:
                event.change(fixture, paired_on=None)


def changed_since_pairing(fixtures: Sequence[Fixture]) -> list[Fixture]:
    return [f for f in fixtures if f.paired_on and not f.paired_on.agrees_with(f.outcome)]


def admit(event: EventState, tournament: Tournament, player: int) -> None:
    """A late entry plays whoever has this round's bye, or else waits for the next round."""
    fixtures = event.fixtures_of(tournament)
    last = max((fixture.round for fixture in fixtures), default=0)
    for fixture in fixtures:
        has_bye = fixture.round == last and len(fixture.players) == 1
        if has_bye and tournament.format == "swiss" and event.players[fixture.players[0]].competing:
            event.change(fixture, players=(*fixture.players, player), entered=None, outcome=None)
            return
