"""A candidate's signals to the probability that it is right: a logistic regression for each stage of the cascade."""

import functools
import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

WEIGHTS = Path(__file__).parents[3] / "models" / "weights" / "answering" / "calibration.json"


@dataclass(frozen=True)
class Calibrator:
    """Further stages were found to change next to nothing once the best answer is `sure`, or `hopeless`."""

    weights: Mapping[str, float]
    bias: float
    sure: float = 1.0
    hopeless: float = 0.0

    def probability(self, signals: Mapping[str, float]) -> float:
        return 1 / (1 + math.exp(-self.bias - sum(weight * signals[name] for name, weight in self.weights.items())))


@functools.cache
def calibrators() -> dict[str, Calibrator]:
    return {stage: Calibrator(**each) for stage, each in json.loads(WEIGHTS.read_text(encoding="utf-8")).items()}
