"""The ways that a flick may have gone, in one form, whether from stills or from a video."""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from dueltable.games.flicking import TERRAIN
from dueltable.messages.observations import TrackedContact, TrackedFlick
from dueltable.messages.wire import Json
from dueltable.referee.sounds import Sound

_MOST_DOUBTS = 4
_STILLS_ERR = 0.1
_MISSED, _INVENTED = 0.05, 0.02
"""How often the video alone is wrong about a piece and the terrain."""
_HEARD, _UNHEARD, _UNHEARD_BY_ALL = 12.0, 0.35, 0.1
"""What a sound that nothing else explains, or its absence, does to the odds of a contact."""


class Candidate(NamedTuple):
    contacts: Sequence[Sequence[str]]
    fell: Sequence[str]
    paths: Mapping[str, Sequence[complex]]
    whole: Collection[str]
    """The pieces whose paths are known from end to end."""

    def as_flick(self, kind: str) -> Json:
        contacts = [list(pair) for pair in self.contacts]
        return {"do": "flick", "kind": kind, "contacts": contacts, "fell": list(self.fell)}


def from_tracking(
    flick: TrackedFlick, stills: Sequence[tuple[float, Candidate]]
) -> Iterator[tuple[float, Candidate]]:
    """With and without each contact that is in doubt.

    `stills` are the ways that the places before and after allow, with their chances.
    """
    paths = {piece: [complex(x, y) for _, x, y in path] for piece, path in flick.paths.items()}
    chances = [_with_stills(each, stills) for each in flick.contacts]
    by_doubt = sorted(range(len(chances)), key=lambda index: abs(chances[index] - 0.5))
    doubts = [index for index in by_doubt[:_MOST_DOUBTS] if chances[index] < 1]
    for turned in product((False, True), repeat=len(doubts)):
        flipped = dict(zip(doubts, turned, strict=True))
        kept = [(chance > 0.5) != flipped.get(n, False) for n, chance in enumerate(chances)]
        chance = math.prod(c if keep else 1 - c for c, keep in zip(chances, kept, strict=True))
        pairs = [each.pair for each, keep in zip(flick.contacts, kept, strict=True) if keep]
        yield chance, Candidate(pairs, flick.fell, paths, paths.keys())


def _with_stills(contact: TrackedContact, stills: Sequence[tuple[float, Candidate]]) -> float:
    if (chance := contact.chance) == 1:
        return chance
    met = sum(p for p, each in stills if any({*contact.pair} == {*pair} for pair in each.contacts))
    unmet = sum(p for p, _ in stills) - met
    # What the stills cannot explain counts for neither.
    spare = (1 - met - unmet) / 2 + _STILLS_ERR
    for_it, against = chance * (met + spare), (1 - chance) * (unmet + spare)
    return for_it / (for_it + against)


def with_sounds(
    flick: TrackedFlick, sounds: Sequence[Sound], audible: Mapping[str, bool]
) -> TrackedFlick:
    """`audible` are the kinds of sound that count, and whether every such contact makes one."""

    def kind_of(each: TrackedContact) -> str:
        return "T" if TERRAIN in each.pair else "C"

    heard, contacts = Counter[str](sound.kind for sound in sounds), list(flick.contacts)
    if heard["T"] and all(kind_of(each) != "T" for each in contacts):
        contacts += [
            TrackedContact(ms=path[-1][0], pair=(piece, TERRAIN), chance=_MISSED)
            for piece, path in flick.paths.items()
        ]

    def weighed(contact: TrackedContact) -> TrackedContact:
        kind, chance = kind_of(contact), contact.chance
        if audible.get(kind) and not heard[kind]:
            chance = min(chance, 1 - _INVENTED)
        if chance == 1 or kind not in audible:
            return contact
        plainer = sum(kind_of(each) == kind and each.chance > contact.chance for each in contacts)
        unheard = _UNHEARD_BY_ALL if audible[kind] and not heard[kind] else _UNHEARD
        odds = chance / (1 - chance) * (_HEARD if heard[kind] > plainer else unheard)
        return contact.model_copy(update={"chance": odds / (1 + odds)})

    return flick.model_copy(update={"contacts": tuple(map(weighed, contacts))})
