"""Results that the hub will not decide by itself. A flag lasts as long as its cause."""

from collections.abc import Iterator
from typing import NamedTuple

from dueltable.messages.wire import Json
from dueltable.services.hub.bookings import revision
from dueltable.services.hub.event_state import Booking, EventState, Outcome
from dueltable.services.hub.formats import bracket, rounds
from dueltable.services.hub.formats.points import is_draw


class Flag(NamedTuple):
    key: str
    """It changes with the cause, so dismissing one flag never hides the next."""
    text: str
    remedies: list[tuple[str, Json]]
    """Each a label and an organiser's action."""


def verdict(night: EventState, outcome: Outcome | None) -> str:
    if outcome is None:
        return "no result"
    if len(outcome.places) > 2:
        places = outcome.places
        levels = ([p for p in places if places[p] == place] for place in sorted({*places.values()}))
        return "the order " + ", ".join(night.names(level, " = ") for level in levels)
    if is_draw(outcome) or not outcome.winners:
        return "a draw" if is_draw(outcome) else "no winner"
    return f"a win for {night.names(outcome.winners)}"


def flags(night: EventState) -> list[Flag]:
    found = [*_conflicts(night), *_moved_on(night)]
    return [flag for flag in found if flag.key not in night.header.dismissed]


def _flag(key: str, text: str, keep: str, *remedies: tuple[str, Json]) -> Flag:
    return Flag(key, text, [*remedies, (keep, {"do": "dismiss", "flag": key})])


def _conflicts(night: EventState) -> Iterator[Flag]:
    for booking in night.bookings.values():
        outcome = None if booking.void else booking.outcome
        if outcome and (flag := _conflict(night, booking, outcome, revision(night, booking))):
            yield flag


def _conflict(night: EventState, booking: Booking, outcome: Outcome, key: str) -> Flag | None:
    fixture = night.fixtures.get(booking.fixture)
    same_match = fixture is not None and fixture.players == booking.players
    if fixture and same_match:
        replayed = fixture.feeds and is_draw(outcome)
        if replayed or outcome.agrees_with(fixture.outcome):
            return None
    said = f"Table {booking.table} reports {verdict(night, outcome)}"
    if fixture is None or not same_match:
        text = f"{said} in {night.names(booking.players)}, which is no longer a pairing."
        return _flag(key, f"{text} It is not counted.", "Dismiss")
    held = f"the hub has {verdict(night, fixture.outcome)}"
    return _flag(
        key,
        f"{said} in {night.title_of(fixture)}, but "
        f"{held if fixture.outcome else 'it is being played again'}.",
        "Keep the hub's",
        ("Use the table's result", {"do": "accept", "booking": booking.id}),
    )


def _moved_on(night: EventState) -> Iterator[Flag]:
    if (tournament := night.tournament) is None or tournament.stopped:
        return
    for fixture in rounds.changed_since_pairing(night.fixtures_of(tournament)):
        then, now = verdict(night, fixture.paired_on), verdict(night, fixture.outcome)
        yield _flag(
            f"paired:{fixture.id}:{fixture.outcome and fixture.outcome.places}",
            f"{night.title_of(fixture)} changed from {then} to {now} after the next round began. "
            "The standings are corrected; the pairings are not.",
            "Dismiss",
        )
    for fixture in bracket.moved_on(night, tournament):
        sides = bracket.sides(night, fixture)
        due = " v ".join(night.players[p].name if p else "(undecided)" for p in sides if p != 0)
        yield _flag(
            f"bracket:{fixture.id}:{sides}",
            f"An earlier result changed after {night.title_of(fixture)} began. "
            f"By the results it should be {due}.",
            "Let it stand",
            ("Replay it with the right players", {"do": "replay", "fixture": fixture.id}),
        )
