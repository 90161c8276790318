"""The hub's end of the bus: every table's news comes in, and commands go out."""

import contextlib
import time
from collections.abc import Callable
from functools import partial

from dueltable.bus.address import BrokerAddress
from dueltable.bus.client import Message
from dueltable.bus.commands import CommandSender, with_new_id
from dueltable.bus.venue import VenueBus
from dueltable.errors import Refusal
from dueltable.messages.wire import MAX_BYTES, Json, decode
from dueltable.services.hub import timeline
from dueltable.services.hub.bookings import Ending
from dueltable.services.hub.store import Moment
from dueltable.services.hub.tables import Table
from dueltable.table_file.model import TableSection

MOST_TABLES = 256
_TOPICS = ("state", "match/+", "event", "health/+", "hub/result", "hub/link")
_ANSWER_SECONDS = 3.0


class TableBus:
    def __init__(self, broker: BrokerAddress) -> None:
        self.bus = VenueBus(broker, _TOPICS, self._receive)
        self.tables: dict[str, Table] = {}
        self.endings: list[tuple[str, Ending, bool]] = []
        """Not yet stored: the table, what it said, and whether that was during the event."""
        self.moments: list[Moment] = []
        self.on_state: Callable[[Table], None] = lambda _: None
        self._senders: dict[str, CommandSender] = {}

    async def command(self, table: Table, command: Json, if_seq: int) -> None:
        """Raises the table's Refusal. One that arrives after the table has moved on is refused."""
        publish = partial(self.bus.publish, f"{table.id}/hub/command")
        sender = self._senders.setdefault(table.id, CommandSender(publish))
        try:
            await sender.apply(with_new_id(command) | {"if_seq": if_seq}, _ANSWER_SECONDS)
        except TimeoutError:
            raise Refusal("no-answer", f"Table {table.id} did not answer.") from None

    def _receive(self, message: Message) -> None:
        table_id, _, topic = message.topic.partition("/")
        # Anyone on the bus may publish nonsense, which must not stop the event.
        with contextlib.suppress(Refusal, ValueError):
            if topic == "hub/link":
                if message.payload == b"0" and table_id in self.tables and not message.retained:
                    self.tables[table_id].lose()
                return
            table = self.tables.get(table_id) or Table(
                TableSection(id=table_id).id, time.monotonic()
            )
            if table_id in self.tables or len(self.tables) < MOST_TABLES:
                self._take(table, topic, message.payload, retained=message.retained)
                self.tables[table_id] = table

    def _take_state(self, table: Table, payload: bytes, *, retained: bool) -> None:
        before, followed = table.state, table.followed and not retained
        table.take_state(payload, time.monotonic())
        table.followed = True
        self.moments += timeline.of_state(table.state, before, time.time(), followed=followed)
        self.on_state(table)

    def _take(self, table: Table, topic: str, payload: bytes, *, retained: bool) -> None:
        family, _, name = topic.partition("/")
        if family == "state" and len(payload) <= MAX_BYTES:
            self._take_state(table, payload, retained=retained)
            return
        said = decode(payload)
        if family == "event":
            self.moments += timeline.of_event(said, time.time())
        elif family == "health":
            table.take_health(name, said, time.monotonic(), retained=retained)
        elif family == "match":
            ending = Ending.model_validate(said | {"match": name})
            self.endings.append((table.id, ending, table.played_in_event(name, time.monotonic())))
        elif sender := self._senders.get(table.id):
            sender.receive(payload)
