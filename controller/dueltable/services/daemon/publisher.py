"""Says on the bus what the journal already holds."""

import asyncio
from collections.abc import Callable, Mapping

from dueltable.bus.client import Bus
from dueltable.games.setup import SEATS
from dueltable.messages.looks import Looks
from dueltable.messages.wire import Json
from dueltable.services.daemon import hub_commands
from dueltable.services.daemon.batch import Batch
from dueltable.table.state import TableState
from dueltable.table.view import view

RESULTS_KEPT = 100
_RESULTS_CLEARED = 100
_HEAD_START_SECONDS = 0.003
"""Players are waiting for the state, so it crosses the broker before what would crowd it."""


class Publisher:
    def __init__(self, bus: Bus, latest_results: Callable[[int], list[Json]]) -> None:
        self._bus, self._latest_results = bus, latest_results
        self._seq: int | None = None
        self._seats: dict[str, tuple[int, list[int]]] = {}
        """By seat: the `seq` and the secret prompts that it was last told."""
        self._later: list[Batch] = []
        self._looks: Mapping[str, str] = {}

    def everything(self, state: TableState) -> None:
        """A broker that has restarted remembers nothing."""
        self._state(state)
        self._seat_views(state, afresh=True)
        self._tell_looks(state)
        results = self._latest_results(RESULTS_KEPT + _RESULTS_CLEARED)
        for result in reversed(results[:RESULTS_KEPT]):
            self._bus.publish(f"match/{result['match']}", result, retain=True)
        for result in results[RESULTS_KEPT:]:
            self._bus.publish(f"match/{result['match']}", b"", retain=True)

    def expect_any_seat(self) -> None:
        """Another daemon may have left views of seats that this match does not have."""
        self._seats = {seat: (-1, []) for seat in SEATS}

    def changes(self, batch: Batch) -> None:
        changed = batch.state.seq != self._seq
        if changed:
            self._state(batch.state)
        elif batch.transaction.inputs:
            # With no new `seq` to wait for, a seat must have its page before it has the result.
            self._seat_views(batch.state)
        for reply in batch.replies:
            self._bus.publish("result", reply)
        for reply in batch.hub_replies:
            self._bus.publish(hub_commands.RESULTS, reply)
        if results := batch.transaction.results:
            for result in results:
                self._bus.publish(f"match/{result['match']}", result, retain=True)
            for old in self._latest_results(RESULTS_KEPT + len(results))[RESULTS_KEPT:]:
                self._bus.publish(f"match/{old['match']}", b"", retain=True)
        if changed and not self._later:
            asyncio.get_running_loop().call_later(_HEAD_START_SECONDS, self._flush)
        if changed or self._later:
            self._later.append(batch)
        else:
            self._lesser_news([batch])

    @property
    def pending(self) -> bool:
        return bool(self._later)

    def _flush(self) -> None:
        batches, self._later = self._later, []
        self._lesser_news(batches)
        self._seat_views(batches[-1].state)

    def _lesser_news(self, batches: list[Batch]) -> None:
        for batch in batches:
            for source, ack in batch.acks:
                self._bus.publish(f"ack/{source}", ack)
            for event in batch.events:
                self._bus.publish("event", event)
        if batches[-1].state.looks != self._looks:
            self._tell_looks(batches[-1].state)

    def _tell_looks(self, state: TableState) -> None:
        self._looks = state.looks
        self._bus.publish("looks", Looks(looks=dict(state.looks)).dump(), retain=True)

    def _state(self, state: TableState) -> None:
        self._seq = state.seq
        self._bus.publish("state", view(state), retain=True)

    def _seat_views(self, state: TableState, *, afresh: bool = False) -> None:
        """A page turned in a secret choice is told to that seat alone, under the same `seq`."""
        told, self._seats = self._seats, {}
        for seat in state.match.setup.seats if state.match else ():
            own = [p.id for p in state.prompts if p.secret and p.page.seat == seat]
            self._seats[seat] = (state.seq, own)
            if afresh or self._seats[seat] != told.get(seat):
                self._bus.publish(f"seat/{seat}", view(state, seat), retain=True)
        for seat in sorted(told.keys() - self._seats.keys()):
            self._bus.publish(f"seat/{seat}", b"", retain=True)
