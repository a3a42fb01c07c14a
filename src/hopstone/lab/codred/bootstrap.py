"""Paired confidence intervals: two systems are scored on the same resamples of the entity pairs and of the seeds."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hopstone.lab.codred.metrics import Gold, Scores, truth

Samples = dict[str, NDArray[np.float64]]
RESAMPLES = 2000


class Interval(NamedTuple):
    """A difference as measured, and the central 95% of its resamples."""

    value: float
    low: float
    high: float


def resampled(runs: Sequence[Scores], gold: Gold) -> Samples:
    """Each measure's mean over a system's runs: first as measured, and then in each resample, which never vary."""
    rng = np.random.default_rng(0)
    pairs, seeds = (
        np.vstack([np.ones(size), rng.multinomial(size, np.full(size, 1 / size), RESAMPLES)])
        for size in (len(gold), len(runs))
    )
    each = [weighted(scores, gold, pairs) for scores in runs]
    return {measure: (np.stack([run[measure] for run in each], 1) * seeds).mean(1) for measure in each[0]}


def difference(one: NDArray[np.float64], other: NDArray[np.float64]) -> Interval:
    gains = one - other
    return Interval(float(gains[0]), *np.percentile(gains[1:], [2.5, 97.5]).tolist())


def weighted(scores: Scores, gold: Gold, weights: NDArray[np.float64]) -> Samples:
    """The F1 and AUC of `metrics.ranking` for each row of `weights`, which says how often each pair counts.

    Both depend only on the ranks of the true facts, so the rest are merely counted, pair by pair.
    """
    order = np.argsort(-scores[:, 1:].ravel(), kind="stable")
    is_true, pairs = truth(scores, gold).ravel()[order], order // (scores.shape[1] - 1)
    between = np.zeros((len(scores), is_true.sum() + 1))
    np.add.at(between, (pairs, is_true.cumsum() - is_true), 1)
    ranks, found = weights @ between[:, :-1].cumsum(1), weights[:, pairs[is_true]]
    correct, total = found.cumsum(1), np.maximum(found.sum(1, keepdims=True), 1)
    before, after = (correct - found) / np.maximum(ranks - found, 1), correct / np.maximum(ranks, 1)
    areas = (before + after) / 2 * found / total * (ranks > found)
    return {"F1": 100 * (2 * correct / (ranks + total)).max(1, initial=0), "AUC": 100 * areas.sum(1)}
