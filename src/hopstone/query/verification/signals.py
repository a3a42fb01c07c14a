"""What speaks for and against some sentences as support for a claim, and the probability of each outcome."""

import functools
import json
import math
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Literal

import numpy as np

from hopstone.models.entailment import Entailment
from hopstone.models.syntax import pipeline
from hopstone.query.verification.claims import Claim
from hopstone.query.verification.premises import Premise
from hopstone.query.verification.terms import content

WEIGHTS = Path(__file__).parents[2] / "models" / "weights" / "verification" / "calibration.json"
_MIDDLING = 9  # terms, of a claim that is half long and half short
_NO_ANSWER = -5.0  # log-odds, below which the reader tells nothing more

Outcome = Literal["supported", "yes", "no"]


def signals(claim: Claim, premises: Sequence[Premise], opinion: Entailment) -> dict[str, float]:
    """Each is signed so that more of it speaks for the claim.

    One word amiss may undo a short claim. A long one is seldom in its source's words, and what tells is how much lacks.
    """
    held = frozenset().union(*(each.terms for each in premises))
    around = held.union(*(each.context for each in premises))
    lacking, size = claim.terms - held, max(len(claim.terms), 1)
    names = content(" ".join(claim.names))
    farthest = max((_distance(term, held - claim.terms) for term in lacking - names - claim.numbers), default=0.0)
    long = 1 / (1 + (_MIDDLING / size) ** 3)
    short = 1 - long
    return {
        "long": long,
        "entailed": _log_odds(opinion.entailed),
        "number lacking all around": -bool(claim.numbers - around),
        "contradicted, if long": -opinion.contradicted * long,
        "share lacking, if long": -len(lacking) / size * long,
        "doubt of one sentence, if short": (opinion.entailed - 1) * (len(premises) == 1) * short,
        "name lacking, for its length": -bool(lacking & names) / size,
        "meaning lacking, if short": -farthest * short,
        "meaning lacking, for its length": -farthest / size,
    }


def answer_signals(claim: Claim, premise: Premise, opinion: Entailment, converse: Entailment) -> dict[str, float]:
    """For a yes or a no. The entailment model calls much a contradiction that is only another matter. But a real one
    holds both ways, so also in the `converse`, and the reader finds that it answers the question."""
    margin = max(premise.pointer.margin, _NO_ANSWER) if premise.pointer else _NO_ANSWER
    said = (each for each in premise.clauses if each.status == "asserted")
    return {
        "odds of entailment": _log_odds(opinion.entailed),
        "odds of contradiction": _log_odds(opinion.contradicted),
        "odds of contradiction, conversely": _log_odds(converse.contradicted),
        "reader": margin,
        "reader, if contradicted": margin * opinion.contradicted,
        "verb asserted": any(map(claim.clauses[0].is_of_the_word_of, said)),
    }


def probability(outcome: Outcome, found: Mapping[str, float]) -> float:
    weights = _weights()[outcome]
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
def _weights() -> dict[Outcome, dict[str, float]]:
    weights: dict[Outcome, dict[str, float]] = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    return weights
