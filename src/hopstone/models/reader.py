"""An extractive reader: it points at the words of a text that answer a question, or says that none do."""

import functools
from dataclasses import dataclass

import numpy as np

from hopstone.models.transformer import Transformer

REPOSITORY = "deepset/roberta-base-squad2"
_OPEN, _CLOSE = 0, 2  # RoBERTa's <s> and </s>
_LENGTH, _OVERLAP = 384, 96
_LONGEST_QUESTION, _LONGEST_ANSWER = 128, 30


@dataclass(frozen=True)
class Reading:
    """Characters `start` to `end` of the text. `margin` is their log-odds against "no answer here"."""

    start: int
    end: int
    margin: float


class Reader:
    """RoBERTa tuned on SQuAD 2.0. A long text is read in overlapping windows."""

    def __init__(self) -> None:
        self._model = Transformer(REPOSITORY)

    def fits(self, question: str) -> bool:
        """Whether the question leaves room for a text beside it."""
        return len(self._model.tokenizer.encode(question).ids) <= _LONGEST_QUESTION

    def read(self, question: str, text: str) -> Reading | None:
        """The likeliest answer, however unlikely. None only for an empty text."""
        asked = [_OPEN, *self._model.tokenizer.encode(question).ids, _CLOSE, _CLOSE]
        tokens = self._model.tokenizer.encode(text)
        room = _LENGTH - len(asked) - 1
        readings = []
        for first in range(0, max(len(tokens.ids) - _OVERLAP, bool(tokens.ids)), room - _OVERLAP):
            logits = self._model.run([*asked, *tokens.ids[first : first + room], _CLOSE])
            starts, ends = logits[len(asked) : -1].T
            scores = starts[:, None] + ends[None, :] - logits[0].sum()
            allowed = np.triu(np.tril(np.ones_like(scores, bool), _LONGEST_ANSWER))
            start, end = np.unravel_index(np.where(allowed, scores, -np.inf).argmax(), scores.shape)
            span = tokens.offsets[first + start][0], tokens.offsets[first + end][1]
            readings.append(Reading(*span, float(scores[start, end])))
        return max(readings, key=lambda reading: reading.margin, default=None)


@functools.cache
def reader() -> Reader:
    """The loaded reader, shared within the process."""
    return Reader()
