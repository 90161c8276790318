"""Regenerates the weights of the camera's features.

Run `PYTHONPATH=tests python -m tools.fit_vision_weights`.

Bots play on varied tables, on seeds that no reported figure uses. The weights are those under which
the true hypotheses are likeliest (a conditional logit).
"""

from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from dueltable.referee import vision
from dueltable.referee.vision.features import Feature, features_of, features_of_none
from dueltable.referee.vision.hypotheses import Hypothesis, VisionEvidence, hypotheses_of
from tools.vision_samples import Truth, samples_of_a_table

WEIGHTS_FILE = Path(vision.__file__).with_name("weights.txt")
TABLES = 160
_L2_PENALTY = 0.15

Floats = NDArray[np.float64]


class Sample(NamedTuple):
    """One flick: the features of each hypothesis, and which hypotheses are true."""

    features: list[list[Feature]]
    true: list[bool]


def is_true(hypothesis: Hypothesis, truth: Truth) -> bool:
    branches = hypothesis.routes
    told = {p.piece for p in branches}, {p.piece for p in branches if p.block}, set(hypothesis.fell)
    return told == truth


def sample_of(evidence: VisionEvidence, truth: Truth) -> Sample:
    hypotheses = hypotheses_of(evidence)
    true = [is_true(hypothesis, truth) for hypothesis in hypotheses]
    features = [features_of(evidence, hypothesis) for hypothesis in hypotheses]
    return Sample([*features, features_of_none(evidence)], [*true, not any(true)])


class TrainingSet(NamedTuple):
    """Samples as flat arrays, a row for each hypothesis."""

    names: list[str]
    feature: NDArray[np.int32]
    size: NDArray[np.float32]
    features_in_row: NDArray[np.int32]
    rows_in_sample: NDArray[np.int32]
    true: NDArray[np.bool_]

    @classmethod
    def of(cls, samples: Iterable[Sample]) -> "TrainingSet":
        samples, numbers = list(samples), dict[str, int]()
        rows = [row for sample in samples for row in sample.features]
        feature = [numbers.setdefault(name, len(numbers)) for row in rows for name, _ in row]
        return cls(
            list(numbers),
            np.array(feature, np.int32),
            np.array([size for row in rows for _, size in row], np.float32),
            np.array([len(row) for row in rows], np.int32),
            np.array([len(sample.true) for sample in samples], np.int32),
            np.array([true for sample in samples for true in sample.true]),
        )

    @classmethod
    def joined(cls, sets: list["TrainingSet"]) -> "TrainingSet":
        names = sorted({name for data in sets for name in data.names})
        features = [np.searchsorted(names, c.names).astype(np.int32)[c.feature] for c in sets]
        rest = (np.concatenate(arrays) for arrays in list(zip(*sets, strict=True))[2:])
        return cls(names, np.concatenate(features), *rest)

    def loss(self, weights: Floats) -> tuple[float, Floats]:
        """Minus the log-likelihood of the truth, plus the L2 penalty; and its gradient."""
        starts = np.cumsum(self.rows_in_sample) - self.rows_in_sample
        rows = np.cumsum(self.features_in_row) - self.features_in_row
        scores = np.add.reduceat(weights[self.feature] * self.size, rows)
        odds = np.exp(scores - np.maximum.reduceat(scores, starts).repeat(self.rows_in_sample))
        odds += 1e-200
        every, true = (np.add.reduceat(each, starts) for each in (odds, odds * self.true))
        excess = odds / every.repeat(self.rows_in_sample)
        excess -= odds * self.true / true.repeat(self.rows_in_sample)
        gradient = np.bincount(
            self.feature, excess.repeat(self.features_in_row) * self.size, len(weights)
        )
        loss = np.log(every / true).sum() + _L2_PENALTY * weights @ weights / 2
        return float(loss), gradient + _L2_PENALTY * weights


def fit(data: TrainingSet) -> Floats:
    """Each weight is scaled for how often its feature comes up, which speeds the search."""
    scale = (np.bincount(data.feature, data.size**2) + 100) ** -0.35

    def scaled_loss(scaled: Floats) -> tuple[float, Floats]:
        loss, gradient = data.loss(scaled * scale)
        return loss, gradient * scale

    return minimize(scaled_loss, np.zeros(len(scale)), jac=True, method="L-BFGS-B").x * scale


def training_set_of(number: int) -> TrainingSet:
    return TrainingSet.of(sample_of(*each) for each in samples_of_a_table(number))


def lines_of(data: TrainingSet, weights: Floats) -> Iterator[str]:
    return (f"{weight:6.2f} {name}\n" for name, weight in zip(data.names, weights, strict=True))


def main() -> None:
    with ProcessPoolExecutor() as pool:
        data = TrainingSet.joined(list(pool.map(training_set_of, range(TABLES))))
    text = "".join(lines_of(data, fit(data)))
    WEIGHTS_FILE.write_text(text, encoding="ascii")
    print(f"{len(data.names)} features were weighed on {len(data.rows_in_sample):,} flicks.")


if __name__ == "__main__":
    main()
