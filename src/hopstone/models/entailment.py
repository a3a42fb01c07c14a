"""Whether a text bears a statement out, contradicts it, or does neither."""

import functools
from dataclasses import dataclass

import numpy as np

from hopstone.models import pins
from hopstone.models.transformer import Transformer

REPOSITORY = pins.ENTAILMENT
_OPEN, _CLOSE = 0, 2  # RoBERTa's <s> and </s>
_LENGTH = 512


@dataclass(frozen=True)
class Entailment:
    """Three probabilities that add up to 1."""

    contradicted: float
    entailed: float
    neutral: float


class Judge:
    """A six-layer MiniLM tuned on SNLI and MultiNLI."""

    def __init__(self) -> None:
        self._model = Transformer(REPOSITORY, may_use_gpu=True)

    def weigh(self, text: str, statement: str) -> Entailment:
        """A pair that is too long to read whole is neutral."""
        first, second = (self._model.tokenizer.encode(each).ids for each in (text, statement))
        ids = [_OPEN, *first, _CLOSE, _CLOSE, *second, _CLOSE]
        if len(ids) > _LENGTH:
            return Entailment(0.0, 0.0, 1.0)
        logits = self._model.run(ids)[0]
        odds = np.exp(logits - logits.max())
        return Entailment(*map(float, odds / odds.sum()))


@functools.cache
def judge() -> Judge:
    """The loaded model, shared within the process."""
    return Judge()
