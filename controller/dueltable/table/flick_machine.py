"""A flick's states and transitions. Nothing else changes a `FlickState`.

The window gathers one flick's knocks. When it closes, the flick is ruled on, dropped as noise, or
joins `pending` until the players answer. The next window can open under an open question.
A press of a disc's number makes the flick an `Entry`, which later presses add to for a moment.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Literal, NamedTuple, assert_never

from dueltable.messages.wire import Json
from dueltable.referee.evidence import FlickEvidence, Press
from dueltable.referee.sounds import Knock
from dueltable.table.refresh import INTERNAL

NEVER = -1e12
THUMP_BEFORE, THUMP_AFTER = 0.05, 0.12
MOST_KNOCKS = 200
MOST_PENDING = 20
LONGEST_SECONDS = 10
TRAY_HOLDS_SECONDS = 90


class Phase(Enum):
    IDLE = auto()
    DECLARED = auto()
    """A flick is owed, and may make no sound."""
    LISTENING = auto()
    HELD = auto()
    """A weak sound may have been a bump. What comes next will tell."""


@dataclass(frozen=True, slots=True)
class Window:
    knocks: tuple[Knock, ...] = field(default=(), metadata=INTERNAL)
    held: tuple[Knock, ...] = ()
    turn_began: float = field(default=NEVER, metadata=INTERNAL)
    chosen_at: float = field(default=NEVER, metadata=INTERNAL)
    """When a press or a touch chose the acting disc, if one did."""
    declared_at: float | None = field(default=None, metadata=INTERNAL)
    ahead: str | None = None
    """A declaration that the game cannot take yet, as under an open question."""
    after_ok: bool = field(default=False, metadata=INTERNAL)
    """OK was pressed under a question, so the players may have gone on to the next turn."""
    touched_at: float = field(default=NEVER, metadata=INTERNAL)
    lost_at: float = field(default=NEVER, metadata=INTERNAL)
    loaded_trays: Mapping[str, float] = field(default_factory=dict, metadata=INTERNAL)
    presses: tuple[Press, ...] = field(default=(), metadata=INTERNAL)
    """They wait for the camera to see the flick that they tell of."""
    pressed_at: float = field(default=NEVER, metadata=INTERNAL)
    ruled_at: float = field(default=NEVER, metadata=INTERNAL)

    @property
    def phase(self) -> Phase:
        if self.knocks or self.presses:
            return Phase.LISTENING
        if self.held:
            return Phase.HELD
        return Phase.IDLE if self.declared_at is None else Phase.DECLARED

    @property
    def end(self) -> float:
        return max(knock.t for knock in self.knocks)

    @property
    def overlong(self) -> bool:
        return _overlong(self.knocks)

    def is_thump(self, knock: Knock) -> bool:
        """Whether it was only the press of a button."""
        return _is_thump(knock, self.touched_at)

    def evidence(self, knocks: tuple[Knock, ...]) -> FlickEvidence:
        # An undeclared flick may have begun a moment before its first sound was heard.
        began = min(
            knocks[0].t - 1 if knocks else float("inf"),
            float("inf") if self.declared_at is None else self.declared_at,
        )
        doubt = None
        if self.lost_at >= began:
            doubt = "some readings may be missing"
        elif knocks and _overlong(knocks):
            doubt = "the sensors kept ringing"
        fetching = bool(knocks) and all(
            knock.t - self.loaded_trays.get(knock.sensor, NEVER) < TRAY_HOLDS_SECONDS
            for knock in knocks
        )
        return FlickEvidence(
            knocks, self.ahead, doubt, fetching, after_ok=self.after_ok, presses=self.presses
        )


def _overlong(knocks: tuple[Knock, ...]) -> bool:
    return len(knocks) >= MOST_KNOCKS or max(k.t for k in knocks) - knocks[0].t > LONGEST_SECONDS


def _is_thump(knock: Knock, touched_at: float) -> bool:
    return knock.kind == "C" and -THUMP_BEFORE <= knock.t - touched_at <= THUMP_AFTER


@dataclass(frozen=True, slots=True)
class Question:
    flicks: tuple[Json | None, ...]
    """Likeliest first; None is "not a flick"."""
    reason: str
    ranked_pages: int = 1
    """Unused. The release stored it, and a stored key that is not known is an error."""


@dataclass(frozen=True, slots=True)
class Entry:
    """A flick that the players are telling by presses."""

    evidence: FlickEvidence
    until: float
    place: Literal["played", "first", "last"]
    """It is the match's latest step, or will go at that end of `pending`."""
    offer: str = ""
    """Words for what the sensors suggest besides."""


