"""Names the trap in a flick, where the sensors leave no doubt of it."""

from collections.abc import Collection

from dueltable.games.flicking import BALL, CRATE, SHOT, SOME_DISC, TERRAIN
from dueltable.games.setup import Setup
from dueltable.messages.wire import Json


def with_trap(setup: Setup, flick: Json, heard_by: Collection[str]) -> Json:
    """A trap has the id of its block's sensor. One must be heard, and one disc on terrain."""
    rang = [trap for trap in setup.options.get("traps") or () if trap in heard_by]
    contacts = flick.get("contacts")
    if len(rang) != 1 or "traps" in flick or not isinstance(contacts, list):
        return flick
    pairs = [pair for pair in contacts if isinstance(pair, list) and TERRAIN in pair]
    met = {str(piece) for pair in pairs for piece in pair} - {TERRAIN}
    if len(met) != 1 or (piece := met.pop()).startswith((BALL, CRATE, SHOT, SOME_DISC)):
        return flick
    return flick | {"traps": [[piece, rang[0]]]}
