"""Single and double elimination. The whole bracket is drawn at once, and results flow down it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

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


class Onward(NamedTuple):
    """Who leaves a match by each way."""

    winner: int
    loser: int


def by_result(fixture: Fixture) -> Onward | None:
    if fixture.outcome is None:
        return None
    return _with_winner(fixture, next(iter(fixture.outcome.winners), NOBODY))


def _with_winner(fixture: Fixture, winner: int) -> Onward:
    """When neither came, neither goes on, even among the losers."""
    return Onward(winner, _other(fixture, winner) if winner else NOBODY)


def _other(fixture: Fixture, player: int) -> int:
    return next((other for other in fixture.players if other != player), NOBODY)


class Flow:
    """Who goes where. Once a later match has begun, both players of each match that led to it keep
    the ways that they went, whatever becomes of its result. So nobody is ever in two places."""

    def __init__(self, event: EventState, tournament: Tournament) -> None:
        self._event = event
        self.fixtures = event.fixtures_of(tournament)
        self._tried = {
            (b.fixture, b.players) for b in event.bookings.values() if b.match and not b.void
        }
        self.held: dict[int, Onward] = {}
        for fixture in reversed(self.fixtures):
            for slot, feed in enumerate(fixture.feeds if self.is_fixed(fixture) else ()):
                if feed.kind != "player":
                    self._hold(fixture, slot, feed)

    def _hold(self, fixture: Fixture, slot: int, feed: Entry) -> None:
        source = self._event.fixtures[feed.of]
        both = len(fixture.players) == 2
        seated = [fixture.players[slot]] if both else fixture.players
        came = next((player for player in seated if player in source.players), NOBODY)
        if both and not came:
            return
        if feed.kind == "loser" and (came or len(source.players) < 2):
            came = _other(source, came)
        self.held.setdefault(source.id, _with_winner(source, came))

    def is_fixed(self, fixture: Fixture) -> bool:
        return fixture.id in self.held or self._has_begun(fixture)

    def _has_begun(self, fixture: Fixture) -> bool:
        """A match that is moved, drawn or abandoned starts again with the same players."""
        tried = (fixture.id, fixture.players) in self._tried
        return tried or self._event.has_begun(fixture)

    def onward(self, fixture: int) -> Onward | None:
        return self.held.get(fixture) or by_result(self._event.fixtures[fixture])

    def sides(self, fixture: Fixture) -> list[int | None]:
        """Who belongs in it. None is not yet known."""
        found = [self._fed(feed) for feed in fixture.feeds]
        if fixture.side == "decider":
            final = self._event.fixtures[fixture.feeds[0].of]
            if found[0] is not None and found[0] in (NOBODY, self._fed(final.feeds[0])):
                return [found[0], NOBODY]
        return found

    def _fed(self, feed: Entry) -> int | None:
        if feed.kind == "player":
            return feed.of
        if (onward := self.onward(feed.of)) is None:
            return None
        return onward.winner if feed.kind == "winner" else onward.loser

    def overtaken(self) -> list[Fixture]:
        """Those whose result changed after the bracket had moved on."""
        return [f for f in self.fixtures if self.onward(f.id) != by_result(f)]

    def misplaced(self) -> list[Fixture]:
        return [f for f in self.fixtures if tuple(filter(None, self.sides(f))) != f.players]

    def begun_after(self, source: Fixture) -> list[Fixture]:
        reached, found = {source.id}, []
        for fixture in self.fixtures:
            if any(feed.kind != "player" and feed.of in reached for feed in fixture.feeds):
                reached.add(fixture.id)
                found.append(fixture)
        return list(filter(self._has_begun, found))

    @property
    def champion(self) -> int | None:
        onward = self.onward(self.fixtures[-1].id)
        return (onward.winner or None) if onward else None


def advance(event: EventState, tournament: Tournament) -> None:
    flow = Flow(event, tournament)
    for fixture in flow.fixtures:
        if flow.is_fixed(fixture):
            continue
        found = flow.sides(fixture)
        players, incomplete = tuple(filter(None, found)), None in found
        if (players, incomplete) != (fixture.players, fixture.incomplete):
            bye = walkover("bye", players) if len(players) < 2 and not incomplete else None
            fresh = {"booking": None, "wanted_table": None, "entered": bye, "outcome": bye}
            event.change(fixture, players=players, incomplete=incomplete, **fresh)


def admit(event: EventState, tournament: Tournament, player: int) -> bool:
    """A late entry takes a bye on which nothing has been built, or the draw is made again."""
    flow = Flow(event, tournament)
    byes = [fixture for fixture in flow.fixtures if Entry("player", NOBODY) in fixture.feeds]
    if not (byes or any(map(event.has_begun, flow.fixtures))):
        for fixture in flow.fixtures:
            del event.fixtures[fixture.id]
        draw(event, tournament)
        return True
    if not (byes := [bye for bye in byes if bye.id not in flow.held]):
        return False
    bye = max(byes, key=lambda fixture: tournament.entrants.index(fixture.feeds[0].of))
    event.change(bye, feeds=(bye.feeds[0], Entry("player", player)))
    return True


def knocked_out(event: EventState, tournament: Tournament) -> dict[int, int]:
    """The stage at which each player who is out went out, from 0."""
    flow = Flow(event, tournament)
    stages: dict[tuple[str | None, int], int] = defaultdict(lambda: len(stages))
    out: dict[int, int] = {}
    for fixture in flow.fixtures:
        onward = flow.onward(fixture.id)
        last_chance = tournament.format == "single" or fixture.side != "winners"
        stage = stages[fixture.side, fixture.round] if last_chance else 0
        for player in fixture.players:
            if onward and player != onward.winner and (last_chance or not onward.winner):
                out[player] = stage
            else:
                out.pop(player, None)
    return out
