"""Every hypothesis of a flick that is worth weighing: who struck whom, met a block, or fell."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import combinations, permutations, product
from typing import NamedTuple

from dueltable.games.flicking import SHOT, ActiveTurn
from dueltable.referee.impact.sensor_model import SensorModel
from dueltable.referee.sounds import Sound
from dueltable.referee.vision.displacements import Displacements
from dueltable.referee.vision.geometry import Box, distance_to_leg
from dueltable.referee.vision.positions import STILL_MM
from dueltable.referee.vision.routes import ContactTree, Route, Tracer

SURELY_STRUCK_MM = 8.0
"""Further than a hand nudges a piece."""
_NEAR_MISS_MM = 6.0
_MOST_MOVERS, _MOST_DOUBTFUL, _MOST_RUNG = 6, 4, 3
_KEPT, _KEPT_FOR_SILENT_BLOCKS = 24, 3


@dataclass(frozen=True)
class VisionEvidence:
    """All the evidence about one flick."""

    displacements: Displacements
    striker: str
    gentle: bool
    """It was a move, which is meant to touch nothing."""
    aims: Collection[str]
    """The pieces that an attack would be meant for."""
    sounds: Sequence[Sound]
    sensor_model: SensorModel
    wired: Collection[str]
    """The blocks whose sensors work."""
    aimless: bool = False
    """In this mode the kind of flick says nothing of where it was meant to go."""

    @property
    def rung(self) -> list[str]:
        """The blocks that are known to have been hit, or at least to have rung."""
        heard = (sound.sensor for sound in self.sounds if sound.kind == "T")
        return list(dict.fromkeys((*self.displacements.shifted, *heard)))

    @property
    def struck(self) -> list[str]:
        displacements = self.displacements
        return [
            p
            for p in displacements.before
            if p != self.striker and displacements.has_left(p, SURELY_STRUCK_MM)
        ]


def vision_evidence(
    turn: ActiveTurn,
    kind: str | None,
    displacements: Displacements,
    sounds: Sequence[Sound],
    sensor_model: SensorModel,
    wired: Collection[str],
) -> VisionEvidence:
    aims = [target.disc for target in turn.targets if not target.friendly]
    aimless = turn.ball or bool(turn.gates_ahead)
    striker = striker_of(turn.actor, kind)
    return VisionEvidence(
        displacements, striker, kind == "move", aims, sounds, sensor_model, wired, aimless
    )


def striker_of(actor: str, kind: str | None) -> str:
    return SHOT if kind == "ranged" else actor


class Hypothesis(NamedTuple):
    tree: ContactTree
    """The striker's."""
    routes: Mapping[ContactTree, Route]
    fell: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Search:
    """The part of the evidence that decides which hypotheses there are."""

    displacements: Displacements = field(hash=False)
    striker: str
    struck: tuple[str, ...]
    rung: tuple[str, ...]


def hypotheses_of(evidence: VisionEvidence) -> Sequence[Hypothesis]:
    struck, rung = tuple(evidence.struck), tuple(evidence.rung[:_MOST_RUNG])
    return _hypotheses(_Search(evidence.displacements, evidence.striker, struck, rung))


# One flick is weighed as a move and as an attack, and again for each question and press.
@lru_cache(maxsize=4)
def _hypotheses(search: _Search) -> Sequence[Hypothesis]:
    displacements, sure = search.displacements, search.struck
    if len(sure) >= _MOST_MOVERS:
        return []
    boxes = {block.id: Box(block, displacements.disc_mm / 2) for block in displacements.blocks}
    doubtful = _doubtful(search)
    extras = [(), *combinations(doubtful, 1), *(() if sure else combinations(doubtful[:3], 2))]
    found = []
    for extra in extras:
        tracer = Tracer(displacements, {search.striker, *sure, *extra}, boxes)
        for tree in _contact_trees(search, tracer, [*sure, *extra]):
            routes = {branch: tracer.route(branch) for branch in tree.flattened()}
            unseen = [branch.piece for branch in routes if branch.piece not in displacements.after]
            for count in range(max(len(unseen) - 2, 0), len(unseen) + 1):
                found += [Hypothesis(tree, routes, fell) for fell in combinations(unseen, count)]
    return found


def _doubtful(search: _Search) -> list[str]:
    """Pieces that may have been grazed, or struck unseen. The likeliest come first."""
    displacements, movers = search.displacements, [search.striker, *search.struck]
    places = [
        complex(*at[p])
        for p in movers
        for at in (displacements.before, displacements.after)
        if p in at
    ]
    legs = list(combinations(places, 2)) or [(place, place) for place in places]
    doubts = {piece: 0.0 for piece in displacements.unsure if piece not in movers}
    for piece, place in displacements.before.items():
        if piece in movers or piece in doubts:
            continue
        at, shift = complex(*displacements.after.get(piece, place)), displacements.shift(piece)
        gap = min((distance_to_leg(at, *leg) for leg in legs), default=0) - displacements.disc_mm
        if shift is None or shift > STILL_MM or gap < _NEAR_MISS_MM:
            doubts[piece] = gap - 10 * (shift or 0)
    return sorted(doubts, key=doubts.__getitem__)[:_MOST_DOUBTFUL]


def _contact_trees(search: _Search, tracer: Tracer, struck: Sequence[str]) -> list[ContactTree]:
    def best(trees: Collection[ContactTree], count: int) -> list[ContactTree]:
        def misfit(tree: ContactTree) -> float:
            return sum(tracer.route(branch).misfit for branch in tree.flattened())

        return sorted(trees, key=misfit)[:count] if len(trees) > count else list(trees)

    rung = search.rung
    trees = best(dict.fromkeys(_chains(search, struck)), _KEPT // 3)
    for block in rung:
        hit = [told for tree in trees for told in _meeting(tree, block)]
        trees = [*best(trees, _KEPT // 3), *best(hit, _KEPT)]
    fullest = [tree for tree in trees if any(branch.block for branch in tree.flattened())]
    silent = [
        told
        for tree in dict.fromkeys(
            (*best(trees[: _KEPT // 3], _KEPT_FOR_SILENT_BLOCKS), *best(fullest, 2))
        )
        for block in tracer.boxes
        if block not in rung or tree in fullest
        for told in _meeting(tree, block)
    ]
    return list(dict.fromkeys((*trees, *best(silent, _KEPT))))


def _chains(search: _Search, struck: Sequence[str]) -> Iterator[ContactTree]:
    """Each order in which they could have set one another going."""
    before, striker = search.displacements.before, search.striker

    def tree(piece: str, causes: Mapping[str, str]) -> ContactTree:
        return ContactTree(
            piece, tuple(tree(p, causes) for p, cause in causes.items() if cause == piece)
        )

    origin = before.get(striker, (0, 0))
    outward = tuple(sorted(struck, key=lambda piece: math.dist(origin, before.get(piece, origin))))
    for order in permutations(struck) if len(struck) <= 3 else [outward]:
        earlier = ((striker, *order[:index]) for index in range(len(order)))
        for causes in product(*earlier):
            yield tree(striker, dict(zip(order, causes, strict=True)))


def _meeting(tree: ContactTree, block: str) -> Iterator[ContactTree]:
    """The same tree, with one more of its pieces meeting that block."""
    if tree.block is None:
        yield tree._replace(block=block)
        if tree.struck:
            yield tree._replace(block=block, early=True)
    for index, branch in enumerate(tree.struck):
        for told in _meeting(branch, block):
            yield tree._replace(struck=(*tree.struck[:index], told, *tree.struck[index + 1 :]))
