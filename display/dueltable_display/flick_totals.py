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
        self._spared: set[str | None] = set()
        self._regained: dict[tuple[int, str], int] = {}
        self._healed: set[tuple[int, str | None]] = set()

    def hear(self, event: FlickEvent) -> None:
        if event.kind == "flick":
            self._flick = event
        elif event.kind == "fall":
            (self._spared.add if event.amount == 0 else self._spared.discard)(event.disc)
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

    def is_hit(self, event: Event) -> bool:
        """Whether it is damage that came with a flick."""
        return event.kind == "damage" and self._flick is not None and self._flick.seq == event.seq

    def is_triple(self, event: Event, view: View | None) -> bool:
        """Whether it brings what one attack costs one other disc to three.

        A disc that is off the table has yet to pay for its fall.
        """
        flick = self._flick
        if not (flick and flick.seq == event.seq and flick.action in ("attack", "ranged")):
            return False
        if event.kind not in ("damage", "fall") or event.disc == flick.disc:
            return False
        discs = (disc for player in (view.players if view else ()) for disc in player.discs)
        off = any(disc.id == event.disc and disc.status == "fallen" for disc in discs)
        damage = self.of(Event(kind="damage", disc=event.disc, amount=1))
        return damage + (off and event.disc not in self._spared) >= _TRIPLE

    def of(self, event: Event) -> int:
        total = self._totals[event.kind, event.disc or event.seat] if event.amount else 0
        if event.kind != "damage":
            return total
        moved = self._regained.keys() - self._healed
        return max(total - sum(self._regained[key] for key in moved if key[1] == event.disc), 0)
