"""Fitting the weights of both choices, by the likelihood of whichever alternatives are right."""

import gzip
import json
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy import optimize, sparse

from hopstone.lab.planning.examples import Example, examples
from hopstone.query.answering.planning import decomposition

_PENALTY = 2.0  # on the squares of the weights
_LEAST_SEEN = 3  # times, for a feature to get a weight
_LEAST_WEIGHT = 0.02


class _Choice(NamedTuple):
    """The features of each alternative, and whether it is right."""

    task: str
    example: Example
    features: list[list[str]]
    right: list[bool]

    @property
    def is_held_out(self) -> bool:
        return zlib.crc32(self.example.key.encode()) % 5 == 0


def train(data: Path, out: Path) -> dict[str, Any]:
    """Write the weights into `out`. Return figures for a fifth of the questions, under weights learned without it."""
    choices = [choice for example in examples(data) for choice in _choices(example) if any(choice.right)]
    out.mkdir(parents=True, exist_ok=True)
    (out / decomposition.WEIGHTS).write_bytes(gzip.compress(json.dumps(_fit(choices)).encode(), mtime=0))
    weights = _fit([each for each in choices if not each.is_held_out])
    return {"choices": len(choices), **_figures(weights, (each for each in choices if each.is_held_out))}


def _choices(example: Example) -> Iterator[_Choice]:
    question = example.question
    if example.operator:
        seen, names = decomposition.operator_features(question), decomposition.OPERATORS
        features = [[f"{name}|{feature}" for feature in seen] for name in names]
        yield _Choice("operator", example, features, [name == example.operator for name in names])
    if example.steps and (spans := decomposition.spans(question)):
        features = [list(decomposition.span_features(question, span)) for span in (None, *spans)]
        task = "no inner step" if None in example.steps else "inner step"
        yield _Choice(task, example, features, [span in example.steps for span in (None, *spans)])


def _fit(choices: list[_Choice]) -> dict[str, float]:
    rows = [features for choice in choices for features in choice.features]
    seen = Counter(feature for row in rows for feature in row)
    columns = {name: at for at, name in enumerate(sorted(name for name, n in seen.items() if n >= _LEAST_SEEN))}
    cells = [(at, columns[feature]) for at, row in enumerate(rows) for feature in row if feature in columns]
    inputs = sparse.csr_array((np.ones(len(cells)), tuple(np.array(cells).T)), shape=(len(rows), len(columns)))
    owner = np.repeat(np.arange(len(choices)), [len(choice.right) for choice in choices])
    right = np.concatenate([choice.right for choice in choices])
    counts = np.array([choice.example.weight for choice in choices])

    def loss(weights: Any) -> tuple[float, Any]:
        odds = np.exp(inputs @ weights)
        every, good = np.bincount(owner, odds), np.bincount(owner, odds * right)
        slope = inputs.T @ (counts[owner] * odds * (1 / every[owner] - right / good[owner]))
        return counts @ np.log(every / good) + _PENALTY * weights @ weights / 2, slope + _PENALTY * weights

    fitted = optimize.minimize(loss, np.zeros(len(columns)), jac=True, method="L-BFGS-B", options={"maxiter": 150}).x
    return {name: round(float(fitted[at]), 2) for name, at in columns.items() if abs(fitted[at]) >= _LEAST_WEIGHT}


def _figures(weights: dict[str, float], choices: Iterable[_Choice]) -> dict[str, dict[str, Any]]:
    outcomes = defaultdict(list)
    for choice in choices:
        scores = np.array([sum(weights.get(feature, 0.0) for feature in row) for row in choice.features])
        ranked = [choice.right[at] for at in np.argsort(-scores)]
        outcomes[f"{choice.task}, {choice.example.source}"].append((ranked[0], any(ranked[:3])))
    shares = {name: np.round(100 * np.mean(each, axis=0), 1).tolist() for name, each in sorted(outcomes.items())}
    return {name: {"n": len(outcomes[name]), "first": first, "top_3": top} for name, (first, top) in shares.items()}
