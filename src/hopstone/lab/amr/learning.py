"""Fitting the AMR parser's linear models: softmax regression by AdaGrad, from a fixed seed."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from hopstone.amr.classifier import STEP, Classifier, Floats
from hopstone.amr.concepts import Reading


@dataclass(frozen=True)
class Example:
    """One decision of a classifier. `allowed` names the labels that compete; all do if it is empty."""

    features: Sequence[str]
    vector: int
    label: str
    weight: float
    allowed: Collection[str] = ()


@dataclass(frozen=True)
class Choice:
    """One choice among a word's readings; `right` holds the concepts that the gold data accepts."""

    features: Sequence[str]
    readings: Sequence[Reading]
    right: Collection[str]
    weight: float


def fit_classifier(
    examples: Sequence[Example], vectors: Floats, epochs: int, rate: float = 0.25, dropout: float = 0.15
) -> Classifier:
    """`vectors` has a row an example. Features are dropped at random, so that the general ones learn too."""
    labels = sorted({example.label for example in examples})
    evidence: Counter[str] = Counter()
    for example in examples:
        evidence.update(example.features)
    rows = {feature: row for row, feature in enumerate(sorted(evidence))}
    encoded = [np.array(sorted({rows[feature] for feature in example.features})) for example in examples]
    masks = {
        allowed: np.array([0 if not allowed or label in allowed else -99 for label in labels], np.float32)
        for allowed in {example.allowed for example in examples}
    }
    weights, projection = (np.zeros((n, len(labels)), np.float32) for n in (len(rows), vectors.shape[1]))
    squares = np.full_like(weights, 0.3)
    generator = np.random.default_rng(0)
    for epoch in range(epochs):
        for batch in np.array_split(generator.permutation(len(examples)), len(examples) // 32 + 1):
            errors = vectors[batch] @ projection
            for error, place in zip(errors, batch.tolist(), strict=True):
                example = examples[place]
                active = encoded[place][generator.random(len(encoded[place])) >= dropout]
                error += weights[active].sum(axis=0) + masks[example.allowed]
                np.exp(error - error.max(), out=error)
                error /= error.sum()
                error[labels.index(example.label)] -= 1
                error *= example.weight
                squares[active] += error * error
                weights[active] -= rate * error / np.sqrt(squares[active])
            projection -= 0.2 / (1 + epoch) * (vectors[batch].T @ errors)
    return _quantised(labels, list(rows), weights * (1 - dropout), projection)


def _quantised(labels: list[str], features: list[str], weights: Floats, projection: Floats) -> Classifier:
    steps = np.clip(np.rint(weights / STEP), -127, 127).astype(np.int8)
    steps[np.abs(steps) < 2] = 0
    kept = np.flatnonzero(np.abs(steps).max(axis=1) >= 4)
    table = np.vstack([np.zeros((1, len(labels)), np.int8), steps[kept]])
    rows = {features[place]: row for row, place in enumerate(kept.tolist(), 1)}
    return Classifier(labels, rows, table, projection.astype(np.float16).astype(np.float32))


def fit_ranker(choices: Sequence[Choice], epochs: int = 4, rate: float = 0.25) -> dict[str, dict[str, float]]:
    """A table of weights for each trait of the readings."""
    weights: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    squares: dict[tuple[str, str], float] = defaultdict(lambda: 0.5)
    order, generator = list(choices), random.Random(0)
    for _ in range(epochs):
        generator.shuffle(order)
        for choice in order:
            for trait, error in _errors(choice, weights).items():
                for feature in choice.features if abs(error) > 0.01 else ():
                    squares[trait, feature] += error * error
                    boost = 1 if feature else 3  # the prior, which has the empty name, should learn fastest
                    weights[trait][feature] -= boost * rate * error / math.sqrt(squares[trait, feature])
    tables = {trait: {f: round(w, 1) for f, w in table.items() if abs(w) >= 0.15} for trait, table in weights.items()}
    return {trait: table for trait, table in tables.items() if table}


def _errors(choice: Choice, weights: dict[str, dict[str, float]]) -> dict[str, float]:
    scores = [sum(weights[t].get(f, 0.0) for t in reading[1:] for f in choice.features) for reading in choice.readings]
    odds = [math.exp(score - max(scores)) + 1e-12 for score in scores]
    right = [odd * (reading[0] in choice.right) for odd, reading in zip(odds, choice.readings, strict=True)]
    errors: dict[str, float] = defaultdict(float)
    for reading, odd, wanted in zip(choice.readings, odds, right, strict=True):
        for trait in reading[1:]:
            errors[trait] += choice.weight * (odd / sum(odds) - wanted / sum(right))
    return errors
