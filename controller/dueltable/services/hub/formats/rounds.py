"""Swiss and pods: each round is paired when the one before it is complete."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from dueltable.services.hub.event_state import NOBODY, EventState, Fixture, Tournament
from dueltable.services.hub.formats import pods, swiss
from dueltable.services.hub.formats.points import totals


def advance(event: EventState, tournament: Tournament) -> None:
    _unpair_if_outdated(event, tournament)
    for player in _returned(event, tournament):
        _play_the_bye(event, tournament, player)
    fixtures = event.fixtures_of(tournament)
    number = max((fixture.round for fixture in fixtures), default=0) + 1
    if number > tournament.rounds or not all(fixture.outcome for fixture in fixtures):
        return
    groups = _groups(tournament, fixtures, tournament.rounds - number)
    if not any(len(players) > 1 for players in groups):
        return
    for fixture in fixtures:
        if fixture.round == number - 1:
            event.change(fixture, paired_on=fixture.outcome)
    for players in groups:
        event.add_fixture(tournament.id, number, f"Round {number}", players=players)


def _groups(
    tournament: Tournament, fixtures: Sequence[Fixture], rounds_after: int
) -> list[tuple[int, ...]]:
    met: dict[int, set[int]] = defaultdict(set)
    byes: Counter[int] = Counter()
    for fixture in fixtures:
        for player in fixture.players:
            met[player].update(fixture.players if len(fixture.players) > 1 else [NOBODY])
        if fixture.outcome and fixture.outcome.how in ("bye", "no-show", "drop-out"):
            byes.update(fixture.outcome.winners)
    seeded, points = tournament.competing, totals(fixtures)
    if tournament.format == "swiss":
        return swiss.pair(seeded, points, met, byes, rounds_after) or []
    sizes = pods.sizes_for(len(seeded), tournament.pod_size, tournament.pod_sizes)
    return pods.group(seeded, points, met, byes, sizes)


def latest_round(event: EventState, tournament: Tournament) -> tuple[int, list[Fixture]]:
    fixtures = event.fixtures_of(tournament)
    last = max((fixture.round for fixture in fixtures), default=0)
    return last, [fixture for fixture in fixtures if fixture.round == last]


def _paired(fixtures: Sequence[Fixture]) -> set[int]:
    return {player for fixture in fixtures for player in fixture.drawn or fixture.players}


def _returned(event: EventState, tournament: Tournament) -> list[int]:
    """Those who had dropped out when the latest round was paired, and are back."""
    missing = _paired(event.fixtures_of(tournament)) - _paired(latest_round(event, tournament)[1])
    return [player for player in tournament.competing if player in missing]


def _unpair_if_outdated(event: EventState, tournament: Tournament) -> None:
    """A round that nobody has begun is paired again. One under way is left to the organiser."""
    last, latest = latest_round(event, tournament)
    if any(map(event.has_begun, latest)):
        return
    before = [fixture for fixture in event.fixtures_of(tournament) if fixture.round == last - 1]
    not_entered = _paired(latest).difference(tournament.entrants)
    if changed_since_pairing(before) or not_entered or _returned(event, tournament):
        for fixture in latest:
            del event.fixtures[fixture.id]
        for fixture in before:
            event.change(fixture, paired_on=None)


def changed_since_pairing(fixtures: Sequence[Fixture]) -> list[Fixture]:
    return [f for f in fixtures if f.paired_on and not f.paired_on.agrees_with(f.outcome)]


def admit(event: EventState, tournament: Tournament, player: int) -> bool:
    """A late entry plays whoever has this round's bye, or else waits for the next round."""
    has_next = latest_round(event, tournament)[0] < tournament.rounds
    return _play_the_bye(event, tournament, player) or has_next


def _play_the_bye(event: EventState, tournament: Tournament, player: int) -> bool:
    latest = latest_round(event, tournament)[1]
    if tournament.format != "swiss" or all(fixture.outcome for fixture in latest):
        return False
    met = _paired([f for f in event.fixtures_of(tournament) if player in f.players])
    for fixture in latest:
        if len(fixture.players) == 1 and fixture.players[0] not in {*tournament.dropped, *met}:
            event.change(fixture, players=(*fixture.players, player), entered=None, outcome=None)
            return True
    return False
