"""Learning the weights of the signs that two profiles are one person."""

import json
import random
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from hopstone.entities import constraints, score
from hopstone.entities.clustering import rank
from hopstone.entities.evidence import Cluster, Entry, name_likeness
from hopstone.lab.identity import data as identity_data

_ROUNDS = 8  # of making up names
_STRENGTH = 1.0  # the inverse of the regularisation


class _Example(NamedTuple):
    signs: dict[str, float]
    is_allowed: bool
    is_same: bool
    is_held_out: bool


def train(data: Path, folder: Path) -> dict[str, Any]:
    """Write the weights, and return figures for a fifth of the texts under weights that were learned without it."""
    found = identity_data.sightings(data)
    common, chance = identity_data.bearers(found), random.Random(0)
    pairs = (pair for _ in range(_ROUNDS) for pair in identity_data.pairs(found, common, chance))
    examples = list(_examples(pairs, common))
    model = score.Model(_fit(examples), common)
    (folder / "score.json").write_text(json.dumps(model._asdict(), indent=0, sort_keys=True) + "\n", encoding="utf-8")
    weights = _fit([each for each in examples if not each.is_held_out])
    held_out = [each for each in examples if each.is_held_out]
    truth = np.array([each.is_same for each in held_out])
    by_name = np.array(["given same" in each.signs and "surname respelt" not in each.signs for each in held_out])
    by_score = np.array(
        [each.is_allowed and sum(weights.get(k, 0) * v for k, v in each.signs.items()) > 0 for each in held_out]
    )
    return {
        "pairs": len(examples),
        "held_out": len(held_out),
        "score": _figures(by_score, truth),
        "same_name": _figures(by_name, truth),
    }


def _examples(pairs: Iterable[identity_data.Pair], common: dict[str, int]) -> Iterator[_Example]:
    """Only the pairs that clustering would weigh."""
    for pair in pairs:
        first, second = sorted((pair.one, pair.other), key=rank)
        entry, cluster = Entry(second), Cluster.of(Entry(first))
        if (alike := name_likeness(entry, cluster)) and not constraints.are_two(entry, cluster):
            signs = score.signs(entry, cluster, alike, common)
            is_allowed = not constraints.lacking(entry, cluster, alike, signs)
            is_held_out = zlib.crc32(pair.text.encode()) % 5 == 0
            yield _Example({sign.name: sign.amount for sign in signs}, is_allowed, pair.is_same, is_held_out)


def _fit(examples: list[_Example]) -> dict[str, float]:
    """There is no intercept, since every pair has one sign for its given names."""
    vectorizer = DictVectorizer(sparse=False)
    inputs = vectorizer.fit_transform(each.signs for each in examples)
    model = LogisticRegression(C=_STRENGTH, fit_intercept=False, max_iter=500)
    model.fit(inputs, [each.is_same for each in examples])
    return {
        name: round(float(weight), 2) for name, weight in zip(vectorizer.feature_names_, model.coef_[0], strict=True)
    }


def _figures(joined: Any, truth: Any) -> dict[str, float]:
    right = (joined & truth).sum()
    return {"precision": round(100 * right / joined.sum(), 1), "recall": round(100 * right / truth.sum(), 1)}
