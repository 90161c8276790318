"""Results that the hub will not decide by itself. A flag lasts as long as its cause."""

from collections.abc import Iterator
from typing import NamedTuple

from dueltable.messages.wire import Json
from dueltable.services.hub.bookings import revision
from dueltable.services.hub.event_state import Booking, EventState, Fixture, Outcome
from dueltable.services.hub.formats import bracket, rounds
from dueltable.services.hub.formats.points import is_draw
from dueltable.services.hub.formats.standings import standings


class Flag(NamedTuple):
    key: str
    """It changes with the cause, so dismissing one flag never hides the next."""
    text: str
    remedies: list[tuple[str, Json]]
    """Each a label and an organiser's action."""


def verdict(event: EventState, outcome: Outcome | None) -> str:
    if outcome is None:
        return "no result"
    if len(outcome.places) > 2:
        places = outcome.places
        levels = ([p for p in places if places[p] == place] for place in sorted({*places.values()}))
        return "the order " + ", ".join(event.names(level, " = ") for level in levels)
    if is_draw(outcome) or not outcome.winners:
        return "a draw" if is_draw(outcome) else "no winner"
    return f"a win for {event.names(outcome.winners)}"


def flags(event: EventState) -> list[Flag]:
    found = [*_conflicts(event), *_moved_on(event), *_outdated_cuts(event)]
    return [flag for flag in found if flag.key not in event.header.dismissed]


def _flag(key: str, text: str, keep: str, *remedies: tuple[str, Json]) -> Flag:
    return Flag(key, text, [*remedies, (keep, {"do": "dismiss", "flag": key})])


def _conflicts(event: EventState) -> Iterator[Flag]:
    for booking in event.bookings.values():
        outcome = None if booking.void else booking.outcome
        if outcome and (flag := _conflict(event, booking, outcome, revision(event, booking))):
            yield flag


def _conflict(event: EventState, booking: Booking, outcome: Outcome, key: str) -> Flag | None:
    fixture = event.fixtures.get(booking.fixture)
    same_match = fixture is not None and fixture.players == booking.players
    if fixture and same_match:
        replayed = fixture.feeds and is_draw(outcome)
        if replayed or outcome.agrees_with(fixture.outcome):
            return None
    said = f"Table {booking.table} reports {verdict(event, outcome)}"
    if fixture is None or not same_match:
        text = f"{said} in {event.names(booking.players)}, which is no longer a pairing."
        return _flag(key, f"{text} It is not counted.", "Dismiss")
    held = f"the hub has {verdict(event, fixture.outcome)}"
    return _flag(
        key,
        f"{said} in {event.title_of(fixture)}, but "
        f"{held if fixture.outcome else 'it is being played again'}.",
        "Keep the hub's",
        ("Use the table's result", {"do": "accept", "booking": booking.id}),
    )


def _moved_on(event: EventState) -> Iterator[Flag]:
    for tournament in event.tournaments.values():
        if tournament.is_bracket and not tournament.stopped:
            flow = bracket.Flow(event, tournament)
            yield from (_overtaken(event, flow, fixture) for fixture in flow.overtaken())
        elif not tournament.stopped:
            for fixture in rounds.changed_since_pairing(event.fixtures_of(tournament)):
                then, now = verdict(event, fixture.paired_on), verdict(event, fixture.outcome)
                yield _flag(
                    f"paired:{fixture.id}:{fixture.outcome and fixture.outcome.places}",
                    f"{event.title_of(fixture)} changed from {then} to {now} after the next round "
                    "began. The standings are corrected; the pairings are not.",
                    "Dismiss",
                )


def _outdated_cuts(event: EventState) -> Iterator[Flag]:
    for cut in event.tournaments.values():
        if cut.stopped or not (source := event.tournaments.get(cut.cut_from or 0)):
            continue
        rows = [row for row in standings(event, source) if row.player not in cut.passed_over]
        last = next((row for row in reversed(rows) if row.player in cut.entrants), None)
        best = next((row for row in rows if row.player not in cut.entrants), None)
        if last and best and best.rank < last.rank:
            yield _flag(
                f"cut:{cut.id}:{best.player}:{last.player}",
                f"{best.name} now ranks above {last.name} in {source.title}, but is not in "
                f"{cut.title}. To cut again, undo its beginning under Log, or stop it.",
                "Dismiss",
            )


def _overtaken(event: EventState, flow: bracket.Flow, fixture: Fixture) -> Flag:
    winner, later = flow.held[fixture.id].winner, flow.begun_after(fixture)
    went_on = event.names([winner]) if winner else "nobody"
    began = event.title_of(later[0]) + f" and {len(later) - 1} more" * (len(later) > 1)
    return _flag(
        f"bracket:{fixture.id}:{winner}:{bracket.by_result(fixture)}",
        f"{event.title_of(fixture)} changed to {verdict(event, fixture.outcome)} after {began} "
        f"began. If you let it stand, {went_on} goes on as its winner.",
        "Let it stand",
        ("Replay it with the right players", {"do": "replay-after", "fixture": fixture.id}),
    )