@dataclass(frozen=True, slots=True)
class Reruling:
    """A declaration of the other kind has just followed a ruling. Repeating it rules again."""

    kind: str
    since: float


# What the sensors and buttons report.


class Knocked(NamedTuple):
    knock: Knock


class ButtonMoved(NamedTuple):
    """Its thump may have arrived first."""

    at: float


class Pressed(NamedTuple):
    press: Press
    at: float


class DataLost(NamedTuple):
    at: float


class SensorsFailed(NamedTuple):
    sensors: Collection[str]


class TraysLoaded(NamedTuple):
    at: Mapping[str, float]


class TraysEmptied(NamedTuple):
    """These rang with no flick, so any disc in them has been taken out."""

    sensors: Collection[str]


# What the players declare, and what the match does.


class TurnBegan(NamedTuple):
    at: float
    by_press: bool = False


class Declared(NamedTuple):
    """A flick is owed since then, or with None, no longer. `ahead` is a kind yet to be played."""

    at: float | None
    ahead: str | None = None


class OkUnderQuestion(NamedTuple):
    pass


class MatchMoved(NamedTuple):
    """The question no longer fits, and is worked out afresh."""


class MatchEnded(NamedTuple):
    pass


class Undone(NamedTuple):
    evidence: FlickEvidence | None
    in_turn: bool


class PressesUndone(NamedTuple):
    """The latest that are not played yet, since they are being entered or asked about."""


class Redone(NamedTuple):
    """A step that had evidence."""


# How a window closes.


class Emptied(NamedTuple):
    """Its knocks are used up or were noise. Those in `held` may yet prove to be the flick."""

    held: tuple[Knock, ...] = ()


class Ruled(NamedTuple):
    at: float


class Entered(NamedTuple):
    """None: no more presses will be added to it."""

    entry: Entry | None


class RerulingOffered(NamedTuple):
    offer: Reruling | None


class Queued(NamedTuple):
    evidence: FlickEvidence
    first: bool = False


class Asked(NamedTuple):
    question: Question


# What the players say of the first pending flick.


class Answered(NamedTuple):
    pass


class Dismissed(NamedTuple):
    """It was no flick, so its declaration belongs to the one that came after it."""

    at: float


class PassedOn(NamedTuple):
    """It was the next player's, declared as `kind`."""

    kind: str | None


WindowEvent = (
    Knocked
    | ButtonMoved
    | Pressed
    | Ruled
    | DataLost
    | SensorsFailed
    | TraysLoaded
    | TraysEmptied
    | TurnBegan
    | Declared
    | OkUnderQuestion
    | Emptied
)
FlickEvent = (
    WindowEvent
    | Entered
    | RerulingOffered
    | Queued
    | Asked
    | Answered
    | Dismissed
    | PassedOn
    | MatchMoved
    | MatchEnded
    | Undone
    | PressesUndone
    | Redone
)


