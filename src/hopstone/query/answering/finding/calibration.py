"""A candidate's signals to the probability that it is right: a logistic regression for each mode."""

import functools
import json
import math
from collections.abc import Mapping
from pathlib import Path

WEIGHTS = Path(__file__).parents[3] / "models" / "weights" / "answering" / "calibration.json"


def probability(mode: str, signals: Mapping[str, float]) -> float:
    weights = _weights()[mode]
    odds = weights["bias"] + sum(weights.get(name, 0.0) * value for name, value in signals.items())
    return 1 / (1 + math.exp(-odds))


@functools.cache
def _weights() -> dict[str, dict[str, float]]:
    weights: dict[str, dict[str, float]] = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    return weights
