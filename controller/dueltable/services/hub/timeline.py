"""A match as the hub heard it: its happenings, and each change of life or score."""

from collections.abc import Iterable

from dueltable.messages.wire import Json
from dueltable.services.hub.store import Moment
from dueltable.services.hub.tables import State

_NOT_OF_THE_MATCH = ("notice", "question", "listening", "offer")
_ENDS_A_FLICK = ("gap", "undo", "redo", "amend", "adjust")
"""After one of these, the latest flick that was heard may not be the one that is meant."""
_LONGEST_TEXT = 500


def of_event(event: Json, at: float) -> list[Moment]:
    match, seq, kind, text = (event.get(key) for key in ("match", "seq", "kind", "text"))
    if not (isinstance(match, str) and _fits(seq)):
        return []
    if kind == "retract":
        return [Moment(match, event["seq"], {"at": at, "kind": kind})]
    if not text or kind in _NOT_OF_THE_MATCH:
        return []
    told = {"at": at, "kind": str(kind), "text": str(text)[:_LONGEST_TEXT]}
    replaces = {"replaces": True} if event.get("replaces") else {}
    return [Moment(match, event["seq"], told | replaces)]


def as_it_stands(moments: Iterable[Json]) -> list[Json]:
    """Each flick once, as its last press left it, and without those taken back for a question."""
    kept: list[Json] = []
    flick = None
    for moment in moments:
        kind = moment["kind"]
        if kind == "retract":
            if flick is not None:
                kept[flick:] = [each for each in kept[flick:] if "text" not in each]
            flick = None
        elif moment.get("replaces") and flick is not None:
            kept[flick] = kept[flick] | {"text": moment["text"]}
        else:
            if kind == "over" and flick is not None:
                kept[flick:] = [each for each in kept[flick:] if each["kind"] != "over"]
            elif kind == "flick":
                flick = len(kept)
            elif kind in _ENDS_A_FLICK:
                flick = None
            kept.append(moment)
    return kept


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
