"""What the table has told the outside world, and so may never take back."""

from collections import defaultdict
from dataclasses import dataclass, field

from dueltable.messages.wire import Json

Signal = tuple[str | None, int]
"""A button or none, and a value."""


_DAMAGED = "The journal was damaged."


def tells_of_loss(words: str) -> bool:
    return _DAMAGED in words and "missing" in words


@dataclass
class Ledger:
    results: dict[str, Json] = field(default_factory=dict)
    """By command id: its first answer."""
    answered_anew: set[str] = field(default_factory=set)
    """Commands that were given a second, different answer."""
    acks: dict[str, int] = field(default_factory=dict)
    """By the bridge's boot: the last reading that was acknowledged."""
    written: dict[str, list[Signal]] = field(default_factory=lambda: defaultdict(list))
    """By device: all that its node sent, heard or not."""
    endings: dict[str, Json] = field(default_factory=dict)
    """By match: the last state that showed it."""
    undone: set[str] = field(default_factory=set)
    """Matches in which an undo was not followed by its redo."""
    setbacks: list[str] = field(default_factory=list)
    storage_refusals: int = 0
    audited: set[str] = field(default_factory=set)
    """Matches that are not replayed at the end: they were earlier, or lost rows to damage."""
    replayed: int = 0
    doubled: set[str] = field(default_factory=set)
    lost_inputs: list[Json] = field(default_factory=list)
    """Stored once, and then held by no file, which the table announced."""
    announced_losses: int = 0
    loss_shown: bool = False
    """Since the files were last harmed."""
    _harmed: bool = False
    _may_lose: bool = False
    state: Json = field(default_factory=lambda: {"seq": -1})

    def files_harmed(self, *, may_lose: bool = True) -> None:
        self._harmed, self._may_lose, self.loss_shown = True, may_lose, False

    def files_settled(self) -> None:
        self._harmed = self._may_lose = False

    def take_result(self, result: Json) -> None:
        if not result["ok"] and result["error"]["code"] in ("storage", "unconfirmed"):
            self.storage_refusals += 1
        elif _gist(self.results.setdefault(result["id"], result)) != _gist(result):
            self.answered_anew.add(result["id"])

    def take_ack(self, ack: Json) -> None:
        self.acks[ack["boot"]] = max(ack["seq"], self.acks.get(ack["boot"], 0))

    def take_state(self, state: Json) -> None:
        before, self.state = self.state, state
        told = [words for words in state["warnings"] if _DAMAGED in words]
        if not self._harmed and set(told) - set(before.get("warnings", ())):
            self.setbacks.append(f"State {state['seq']} raised a false alarm: {told[0]}")
        shows_loss = any(map(tells_of_loss, told))
        self.loss_shown |= shows_loss
        restored = self._may_lose and shows_loss and state["epoch"] != before["epoch"]
        if (
            before["seq"] >= 0
            and not restored
            and (
                state["epoch"] != before["epoch"]
                or state["seq"] < before["seq"]
                or (state["seq"] == before["seq"] and outcome(state) != outcome(before))
            )
        ):
            self.setbacks.append(f"State {before['seq']} was published, and then taken back.")
        if state["match"]:
            self.endings[state["match"]] = state


def _gist(result: Json) -> object:
    """A repair may not know a refusal's code."""
    return result["seq"] if result["ok"] else result["error"]["message"]


def outcome(state: Json) -> Json:
    return {key: state[key] for key in ("game", "over", "winners", "players", "turn")}
