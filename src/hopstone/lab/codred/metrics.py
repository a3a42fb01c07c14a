"""CodRED's measures. Every pair offers every relation but n/a as a candidate, and all are ranked together."""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import roc_auc_score

Scores = NDArray[np.float32]
Gold = Sequence[Collection[int] | None]


def ranking(scores: Scores, gold: Gold) -> dict[str, float]:
    """Percentages, from a row of class scores and a set of right classes for each pair.

    F1 is the best over all thresholds, and `threshold` is the score at which it is reached. AUC is the area under
    precision against recall, by trapezoids from the first rank on, so a perfect ranking of G facts has 1 - 1/G.
    """
    flat = scores[:, 1:].ravel()
    order = np.argsort(-flat, kind="stable")
    correct = truth(scores, gold).ravel()[order].cumsum()
    precision, recall = correct / np.arange(1, len(flat) + 1), correct / max(correct[-1], 1)
    f1 = 2 * precision * recall / (precision + recall + 1e-20)
    shares = {
        "F1": f1.max(),
        "AUC": np.trapezoid(precision, recall),
        **{f"P@{k}": correct[:k][-1] / k for k in (500, 1000)},
    }
    return {name: 100 * float(share) for name, share in shares.items()} | {"threshold": float(flat[order[f1.argmax()]])}


def at_threshold(scores: Scores, gold: Gold, threshold: float) -> dict[str, float]:
    """F1 over all facts, and its mean over the relations that have any, when scores from `threshold` up are taken."""
    facts, taken = truth(scores, gold), scores[:, 1:] >= threshold
    right, sizes = (facts & taken).sum(0), facts.sum(0) + taken.sum(0)
    occurs = facts.any(0)
    return {
        "fixed F1": float(200 * right.sum() / max(sizes.sum(), 1)),
        "macro F1": float(np.mean(200 * right[occurs] / sizes[occurs])) if occurs.any() else 0.0,
    }


def path_auc(scores: Sequence[float], is_positive: Sequence[bool]) -> float | None:
    """The area under the ROC curve for telling positive paths from n/a paths. None unless there are both."""
    return 100 * float(roc_auc_score(is_positive, scores)) if len(set(is_positive)) == 2 else None


def truth(scores: Scores, gold: Gold) -> NDArray[np.bool_]:
    """For each pair and each class but n/a, whether it is a fact."""
    facts = np.zeros(scores.shape, np.bool_)
    for row, classes in zip(facts, gold, strict=True):
        row[list(classes or ())] = True
    return facts[:, 1:]
