"""Single and double elimination. The whole bracket is drawn at once, and results flow down it."""

from collections.abc import Sequence

from dueltable.services.hub.event_state import (
    NOBODY,
    Entry,
    EventState,
    Fixture,
    Tournament,
    walkover,
)

_LAST_ROUNDS = {1: "Final", 2: "Semi-final", 4: "Quarter-final"}


def draw(event: EventState, tournament: Tournament) -> None:
    def play(side: str, number: int, label: str, feeds: Sequence[Entry]) -> list[Fixture]:
        return [
            event.add_fixture(tournament.id, number, label, feeds=both, side=side, incomplete=True)
            for both in zip(feeds[::2], feeds[1::2], strict=True)
        ]

    double = tournament.format == "double"
    upper, lower = _seeded(tournament.entrants), list[Entry]()
    number = lower_number = 0
    while len(upper) > 1:
        number += 1
        label = _LAST_ROUNDS.get(len(upper) // 2, f"Round {number}")
        played = play("winners", number, f"Winners' {label.lower()}" if double else label, upper)
        upper = [Entry("winner", fixture.id) for fixture in played]
        fallen = [Entry("loser", fixture.id) for fixture in played]
        if not double or not lower:
            lower = fallen
            continue
        # Every other round they drop in at the far end, which puts off rematches.
        for newcomers in ([], fallen if number % 2 else fallen[::-1]):
            lower_number += 1
            if newcomers:
                lower = [feed for both in zip(newcomers, lower, strict=True) for feed in both]
            played = play("losers", lower_number, f"Losers' round {lower_number}", lower)
            lower = [Entry("winner", fixture.id) for fixture in played]
    if double:
        (final,) = play("final", 1, "Grand final", [*upper, *lower])
        play("decider", 2, "Decider", [Entry("winner", final.id), Entry("loser", final.id)])


def _seeded(entrants: Sequence[int]) -> list[Entry]:
    """The best meet last, and get the byes."""
    seeds = [0]
    while len(seeds) < len(entrants):
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) - 1 - seed)]
    return [Entry("player", entrants[seed] if seed < len(entrants) else NOBODY) for seed in seeds]


def sides(event: EventState, fixture: Fixture) -> list[int | None]:
    """Who belongs in it, by the results as they now stand. None is not yet known."""
    found = [_fed(event, feed) for feed in fixture.feeds]
    if fixture.side == "decider":
        final = event.fixtures[fixture.feeds[0].of]
        if found[0] is not None and found[0] in (NOBODY, _fed(event, final.feeds[0])):
            return [found[0], NOBODY]
    return found


def _fed(event: EventState, feed: Entry) -> int | None:
    if feed.kind == "player":
        return feed.of
    source = event.fixtures[feed.of]
    if source.outcome is None:
        return None
    winners = source.outcome.winners
    # When neither came, neither goes on, even among the losers.
    losers = [player for player in source.players if player not in winners] if winners else []
    return next(iter(winners if feed.kind == "winner" else losers), NOBODY)


def advance(event: EventState, tournament: Tournament) -> None:
    for fixture in event.fixtures_of(tournament):
        if event.has_begun(fixture):
            continue
        found = sides(event, fixture)
        players, incomplete = tuple(filter(None, found)), None in found
        if (players, incomplete) != (fixture.players, fixture.incomplete):
            bye = walkover("bye", players) if len(players) < 2 and not incomplete else None
            fresh = {"booking": None, "wanted_table": None, "entered": bye, "outcome": bye}
            event.change(fixture, players=players, incomplete=incomplete, **fresh)


def moved_on(event: EventState, tournament: Tournament) -> list[Fixture]:
    """Those begun by players whom the results no longer put there."""
    return [
        fixture
        for fixture in event.fixtures_of(tournament)
        if fixture.feeds and tuple(filter(None, sides(event, fixture))) != fixture.players
    ]


def admit(event: EventState, tournament: Tournament, player: int) -> bool:
    """A late entry takes a bye on which nothing has been built, or the draw is made again."""
    fixtures = event.fixtures_of(tournament)
    if not any(map(event.has_begun, fixtures)) and _is_full(fixtures):
        for fixture in fixtures:
            del event.fixtures[fixture.id]
        draw(event, tournament)
        return True
    byes = [fixture for fixture in fixtures if Entry("player", NOBODY) in fixture.feeds]
    for bye in sorted(byes, key=lambda f: -tournament.entrants.index(f.feeds[0].of)):
        trial, feeds = event.copy(), (bye.feeds[0], Entry("player", player))
        trial.change(bye, feeds=feeds)
        advance(trial, tournament)
        if moved_on(trial, tournament) == moved_on(event, tournament):
            event.change(bye, feeds=feeds)
            return True
    return False


def _is_full(fixtures: Sequence[Fixture]) -> bool:
    return not any(Entry("player", NOBODY) in fixture.feeds for fixture in fixtures)


def lasted(event: EventState, tournament: Tournament) -> dict[int, int]:
    """How far each player got. All who are still in share the highest figure."""
    fixtures = event.fixtures_of(tournament)
    last_chances = [f for f in fixtures if tournament.format == "single" or f.side != "winners"]
    stages = list(dict.fromkeys((fixture.side, fixture.round) for fixture in last_chances))
    reached = dict.fromkeys(tournament.entrants, len(stages))
    for fixture in fixtures:
        stage, outcome = (fixture.side, fixture.round), fixture.outcome
        if outcome and (stage in stages or not outcome.winners):
            for player in fixture.players:
                out = player not in outcome.winners
                when = stages.index(stage) if stage in stages else 0
                reached[player] = when if out else len(stages)
        elif not outcome:
            reached |= dict.fromkeys(fixture.players, len(stages))
    return reached
