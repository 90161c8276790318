"""The checks on who a command is for, so that every game refuses the same mistake alike."""

from collections.abc import Sequence

from dueltable.errors import Refusal, quote
from dueltable.phrases import series


def player_at(seats: Sequence[str], seat: str) -> int:
    if seat not in seats:
        message = f"There is no seat {quote(seat)}. The seats are {series(seats)}."
        raise Refusal("unknown-seat", message)
    return seats.index(seat)


def acting_player(seats: Sequence[str], player: str, sender: str | None) -> int:
    """`sender` is the command's `seat`. The operator has none, and may act for anyone."""
    index = player_at(seats, player)
    if sender not in (None, player):
        raise Refusal("not-your-seat", f"Seat {quote(sender)} may act only for itself.")
    return index
