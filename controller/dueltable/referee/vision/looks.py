"""Compares discs' pictures. A look is three rings of twelve spots, each in blue, green and red."""

import math
from base64 import b64decode
from collections.abc import Mapping
from functools import lru_cache

from dueltable.messages.looks import RINGS

ALIKE = 13.0
"""Two looks at one disc seldom differ by more."""
_LEAD = 1.6
"""How many times further off every other disc must be."""


@lru_cache(maxsize=4096)
def distance(one: str, other: str) -> float:
    """However either is turned. A change of light counts for little."""
    first, second = b64decode(one), b64decode(other)
    lighter = 0.7 * (sum(first) - sum(second)) / len(first)
    lit, step = [level + lighter for level in second], 3 * RINGS
    turned = (lit[n:] + lit[:n] for n in range(0, len(lit), step))
    return min(math.dist(first, each) for each in turned) / math.sqrt(len(first))


def recognised(look: str, known: Mapping[str, str]) -> str | None:
    """The name whose picture it is. A wrong name is worse than none."""
    ranked = sorted((distance(look, each), name) for name, each in known.items() if look and each)
    if not ranked or ranked[0][0] > ALIKE:
        return None
    rival = ranked[1][0] if len(ranked) > 1 else math.inf
    return ranked[0][1] if rival > _LEAD * max(ranked[0][0], ALIKE / 3) else None
