"""The rules of taking a seat. Time is passed in, as seconds on the wall clock.

A code takes one free seat in one match: the match on the table or, in the lobby, the next. Taking
it gives a token, which acts for that seat in that match and never again. A held seat moves only by
its replacement code, which is shown on request and soon lapses.
"""

import base64
import hashlib
import hmac
from typing import NamedTuple

from dueltable.games.setup import unnamed
from dueltable.messages.state import State
from dueltable.services.phones.seat_store import Holder, MatchSeats, StoredSeats
from dueltable.services.web.site import Denial
from dueltable.table.regulars import key_of

LOBBY_SEATS = "ABCDEF"
OFFER_SECONDS = 15 * 60
"""How long after a match its phones may keep their seats without scanning."""
ABSENCE_SECONDS = 60 * 60
"""A phone that has been gone from the lobby for this long has left."""
REPLACEMENT_SECONDS = 90


class SeatStatus(NamedTuple):
    seat: str
    match_seats: MatchSeats
    holder: Holder


class Seating:
    def __init__(self, stored: StoredSeats) -> None:
        self.stored = stored
        self.in_lobby = True
        self._people: dict[str, str] = {}
        """The names in the match on the table, by seat. A bot's hand is for nobody's phone."""
        self._shelved: set[str] = set()

    def follow(self, state: State, now: float) -> None:
        stored = self.stored
        self._people = {p.seat: p.name for p in state.players if not p.bot}
        self.in_lobby = not state.unfinished
        for seat, holder in list(stored.coming.holders.items()):
            if now - holder.seen_at > ABSENCE_SECONDS:
                _vacate(stored.coming, seat)
        if state.match != stored.current.match:
            stored.former, stored.current, stored.coming = (
                stored.current,
                stored.coming,
                MatchSeats(),
            )
            stored.former.ended_at = stored.former.ended_at or now
            stored.current.match, stored.current.began_at = state.match, now
            for seat, holder in list(stored.current.holders.items()):
                if not self._stays(seat, holder, resumed=state.match in self._shelved):
                    _vacate(stored.current, seat)
        self._shelved = {each.match for each in state.shelved}
        stored.current.ended_at = (stored.current.ended_at or now) if self.in_lobby else None
        for seat, holder in stored.current.holders.items():
            holder.name = self._people.get(seat, holder.name)

    @property
    def open(self) -> MatchSeats:
        """The one that a scan joins."""
        return self.stored.coming if self.in_lobby else self.stored.current

    @property
    def seats(self) -> list[str]:
        return sorted({*LOBBY_SEATS, *self._people} if self.in_lobby else self._people)

    def code(self, seat: str, now: float) -> str:
        """The join code of a free seat, or the replacement code of a held one."""
        return self._replacement(seat, now) if seat in self.open.holders else self._plain(seat)

    def status_of(self, token: str) -> SeatStatus | None:
        for match_seats in (self.stored.current, self.stored.coming):
            for seat, holder in match_seats.holders.items():
                if _same(holder.token, token):
                    return SeatStatus(seat, match_seats, holder)
        return None

    def held(self, seat: str, key: str, match_seats: MatchSeats | None = None) -> Holder | None:
        holder = (match_seats or self.open).holders.get(seat)
        return holder if holder and _same(holder.phone, _digest(key)) else None

    def offer(self, seat: str, key: str, now: float) -> Holder | None:
        """This phone's place in the last match, if it may have the seat again without a scan."""
        last = self.stored.current if self.in_lobby else self.stored.former
        holder = self.held(seat, key, last)
        if not holder or seat in self.open.holders or self.open.changes.get(seat):
            return None
        recent = now - (last.ended_at or 0) <= OFFER_SECONDS
        return holder if recent and (self.in_lobby or self._fits(seat, holder)) else None

    def take(self, seat: str, key: str, code: str, now: float, *, replace: bool = False) -> Holder:
        """Asking twice gives the same answer, so a phone may repeat what it never heard back on."""
        if own := self.held(seat, key):
            return own
        holder = Holder(phone=_digest(key), seen_at=now)
        if seat not in self.seats:
            raise Denial(403, "no-seat", "Nobody plays that seat in this match.")
        if seat in self.open.holders:
            self._check_replacement(seat, code, now, confirmed=replace)
            _vacate(self.open, seat)
        elif not _same(self._plain(seat), code):
            if not (before := self.offer(seat, key, now)):
                raise _lapsed()
            holder.name, holder.kept = before.name, True
            if holder.name == unnamed(seat):
                holder.name = ""
        if not self.in_lobby:
            holder.name = self._people[seat]
        self.open.holders[seat] = holder
        return holder

    def changes_hands(self, seat: str, key: str) -> bool:
        """Whether another phone was the last to have it."""
        last = self.open.holders.get(seat) or self.stored.current.holders.get(seat)
        return last is not None and not _same(last.phone, _digest(key))

    def leave(self, status: SeatStatus) -> None:
        _vacate(status.match_seats, status.seat)

    def _check_replacement(self, seat: str, code: str, now: float, *, confirmed: bool) -> None:
        if _same(self._plain(seat), code):
            raise Denial(409, "seat-taken", f"Another phone has seat {seat}.")
        moments = (now, now - REPLACEMENT_SECONDS)
        if not any(_same(self._replacement(seat, moment), code) for moment in moments):
            raise _lapsed()
        if not confirmed:
            raise Denial(
                409, "confirm", f"This signs out the phone at seat {seat}, and everyone is told."
            )

    def _stays(self, seat: str, holder: Holder, *, resumed: bool) -> bool:
        """Whether a phone from the lobby has its seat in the match that has come to the table."""
        if seat not in self._people:
            return False
        if resumed and (holder.name or holder.kept):
            # Its hands are already dealt, and this phone may have come for another match.
            return key_of(holder.name) == key_of(self._people[seat])
        return not holder.kept or self._fits(seat, holder)

    def _fits(self, seat: str, holder: Holder) -> bool:
        """Whether the seat may still be the same person's: its name is no one else's."""
        return self._people.get(seat) in (holder.name, unnamed(seat))

    def _plain(self, seat: str) -> str:
        return _sign(self.open.secret, f"{seat} {self.open.changes.get(seat, 0)}")

    def _replacement(self, seat: str, now: float) -> str:
        token = self.open.holders[seat].token
        return _sign(self.open.secret, f"{token} {now // REPLACEMENT_SECONDS:.0f}")


def _vacate(match_seats: MatchSeats, seat: str) -> None:
    del match_seats.holders[seat]
    match_seats.changes[seat] = match_seats.changes.get(seat, 0) + 1


def _lapsed() -> Denial:
    return Denial(403, "old-code", "That code is out of date. Scan the one on the table's screen.")


def _sign(secret: str, words: str) -> str:
    """96 bits, which leave the QR code coarse enough to scan across a table."""
    digest = hmac.digest(secret.encode(), words.encode(), "sha256")
    return base64.urlsafe_b64encode(digest[:12]).decode()


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()


def _same(secret: str, given: str) -> bool:
    return hmac.compare_digest(secret.encode(), given.encode(errors="replace"))
