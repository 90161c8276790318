"""What lies between the simulated hardware and the table's state."""

from typing import Protocol

from dueltable.cards.library import PathLibrary
from dueltable.messages.observations import CAMERA, Observation
from dueltable.messages.readings import Button, Reading
from dueltable.messages.wire import Json
from dueltable.table.config import CardLibrary, TableConfig
from dueltable.table.state import TableState
from dueltable.table.step import (
    Command,
    DeviceReading,
    Input,
    Opened,
    Stepped,
    Tick,
    awaits_time,
    step,
)
from dueltable.table.view import view
from dueltable.table_file.model import TableFile

_TICK_SECONDS = 0.25


class Rig(Protocol):
    @property
    def state(self) -> Json:
        """The public state, once everything done so far has had its effect."""

    @property
    def table_state(self) -> TableState:
        """Secrets and all, for simulated players who must know what a flick truly did."""

    def send(self, command: Json) -> None:
        """Raises the table's Refusal."""

    def signal(self, device: str, value: int, button: Button | None = None) -> None: ...

    def see(self, observation: Observation) -> None:
        """The camera reports. The observation's times count from now."""

    def advance(self, seconds: float) -> None: ...


class VirtualRig:
    """The table's own step, called directly, on a clock that only `advance` moves."""

    def __init__(
        self, table: TableFile, salt: str = "", card_library: CardLibrary | None = None
    ) -> None:
        self.table_state = TableState(epoch="virtual", salt=salt)
        self.notices: list[str] = []
        self._config = TableConfig.of(table, card_library=card_library or PathLibrary())
        self._now = 0.0
        self._view: Json = {"seq": None}
        self.take(Opened())

    @property
    def state(self) -> Json:
        if self._view["seq"] != self.table_state.seq:
            self._view = view(self.table_state)
        return self._view

    def take(self, given: Input) -> Stepped:
        stepped = step(self._config, self.table_state, given, self._now)
        self.table_state = stepped.state
        self.notices += [event.text for event in stepped.events if event.kind == "notice"]
        return stepped

    def send(self, command: Json) -> None:
        if refusal := self.take(Command(command)).refusal:
            raise refusal

    def signal(self, device: str, value: int, button: Button | None = None) -> None:
        self.take(DeviceReading(device, Reading(value=value, button=button, sent=self._now)))

    def see(self, observation: Observation) -> None:
        self.take(
            DeviceReading(CAMERA, Reading(value=observation.condition == "ok", sight=observation))
        )

    def advance(self, seconds: float) -> None:
        end = self._now + seconds
        while awaits_time(self.table_state) and self._now + _TICK_SECONDS < end:
            self._now += _TICK_SECONDS
            self.take(Tick())
        self._now, state = end, self.table_state
        if seconds >= _TICK_SECONDS and (awaits_time(state) or not state.unfinished):
            self.take(Tick())