@dataclass(frozen=True, slots=True)
class FlickState:
    window: Window = field(default_factory=Window)
    pending: tuple[FlickEvidence, ...] = ()
    question: Question | None = None
    """About the first of `pending`."""
    entry: Entry | None = None
    reruling: Reruling | None = None

    def on(self, event: FlickEvent) -> "FlickState":
        window, pending, question = self.window, self.pending, self.question
        match event:
            case Entered(entry):
                return replace(self, entry=entry)
            case RerulingOffered(offer):
                return replace(self, reruling=offer)
            case Queued(evidence, first):
                pending = (evidence, *pending) if first else (*pending, evidence)
            case Asked(asked):
                question = asked
            case Answered():
                pending, question = pending[1:], None
                if not (pending or window.knocks or window.ahead):
                    window = replace(window, after_ok=False)
            case Dismissed(at):
                return self._dismissed(at)
            case PassedOn(kind):
                passed = (replace(pending[0], kind=kind), *pending[1:])
                pending = tuple(replace(each, after_ok=False) for each in passed)
            case MatchMoved():
                return FlickState(window, pending)
            case MatchEnded():
                window, pending = Window(touched_at=window.touched_at), ()
            case Undone(FlickEvidence() as evidence):
                pending = (*_without_presses(replace(evidence, again=True)), *pending)
            case PressesUndone():
                return self._presses_undone()
            case Undone(_, in_turn):
                pending = tuple(each for each in pending if in_turn and not each.again)
            case Redone():
                pending = pending[1:] if pending and pending[0].again else pending
            case _:
                window = _next_window(window, event)
        return FlickState(window, pending, question, self.entry, self.reruling)

    @property
    def has_unplayed_presses(self) -> bool:
        if self.entry:
            return self.entry.place != "played"
        return any(each.presses for each in self.pending)

    def _presses_undone(self) -> "FlickState":
        if self.entry:
            rest = _without_presses(self.entry.evidence)
            first = self.entry.place == "first"
            return FlickState(self.window, (*rest, *self.pending) if first else self.pending + rest)
        last = max(index for index, each in enumerate(self.pending) if each.presses)
        rest = _without_presses(self.pending[last])
        return FlickState(self.window, (*self.pending[:last], *rest, *self.pending[last + 1 :]))

    def _dismissed(self, at: float) -> "FlickState":
        first, rest = self.pending[0], self.on(Answered())
        if not first.kind or first.again:
            return rest
        if not rest.pending:
            return rest if rest.window.ahead else rest.on(Declared(at, first.kind))
        heir, *later = rest.pending
        return replace(rest, pending=(replace(heir, kind=heir.kind or first.kind), *later))


def _without_presses(evidence: FlickEvidence) -> tuple[FlickEvidence, ...]:
    """Nothing is left to ask about if only presses told of it."""
    sensed = evidence.knocks or evidence.seen or not evidence.presses
    return (replace(evidence, presses=(), ruled=None),) if sensed else ()


def _next_window(window: Window, event: WindowEvent) -> Window:
    match event:
        case Knocked(knock):
            return replace(window, knocks=(*window.knocks[1 - MOST_KNOCKS :], knock))
        case ButtonMoved(at):
            knocks = tuple(knock for knock in window.knocks if not _is_thump(knock, at))
            return replace(window, touched_at=at, knocks=knocks)
        case Pressed(press, at):
            return replace(window, presses=(*window.presses, press), pressed_at=at)
        case Ruled(at):
            return replace(window, ruled_at=at)
        case DataLost(at):
            return replace(window, lost_at=max(window.lost_at, at))
        case SensorsFailed(sensors):
            knocks, held = (
                tuple(knock for knock in group if knock.sensor not in sensors)
                for group in (window.knocks, window.held)
            )
            return replace(window, knocks=knocks, held=held)
        case TraysLoaded(trays):
            return replace(window, loaded_trays={**window.loaded_trays, **trays})
        case TraysEmptied(sensors):
            loaded = {tray: t for tray, t in window.loaded_trays.items() if tray not in sensors}
            return replace(window, loaded_trays=loaded)
        case TurnBegan(at, by_press):
            window = replace(window, chosen_at=at if by_press else NEVER)
            return replace(
                window, knocks=(), held=(), turn_began=at, declared_at=None, after_ok=False
            )
        case Declared(since, ahead):
            return replace(window, declared_at=since, ahead=ahead)
        case OkUnderQuestion():
            return replace(window, after_ok=True)
        case Emptied(held):
            return replace(window, knocks=(), held=held, presses=())
    assert_never(event)
