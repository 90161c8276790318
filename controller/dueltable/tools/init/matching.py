"""Which input a tap or a press was, out of everything that it set off."""

from collections.abc import Sequence

from dueltable.table_file.node_settings import settings_of
from dueltable.table_file.wiring import Terminal, Wire
from dueltable.tools.init.draft import Draft
from dueltable.tools.init.events import Signal

_CLEAR_LEAD = 1.1
"""Peaks any closer, such as two that both clip, do not say which piezo was tapped."""


class Unclear(Exception):
    """Says why the user must try again."""


def match(draft: Draft, wanted: Wire, burst: Sequence[Signal]) -> Wire | None:
    """`wanted` as it is really wired, or None if nothing in the burst could be it."""
    owners = {wire.terminal: wire for wire in draft.learnt()}
    heard = [s for s in _one_each(burst, owners) if _could_be(draft, wanted, s)]
    if wanted.button:
        # The thump of a press sets off knock sensors, perhaps before the contacts close.
        heard = [s for s in heard if s.terminal not in owners] or heard
    if not heard:
        return None
    wants_piezo = wanted.terminal.kind == "piezo"
    # On/off sensors have no loudness, but the nearest one fires first.
    best, *others = sorted(heard, key=lambda s: (_is_piezo(s) != wants_piezo, -s.peak, s.t))
    # Surface sensors all hear one tabletop, so they always ring alike, and any of them will do.
    must_lead = _is_piezo(best) and draft.roles[wanted.device] != "surface"
    if others and must_lead and best.peak < others[0].peak * _CLEAR_LEAD:
        raise Unclear(f"{best.terminal} and {others[0].terminal} rang alike. Tap more softly.")
    if owner := owners.get(best.terminal):
        raise Unclear(f"That was {best.terminal}, which is already {owner}.")
    sibling = draft.panel_terminal(wanted.device)
    if sibling and sibling.node != best.terminal.node:
        board = f'node "{sibling.node}"' if sibling.node else "the Pi"
        raise Unclear(f"That was {best.terminal}, but this panel's other buttons are on {board}.")
    return wanted._replace(terminal=best.terminal, invert=not wanted.button and _inverted(best))


def _is_piezo(signal: Signal) -> bool:
    return signal.terminal.kind == "piezo"


def _inverted(signal: Signal) -> bool:
    """Without `invert`, a Pi's pin is active when low, and a node's when high."""
    return signal.low is not None and signal.low == (signal.terminal.node is not None)


def _one_each(burst: Sequence[Signal], owners: dict[Terminal, Wire]) -> list[Signal]:
    """Each piezo's loudest ring and each other input's first edge. The rest is bounce."""
    kept: dict[Terminal, Signal] = {}
    for signal in burst:
        if _is_release(signal, owners.get(signal.terminal)):
            continue
        if signal.terminal not in kept or signal.peak > kept[signal.terminal].peak:
            kept[signal.terminal] = signal
    return list(kept.values())


def _is_release(signal: Signal, owner: Wire | None) -> bool:
    if owner is None or signal.low is None:
        return False
    return not signal.low if owner.button else _inverted(signal) != owner.invert


def _could_be(draft: Draft, wanted: Wire, signal: Signal) -> bool:
    if wanted.button:
        return not _is_piezo(signal) and signal.low is not False
    settings = settings_of(draft.start).get(signal.terminal.node or "")
    if settings and settings.role == "panel":
        return False
    return draft.roles[wanted.device] not in ("goal", "gate") or not _is_piezo(signal)
