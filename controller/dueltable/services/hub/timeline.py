"""A match as the hub heard it: its happenings, and each change of life or score."""

from dueltable.messages.wire import Json
from dueltable.services.hub.store import Moment
from dueltable.services.hub.tables import State

_NOT_OF_THE_MATCH = ("notice", "question", "listening", "offer")
_LONGEST_TEXT = 500


def of_event(event: Json, at: float) -> list[Moment]:
    match, seq, kind, text = (event.get(key) for key in ("match", "seq", "kind", "text"))
    if isinstance(match, str) and _fits(seq) and text and kind not in _NOT_OF_THE_MATCH:
        told = {"at": at, "kind": str(kind), "text": str(text)[:_LONGEST_TEXT]}
        return [Moment(match, event["seq"], told)]
    return []


def of_state(state: State, before: State, at: float, *, followed: bool) -> list[Moment]:
    """Unless the table was `followed`, play may have gone unheard, and the timeline says so."""
    if state.match is None or not _fits(state.seq):
        return []
    moments, same_match = [], state.match == before.match
    if not followed and not (same_match and state.seq == before.seq):
        moments.append(Moment(state.match, state.seq, {"at": at, "kind": "gap"}))
    if not same_match or _figures(state) != _figures(before):
        moments.append(
            Moment(state.match, state.seq, {"at": at, "kind": "figures"} | _figures(state))
        )
    return moments


def _fits(seq: object) -> bool:
    return isinstance(seq, int) and 0 <= seq < 2**63


def _figures(state: State) -> Json:
    return {
        "life": {player.seat: player.total_life for player in state.players},
        "score": {player.seat: player.score for player in state.players},
    }
