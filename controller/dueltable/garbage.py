"""Keeps Python's garbage collector from holding up a press or a frame."""

import gc

_NEW_OBJECTS_PER_COLLECTION = 10_000
"""More than one step or one frame makes. Python's usual 700 starts a collection inside most."""


def collect_seldom() -> None:
    """Call it after start-up. What that made is here to stay, so no collection need walk it."""
    gc.freeze()
    gc.set_threshold(_NEW_OBJECTS_PER_COLLECTION)
