"""Steps the table through the inputs that have queued, gathering what to commit and then to say."""

import logging

from dueltable.errors import Refusal
from dueltable.games.protocol import Event
from dueltable.messages.readings import Heard
from dueltable.messages.results import Accepted, Ack, Reason, Refused
from dueltable.messages.wire import Json
from dueltable.services.daemon import hub_commands
from dueltable.services.daemon.inbox import Arrival
from dueltable.storage import serialization
from dueltable.storage.journal import Answer, InputRow, Journal, Transaction
from dueltable.storage.rows import command_digest
from dueltable.table.config import TableConfig
from dueltable.table.state import TableState
from dueltable.table.step import Command, DeviceReading, Input, Stepped, Tick, step
from dueltable.table.view import announcement, ending

log = logging.getLogger(__name__)


class Batch:
    def __init__(self, config: TableConfig, journal: Journal, state: TableState) -> None:
        self.state = state
        self.transaction = Transaction()
        self.replies: list[Json] = []
        self.hub_replies: list[Json] = []
        self.events: list[Json] = []
        self._config = config
        self._journal = journal
        self._heard_from: set[tuple[str, str | float]] = set()

    def add(self, arrival: Arrival, now: float) -> None:
        key = arrival.key
        if key and (first := self.transaction.commands.get(key) or self._journal.answer_to(key)):
            self._answer(arrival, repeated(arrival, first))
            return
        before, given = self.state, arrival.given
        if arrival.topic == hub_commands.COMMANDS and isinstance(given, Command):
            given = hub_commands.objection(before, given.body) or given
        stepped = (
            Stepped(before, refusal=given) if isinstance(given, Refusal) else self._step(given, now)
        )
        self.state = stepped.state
        self._note_source(given, before)
        if arrival.answered_on:
            self._reply(arrival, key, stepped.refusal)
        elif stepped.refusal:
            log.warning("Ignored a message on %s: %s", arrival.topic, stepped.refusal)
            cause = "" if stepped.refusal.code == "internal" else "Ignored a bad reading. "
            self.events.append(announcement(before, Event("notice", f"{cause}{stepped.refusal}")))
            return
        self.events += [announcement(self.state, event) for event in stepped.events]
        heartbeat = isinstance(given, Heard | Tick) and not stepped.trace
        if not stepped.repeated and not (heartbeat and _nothing_to_keep(before, self.state)):
            self._record(arrival, stepped, before)

    @property
    def acks(self) -> list[tuple[str, Ack]]:
        return [
            (cursor.source, Ack(boot=cursor.boot, seq=cursor.acked))
            for cursor in self.state.cursors
            if (cursor.source, cursor.boot) in self._heard_from
        ]

    def _step(self, given: Input, now: float) -> Stepped:
        try:
            return step(self._config, self.state, given, now)
        except Exception as error:
            log.exception("Duel Table failed on an input, which changed nothing.")
            if isinstance(given, DeviceReading) and given.device:
                # Count it as from no device, or its source would resend it for ever.
                return self._step(DeviceReading("", given.reading), now)
            # The error's own words could name a hidden card, so they stay in the log.
            words = f"Duel Table failed ({type(error).__name__}). The daemon's log says where."
            return Stepped(self.state, refusal=Refusal("internal", words))

    def _note_source(self, given: Input | Refusal, before: TableState) -> None:
        if isinstance(given, DeviceReading):
            source, boot = given.reading.source, given.reading.boot
            if source is not None and boot is not None:
                self._heard_from.add((source, boot))
        elif isinstance(given, Heard) and _progress(before) != _progress(self.state):
            self._heard_from.add((given.source, given.boot))

    def _reply(self, arrival: Arrival, key: str | None, refusal: Refusal | None) -> None:
        if refusal:
            reply = failure(arrival, refusal)
        else:
            assert arrival.command_id is not None
            reply = Accepted(id=arrival.command_id, seq=self.state.seq).dump()
        self._answer(arrival, reply)
        if key:
            self.transaction.commands[key] = Answer(reply, command_digest(arrival.body))

    def _answer(self, arrival: Arrival, reply: Json) -> None:
        if arrival.topic == hub_commands.COMMANDS:
            self.hub_replies.append(hub_commands.fit_to_send(reply))
        else:
            self.replies.append(reply)

    def _record(self, arrival: Arrival, stepped: Stepped, before: TableState) -> None:
        state, transaction = self.state, self.transaction
        effects: Json = {
            "refused": stepped.refusal and stepped.refusal.message,
            "steps": [made.number for made in stepped.steps],
            "events": [event.text or event.kind for event in stepped.events],
            "trail": serialization.trace_data(stepped.trace),
        }
        effects = {name: effect for name, effect in effects.items() if effect}
        match_id = state.match.id if state.match else None
        data = serialization.pack_input(arrival.body, effects)
        row = InputRow(state.now, state.seq, match_id, arrival.topic, data, arrival.key)
        transaction.inputs.append(row)
        transaction.steps += map(serialization.step_row, stepped.steps)
        if state.head is None and stepped.steps:
            # The flick that was open was played as its match was shelved.
            self._record_standing(state.with_match_at(state.shelved[-1].head), was_over=False)
        elif state.head and state.head is not before.head:
            self._record_standing(state, before.match is state.match and not before.unfinished)

    def _record_standing(self, state: TableState, was_over: bool) -> None:
        assert state.head is not None
        standing, transaction = ending(state), self.transaction
        match_id = standing["match"]
        transaction.matches[match_id] = (state.head.number, standing)
        if standing["over"] or was_over:
            unsaved = [result for result in transaction.results if result["match"] == match_id]
            last = unsaved[-1] if unsaved else self._journal.latest_result(match_id)
            if last is None or last != standing | {"rev": last["rev"]}:
                transaction.results.append(standing | {"rev": last["rev"] + 1 if last else 1})


def repeated(arrival: Arrival, first: Answer) -> Json:
    """The reply to a command whose id has been seen before."""
    if first.digest in (None, command_digest(arrival.body)):
        return first.reply
    words = "A different command has already used that id. Send this one with a new id."
    return failure(arrival, Refusal("id-reused", words))


def failure(arrival: Arrival, refusal: Refusal) -> Json:
    error = Reason(code=refusal.code, message=refusal.message)
    return Refused(id=arrival.command_id, error=error).dump()


def _progress(state: TableState) -> set[tuple[str, str | float, int, int]]:
    return {(c.source, c.boot, c.acked, len(c.early)) for c in state.cursors if c.acked or c.early}


def _nothing_to_keep(before: TableState, after: TableState) -> bool:
    return before.seq == after.seq and _progress(before) == _progress(after)
