"""What speaks for and against some sentences as support for a claim, and the probability that they are."""

import functools
import json
import math
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np

from hopstone.models.entailment import Entailment
from hopstone.models.syntax import pipeline
from hopstone.query.verification.claims import Claim
from hopstone.query.verification.premises import Premise
from hopstone.query.verification.terms import content

WEIGHTS = Path(__file__).parents[2] / "models" / "weights" / "verification" / "calibration.json"


def signals(claim: Claim, premises: Sequence[Premise], opinion: Entailment) -> dict[str, float]:
    """Each is signed so that more of it speaks for the claim. One word amiss means more in a short claim."""
    held = frozenset().union(*(each.terms for each in premises))
    around = held.union(*(each.context for each in premises))
    lacking, size = claim.terms - held, max(len(claim.terms), 1)
    names = content(" ".join(claim.names))
    common = lacking - names - claim.numbers
    distances = [_distance(term, held - claim.terms) for term in sorted(common)]
    farthest, doubt = max(distances, default=0.0), 1 - opinion.entailed
    return {
        "entailed": _log_odds(opinion.entailed),
        "doubt": -doubt,
        "doubt of one sentence": -doubt * (len(premises) == 1),
        "doubt of several, for its length": -doubt * (len(premises) > 1) / size,
        "share lacking in the best sentence, for its length": -len(claim.terms - premises[0].terms) / size**2,
        "contradicted": -opinion.contradicted,
        "terms lacking all around": -math.log1p(len(lacking - around)),
        "name lacking": -bool(lacking & names),
        "name lacking, for its length": -bool(lacking & names) / size,
        "number lacking all around": -bool(claim.numbers - around),
        "meaning lacking": -farthest,
        "meaning lacking, for its length": -farthest / size,
        "length": math.log(size),
        "brevity": 1 / size,
    }


def probability(found: Mapping[str, float]) -> float:
    weights = _weights()
    return 1 / (1 + math.exp(-weights["bias"] - sum(weights.get(name, 0.0) * value for name, value in found.items())))


def _distance(term: str, others: Iterable[str]) -> float:
    """From 0 if one of the others means the same, to 1."""
    vocab = pipeline().vocab
    word = vocab[term]
    vectors = [vocab[other].vector / vocab[other].vector_norm for other in others if vocab[other].vector_norm]
    if any(len(term) > 4 and other[:5] == term[:5] for other in others):
        return 0.0
    return (
        1 - max(float(np.max(np.array(vectors) @ np.asarray(word.vector))) / word.vector_norm, 0)
        if vectors and word.vector_norm
        else 1.0
    )


def _log_odds(share: float) -> float:
    return math.log((share + 1e-3) / (1 - share + 1e-3))


@functools.cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    return weights
