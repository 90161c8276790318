"""Undo, for every action alike: the fields that it changed are put back, and what the tables have
played since is kept. Undoing an undo does the action again."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from dueltable.errors import Refusal
from dueltable.messages.wire import Json
from dueltable.services.hub import progress
from dueltable.services.hub.actions.base import Action, refuse
from dueltable.services.hub.event_state import CASUAL, Change, EventState, Step, adapter_for
from dueltable.services.hub.formats.bracket import Flow

MOST_STEPS = 50
_KINDS = ("header", "players", "tournaments", "fixtures", "bookings", "spots")
_SETS = ("dropped", "dismissed")
"""Several actions may add to one of these, and be undone in any order."""
_KEPT_UP_BY_THE_HUB = ("booking", "wanted_table", "outcome")


def record(event: EventState, before: EventState, text: str, *, undone: bool = False) -> None:
    if changes := tuple(_changes(before, event)):
        step = Step(event.new_id(), text, changes, undone)
        event.steps = dict([*event.steps.items(), (step.id, step)][-MOST_STEPS:])


def _records(event: EventState, kind: str) -> dict[Any, Any]:
    return {"": replace(event.header, last_id=0)} if kind == "header" else getattr(event, kind)


def _fields(kind: str, record: object) -> Json:
    fields: Json = adapter_for(kind).dump_python(record, mode="json")
    return fields


def _changes(before: EventState, after: EventState) -> Iterator[Change]:
    for kind in _KINDS:
        old, new = _records(before, kind), _records(after, kind)
        for key in old | new:
            if key not in old:
                yield Change(kind, key, None, {})
            elif key not in new:
                yield Change(kind, key, _fields(kind, old[key]), None)
            elif old[key] is not new[key] and old[key] != new[key]:
                was, now = _fields(kind, old[key]), _fields(kind, new[key])
                names = [name for name in was if was[name] != now[name]]
                if was.get("feeds") and any(was[n] for n in ("booking", "entered") if n in names):
                    # The bracket may put others in a match that has lost its result.
                    names += ["players", "incomplete"]
                yield Change(kind, key, {n: was[n] for n in names}, {n: now[n] for n in names})


class Undo(Action):
    step: int

    def apply(self, event: EventState) -> str:
        before = event.copy()
        if (step := event.steps.pop(self.step, None)) is None:
            raise refuse("That has been undone already, or is too long ago.")
        for change in step.changes:
            _put_back(event, step, change)
        for fixture in list(event.fixtures.values()):
            if fixture.tournament not in (CASUAL, *event.tournaments):
                del event.fixtures[fixture.id]
            elif (old := before.fixtures.get(fixture.id)) and old.players != fixture.players:
                event.change(
                    fixture, booking=None if old.booking == fixture.booking else fixture.booking
                )
        _check(before, event, step)
        record(event, before, step.text, undone=not step.undone)
        return f"{'Redid' if step.undone else 'Undid'}: {step.text}"


def _put_back(event: EventState, step: Step, change: Change) -> None:
    records = _records(event, change.kind)
    if change.before is None:
        records.pop(change.key, None)
        return
    if (change.key in records) != (change.after is not None):
        raise _outdated(event, step)
    fields = _fields(change.kind, records[change.key]) if change.after else dict(change.before)
    for name, after in (change.after or {}).items():
        was, now = change.before[name], fields[name]
        if name in _SETS:
            kept = [each for each in now if each in was or each not in after]
            was = [*kept, *(each for each in was if each not in after and each not in kept)]
        elif now not in (after, was) and was != after and name not in _KEPT_UP_BY_THE_HUB:
            raise _outdated(event, step)
        fields[name] = was
    restored = adapter_for(change.kind).validate_python(fields)
    if change.kind == "header":
        event.header = replace(restored, last_id=event.header.last_id)
    else:
        records[change.key] = restored


def _later_on(event: EventState, step: Step, records: set[tuple[str, int | str]]) -> Step | None:
    """The latest action since that step which changed one of those records."""
    for later in reversed(event.steps.values()):
        touched = {(change.kind, change.key) for change in later.changes}
        if later.id > step.id and not later.undone and touched & records:
            return later
    return None


def _outdated(event: EventState, step: Step) -> Refusal:
    if later := _later_on(event, step, {(change.kind, change.key) for change in step.changes}):
        return refuse(f"Undo this first: {later.text}")
    return refuse("The event has moved on since then. Change the match or the player itself.")


def _check(before: EventState, event: EventState, step: Step) -> None:
    removed = {(c.kind, c.key) for c in _changes(before, event) if c.after is None}
    if later := _later_on(event, step, removed | _at_odds_with_resumed(before, event)):
        raise refuse(f"Undo this first: {later.text}")
    if not _results_fit(event):
        raise _outdated(event, step)
    progress.settle(settled := event.copy())
    for old in before.fixtures.values():
        played_since = old.outcome and old.booking and old.booking > step.id
        new = settled.fixtures.get(old.id)
        if played_since and not (new and new.booking == old.booking):
            raise refuse(f"That would lose the result of {before.title_of(old)}.")
    if not _players_fit(settled) or _misplaced(settled) > _misplaced(before):
        raise _outdated(event, step)


def _at_odds_with_resumed(before: EventState, event: EventState) -> set[tuple[str, int | str]]:
    """A stopped tournament does not follow the list of players, and lets another begin."""
    found: set[tuple[str, int | str]] = set()
    listed = {player.id for player in event.players.values() if player.competing}
    for key, tournament in event.tournaments.items():
        if not tournament.stopped and before.tournaments.get(key, tournament).stopped:
            found |= {("players", player) for player in listed ^ set(tournament.competing)}
            found |= {("tournaments", other.id) for other in progress.unfinished(before)}
    return found


def _results_fit(event: EventState) -> bool:
    """Whether each match's result and booking are of the players who are now in it."""
    for fixture in event.fixtures.values():
        booking, entered = event.booking_of(fixture), fixture.entered
        if booking and booking.players != fixture.players:
            return False
        if entered and set(entered.places) != set(fixture.players):
            return False
        if any(feed.kind != "player" and feed.of not in event.fixtures for feed in fixture.feeds):
            return False
    return True


def _players_fit(event: EventState) -> bool:
    """Whether everyone in a match is entered, and no two share a name."""
    entered = {key: set(tournament.entrants) for key, tournament in event.tournaments.items()}
    entered[CASUAL] = set(event.players)
    return (
        len({player.name.casefold() for player in event.players.values()}) == len(event.players)
        and all(players <= entered[CASUAL] for players in entered.values())
        and all({*f.players, *f.drawn} <= entered[f.tournament] for f in event.fixtures.values())
    )


def _misplaced(event: EventState) -> int:
    return sum(len(Flow(event, t).misplaced()) for t in event.tournaments.values() if t.is_bracket)
