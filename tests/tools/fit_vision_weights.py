"""Regenerates the weights of the camera's clues: `python -m tools.fit_vision_weights`.

Bots play on varied tables, on seeds that no reported figure uses. The weights are those under which
the true accounts are likeliest (a conditional logit). It needs numpy.
"""

from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dueltable.referee import vision
from dueltable.referee.vision.features import Clue, features_of, features_of_none
from dueltable.referee.vision.hypotheses import Hypothesis, VisionEvidence, hypotheses_of
from tools.vision_samples import Truth, sightings_of_a_table

TABLES = 160
_PULL_TO_ZERO = 0.15
_ROUNDS, _MEMORY = 250, 12

Floats = NDArray[np.float64]


class Lesson(NamedTuple):
    """One flick: the clues of each account, and which accounts are true."""

    features: list[list[Clue]]
    true: list[bool]


def is_true(hypothesis: Hypothesis, truth: Truth) -> bool:
    parts = hypothesis.routes
    told = {p.piece for p in parts}, {p.piece for p in parts if p.block}, set(hypothesis.fell)
    return told == truth


def lesson_of(evidence: VisionEvidence, truth: Truth) -> Lesson:
    hypotheses = hypotheses_of(evidence)
    true = [is_true(hypothesis, truth) for hypothesis in hypotheses]
    features = [features_of(evidence, hypothesis) for hypothesis in hypotheses]
    return Lesson([*features, features_of_none(evidence)], [*true, not any(true)])


class Course(NamedTuple):
    """Lessons as flat arrays, a row for each account."""

    names: list[str]
    feature: NDArray[np.int32]
    size: NDArray[np.float32]
    clues_in_row: NDArray[np.int32]
    rows_in_lesson: NDArray[np.int32]
    true: NDArray[np.bool_]

    @classmethod
    def of(cls, lessons: Iterable[Lesson]) -> "Course":
        lessons, numbers = list(lessons), dict[str, int]()
        rows = [row for lesson in lessons for row in lesson.features]
        feature = [numbers.setdefault(name, len(numbers)) for row in rows for name, _ in row]
        return cls(
            list(numbers),
            np.array(feature, np.int32),
            np.array([size for row in rows for _, size in row], np.float32),
            np.array([len(row) for row in rows], np.int32),
            np.array([len(lesson.true) for lesson in lessons], np.int32),
            np.array([true for lesson in lessons for true in lesson.true]),
        )

    @classmethod
    def joined(cls, courses: list["Course"]) -> "Course":
        names = sorted({name for course in courses for name in course.names})
        features = [np.searchsorted(names, c.names).astype(np.int32)[c.feature] for c in courses]
        rest = (np.concatenate(arrays) for arrays in list(zip(*courses, strict=True))[2:])
        return cls(names, np.concatenate(features), *rest)

    def surprise(self, weights: Floats) -> tuple[float, Floats]:
        """Minus the log-likelihood of the truth, with a penalty on large weights; and its slope."""
        starts = np.cumsum(self.rows_in_lesson) - self.rows_in_lesson
        rows = np.cumsum(self.clues_in_row) - self.clues_in_row
        scores = np.add.reduceat(weights[self.feature] * self.size, rows)
        odds = np.exp(scores - np.maximum.reduceat(scores, starts).repeat(self.rows_in_lesson))
        odds += 1e-200
        every, true = (np.add.reduceat(each, starts) for each in (odds, odds * self.true))
        excess = odds / every.repeat(self.rows_in_lesson)
        excess -= odds * self.true / true.repeat(self.rows_in_lesson)
        slope = np.bincount(
            self.feature, excess.repeat(self.clues_in_row) * self.size, len(weights)
        )
        surprise = np.log(every / true).sum() + _PULL_TO_ZERO * weights @ weights / 2
        return float(surprise), slope + _PULL_TO_ZERO * weights


def fit(course: Course) -> Floats:
    """By L-BFGS, with each weight scaled for how often its clue comes up."""
    scale = 1 / (np.bincount(course.feature, course.size**2) + 100) ** 0.7
    weights = np.zeros(len(course.names))
    surprise, slope = course.surprise(weights)
    history: list[tuple[Floats, Floats]] = []
    for _ in range(_ROUNDS):
        step = -_towards_the_least(slope, history, scale)
        while (tried := course.surprise(weights + step))[0] > surprise + 1e-4 * slope @ step:
            step /= 3
        if surprise - tried[0] < 1e-3:
            break
        if step @ (tried[1] - slope) > 0:
            history = [*history[1 - _MEMORY :], (step, tried[1] - slope)]
        weights, (surprise, slope) = weights + step, tried
    return weights


def _towards_the_least(
    slope: Floats, history: list[tuple[Floats, Floats]], scale: Floats
) -> Floats:
    way, shares = slope.copy(), []
    for step, change in reversed(history):
        shares.append(step @ way / (step @ change))
        way -= shares[-1] * change
    way *= scale
    if history:
        step, change = history[-1]
        way *= step @ change / (change @ (scale * change))
    for (step, change), share in zip(history, reversed(shares), strict=True):
        way += step * (share - change @ way / (step @ change))
    return way


def course_of_a_table(number: int) -> Course:
    return Course.of(lesson_of(*each) for each in sightings_of_a_table(number))


def lines_of(course: Course, weights: Floats) -> Iterator[str]:
    return (f"{weight:6.2f} {name}\n" for name, weight in zip(course.names, weights, strict=True))


def main() -> None:
    with ProcessPoolExecutor() as pool:
        course = Course.joined(list(pool.map(course_of_a_table, range(TABLES))))
    text = "".join(lines_of(course, fit(course)))
    Path(vision.__file__).with_name("weights.txt").write_text(text, encoding="ascii")
    print(f"{len(course.names)} clues were weighed on {len(course.rows_in_lesson):,} flicks.")


if __name__ == "__main__":
    main()
