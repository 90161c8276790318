"""What the daemon last said, and whether that can still be believed."""

from dueltable.bus.client import Message
from dueltable.errors import Refusal
from dueltable.messages.wire import Json, decode

TOPICS = ("state", "seat/+", "health/daemon")
SILENCE_SECONDS = 6.0


class Mirror:
    def __init__(self) -> None:
        self.state: Json | None = None
        self._seats: dict[str, Json] = {}
        self._daemon: Json = {"online": True}
        self._heard_at = 0.0

    def connected(self, now: float) -> None:
        self._heard_at = now

    def receive(self, message: Message, now: float) -> None:
        family, _, seat = message.topic.partition("/")
        said = read(message)
        if family == "health":
            self._daemon, self._heard_at = said or self._daemon, now
        elif said and _is_view(said):
            if family == "state":
                self.state, self._heard_at = _later(self.state, said), now
            else:
                self._seats[seat] = _later(self._seats.get(seat), said)
        elif family == "seat":
            self._seats.pop(seat, None)

    def seen_from(self, seat: str, match: str | None) -> Json | None:
        """The next match's secrets can arrive before its state, so the view must name this one."""
        own, state = self._seats.get(seat), self.state
        if own and state and not state["over"] and own["match"] == state["match"] == match:
            return own if own["epoch"] == state["epoch"] else state
        return state

    def why_stale(self, now: float) -> str | None:
        if not self._daemon.get("online"):
            return "The table has stopped."
        if self.state is None:
            return "Waiting for the table to start."
        return "The table is not answering." if now - self._heard_at > SILENCE_SECONDS else None

    @property
    def problem(self) -> object:
        return self._daemon.get("problem")


def read(message: Message) -> Json | None:
    try:
        return decode(message.payload)
    except Refusal:
        return None


def _is_view(said: Json) -> bool:
    players, prompts = said.get("players"), said.get("prompts")
    return (
        {"epoch", "match", "over"} <= said.keys()
        and isinstance(said.get("seq"), int)
        and isinstance(players, list)
        and isinstance(prompts, list)
        and all(isinstance(p, dict) and {"seat", "name"} <= p.keys() for p in players)
        and all(isinstance(p, dict) for p in prompts)
    )


def _later(old: Json | None, new: Json) -> Json:
    """A broker can hand over a retained message after a newer one."""
    return old if old and old["epoch"] == new["epoch"] and old["seq"] > new["seq"] else new
