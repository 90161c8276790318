"""Everything that one picture shows. Equal frames draw alike, so only a new one is drawn."""

from dataclasses import dataclass
from typing import NamedTuple

from dueltable.messages.join import Join
from dueltable.messages.stats import Stats
from dueltable_display.exhibition import Clip
from dueltable_display.paint.portraits import NO_PORTRAITS, Portraits
from dueltable_display.view import View


class Effect(NamedTuple):
    kind: str
    target: str
    """A disc or a seat, or empty for the whole table."""
    amount: int
    progress: float


class Show(NamedTuple):
    """What an idle table is playing."""

    clip: Clip
    real: bool
    ms: float
    number: int
    """Of the clip, since the table fell idle."""
    dozing: bool

    @property
    def swapped(self) -> bool:
        """Parts of the picture change places every few clips, to spare the screen."""
        return self.number // 4 % 2 == 1


@dataclass(frozen=True)
class Frame:
    view: View | None
    stale: str | None = None
    """Why the view may be out of date."""
    warnings: tuple[str, ...] = ()
    toast: str = ""
    listening: bool = False
    held: frozenset[str] = frozenset()
    effects: tuple[Effect, ...] = ()
    hand: View | None = None
    """One seat's own view, while it may be shown."""
    hand_seat: str | None = None
    join: Join | None = None
    """The phones' join codes, while a web server runs."""
    codes_asked: bool = False
    replay_ms: float | None = None
    """How far into the map's flick its replay is, while it plays."""
    show: Show | None = None
    stats: Stats | None = None
    portraits: Portraits = NO_PORTRAITS

    lesson: int = 0
    """Which of the view's lessons to show."""

    def effect(self, kind: str, target: str = "") -> Effect | None:
        matching = (e for e in reversed(self.effects) if (e.kind, e.target) == (kind, target))
        return next(matching, None)
