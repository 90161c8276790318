"""Everything that one picture shows. Equal frames draw alike, so only a new one is drawn."""

from dataclasses import dataclass
from typing import NamedTuple

from dueltable.messages.join import Join
from dueltable_display.view import View


class Effect(NamedTuple):
    kind: str
    target: str
    """A disc or a seat, or empty for the whole table."""
    amount: int
    progress: float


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

    def effect(self, kind: str, target: str = "") -> Effect | None:
        matching = (e for e in reversed(self.effects) if (e.kind, e.target) == (kind, target))
        return next(matching, None)
