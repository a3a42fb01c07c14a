"""How likely each node of a sentence is to be the answer. They compete with each other, and with there being none."""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hopstone.query.answering.matching import objections
from hopstone.query.answering.matching.alignment import Alignment
from hopstone.query.answering.matching.features import features
from hopstone.query.answering.matching.lexicon import FOLDER

SCORER = "scorer.npz"
_LEAST = 0.002
# What is left of a score after each objection. Not nothing, since the objection may come of a misparse.
_OBJECTIONS = {
    objections.is_swapped: 0.1,
    objections.is_other_event: 0.1,
    objections.is_of_another: 0.1,
    objections.skips_a_step: 0.15,
    objections.has_rival: 0.2,
    objections.is_wrong_kind: 0.2,
    objections.lacks_verb: 0.5,
}


Weights = dict[str, NDArray[np.float32]]


class Filler(NamedTuple):
    """A node that may fill the hole, the characters of its phrase in the sentence, and how likely it is to."""

    node: int
    start: int
    end: int
    score: float


def fillers(alignment: Alignment) -> list[Filler]:
    """Best first. Nodes whose phrases hold one another are one answer, so they pool their chances."""
    left = chances(alignment)
    found = []
    while left:
        node = max(left, key=left.__getitem__)
        first, last = alignment.answers[node]
        inside = [other for other in left if first <= alignment.meaning.nodes[other].first <= last]
        score = sum(left.pop(other) for other in {node, *inside})
        if score < _LEAST:
            break
        for objection, share in _OBJECTIONS.items():
            score *= share if objection(alignment, node) else 1
        found.append(Filler(node, *alignment.meaning.span(first, last), score))
    return sorted(found, key=lambda filler: -filler.score)


def chances(alignment: Alignment) -> dict[int, float]:
    """For each node that could be the answer, before any objection."""
    hole = alignment.question.hole
    if hole is None or not alignment.answers:
        return {}
    return dict(zip(alignment.answers, probabilities(features(alignment, hole), _weights()).tolist(), strict=True))


def probabilities(rows: NDArray[np.float32], weights: Weights) -> NDArray[np.float32]:
    """The mean of what several small networks say. Each has one hidden layer."""
    hidden = np.maximum(rows @ weights["hidden"] + weights["bias"][:, None, :], 0)
    odds = np.exp(np.minimum((hidden * weights["output"][:, None, :]).sum(axis=2) + weights["offset"][:, None], 30))
    mean: NDArray[np.float32] = (odds / (1 + odds.sum(axis=1, keepdims=True))).mean(axis=0)
    return mean


@functools.cache
def _weights() -> Weights:
    with np.load(FOLDER / SCORER) as file:
        return {name: file[name] for name in file.files}
