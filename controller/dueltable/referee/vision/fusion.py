"""Weighs the hypotheses of a flick, and gives each as a command and in words."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from dueltable.games.flicking import TERRAIN
from dueltable.messages.observations import TrackedFlick
from dueltable.referee.vision.candidates import Candidate
from dueltable.referee.vision.displacements import Displacements
from dueltable.referee.vision.features import Feature, features_of, features_of_none, weights
from dueltable.referee.vision.hypotheses import Hypothesis, VisionEvidence, hypotheses_of
from dueltable.referee.vision.routes import ContactTree

_NEGLIGIBLE = 1e-5
_MOST_IN_WORDS = 3


class Weighed(NamedTuple):
    chance: float
    hypothesis: Hypothesis


class Ranking(NamedTuple):
    hypotheses: list[Weighed]
    """Likeliest first. Their chances fall short of 1 by the chance that none is true."""
    fit: float
    """The logarithm of their odds, for comparing one striker with another."""


def weigh(evidence: VisionEvidence) -> Ranking:
    hypotheses = hypotheses_of(evidence)
    scores = [_score(features_of(evidence, hypothesis)) for hypothesis in hypotheses]
    none = _score(features_of_none(evidence))
    top = max([*scores, none])
    odds = [math.exp(score - top) for score in scores]
    total = sum(odds) + math.exp(none - top)
    weighed = [
        Weighed(each / total, hypothesis) for each, hypothesis in zip(odds, hypotheses, strict=True)
    ]
    kept = sorted((w for w in weighed if w.chance > _NEGLIGIBLE), key=lambda w: -w.chance)
    return Ranking(kept, max(scores, default=-math.inf))


def shares(fits: Sequence[float]) -> list[float]:
    top = max(fits)
    odds = [math.exp(fit - top) if top > -math.inf else 1 for fit in fits]
    return [each / sum(odds) for each in odds]


def _score(features: Iterable[Feature]) -> float:
    worth = weights()
    return sum(worth.get(name, 0) * size for name, size in features)


def as_candidate(hypothesis: Hypothesis) -> Candidate:
    routes = {branch.piece: route for branch, route in hypothesis.routes.items()}
    whole = [p for p, route in routes.items() if len(route.places) > 1 and route.speed is not None]
    paths = {piece: route.places for piece, route in routes.items()}
    return Candidate(list(_contacts(hypothesis.tree)), hypothesis.fell, paths, whole)


def _contacts(branch: ContactTree) -> Iterator[list[str]]:
    on_block = [[branch.piece, TERRAIN]] if branch.block else []
    yield from on_block * branch.early
    for struck in branch.struck:
        yield [branch.piece, struck.piece]
        yield from _contacts(struck)
    yield from on_block * (not branch.early)


def seen_in_words(displacements: Displacements, striker: str) -> str:
    """The evidence itself, which is as true of a question as of a ruling."""
    others = [
        piece
        for piece in displacements.before
        if piece != striker and displacements.has_left(piece, 2.5)
    ]
    told = [f"{piece} is gone" for piece in (striker, *others) if displacements.is_gone(piece)]
    told += [f"{p} moved {_length(shift)}" for p in others if (shift := displacements.shift(p))]
    told += [f"{block} shifted" for block in displacements.shifted]
    if not told:
        told.append(
            f"only {striker} moved" if displacements.has_left(striker, 2.5) else "nothing moved"
        )
    if displacements.blind > 0.5:
        return "the table was hidden"
    told += [f"{piece} is hidden" for piece in displacements.hidden]
    told += [
        f"{piece} was unseen before"
        for piece in displacements.unsure
        if piece not in displacements.hidden
    ]
    return _the_first_few(told)


def tracked_in_words(flick: TrackedFlick) -> str:
    told = [
        f"{each.pair[0]} {'touched' if each.chance > 0.9 else 'may have touched'} {each.pair[1]}"
        for each in flick.contacts
    ]
    told += [f"{piece} left the table" for piece in flick.fell]
    return _the_first_few(list(dict.fromkeys(told)) or [f"{flick.first} touched nothing"])


def _the_first_few(told: Sequence[str]) -> str:
    return ", ".join(told[:_MOST_IN_WORDS]) + ", and more" * (len(told) > _MOST_IN_WORDS)


def _length(mm: float) -> str:
    return f"{mm:.0f} mm" if mm < 20 else f"{mm / 10:.0f} cm"
