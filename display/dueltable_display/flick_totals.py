"""Adds up a flick's amounts, which come in parts while its presses are being entered."""

from collections import Counter

from dueltable.messages.events import Event
from dueltable_display.view import View

_LARGEST_AMOUNT = 10**6
_TRIPLE = 3


class FlickEvent(Event):
    replaces: bool = False
    """This is the last flick again, and the events with it tell only what has been added."""


class FlickTotals:
    def __init__(self) -> None:
        self._totals: Counter[tuple[str, str | None]] = Counter()
        self._seq: int | None = None
        self._flick: Event | None = None
        self._regained: dict[tuple[int, str], int] = {}
        self._healed: set[tuple[int, str | None]] = set()

    def hear(self, event: FlickEvent) -> None:
        if event.kind == "flick":
            self._flick = event
        amount = event.amount if event.amount and 0 < event.amount < _LARGEST_AMOUNT else 0
        if amount or event.kind == "flick":
            if event.seq != self._seq and not event.replaces:
                self._totals.clear()
                self._regained.clear()
                self._healed.clear()
            self._seq = event.seq
            self._totals[event.kind, event.disc or event.seat] += amount
            if event.kind == "heal":
                self._healed.add((event.seq, event.disc))

    def follow(self, old: View, new: View) -> None:
        """A later press can move damage to another disc, and no event takes it back."""
        before = {disc.id: disc.life for player in old.players for disc in player.discs}
        for disc in (disc for player in new.players for disc in player.discs):
            if (regained := disc.life - before.get(disc.id, disc.life)) > 0:
                self._regained[new.seq, disc.id] = regained

    def is_triple(self, event: Event) -> bool:
        """Whether it brings what one attack has done to one other disc to three."""
        flick = self._flick
        if not (flick and flick.seq == event.seq and flick.action in ("attack", "ranged")):
            return False
        return event.kind == "damage" and event.disc != flick.disc and self.of(event) >= _TRIPLE

    def of(self, event: Event) -> int:
        total = self._totals[event.kind, event.disc or event.seat] if event.amount else 0
        if event.kind != "damage":
            return total
        moved = self._regained.keys() - self._healed
        return max(total - sum(self._regained[key] for key in moved if key[1] == event.disc), 0)
