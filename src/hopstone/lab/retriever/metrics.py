"""Hits@1, R@5 and MRR, for queries that each have one right answer."""

from collections.abc import Sequence

import numpy as np

from hopstone.models.transformer import Vectors


def rank_of(scores: Vectors, right: int) -> int:
    """Counted from 1. A tie goes against the right answer, so that scoring everything alike earns nothing."""
    return int((scores >= scores[right]).sum())


def figures(ranks: Sequence[int]) -> dict[str, float]:
    """Percentages.

    >>> figures([1, 2, 10, 1])
    {'Hits@1': 50.0, 'R@5': 75.0, 'MRR': 65.0}
    """
    places = np.array(ranks)
    shares = {"Hits@1": places == 1, "R@5": places <= 5, "MRR": 1 / places}
    return {name: round(100 * float(share.mean()), 2) if len(ranks) else 0.0 for name, share in shares.items()}
