"""What the rules write to while one command takes effect. A refusal simply drops it."""

from typing import Any, Generic, NamedTuple, TypeVar

from dueltable.games.protocol import Event

State = TypeVar("State", bound=NamedTuple)


class EventLog:
    def __init__(self) -> None:
        self.events: list[Event] = []

    def say(self, kind: str, text: str = "", /, **data: object) -> None:
        self.events.append(Event(kind, text, data))


class WorkingCopy(EventLog, Generic[State]):
    """The latest value of an immutable match, and the events that have led to it."""

    def __init__(self, match: State) -> None:
        super().__init__()
        self.match = match

    def set(self, **changes: Any) -> None:
        self.match = self.match._replace(**changes)

    def finish(self) -> tuple[State, list[Event]]:
        return self.match, self.events
